#pragma once

// Takes apart the small texts of headers, query strings and settings.

#include <string_view>
#include <vector>

namespace forebeat::service {

std::string_view trim_blanks(std::string_view text);

// The pieces between separators, each trimmed. Empty ones are kept.
std::vector<std::string_view> split_trimmed(std::string_view text, char separator);

}  // namespace forebeat::service
