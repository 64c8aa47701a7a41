#pragma once

// Which nodes have a fence device registered, and so can call it.

#include <optional>

#include "engine/scheduler/scheduler.h"

namespace forebeat {
struct Node;
struct Resource;
}  // namespace forebeat

namespace forebeat::world {

// Each node's fencer registers the devices that the configuration allows there. It reads no status,
// so no ticket is granted and no transient attribute is set. Starting a device registers it too.
class Registry {
 public:
  // `cluster` must have been scheduled, and must outlive this.
  explicit Registry(const WorkingSet& cluster) : cluster_(&cluster) {}

  // May throw a Refusal.
  bool has(const Resource& device, const Node& node);

 private:
  const WorkingSet& without_status();

  const WorkingSet* cluster_;
  std::optional<Run> without_status_;
};

// By the constraints and health of a cluster that has been scheduled. Standby does not count.
bool is_allowed_on(const WorkingSet& cluster, const Resource& device, const Node& node);

}  // namespace forebeat::world
