#pragma once

// What the comparison of two configurations and that of two releases have in common.

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "engine/analysis/effects/effects.h"
#include "engine/analysis/validate/validate.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

using Effects = std::map<std::string, Effect, std::less<>>;

Effects by_resource(std::vector<Effect> effects);

struct CausedEffect {
  Effect effect;  // If it is untouched, it is spared what was pending.
  // Places in Diff::changes. Empty if the search ran out of trials before it found them.
  std::vector<std::size_t> changes;
};

// A resource that one cluster lacks is as good as stopped in it.
bool also_happens(const Effect& effect, const Effects& others);
// Of an effect that does not also happen `without`: whether it harms something that runs there.
bool disturbs(const Effect& effect, const Effects& without);

std::vector<std::string> fenced_only_in(const world::Plan& plan, const world::Plan& other);
bool unsettled_only_in(const world::Plan& plan, const world::Plan& other);

// What the scheduler would find to do if it ran now. A push or an upgrade makes it run, so this is
// not their doing.
world::Plan settle_unchanged(world::Situation start);

// The errors and risks among `findings` that have no counterpart among `others`.
std::vector<Finding> only_in(const std::vector<Finding>& findings,
                             const std::vector<Finding>& others);

// Whether the resource is active before or after.
bool runs_in(const Effects& effects, const std::string& resource);

}  // namespace forebeat::analysis
