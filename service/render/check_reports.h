#pragma once

#include <string>

#include "api/check.pb.h"
#include "service/render/style.h"

namespace forebeat::service {

// The report on a whole run, from the messages of its stream merged. `format` is TEXT, JUNIT or
// MARKDOWN; only the first takes a style.
std::string report_of(const v1::CheckResponse& run, v1::Format format, Style style = {});

}  // namespace forebeat::service
