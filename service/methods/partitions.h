#pragma once

#include "api/plan.pb.h"
#include "engine/world/settle.h"

namespace forebeat::service {

// Adds a plan's partitions to a response that describes the rest of it, and makes its summary lead
// with any split brain or fence race. To learn a race's other outcomes, it settles `scenario` from
// `start` again. May throw a Refusal.
void describe_partitions(const world::Situation& start, const scenario::Scenario& scenario,
                         const world::Plan& plan, v1::PlanResponse& response);

}  // namespace forebeat::service
