#pragma once

#include <unordered_map>
#include <vector>

#include "engine/model/working_set.h"
#include "engine/stages/placement/node_values.h"
#include "engine/stages/placement/tails.h"
#include "engine/stages/placement/watcher.h"

namespace forebeat {

// How many instances of one clone or bundle each node has been given, by NodeId.
using InstanceCounts = std::vector<int>;

// A node's working score in a Merge.
struct MergeEntry {
  const Node* node;
  Score score;
  bool available;
};

// What the parts of the placement stage share.
struct PlacementContext {
  explicit PlacementContext(WorkingSet& working_set) : cluster(working_set), values(working_set) {}

  InstanceCounts& counts_of(const Resource& collective) {
    return counts.try_emplace(&collective, cluster.nodes.size()).first->second;
  }

  WorkingSet& cluster;
  NodeValueIndex values;
  Tails tails{*this};
  std::unordered_map<const Resource*, InstanceCounts> counts;
  std::vector<bool> in_colocated_set;  // By ResourceId. All false between uses.
  bool has_demand = false;             // Whether capacity can rule out a node at all.
  PlacementWatcher* watcher = nullptr;
  // Room for one step of any Merge.
  std::vector<MergeEntry> adjusted;
  std::vector<Score> best_by_value;
};

}  // namespace forebeat
