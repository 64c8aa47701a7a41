#pragma once

#include "engine/stages/placement/context.h"

namespace forebeat {

// Bans the primitive from nodes without room for it and all that must run with it. If no node has
// that much, only its own demand counts, and the roomiest node is returned as the one to prefer.
Node* ban_nodes_without_capacity(PlacementContext& context, Resource& primitive);

}  // namespace forebeat
