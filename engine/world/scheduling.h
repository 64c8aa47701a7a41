#pragma once

#include <functional>

#include "engine/world/run_cache.h"
#include "engine/world/settle.h"

namespace forebeat::world {

// How a scenario gets its runs of the scheduler. Either part may be absent.
struct Scheduling {
  // Takes the place of Run::schedule each time that a DC runs the scheduler, unless the cache has
  // that run. The run outlives the outcome. Whatever it throws ends the settling.
  std::function<Outcome(Run&, const OutcomeOptions&)> schedule;
  RunCache* cache = nullptr;
};

// As settle.
Plan settle_with(const Scheduling& scheduling, const Situation& start,
                 const scenario::Scenario& scenario);

}  // namespace forebeat::world
