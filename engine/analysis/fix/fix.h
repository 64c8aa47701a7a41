#pragma once

// Finds the smallest sets of edits that bring up what is down, and verifies each by settling.

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/effects/effects.h"
#include "engine/analysis/explain/explanation.h"
#include "engine/analysis/fix/measure.h"
#include "engine/base/parallel_for.h"
#include "engine/scenario/scenario.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

inline constexpr std::size_t kMostFixes = 3;
inline constexpr std::size_t kMostProblemsListed = 20;

struct Fix {
  bool needs_person() const;
  // All its changes, to be applied together.
  scenario::Step step() const;
  // "clear cli-ban-db-on-node2: db is promoted on node2, vip starts on node2, nothing else moves".
  std::string summary() const;

  std::vector<Measure> measures;
  std::shared_ptr<const world::Plan> plan;  // From the cluster at rest, through the step.
  std::vector<Effect> effects;              // Only of what changes.
  std::size_t disruption = 0;               // Working services interrupted, and nodes fenced.
  std::vector<std::string> survives;        // "node1 fails", if it no longer takes anything down.
};

// Something that is down, or would be after a failure.
struct Problem {
  std::string resource;  // Empty if it concerns the whole cluster.
  std::string failure;   // Empty if it is there now.
  std::string cause;     // As one sentence.
  std::string advice;    // For a person. It may be empty.
  std::vector<Reason> reasons;
};

struct FixReport {
  std::string summary;
  std::string cause;  // Of the first thing that is wrong, if any is.
  // Nothing is wrong, or the first fix needs no person and mends all that is down. Where nothing is
  // down, it must mend all that makes the sweep fail.
  bool mended = false;
  std::vector<Fix> fixes;         // The best first. None takes down anything that works.
  std::vector<Problem> unmended;  // The first of what is left after the first fix.
  std::size_t unmended_count = 0;
  bool incomplete = false;  // The search ran out of attempts.
};

// `rest` is the plan that brought the cluster to where it is. With a `resource`, the aim is that
// all of it runs and that what is promotable in it is promoted. Without one, the aim is that of
// every resource, and then to survive the loss of any one node. Throws a Refusal for an unknown
// name.
FixReport find_fixes(const world::Plan& rest, std::string_view resource, const Executor& executor);

}  // namespace forebeat::analysis
