#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace forebeat::service {

bool is_utf8(std::string_view text);

// `text` as a protobuf string may hold it: each byte that is not UTF-8 becomes '?'. Text longer
// than `limit` is cut there and ends in "...".
std::string as_utf8(std::string_view text, std::size_t limit = std::string_view::npos);

}  // namespace forebeat::service
