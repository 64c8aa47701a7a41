#pragma once

#include <string_view>

#include "engine/model/working_set.h"

namespace forebeat {

struct OperationSettings {
  const Operation* operation = nullptr;  // Null if no <op> defines it.
  const NameValues* values = nullptr;    // Its meta-attributes, with defaults and units applied.
};

// The on-fail that decides what follows from a failure. The graph can show another.
MaybeText effective_on_fail(const NameValues& settings);

// For an operation in the history of `node`.
OperationSettings operation_settings(WorkingSet& cluster, const Resource& resource,
                                     std::string_view name, IntervalMs interval,
                                     const Node* node = nullptr);

// For an action that is being created.
OperationSettings action_settings(WorkingSet& cluster, const Action& action);

}  // namespace forebeat
