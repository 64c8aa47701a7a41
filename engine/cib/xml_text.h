#pragma once

// Finds the XML in a file as people save it, and brings it into UTF-8.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace forebeat {

// Where the XML begins: at the first < that begins a line or, if only comments stand between that
// and a declaration, at the declaration. npos if there is no such <.
std::size_t find_xml(std::string_view text);

struct RecodedText {
  std::string text;      // In UTF-8, as far as the input is valid. A declaration now says so.
  bool complete = true;  // If not, the input goes on with bytes that its encoding does not have.
};

// Goes by the byte order mark, or else by the declaration. Gives nothing for what is UTF-8 already.
// Throws a Refusal for an encoding that the C library does not know.
std::optional<RecodedText> recode_to_utf8(std::string_view bytes);

}  // namespace forebeat
