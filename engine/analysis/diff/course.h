#pragma once

// What lies ahead of a cluster at rest, though nothing fails and nobody changes what it is to run.

#include <string>
#include <vector>

#include "engine/world/settle.h"

namespace forebeat::analysis {

// It can be followed under any configuration, so that two can be compared at the same moments.
struct Course {
  bool resumes_service() const { return ends_maintenance || !returning_nodes.empty(); }
  bool empty() const { return !resumes_service() && rechecks.empty(); }

  // First these, together. Maintenance ends wherever it is set, and all is managed again.
  bool ends_maintenance = false;
  std::vector<std::string> returning_nodes;  // From standby, or from being down.
  // Then the scheduler runs at each of these times.
  std::vector<EpochSeconds> rechecks;
};

// Whether the cluster, a node or a resource is in maintenance or unmanaged by its settings.
bool has_maintenance(const world::Situation& situation);
// The nodes that are in standby, and the cluster and remote nodes that are down.
std::vector<std::string> nodes_out_of_service(const world::Situation& situation);

// The plan of the course's first part. These two may throw a Refusal.
world::Plan resume_service(const Course& course, const world::Situation& idle);
// The plan of its last step, or `rest` if it has none.
world::Plan follow(const Course& course, world::Plan rest);

}  // namespace forebeat::analysis
