#pragma once

#include <string>

#include "api/fix.pb.h"
#include "service/render/style.h"

namespace forebeat::service {

std::string text_of(const v1::FixResponse& response, Style style);

}  // namespace forebeat::service
