#pragma once

// What pushing a configuration would do: at once, later, and on the day that a node fails.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/diff/changes.h"
#include "engine/analysis/diff/later.h"
#include "engine/analysis/diff/resilience.h"
#include "engine/analysis/effects/effects.h"
#include "engine/analysis/validate/validate.h"
#include "engine/base/parallel_for.h"
#include "engine/cib/reader.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

struct Diff {
  bool disruptive() const;  // At once or later.
  // It leaves the cluster less safe, whether or not anything happens at once.
  bool unsafe() const;

  std::vector<ConfigurationChange> changes;
  std::vector<CausedEffect> effects;
  std::vector<Effect> pending;            // What happens with or without the proposal.
  std::vector<std::string> fenced_nodes;  // Only with it.
  // It makes something that runs stop, restart, move or lose promotion, gets a node fenced, or
  // keeps the cluster from coming to rest.
  bool disrupts_at_once = false;
  world::Plan plan;  // With the proposal.

  bool disables_fencing = false;
  std::vector<std::string> never_started;  // Services that it adds or enables, and that stay down.
  Resilience resilience;
  std::vector<LaterHarm> later;
  bool later_is_partial = false;  // A limit has left occasions untried.
  // The errors and risks that only the proposal has, and those that only the cluster has now.
  std::vector<Finding> new_findings;
  std::vector<Finding> mended_findings;
};

// Settles the cluster with and without the proposed configuration, and compares. `current` is what
// the reader had to say about the cluster's own CIB. May throw a Refusal.
Diff diff(const world::Situation& start, std::span<const Diagnostic> current, const Cib& proposal,
          const Executor& executor);

// Only the changes, and what they do at once.
Diff diff_at_once(const world::Situation& start, const Cib& proposal, const Executor& executor);

// The rest of a diff, without the effects, for a configuration that `reached` has come to in
// several steps. What a single push would not bring about has no causes.
Diff diff_of_end(const world::Situation& start, std::span<const Diagnostic> current,
                 const Cib& proposal, world::Plan reached, const Executor& executor);

}  // namespace forebeat::analysis
