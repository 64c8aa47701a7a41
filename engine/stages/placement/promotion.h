#pragma once

#include "engine/stages/placement/context.h"

namespace forebeat {

// Before placement: draws instances to the nodes where they could be promoted.
void add_promotion_scores(PlacementContext& context, Resource& clone);

// After placement: ranks the instances, and gives each its next role. Their priorities serve as
// working values, and stay changed until the clone's actions have been planned.
void choose_roles(PlacementContext& context, Resource& clone);

}  // namespace forebeat
