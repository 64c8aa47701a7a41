#pragma once

#include <optional>
#include <string_view>

namespace forebeat::simulate {

// KEY@NODE=RC, as far as it can be read.
struct ResultSpec {
  explicit ResultSpec(std::string_view text);

  std::string_view key;
  std::string_view node;
  std::optional<int> exit_code;
};

}  // namespace forebeat::simulate
