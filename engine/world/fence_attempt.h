#pragma once

// What the controller asks of the fencer. Both may throw a Refusal.

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "engine/model/working_set.h"
#include "engine/outcome/transition_graph.h"
#include "engine/world/fencer/fencing.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {

// What would come of a fence action, with what the scenario makes fail. `cluster` has been
// scheduled, and `members` are the cluster nodes that are online.
FenceVerdict judge_action(const Situation& situation, WorkingSet& cluster,
                          const GraphAction& action, std::span<const Node* const> members);

struct FenceAttempt {
  std::string failure;     // As in "node1 cannot be fenced: ipmi is disabled". Empty for success.
  bool try_again = false;  // After a failure, the controller schedules again at once.
  bool is_slow = false;    // A device was tried, and tried again, before it was known to fail.
  std::size_t failures_in_a_row = 0;
  bool changed_status = false;  // It failed, but the node is off.
  IntervalMs longest = 0;       // With its delay.
};

// Tries to fence or unfence a node that is not a guest. The controller records a success in the
// status.
FenceAttempt attempt_fencing(StatusKeeper& keeper, WorkingSet& cluster, const GraphAction& action,
                             const Node& target);

}  // namespace forebeat::world
