#pragma once

#include <span>
#include <vector>

#include "engine/analysis/diff/diff.h"
#include "engine/scenario/scenario.h"

namespace forebeat::analysis {

// Takes the pcs and crm text out of a scenario. A step that held nothing else goes too.
std::vector<scenario::Change> take_commands(scenario::Scenario& scenario);

// As diff, with pcs and crm text for the proposal. Every change has the line of its command, even
// one that removes. Where the commands wait for the cluster, what happens on the way counts too.
// What there is to say about the text is added to `remarks`.
Diff diff_of_commands(const world::Situation& start, std::span<const Diagnostic> current,
                      std::span<const scenario::Change> texts, const Executor& executor,
                      std::vector<Diagnostic>& remarks);

}  // namespace forebeat::analysis
