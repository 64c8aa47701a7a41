#pragma once

#include <vector>

#include "engine/stages/placement/context.h"

namespace forebeat {

struct InstanceLimits {
  int total = 0;
  int per_node = 0;
};

InstanceLimits limits_of(const Resource& clone_or_bundle);

// Sorts a clone's instances, or a bundle's containers, and places them within the limits: first
// those that can stay where they are, then the rest.
void place_instances(PlacementContext& context, const Resource& collective,
                     std::vector<Resource*>& instances);

}  // namespace forebeat
