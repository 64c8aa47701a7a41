#pragma once

#include <string_view>

namespace forebeat {

// A file that the build put into the program, with tools/embed.
struct EmbeddedFile {
  std::string_view name;  // Without its folder.
  std::string_view bytes;
};

}  // namespace forebeat
