#pragma once

// What `plan` answers: where a scenario leaves the cluster, and what happens on the way.

#include <vector>

#include "engine/analysis/effects/effects.h"
#include "engine/analysis/plan/aims.h"
#include "engine/analysis/plan/outages.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

struct Forecast {
  world::Plan plan;
  std::vector<Effect> effects;
  std::vector<Outage> outages;
  // As things stand when the step that asked has ended. Only the first few have a reason.
  std::vector<MissedAim> missed_aims;
};

// Throws a Refusal where world::settle does.
Forecast forecast(const world::Situation& start, const scenario::Scenario& scenario,
                  const world::RoundObserver& observe = {});

}  // namespace forebeat::analysis
