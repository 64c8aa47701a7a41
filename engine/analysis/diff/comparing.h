#pragma once

// What the comparison of two configurations and that of two releases have in common.

#include <map>
#include <string>
#include <vector>

#include "engine/analysis/effects/effects.h"
#include "engine/analysis/validate/validate.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

using Effects = std::map<std::string, Effect, std::less<>>;

Effects by_resource(std::vector<Effect> effects);

// What the scheduler would find to do if it ran now. A push or an upgrade makes it run, so this is
// not their doing.
world::Plan settle_unchanged(world::Situation start);

// The errors and risks among `findings` that have no counterpart among `others`.
std::vector<Finding> only_in(const std::vector<Finding>& findings,
                             const std::vector<Finding>& others);

}  // namespace forebeat::analysis
