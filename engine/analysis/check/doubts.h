#pragma once

// What fails a check although each of its expectations may hold: a recovery that the CIB still
// waits for, or a hazard in the scenario's way.

#include <optional>
#include <span>

#include "engine/analysis/check/judge.h"

namespace forebeat::analysis {

// A failed judgement for the first of those, if there is any. May throw a Refusal.
std::optional<Judgement> judge_doubts(const world::Plan& plan, const scenario::Scenario& scenario,
                                      const Background& background,
                                      std::span<const Expectation> expectations);

}  // namespace forebeat::analysis
