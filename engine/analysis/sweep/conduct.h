#pragma once

// What one run of the scheduler shows of each resource, and all that the run's parts have in
// common. Two runs with the same surroundings treat a part alike, unless a tie decides for it.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/sweep/parts.h"
#include "engine/scheduler/watched.h"

namespace forebeat::analysis {

// What a turn put on one node. The names of capacities are the run's text.
struct Load {
  bool operator==(const Load& other) const;

  std::size_t node = 0;  // A NodeId.
  int resources = 0;     // Added to Node::assigned_count.
  Utilization used;      // Taken from Node::capacity, under a placement strategy.
};

// Of one top-level resource.
struct Conduct {
  bool operator==(const Conduct&) const = default;

  std::string id;
  std::string state;  // Where each of its parts was found, and how.
  Claim claim;        // Under a placement strategy.
  std::vector<Load> loads;
  // It has failed, something is to be done to it, or its place rests on the load of others.
  bool busy = false;
};

// A primitive without colocations. Only the room on the node that it wants can move it.
bool stands_alone(const Resource& top_level);

// Schedules the run as schedule_watched does, and lists the resources in the order of their turns,
// or under a placement strategy in the order that they had before they were sorted by their claims.
Outcome schedule_noting_conduct(Run& run, const OutcomeOptions& options,
                                std::vector<Conduct>& conducts);

// A letter for each node's state, by NodeId.
std::string node_states(const WorkingSet& cluster);

// The time, the quorum, the nodes with their shared attributes, and the fencing that is planned, as
// text to compare. `loaded_states` are from before `scheduled` was scheduled. Nothing if the run
// does something that reaches the parts in other ways.
std::optional<std::string> surroundings_of(const WorkingSet& scheduled, const Outcome& outcome,
                                           const std::string& loaded_states, const Parts& parts);

}  // namespace forebeat::analysis
