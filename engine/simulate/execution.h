#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/diagnostics.h"
#include "engine/execution/status_edits.h"
#include "engine/execution/walk.h"
#include "engine/outcome/transition_graph.h"

namespace forebeat::simulate {

struct ExecutionOptions {
  EpochSeconds time = 0;             // Stamped on new history.
  std::vector<std::string> op_fail;  // RESOURCE_TASK_INTERVALMS@NODE=RC
  bool configures_nodes = false;     // See StatusEditor.
  // Needed if the CIB will be saved or scheduled again. The graph must then have its parameters.
  bool digests = true;
  // Called after each action that succeeds, to add what a real cluster does and crm_simulate does
  // not, such as clearing a fail count.
  std::function<void(const GraphAction&, execution::StatusEditor&)> after_action;
};

struct ExecutedAction {
  ActionIndex action = 0;
  std::optional<int> injected_exit_code;
  std::vector<execution::InjectedAttribute> injected_attributes;
};

struct Execution {
  std::vector<ExecutedAction> actions;  // In the order in which they ran.
  execution::TransitionEnd end = execution::TransitionEnd::kComplete;
};

// Carries the graph out against the status section of the CIB that it was planned for. May throw a
// Refusal.
Execution execute(const TransitionGraph& graph, Document& cib, const ExecutionOptions& options,
                  Diagnostics& diagnostics);

}  // namespace forebeat::simulate
