#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

// Pairs resources with the instances of one clone or bundle that share their node. It is a snapshot
// of where those instances are.
class Partners {
 public:
  enum class Nodes : std::uint8_t { kNext, kCurrent };

  // With a role, only instances that are to have it count.
  Partners(WorkingSet& cluster, const Resource& collective, Nodes nodes,
           Role role = Role::kUnknown);

  // The instance on the resource's one node, or failing such a node on the best in its table.
  Resource* of(const Resource& resource) const;
  // The same, with each bundle node on the resource's side standing for its container's host.
  Resource* by_host_of(const Resource& resource) const;

 private:
  Node* node_of(const Resource& resource) const;
  Resource* on(const Node* node) const {
    return node != nullptr ? by_node_[node->index()] : nullptr;
  }

  WorkingSet* cluster_;
  Nodes nodes_;
  std::vector<Resource*> by_node_;
};

bool has_blocked_part(const Resource& resource);

// Forces out a resource for which an interleaved collective has no instance.
bool force_out_unpaired(Resource& resource, const Resource& collective, const Element* constraint);

}  // namespace forebeat
