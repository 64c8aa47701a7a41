#include "engine/base/text_arena.h"

#include <algorithm>
#include <cstddef>

namespace forebeat {

std::string_view TextArena::keep(std::string_view text) { return join({text}); }

std::string_view TextArena::join(std::initializer_list<std::string_view> pieces) {
  std::size_t size = 0;
  for (const std::string_view piece : pieces) size += piece.size();
  if (size == 0) return "";
  char* const start = static_cast<char*>(arena_.allocate(size, 1));
  char* end = start;
  for (const std::string_view piece : pieces) end = std::copy(piece.begin(), piece.end(), end);
  return {start, size};
}

}  // namespace forebeat
