#pragma once

#include <string_view>
#include <vector>

#include "engine/world/effects.h"

namespace forebeat::world {

// Where one resource, as an Effect counts them, is active. Its text lives as long as the status.
struct Presence {
  std::string_view resource;
  std::string_view parent;
  bool fence_device = false;
  std::vector<Instance> instances;             // In node order.
  std::vector<std::string_view> instance_ids;  // Of all its primitives, active or not.
};

// In the order of the status. Orphans that are stopped are left out.
std::vector<Presence> take_census(const ClusterStatus& status);

}  // namespace forebeat::world
