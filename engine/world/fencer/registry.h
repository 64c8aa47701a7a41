#pragma once

// Which nodes have a fence device registered, and so can call it.

#include <cstdint>
#include <map>
#include <utility>

#include "engine/scheduler/scheduler.h"
#include "engine/world/fencer/readings.h"

namespace forebeat {
struct Node;
struct Resource;
}  // namespace forebeat

namespace forebeat::world {

// Each node's fencer registers the devices that the configuration allows there. It reads no status,
// so no ticket is granted and no transient attribute is set. Starting a device registers it too.
// Unless it is known to have read them later, it may go by how they were when its node joined.
class Registry {
 public:
  enum class Entry : std::uint8_t {
    kRegistered,
    kNotAllowed,
    kMissedEdit,  // It is allowed only by an edit that the fencer has missed.
    kMissedDate,
  };

  // `cluster` must have been scheduled, and must outlive this.
  Registry(const WorkingSet& cluster, FencerReadings readings)
      : cluster_(&cluster), readings_(std::move(readings)) {}

  // May throw a Refusal.
  Entry entry_of(const Resource& device, const Node& node);

 private:
  using Reading = std::pair<const Document*, EpochSeconds>;

  const WorkingSet& without_status(Reading reading);
  bool is_allowed_in(Reading reading, const Resource& device, const Node& node);

  const WorkingSet* cluster_;
  FencerReadings readings_;
  std::map<Reading, Run> without_status_;
};

// By the constraints and health of a cluster that has been scheduled. Standby does not count.
bool is_allowed_on(const WorkingSet& cluster, const Resource& device, const Node& node);

// A location constraint on the device whose rule has a date, or null.
const Element* dated_location_of(const Resource& device);

}  // namespace forebeat::world
