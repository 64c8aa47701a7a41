#pragma once

#include "engine/model/working_set.h"
#include "engine/stages/constraints/references.h"

namespace forebeat {

// These only record locations.
void read_location(WorkingSet& cluster, References& references, const Element& constraint);
void add_location(WorkingSet& cluster, Location location);

// Adds all that were recorded to the score tables, newest first.
void apply_locations(WorkingSet& cluster);

}  // namespace forebeat
