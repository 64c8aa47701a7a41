#pragma once

// One call of a resource agent within a transition: what it answers, and what that leaves behind.

#include <optional>
#include <string>
#include <string_view>

#include "engine/model/working_set.h"
#include "engine/outcome/transition_graph.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {

bool is_probe(const GraphAction& action);
// As in the graph, except for "probe".
std::string_view operation_name(const GraphAction& action);
// Whether it has on-fail=ignore.
bool ignores_failure(const GraphAction& action);

// Asks the agent, unless the scenario has decided the answer, and records the result in the history
// and the truth. If it is not the expected one, returns a clause such as "the stop of db fails on
// node1". May throw a Refusal.
std::optional<std::string> run_operation(StatusKeeper& keeper, WorkingSet& cluster,
                                         const GraphAction& action, Resource& resource, Node& node);

}  // namespace forebeat::world
