#pragma once

// What the controller asks of the fencer.

#include <string>

#include "engine/model/working_set.h"
#include "engine/outcome/transition_graph.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {

struct FenceAttempt {
  std::string failure;     // As in "node1 cannot be fenced: ipmi is disabled". Empty for success.
  bool try_again = false;  // After a failure, the controller schedules again at once.
  IntervalMs delay = 0;    // Before the shot. It counts on the critical path.
};

// Tries to fence or unfence a node that is not a guest. The controller records a success in the
// status. `cluster` has been scheduled.
FenceAttempt attempt_fencing(StatusKeeper& keeper, WorkingSet& cluster, const GraphAction& action,
                             const Node& target);

}  // namespace forebeat::world
