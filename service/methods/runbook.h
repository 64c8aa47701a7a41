#pragma once

#include <optional>
#include <string_view>

#include "api/runbook.pb.h"
#include "engine/analysis/runbook/runbook.h"
#include "engine/shells/language.h"

namespace forebeat::service {

// Reads a request's `commands`. Throws a Refusal unless it is "pcs", "crm" or empty.
std::optional<shells::Language> language_named(std::string_view name);

void to_proto(const analysis::Estimate& estimate, v1::Estimate& out);
// `start` is the cluster before the first step.
void to_proto(const analysis::Runbook& runbook, const world::Situation& start, v1::Runbook& out);

// The steps as a scenario.
scenario::Scenario scenario_of(const analysis::Runbook& runbook);

}  // namespace forebeat::service
