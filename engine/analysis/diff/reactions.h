#pragma once

// Where two releases differ over one resource that stands alike under both: in what they take its
// settings to be, and in what follows when it fails.

#include <cstddef>
#include <vector>

#include "engine/analysis/sweep/baseline.h"
#include "engine/analysis/validate/validate.h"
#include "engine/base/parallel_for.h"

namespace forebeat::analysis {

// The failures of this many resources are tried: first of those whose settings differ, then of one
// of each sort, and then of an even spread of the rest.
inline constexpr std::size_t kMostResourcesFailed = 100;

struct Reactions {
  // A finding `setting-read-differently` for each setting. Then for each resource, one for the
  // first of its failures that does new harm (`failure-does-more-harm`, an error), or else that
  // ends otherwise (`failure-ends-differently`).
  std::vector<Finding> differences;
  std::size_t untried_resources = 0;
};

// May throw a Refusal.
Reactions compare_reactions(const Baseline& before, const Baseline& after,
                            const Executor& executor);

}  // namespace forebeat::analysis
