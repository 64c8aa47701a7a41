#pragma once

// Carries out one transition as a cluster's controller would.
//
// Everything that is ready is begun together. A transition is interrupted by an operation that ends
// otherwise than expected, and by anything else that calls for a new plan, such as an agent that
// changes an attribute. What has begun is then finished, and nothing else begins.
//
// How far unrelated work has come by then is a matter of speed. Operations are taken to be equally
// slow, except that a failure comes as early as it can: the chain that leads to it takes no time.
// Nor does the stop of something that has died.

#include <cstddef>
#include <string>
#include <vector>

#include "engine/world/activity.h"
#include "engine/world/critical_path.h"
#include "engine/world/situation.h"

namespace forebeat::world {

struct TransitionReport {
  bool changed = false;  // Whether the status did. If not, the scheduler would plan the same again.
  std::vector<TriedAction> tried;
  std::vector<std::string> failures;  // The operations that ended otherwise than expected.
  std::string interruption;           // What else left work undone, if anything did.
  std::vector<std::string> fenced_nodes;
  Activities activities;
  std::vector<DoubleActivity> double_activity;
  // Equal for two transitions only if they do the same and bring no count nearer its limit.
  std::size_t signature = 0;
};

// `graph` and `cluster` were scheduled from the situation. Its controller's `must_schedule` and
// `gave_up_because` then tell of this transition, and its `status` is out of date. May throw a
// Refusal.
TransitionReport carry_out(const TransitionGraph& graph, WorkingSet& cluster, Situation& situation);

}  // namespace forebeat::world
