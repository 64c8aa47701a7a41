#pragma once

// What would defeat a failover that the trials of a sweep take to succeed.

#include <span>
#include <string>
#include <vector>

#include "engine/analysis/validate/waivers.h"
#include "engine/world/situation.h"

namespace forebeat::analysis {

// The messages of validation's hazards that are not waived. May throw a Refusal.
std::vector<std::string> hazards_in(const world::Situation& situation,
                                    std::span<const Waiver> waivers = {});

}  // namespace forebeat::analysis
