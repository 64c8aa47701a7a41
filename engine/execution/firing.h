#pragma once

#include <cstdint>
#include <functional>

#include "engine/outcome/transition_graph.h"

namespace forebeat::execution {

enum class ActionResult : std::uint8_t {
  kDone,
  kFailed,  // Aborts the transition; only what has top priority still follows from it.
  kNotRun,  // Aborts the transition; nothing follows from it.
};

enum class TransitionEnd : std::uint8_t {
  kComplete,
  kAborted,  // An action failed.
  kStuck,    // A cycle, or a trigger that is not in the graph, kept some action from running.
};

// Calls `perform` for each action once its triggers are complete, in crm_simulate's order.
TransitionEnd fire_actions(const TransitionGraph& graph,
                           const std::function<ActionResult(ActionIndex)>& perform);

}  // namespace forebeat::execution
