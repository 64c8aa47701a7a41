#pragma once

// What would defeat a failover that a plan, a sweep or a check takes to succeed.

#include <span>
#include <string>
#include <vector>

#include "engine/analysis/validate/waivers.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

// The messages of those among the findings.
std::vector<std::string> hazards_among(std::span<const Finding> findings);

// Those of the configuration that a plan ends with, unless they are waived. The history is that of
// `saved`, since simulated operations take no time. May throw a Refusal.
std::vector<Finding> hazards_of(const world::Situation& saved, const world::Situation& end,
                                std::span<const Waiver> waivers = {});

// Only those that lie in the plan's way: of fencing if it fences, and of a resource if it acts on
// that.
std::vector<Finding> hazards_met_by(const world::Plan& plan, const world::Situation& saved,
                                    std::span<const Waiver> waivers);

}  // namespace forebeat::analysis
