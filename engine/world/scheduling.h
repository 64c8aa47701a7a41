#pragma once

#include <functional>

#include "engine/world/run_cache.h"
#include "engine/world/sequels.h"
#include "engine/world/settle.h"

namespace forebeat::world {

// How a scenario gets its runs of the scheduler. Any part may be absent.
struct Scheduling {
  // Takes the place of Run::schedule each time that a DC runs the scheduler, unless the cache or a
  // sequel has that run. The run outlives the outcome. Whatever it throws ends the settling.
  std::function<Outcome(Run&, const OutcomeOptions&)> schedule;
  RunCache* cache = nullptr;
  Sequels* sequels = nullptr;
};

// As settle, for one step that has neither commands nor a wait.
Plan settle_with(const Scheduling& scheduling, const Situation& start, const scenario::Step& step);

}  // namespace forebeat::world
