#pragma once

#include "engine/cib/reader.h"
#include "engine/model/environment.h"

namespace forebeat {

// Low limits keep each run short, and bring the refusals within the fuzzer's reach.
inline constexpr ReadLimits kSmallReadLimits{.bytes = 1 << 20};

inline Environment small_environment() {
  // At the time 0 no node would count as online.
  constexpr DateTime kNow{1'767'225'600};
  return {.now = kNow,
          .wall_clock = kNow,
          .limits = {.steps = 2'000'000,
                     .steps_per_merge = 100'000,
                     .instances = 200,
                     .memory_bytes = 64 << 20,
                     .stack_bytes = 1 << 20}};
}

}  // namespace forebeat
