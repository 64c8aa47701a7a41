#pragma once

// What `plan` answers: where a scenario leaves the cluster, and what happens on the way.

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/effects/effects.h"
#include "engine/analysis/plan/aims.h"
#include "engine/analysis/plan/outages.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

// What the scheduler's next run would do to the idle cluster.
struct NextRecheck {
  EpochSeconds time = 0;
  EpochSeconds seconds = 0;     // From the end of the plan.
  std::vector<Effect> effects;  // Only those that would change.
  std::vector<std::string> fenced_nodes;
};

struct Forecast {
  world::Plan plan;
  std::vector<Effect> effects;
  std::vector<Outage> outages;
  // As things stand when the step that asked has ended. Only the first few have a reason.
  std::vector<MissedAim> missed_aims;
  std::optional<NextRecheck> next_recheck;
};

// Throws a Refusal where world::settle does.
Forecast forecast(const world::Situation& start, const scenario::Scenario& scenario,
                  const world::RoundObserver& observe = {});

}  // namespace forebeat::analysis
