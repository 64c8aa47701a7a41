#pragma once

// Whether one cluster needs attention. An audit judges nothing anew: it puts what the status, the
// sweep and validate say side by side, and asks fix what to do first.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/audit/aspect.h"
#include "engine/analysis/audit/capacity.h"
#include "engine/analysis/audit/health.h"
#include "engine/analysis/sweep/sweep.h"
#include "engine/analysis/validate/validate.h"

namespace forebeat::analysis {

struct AuditedCluster {
  const world::Situation& now;
  bool had_status = true;  // If not, `now` is a cold start, which says nothing of its health.
  // What validate finds, and what is left of that after waivers. Those never change a verdict.
  std::span<const Finding> all_findings;
  std::span<const Finding> findings;
  bool strict = false;  // A risk calls for attention.
  std::size_t most_failures = 0;
};

// Of one online node. A cluster that is not ready survives nothing.
struct NodeAudit {
  std::string name;
  bool survives_loss = false;
  std::optional<bool> survives_partition;  // Absent if it cannot be cut off.
  bool split_brain = false;
};

struct Audit {
  bool needs_attention() const;

  world::Plan rest;
  SweepVerdict verdict;
  Health health;
  // These two have no details: the verdict has them.
  Aspect node_loss;
  Aspect partition;
  Aspect fencing;
  Aspect validation;
  Aspect capacity;
  std::vector<NodeAudit> nodes;
  std::vector<SpareCapacity> spare;
};

// May throw a Refusal.
Audit audit(const AuditedCluster& cluster, const Executor& executor);

// The first that leaves some node without fencing. Null if there is none.
const Finding* fencing_gap(std::span<const Finding> findings);
// The first that makes fencing or quorum less sure without that. Null if there is none.
const Finding* fencing_weakness(std::span<const Finding> findings);

}  // namespace forebeat::analysis
