#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "engine/world/partition_report.h"
#include "engine/world/situation.h"

namespace forebeat::world {

inline constexpr std::size_t kMostOutcomes = 81;

// Calls `play` once for each way in which the fence races of a scenario can end, the likeliest
// first; so just once if it has none. `play` must settle the scenario from the situation that it is
// given, and return the plan's races. Throws a Refusal beyond kMostOutcomes.
void for_each_outcome(const Situation& start,
                      const std::function<std::vector<FenceRace>(const Situation&)>& play);

}  // namespace forebeat::world
