#pragma once

// Asks the resource agents. An agent is given an operation, a view of the cluster and its own
// state, and answers with an exit code, writes and assumptions; its next state goes into the
// memory. The caller carries the answer out before it asks again. A primitive that the memory has
// not adopted (adoption.h) answers nothing. All may throw a Refusal.

#include <functional>
#include <optional>
#include <string_view>

#include "engine/base/score.h"
#include "engine/world/agents/answer.h"
#include "engine/world/agents/memory.h"
#include "engine/world/agents/scene.h"

namespace forebeat::world::agents {

// A start, stop, promote, demote or probe. `plain_exit_code` is what any other agent would answer.
Answer operate(Memory& memory, const Setting& setting, Moment operation, const Resource& primitive,
               const Node& node, int plain_exit_code);

// The instance dies. Its agent finds out when `notice_death` is called.
void record_death(Memory& memory, const Resource& primitive, const Node& node);
// A monitor runs. It answers nothing unless it is the first since a death.
Answer notice_death(Memory& memory, const Setting& setting, const Resource& primitive,
                    const Node& node);

// The node crashes, is fenced or is cut off, with all that ran there. `setting` is called only if a
// model acts on that, so the caller need not load the cluster for nothing.
Answer lose_node(Memory& memory, const std::function<Setting()>& setting, std::string_view node);

// The cluster is about to go idle, and the monitors have a turn. `loaded` is a load of its CIB.
Answer rest(Memory& memory, WorkingSet& loaded);

// An administrator mends the instance on a node, or with no name all that need it. Absent if there
// was nothing to mend.
std::optional<Answer> repair(Memory& memory, const Setting& setting, const Resource& primitive,
                             std::string_view node);

// Fixes the score of an instance of a promotable clone, whatever its model says from now on.
Answer give_score(Memory& memory, const Setting& setting, const Resource& primitive,
                  const Node& node, Score score);

}  // namespace forebeat::world::agents
