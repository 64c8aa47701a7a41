#pragma once

#include <string>
#include <string_view>

#include "api/validate.pb.h"
#include "service/render/style.h"

namespace forebeat::service {

// Both are made from a response in FORMAT_JSON.

// The report for people, with one heading for all the findings of one kind.
std::string text_of(const v1::ValidateResponse& response, Style style);

// SARIF 2.1.0, from which a code host annotates the lines of the file at `path`.
std::string sarif_of(const v1::ValidateResponse& response, std::string_view path);

}  // namespace forebeat::service
