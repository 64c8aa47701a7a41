#pragma once

#include <string_view>

#include "engine/analysis/sweep/failures.h"
#include "engine/world/situation.h"

namespace forebeat::analysis {

// Has the sweep lose, and cut off, the online cluster and remote nodes of each value of a node
// attribute. Throws a Refusal if none of them has the attribute.
void add_sites(const world::Situation& situation, std::string_view attribute, SweepScope& scope);

// A cluster that is in two already cannot be cut again.
void drop_cuts_if_partitioned(const world::Situation& situation, SweepScope& scope);

}  // namespace forebeat::analysis
