#pragma once

// Puts net effects into the one sentence that a report leads with.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/effects/effects.h"

namespace forebeat::service {

// "a, b, c and 7 more": as many names as a first line has room for.
std::string few_names(std::span<const std::string> names);

// "a is fenced", "a and b are fenced": `one` and `several` are what follows the names.
std::string clause_about(std::span<const std::string> names, std::string_view one,
                         std::string_view several);

// One clause for each kind of effect, worst first. A promotion is told whatever else happens to its
// resource.
std::vector<std::string> effect_clauses(std::span<const analysis::Effect> effects);

// Joined by semicolons, with a full stop. Names keep their case, so it may begin in lower case.
std::string sentence_of(std::span<const std::string> clauses);

}  // namespace forebeat::service
