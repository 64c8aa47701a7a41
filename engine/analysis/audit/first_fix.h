#pragma once

#include <string>
#include <vector>

#include "engine/analysis/audit/audit.h"
#include "engine/scenario/change.h"

namespace forebeat::analysis {

struct FirstFix {
  std::string text;         // What to do, as briefly as can be.
  std::string description;  // The same in full, with why or what comes of it.
  // Tried on the cluster at rest, where they take nothing down. Empty if no edit does it.
  std::vector<scenario::Change> edits;
};

// For a cluster that needs attention. What is down comes first, then fencing, errors, and what a
// failure would take down. May throw a Refusal.
FirstFix first_fix(const AuditedCluster& cluster, const Audit& audit, const Executor& executor);

}  // namespace forebeat::analysis
