#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string_view>
#include <vector>

namespace forebeat {

// Owns text so that it can be passed around as views. Views stay valid when the arena is moved.
class TextArena {
 public:
  TextArena() = default;
  TextArena(TextArena&& other) noexcept;
  TextArena& operator=(TextArena&& other) noexcept;

  std::string_view keep(std::string_view text);
  std::string_view join(std::initializer_list<std::string_view> pieces);

 private:
  char* allocate(std::size_t size);

  std::vector<std::unique_ptr<char[]>> blocks_;
  char* next_ = nullptr;
  std::size_t left_ = 0;
};

}  // namespace forebeat
