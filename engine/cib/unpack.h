#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace forebeat {

// Whether the bytes begin as gzip, bzip2 or xz data does.
bool is_compressed(std::string_view bytes);

// Throws a Refusal if the data is damaged, or as soon as it outgrows `limit`.
std::string unpack(std::string_view bytes, std::size_t limit);

// Throws a Refusal, which names the file to take, if the bytes are a tar or zip archive.
void refuse_if_archive(std::string_view bytes);

}  // namespace forebeat
