#pragma once

#include <cstddef>

namespace forebeat {

struct ReadLimits {
  std::size_t bytes = std::size_t{256} << 20;  // Also after decompression.
  std::size_t depth = 256;
  std::size_t attributes_per_element = 10'000;
  // A real CIB has one for every 200 bytes or so; a file of empty tags would outgrow its size
  // 20-fold.
  std::size_t elements = 5'000'000;
};

}  // namespace forebeat
