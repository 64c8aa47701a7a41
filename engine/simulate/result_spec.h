#pragma once

#include <optional>
#include <string_view>

namespace forebeat::simulate {

// KEY@NODE=RC, as far as it can be read.
struct ResultSpec {
  explicit ResultSpec(std::string_view text);

  // How many of the three parts were read.
  int fields() const;

  std::string_view key;
  std::string_view node;
  std::optional<int> exit_code;
};

}  // namespace forebeat::simulate
