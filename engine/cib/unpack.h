#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace forebeat {

// Whether the bytes begin as gzip, bzip2 or xz data does.
bool is_compressed(std::string_view bytes);

// Throws a Refusal if the data is damaged, or as soon as it outgrows `limit`.
std::string unpack(std::string_view bytes, std::size_t limit);

// Whether the bytes begin with one of UTF-16's byte order marks.
bool is_utf16(std::string_view bytes);

// The text in UTF-8, as far as it is valid.
std::string from_utf16(std::string bytes);

}  // namespace forebeat
