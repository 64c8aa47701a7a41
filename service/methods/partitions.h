#pragma once

#include <functional>
#include <span>
#include <string>

#include "api/plan.pb.h"
#include "engine/analysis/effects/effects.h"
#include "engine/world/settle.h"

namespace forebeat::service {

// Puts a plan and its effects into one sentence.
using PlanSummary =
    std::function<std::string(const world::Plan&, std::span<const analysis::Effect>)>;

// Adds a plan's partitions to a response that describes the rest of it, and makes its summary lead
// with any split brain or fence race. To learn a race's other outcomes, it settles `scenario` from
// `start` again. May throw a Refusal.
void describe_partitions(const world::Situation& start, const scenario::Scenario& scenario,
                         const world::Plan& plan, const PlanSummary& summary_of,
                         v1::PlanResponse& response);

}  // namespace forebeat::service
