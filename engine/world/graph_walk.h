#pragma once

#include <functional>
#include <vector>

#include "engine/world/settle.h"

namespace forebeat::world {

struct GraphWalk {
  bool stalled = false;  // Nothing failed, and yet some real action was never reached.
  std::vector<PathAction> critical_path;  // Of the actions that were tried.
};

// Calls `perform` for each action once all that it waits for have succeeded.
GraphWalk walk_graph(const TransitionGraph& graph,
                     const std::function<bool(const GraphAction&)>& perform);

}  // namespace forebeat::world
