#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// For a primitive that is moving from `source` to its assigned node.
bool can_migrate(const Resource& primitive, const Node& source);

// Offers a live migration beside the stop and start. Orderings decide which of the two happens.
void plan_migration(WorkingSet& cluster, Resource& primitive, Node& source);

}  // namespace forebeat
