#pragma once

// What one fence device can do, going by its configuration.

#include <span>
#include <string_view>

#include "engine/world/fencer/registry.h"
#include "engine/world/fencer/verdict.h"

namespace forebeat {
struct Node;
struct Resource;
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::world {

// What a device is asked to do.
struct DeviceCall {
  const Node& target;
  std::string_view verb;                      // "reboot", "off" or "on".
  std::span<const Node* const> executioners;  // The nodes that could make the call.
  bool is_off = false;                        // By earlier devices of the level.
};

// The fencer goes by target-role, its registry and the pcmk_* parameters alone. It uses a
// device that is not started, or whose node is in standby. It also calls one that has failed to
// start on the executioner, and fence_kdump, but neither can be counted on.
FenceVerdict judge_device(WorkingSet& cluster, Registry& registry, const Resource& device,
                          const DeviceCall& call);

}  // namespace forebeat::world
