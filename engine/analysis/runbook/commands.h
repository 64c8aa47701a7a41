#pragma once

// The commands that carry out a scenario's edits. Both functions may throw a Refusal.

#include <span>
#include <string>
#include <vector>

#include "engine/scenario/scenario.h"
#include "engine/shells/language.h"
#include "engine/world/situation.h"

namespace forebeat::analysis {

using Commands = std::vector<std::string>;

// Of changes that are made together, in the order that sequence.h finds.
Commands commands_of(std::span<const scenario::Change> changes, shells::Language language,
                     world::Situation situation);

// One list for each step that is reached. It settles the scenario to see what each step finds.
std::vector<Commands> commands_by_step(const scenario::Scenario& scenario,
                                       shells::Language language, const world::Situation& start);

}  // namespace forebeat::analysis
