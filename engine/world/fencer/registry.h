#pragma once

// Which nodes have a fence device registered, and so can call it.

#include <map>

#include "engine/scheduler/scheduler.h"

namespace forebeat {
struct Node;
struct Resource;
}  // namespace forebeat

namespace forebeat::world {

// Each node's fencer registers the devices that the configuration allows there. It reads no status,
// so no ticket is granted and no transient attribute is set. Starting a device registers it too.
// It looks again when resources or constraints change, and not when a date passes. A CIB does not
// say when that last was, so a device must also have been allowed when the node joined.
class Registry {
 public:
  // `cluster` must have been scheduled, and must outlive this.
  explicit Registry(const WorkingSet& cluster) : cluster_(&cluster) {}

  // May throw a Refusal.
  bool has(const Resource& device, const Node& node);

 private:
  const WorkingSet& without_status(EpochSeconds time);
  bool is_configured_for(const Resource& device, const Node& node, EpochSeconds time);

  const WorkingSet* cluster_;
  std::map<EpochSeconds, Run> without_status_;
};

// By the constraints and health of a cluster that has been scheduled. Standby does not count.
bool is_allowed_on(const WorkingSet& cluster, const Resource& device, const Node& node);

// A location constraint on the device whose rule has a date, or null.
const Element* dated_location_of(const Resource& device);

}  // namespace forebeat::world
