#include "engine/base/text_arena.h"

#include <algorithm>
#include <utility>

namespace forebeat {
namespace {

// Blocks double in size, so that a small run stays small.
constexpr std::size_t kFirstBlockBytes = 1024;
constexpr std::size_t kMostDoublings = 8;

}  // namespace

TextArena::TextArena(TextArena&& other) noexcept { *this = std::move(other); }

TextArena& TextArena::operator=(TextArena&& other) noexcept {
  blocks_ = std::exchange(other.blocks_, {});
  next_ = std::exchange(other.next_, nullptr);
  left_ = std::exchange(other.left_, 0);
  return *this;
}

std::string_view TextArena::keep(std::string_view text) { return join({text}); }

std::string_view TextArena::join(std::initializer_list<std::string_view> pieces) {
  std::size_t size = 0;
  for (const std::string_view piece : pieces) size += piece.size();
  if (size == 0) return "";
  char* const start = allocate(size);
  char* end = start;
  for (const std::string_view piece : pieces) end = std::copy(piece.begin(), piece.end(), end);
  return {start, size};
}

char* TextArena::allocate(std::size_t size) {
  if (size > left_) {
    left_ = std::max(size, kFirstBlockBytes << std::min(blocks_.size(), kMostDoublings));
    next_ = blocks_.emplace_back(std::make_unique_for_overwrite<char[]>(left_)).get();
  }
  left_ -= size;
  return std::exchange(next_, next_ + size);
}

}  // namespace forebeat
