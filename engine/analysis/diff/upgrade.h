#pragma once

// What another release of Pacemaker would make of a cluster: what it drops from the configuration
// or refuses in it, what it moves, and where a failure then ends differently.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/diff/later.h"
#include "engine/analysis/diff/resilience.h"
#include "engine/analysis/effects/effects.h"
#include "engine/analysis/validate/validate.h"
#include "engine/cib/reader.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

struct Upgrade {
  // It does something that the old release would not: see Diff::disruptive.
  bool disruptive() const {
    return !effects.empty() || !fenced_nodes.empty() || unsettles ||
           std::ranges::any_of(later, &LaterHarm::disruptive);
  }
  bool matters() const {
    return disruptive() || !dropped.empty() || !refused.empty() || !resilience.changes.empty() ||
           !changed.empty() || !later.empty();
  }

  std::vector<Finding> dropped;
  std::vector<Finding> refused;  // The errors that only the new release has.
  std::vector<Finding> risks;    // Likewise the risks, which do not make it matter.

  // The rest is empty if the new release cannot read the CIB at all.
  std::optional<world::Plan> plan;
  std::vector<Effect> effects;  // From where the old release would leave each resource.
  std::vector<std::string> fenced_nodes;
  bool unsettles = false;
  Resilience resilience;
  std::vector<Finding> changed;  // See reactions.h.
  std::size_t untried_resources = 0;
  std::vector<LaterHarm> later;
  bool later_is_partial = false;
};

// `cib` is what `start` began as, and `reread` is the same input as inspect_cib gives it for the
// new release. The whole cluster changes its release at once. May throw a Refusal.
Upgrade upgrade(const world::Situation& start, const Cib& cib, const Cib& reread,
                const Executor& executor);

}  // namespace forebeat::analysis
