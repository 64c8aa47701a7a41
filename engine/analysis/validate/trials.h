#pragma once

#include <cstddef>
#include <vector>

#include "engine/analysis/validate/validate.h"
#include "engine/world/situation.h"

namespace forebeat::analysis {

inline constexpr std::size_t kMostAdviceTried = 64;

// Applies the edits of the first findings that have any to the cluster, and adds to each `fix` what
// that would interrupt. A finding loses its edits if they would stop a service or cannot be
// applied.
void try_advice(std::vector<Finding>& findings, const world::Situation& cluster);

}  // namespace forebeat::analysis
