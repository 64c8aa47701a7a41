#pragma once

#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

// Adds the remote and guest nodes that <resources> implies. Returns the guests' connections.
std::vector<const Element*> add_implied_nodes(WorkingSet& cluster, const Element& resources);

}  // namespace forebeat
