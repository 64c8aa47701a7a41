#pragma once

#include "engine/scenario/scenario.h"
#include "engine/world/run_cache.h"
#include "engine/world/situation.h"

namespace forebeat::world {

// Makes the step's edits and lets its events happen, apart from its wait. The situation's `status`
// is then out of date. May throw a Refusal.
void apply_step(const scenario::Step& step, Situation& situation, Diagnostics& diagnostics,
                RunCache* cache = nullptr);

}  // namespace forebeat::world
