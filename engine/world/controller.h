#pragma once

#include <string>
#include <vector>

#include "engine/world/settle.h"

namespace forebeat::world {

struct TransitionReport {
  bool changed = false;  // If not, the scheduler would plan the same again.
  bool stalled = false;  // Some action waits for one that can never run.
  std::vector<std::string> failures;
  std::vector<std::string> fenced_nodes;
  std::vector<PathAction> critical_path;
  // Equal for two transitions only if they do the same and bring no fail count nearer its limit.
  std::size_t signature = 0;
};

// Carries out a graph as a cluster's controller would, against the situation that `cluster` was
// scheduled from. What waits for a failed action is left out, and everything else runs. May throw a
// Refusal.
TransitionReport carry_out(const TransitionGraph& graph, WorkingSet& cluster, Situation& situation,
                           Activities& activities);

}  // namespace forebeat::world
