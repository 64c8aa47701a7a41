#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Disables the edges that would deadlock the graph. What they have propagated stays.
void disable_invalid_edges(WorkingSet& cluster);

}  // namespace forebeat
