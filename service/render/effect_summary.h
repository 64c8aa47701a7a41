#pragma once

// Puts net effects into the one sentence that a report leads with.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/effects/effects.h"

namespace forebeat::service {

// One clause for each kind of effect, worst first. A promotion is told whatever else happens to its
// resource.
std::vector<std::string> effect_clauses(std::span<const analysis::Effect> effects);

// Joined by semicolons, with a full stop. Names keep their case, so it may begin in lower case.
std::string sentence_of(std::span<const std::string> clauses);

}  // namespace forebeat::service
