#pragma once

#include <vector>

#include "engine/analysis/diff/changes.h"
#include "engine/analysis/effects/effects.h"
#include "engine/base/parallel_for.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

struct CausedEffect {
  Effect effect;                     // If it is untouched, it is spared what was pending.
  std::vector<std::size_t> changes;  // Places in Diff::changes.
};

struct Diff {
  std::vector<ConfigurationChange> changes;
  std::vector<CausedEffect> effects;
  std::vector<Effect> pending;            // What happens with or without the proposal.
  std::vector<std::string> fenced_nodes;  // Only with it.
  bool disruptive = false;  // It makes something that runs stop, restart, move or lose promotion.
  world::Plan plan;         // With the proposal.
};

// Settles the cluster with and without the proposed configuration, and compares. The changes behind
// each effect are found by settling again with some of them left out.
Diff diff(const world::Situation& start, const Document& proposal, const Executor& executor);

}  // namespace forebeat::analysis
