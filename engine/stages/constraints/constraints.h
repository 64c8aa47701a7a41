#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Reads the constraints, and applies whatever scores a node by itself: health, locations, tickets,
// shutdown locks, stickiness and fail counts.
void apply_constraints(WorkingSet& cluster);

// Adds the orderings, colocations and bans that follow from what each resource is.
void add_implied_constraints(WorkingSet& cluster);

}  // namespace forebeat
