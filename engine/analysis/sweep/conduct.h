#pragma once

// What one run of the scheduler shows of each resource, and all that the run's parts have in
// common. Two runs with the same surroundings treat a part alike, unless a tie decides for it.

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/analysis/sweep/parts.h"
#include "engine/scheduler/scheduler.h"

namespace forebeat::analysis {

// Of one top-level resource.
struct Conduct {
  bool operator==(const Conduct&) const = default;

  std::string id;
  std::string state;  // Where each of its parts was found, and how.
  // What its turn added to Node::assigned_count, by NodeId.
  std::vector<std::pair<std::size_t, int>> load;
  // It has failed, something is to be done to it, or its place rests on the load of others.
  bool busy = false;
};

// Schedules the run as schedule_watched does, and lists the resources in the order of their turns.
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
