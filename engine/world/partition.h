#pragma once

// Turns one cluster into two, and two into one. All may throw a Refusal.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/scenario/change.h"
#include "engine/world/fencer/verdict.h"
#include "engine/world/situation.h"

namespace forebeat::world {

// The nodes that the partition changes among these name, as the cluster spells them. They must be
// cluster or remote nodes, and must leave some other.
NodeNames nodes_to_cut_off(std::span<const scenario::Change> changes, const ClusterStatus& status);

// The cluster as the side with `nodes`, or else the side without them, sees it once they are cut
// off: the other side has crashed. `loaded` is a load of `whole`. The result's status is out of
// date.
Situation side_of(const Situation& whole, const WorkingSet& loaded, const NodeNames& nodes,
                  bool is_cut_off);

// Takes from a side those of the nodes that are still up, since the other side has turned them off.
// Returns them.
std::vector<std::string> turn_off(Situation& side, std::span<const std::string> nodes);

// The shots that a side's next transition has for the other side.
struct Volley {
  std::vector<std::string> targets;
  FenceDelay delay;  // Of the first.
};

// `loaded` is a load of the side's CIB, and is used up. Absent if it would turn no node off.
std::optional<Volley> first_volley(const Situation& side, Run& loaded);

// The two sides as one cluster again, in which each node has reported what it runs. Their statuses
// must be up to date, and the result's is. If neither has more quorum or members than the other,
// `first` keeps its DC.
Situation reunited(const Situation& first, const Situation& second);

}  // namespace forebeat::world
