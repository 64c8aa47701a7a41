#pragma once

// Carries a transition graph out, action by action.
//
// The walk goes in passes. An action is ready once all its triggers are complete, and ready
// actions run by pass and then in the graph's order. The two policies differ only in the pass that
// an action falls in, and in how soon an interruption takes hold:
//
// - crm_simulate reads the graph from top to bottom again and again, so an action that stands
//   before its last trigger waits for the next pass. An interruption takes hold at once.
// - A controller begins everything that is ready together. Each action takes one pass, and a
//   pseudo-action none. What has begun is finished, so an interruption takes hold when its pass
//   ends.
//
// From then on only pseudo-actions and actions of top priority run.

#include <cstdint>
#include <functional>
#include <optional>

#include "engine/outcome/transition_graph.h"

namespace forebeat::execution {

enum class ActionResult : std::uint8_t {
  kDone,
  kDoneAtOnce,    // It had nothing to do, so for a controller it takes no time.
  kInterrupting,  // It is done, but it changed something that calls for a new plan.
  kFailed,        // It interrupts, and only what has top priority still follows from it.
  kNotRun,        // It interrupts, and nothing follows from it.
  kFailedSlowly,  // Nothing follows from it, and all else is done by the time that it interrupts.
};

inline bool interrupts(ActionResult result) {
  return result != ActionResult::kDone && result != ActionResult::kDoneAtOnce;
}

enum class TransitionEnd : std::uint8_t {
  kComplete,
  kAborted,  // It was interrupted.
  kStuck,    // A cycle, or a trigger that is not in the graph, kept some action from running.
};

struct WalkPolicy {
  enum class Kind : std::uint8_t { kSimulation, kController };

  Kind kind = Kind::kSimulation;
  // For a controller: an action that is to come as early as it can. All that it waits for, directly
  // or not, takes no time.
  std::optional<ActionIndex> hurried;
};

// Calls `perform` once for each action that runs.
TransitionEnd walk_graph(const TransitionGraph& graph, const WalkPolicy& policy,
                         const std::function<ActionResult(ActionIndex)>& perform);

}  // namespace forebeat::execution
