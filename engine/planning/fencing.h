#pragma once

#include <string_view>

#include "engine/model/working_set.h"
#include "engine/planning/requests.h"

namespace forebeat {

bool can_be_fenced(const WorkingSet& cluster, const Node& node);

// Makes the node unclean, or for a guest fails its launcher, whether or not it can be fenced.
void mark_for_fencing(WorkingSet& cluster, Node& node, std::string_view reason,
                      const StateCause& cause = {});

// The node's one action for "reboot", "off" or "on". It becomes required only if the node can be
// fenced. The first reason given stays.
Action& ask_for_fencing(WorkingSet& cluster, Node& node, std::string_view verb, Need need,
                        MaybeText reason = std::nullopt);

// The node's unfence action, left as it is.
inline Action& unfencing_of(WorkingSet& cluster, Node& node) {
  return ask_for_fencing(cluster, node, "on", Need::kOptional);
}

// Requires the node's unfencing. Returns false if the node is in no state for that.
bool demand_unfencing(WorkingSet& cluster, Node& node, std::string_view reason);

// If the action's resource needs its node unfenced, orders that first, and demands it if it is due.
void order_after_unfencing(WorkingSet& cluster, Action& action, Trait trait);

}  // namespace forebeat
