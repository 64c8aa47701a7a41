#pragma once

#include <functional>
#include <optional>

#include "engine/scenario/scenario.h"
#include "engine/shells/script.h"
#include "engine/world/situation.h"

namespace forebeat::world {

// Applies the pcs and crm text of a step, which comes before its other changes. `settle` is called
// wherever the commands wait for the cluster, and not after the last. If it returns false the
// cluster has not settled, the rest is left out, and this returns false too. Throws a Refusal.
bool apply_commands(const scenario::Step& step, Situation& situation, Diagnostics& diagnostics,
                    const std::function<bool()>& settle);

// The next stage of the change's script, in this situation. What it assumes is added to that, and
// its diagnostics and refusals say which text they are about.
shells::Stage next_stage(const scenario::Change& change, std::optional<shells::Script>& script,
                         Situation& situation, shells::Draft::Lines lines);

}  // namespace forebeat::world
