#pragma once

// Which nodes have a fence device registered, and so can call it.

#include <map>
#include <memory>
#include <utility>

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
  // `cluster` must have been scheduled, and must outlive this. So must `last_read`, which is the
  // CIB from before any edits that the fencers are known to have missed, or null.
  Registry(const WorkingSet& cluster, const Document* last_read)
      : cluster_(&cluster), last_read_(last_read) {}

  // These may throw a Refusal.
  bool has(const Resource& device, const Node& node);
  // If the fencer read the configuration now.
  bool would_have(const Resource& device, const Node& node);

 private:
  using Reading = std::pair<const Document*, EpochSeconds>;

  const WorkingSet& without_status(Reading reading);
  bool is_allowed_in(Reading reading, const Resource& device, const Node& node);

  const WorkingSet* cluster_;
  const Document* last_read_;
  std::map<Reading, Run> without_status_;
};

// What a Registry takes as `last_read` after an edit from `before` to `after`, given what it took
// until then.
std::shared_ptr<const Document> last_read_after(std::shared_ptr<const Document> last_read,
                                                const Document& before, const Document& after);

// By the constraints and health of a cluster that has been scheduled. Standby does not count.
bool is_allowed_on(const WorkingSet& cluster, const Resource& device, const Node& node);

// A location constraint on the device whose rule has a date, or null.
const Element* dated_location_of(const Resource& device);

}  // namespace forebeat::world
