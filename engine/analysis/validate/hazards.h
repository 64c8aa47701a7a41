#pragma once

// What would defeat a failover that a plan or a sweep takes to succeed.

#include <span>
#include <string>
#include <vector>

#include "engine/analysis/validate/waivers.h"
#include "engine/world/situation.h"

namespace forebeat::analysis {

// The messages of those among the findings.
std::vector<std::string> hazards_among(std::span<const Finding> findings);

// Those of the configuration that a plan ends with, unless they are waived. The history is that of
// its start, since simulated operations take no time. May throw a Refusal.
std::vector<std::string> hazards_of(const world::Situation& start, const world::Situation& end,
                                    std::span<const Waiver> waivers = {});

}  // namespace forebeat::analysis
