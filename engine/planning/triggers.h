#pragma once

#include <cstdint>

#include "engine/model/ordering.h"

namespace forebeat {

enum class InputFate : std::uint8_t {
  kTrigger,
  kDropped,   // The graph does not wait for it.
  kDisabled,  // It does not hold at all, and is not drawn either.
};

// Whether the graph has `then` wait for `first`, going by the flags of this moment.
InputFate judge_input(const Action& first, const Action& then, Traits traits);

}  // namespace forebeat
