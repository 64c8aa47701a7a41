#pragma once

#include <string>
#include <string_view>

namespace forebeat {

// Whether the text is printable ASCII throughout, as nearly every name is.
constexpr bool is_plain_ascii(std::string_view text) {
  bool plain = true;
  for (const char c : text) plain &= c >= ' ' && c <= '~';
  return plain;
}

// UTF-8 text with '?' for each character that could start a line, steer a terminal or turn the
// direction of writing. A name can hold any of them.
std::string printable(std::string_view text);

}  // namespace forebeat
