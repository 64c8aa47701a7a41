#pragma once

#include <compare>
#include <unordered_map>

#include "engine/stages/placement/context.h"

namespace forebeat {

// The order in which the instances of a clone or bundle choose their nodes. It is not transitive,
// and serves for one sort only.
class InstanceOrder {
 public:
  InstanceOrder(PlacementContext& context, const Resource& collective)
      : context_(context), collective_(collective), counts_(context.counts_of(collective)) {}

  // As merge_sort calls it: `a` is the one that stands further right.
  bool precedes(const Resource& a, const Resource& b) { return compare(a, b) < 0; }

 private:
  std::weak_ordering compare(const Resource& a, const Resource& b);
  std::weak_ordering compare_on_nodes(const Resource& a, const Node& node_a, const Resource& b,
                                      const Node& node_b);
  // How much the resources colocated with the instance want it to stay.
  Score colocation_value(const Resource& instance, const Node& node);

  PlacementContext& context_;
  const Resource& collective_;
  const InstanceCounts& counts_;
  std::unordered_map<const Resource*, Score> colocation_values_;
};

}  // namespace forebeat
