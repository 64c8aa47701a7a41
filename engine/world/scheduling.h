#pragma once

#include <functional>

#include "engine/world/settle.h"

namespace forebeat::world {

// Takes the place of Run::schedule each time that a DC runs the scheduler. The run outlives the
// outcome. Whatever it throws ends the settling.
using Scheduling = std::function<Outcome(Run&, const OutcomeOptions&)>;

// As settle. An empty `scheduling` is Run::schedule.
Plan settle_with(const Scheduling& scheduling, const Situation& start,
                 const scenario::Scenario& scenario);

}  // namespace forebeat::world
