#include "engine/base/arena.h"

#include <algorithm>
#include <utility>

namespace forebeat {
namespace {

// The largest size that TCMalloc serves without a lock.
constexpr std::size_t kLargestBlockBytes = std::size_t{256} << 10;

}  // namespace

Arena::Arena(Arena&& other) noexcept : Arena() { *this = std::move(other); }

Arena& Arena::operator=(Arena&& other) noexcept {
  blocks_ = std::exchange(other.blocks_, {});
  next_ = std::exchange(other.next_, nullptr);
  left_ = std::exchange(other.left_, 0);
  block_bytes_ = other.block_bytes_;
  return *this;
}

// Blocks double in size, so that a small run stays small.
void* Arena::allocate_in_new_block(std::size_t bytes) {
  const auto add_block = [&](std::size_t size) {
    return blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get();
  };
  if (bytes > block_bytes_ / 2) return add_block(bytes);
  std::byte* const start = add_block(block_bytes_);
  next_ = start + bytes;
  left_ = block_bytes_ - bytes;
  block_bytes_ = std::min(2 * block_bytes_, kLargestBlockBytes);
  return start;
}

}  // namespace forebeat
