#pragma once

// Whether fencing a node would work. The scheduler never asks: any device at all satisfies it.

#include <cstdint>
#include <string>

namespace forebeat {
struct Node;
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::world {

// In rising order of hope.
enum class Fenceability : std::uint8_t {
  kNotFenceable,
  kUnknown,  // Some device may serve, but only its agent knows which hosts it controls.
  kFenceable,
};

struct FenceVerdict {
  Fenceability fenceability = Fenceability::kNotFenceable;
  std::string reason;  // A clause, as in "fence-a is disabled".
};

// Which nodes may operate a device.
enum class Executioners : std::uint8_t {
  kOnlineNodes,
  kOtherNodes,  // All but the target, online or not: what the configuration allows if it dies.
};

// Goes by the fencing topology, the pcmk_host_* parameters, the watchdog, and where each device may
// run. Quorum plays no part. `cluster` must have been scheduled. May throw a Refusal.
FenceVerdict judge_fencing(WorkingSet& cluster, const Node& target, Executioners executioners);

}  // namespace forebeat::world
