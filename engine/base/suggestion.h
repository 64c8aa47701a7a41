#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/base/text.h"

namespace forebeat {

// The end of a message about an unknown name: "; did you mean 'node1'?", or nothing.
inline std::string did_you_mean(std::string_view typed, std::span<const std::string_view> known) {
  const MaybeText nearest = nearest_name(typed, known);
  return nearest ? concat({"; did you mean '", *nearest, "'?"}) : "";
}

}  // namespace forebeat
