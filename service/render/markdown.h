#pragma once

// Users' text goes in code, where it cannot link, mention or format.

#include <string>
#include <string_view>

namespace forebeat::service {

std::string code_span(std::string_view text);
// `lines` ends in a line break.
std::string code_block(std::string_view lines, std::string_view language = "text");

}  // namespace forebeat::service
