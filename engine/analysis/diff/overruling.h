#pragma once

// Agents keep some of what they know in the configuration. Pushing an older copy of it can undo
// their guard against promoting stale data, and the cluster then only seems safer.

#include <span>
#include <string_view>
#include <vector>

#include "engine/analysis/validate/validate.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

inline constexpr std::string_view kOverrulesAgent = "overrules-agent";

// An error for each guard that `unchanged` has and `changed` has lost without cause. `mended` are
// the findings that only the first has. May throw a Refusal.
std::vector<Finding> overruled_agents(const world::Plan& unchanged, const world::Plan& changed,
                                      std::span<const Finding> mended);

}  // namespace forebeat::analysis
