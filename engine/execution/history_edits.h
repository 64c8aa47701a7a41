#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/release.h"
#include "engine/base/values.h"
#include "engine/execution/status_editor.h"

namespace forebeat::execution {

struct OperationResult {
  std::string_view resource;  // The name that the entry's id and key start with.
  std::string_view node;      // Empty to write no on_node, as older simulators do.
  std::string_view task;
  IntervalMs interval = 0;
  int expected_exit_code = 0;
  int exit_code = 0;
  std::string_view exit_reason;  // Recorded only if the two codes differ.
  EpochSeconds time = 0;

  MaybeText digest;  // If absent, an entry that is overwritten keeps its own.
  MaybeText migrate_source;
  MaybeText migrate_target;
  std::string_view notify_type;
  std::string_view notify_operation;
};

// Writes the result into an <lrm_resource> with the next call id, and returns the entry. An entry
// with the same id keeps whatever attributes the result does not set, and none is ever removed.
Element& record_result(StatusEditor& editor, Element& history, const OperationResult& result);

// Why no <lrm_resource> can be created for this agent.
std::optional<std::string> agent_problem(const Agent& agent, std::string_view resource,
                                         std::string_view node_id, const Release& release = {});

}  // namespace forebeat::execution
