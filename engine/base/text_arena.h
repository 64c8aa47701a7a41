#pragma once

#include <initializer_list>
#include <string_view>

#include "engine/base/arena.h"

namespace forebeat {

// Owns text so that it can be passed around as views. Views stay valid when the arena is moved.
class TextArena {
 public:
  std::string_view keep(std::string_view text);
  std::string_view join(std::initializer_list<std::string_view> pieces);

 private:
  Arena arena_;
};

}  // namespace forebeat
