#pragma once

#include "engine/stages/placement/context.h"

namespace forebeat {

// When capacity is scarce it matters who chooses first: this sorts the top-level resources by
// priority, and then by how much they want their nodes.
void sort_resources_for_capacity(PlacementContext& context);

}  // namespace forebeat
