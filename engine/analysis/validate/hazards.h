#pragma once

// What would defeat a failover that a plan or a sweep takes to succeed.

#include <span>
#include <string>
#include <vector>

#include "engine/analysis/validate/waivers.h"
#include "engine/world/situation.h"

namespace forebeat::analysis {

// The messages of validation's hazards that are not waived. May throw a Refusal.
std::vector<std::string> hazards_in(const world::Situation& situation,
                                    std::span<const Waiver> waivers = {});

// Those of the configuration that a plan ends with. The history is that of its start, since
// simulated operations take no time.
std::vector<std::string> hazards_between(const world::Situation& start,
                                         const world::Situation& end);

}  // namespace forebeat::analysis
