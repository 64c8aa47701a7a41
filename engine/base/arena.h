#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <vector>

namespace forebeat {

// Hands out memory that lasts as long as it does, and stays in place when the arena is moved.
// Unlike those of std::pmr::monotonic_buffer_resource, its blocks stop growing, so that little is
// wasted and they fit into memory that others have freed.
class Arena {
 public:
  explicit Arena(std::size_t first_block_bytes = 1024) : block_bytes_(first_block_bytes) {}
  Arena(Arena&& other) noexcept;
  Arena& operator=(Arena&& other) noexcept;

  // The alignment is a power of two, and no more than that of `new`.
  void* allocate(std::size_t bytes, std::size_t alignment) {
    const std::size_t padding = -reinterpret_cast<std::uintptr_t>(next_) & (alignment - 1);
    if (padding + bytes >= left_) return allocate_in_new_block(bytes);
    std::byte* const start = next_ + padding;
    next_ = start + bytes;
    left_ -= padding + bytes;
    return start;
  }

 private:
  void* allocate_in_new_block(std::size_t bytes);

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::byte* next_ = nullptr;
  std::size_t left_ = 0;
  std::size_t block_bytes_;  // Of the next block.
};

// An arena for the containers of std::pmr.
class ArenaResource final : public std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    return arena_.allocate(bytes, alignment);
  }
  void do_deallocate(void* /*start*/, std::size_t /*bytes*/, std::size_t /*alignment*/) override {}
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  Arena arena_{std::size_t{16} << 10};
};

}  // namespace forebeat
