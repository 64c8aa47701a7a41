#pragma once

// Which nodes take part in a service, and what the cluster believes of each.

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/model/working_set.h"
#include "engine/scheduler/scheduler.h"
#include "engine/world/agents/service.h"

namespace forebeat::world::agents {

// An instance that the cluster takes to be active.
struct ActiveInstance {
  Resource* primitive = nullptr;
  Node* node = nullptr;
  const Node* holder = nullptr;  // Of its attributes.
};

std::vector<ActiveInstance> active_instances(std::span<Resource* const> primitives);

// Sets the site's role, and whether it is alive, to what the cluster believes.
void take_over_belief(Site& site, const ActiveInstance& instance);

class SiteFinder {
 public:
  // `loaded` has not been scheduled.
  explicit SiteFinder(WorkingSet& loaded) : loaded_(loaded) {}

  // A site, without state, for each node of the kind that the service's primitives can run on.
  std::vector<Site> candidates(std::span<Resource* const> primitives) const;

  // Drops the nodes that location constraints keep it off for good, such as one that is there only
  // to vote. A node that runs it or has its score stays.
  void drop_barred(const Resource& primitive, std::vector<Site>& sites);

 private:
  bool is_lasting(const Element& constraint) const;

  WorkingSet& loaded_;
  std::optional<Run> scheduled_;  // Constraints are read only when a cluster is scheduled.
};

}  // namespace forebeat::world::agents
