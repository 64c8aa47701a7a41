#pragma once

// Where two releases differ over one resource that stands alike under both: in what they take its
// settings to be, and in what follows when it fails.

#include <vector>

#include "engine/analysis/sweep/baseline.h"
#include "engine/analysis/validate/validate.h"
#include "engine/base/parallel_for.h"

namespace forebeat::analysis {

// A finding `setting-read-differently` for each setting. May throw a Refusal.
std::vector<Finding> settings_read_differently(const Baseline& before, const Baseline& after);

// For each resource, a finding for the first of its failures that does new harm
// (`failure-does-more-harm`, an error), or else that ends otherwise (`failure-ends-differently`).
// May throw a Refusal.
std::vector<Finding> failures_that_end_differently(const Baseline& before, const Baseline& after,
                                                   const Executor& executor);

}  // namespace forebeat::analysis
