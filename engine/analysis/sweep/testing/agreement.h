#pragma once

// Holds the shortcuts of a sweep to the results of full trials.

#include <cstddef>
#include <string>
#include <vector>

#include "engine/analysis/sweep/baseline.h"

namespace forebeat::analysis {

struct Agreement {
  std::size_t trials = 0;
  std::size_t shortened = 0;
  std::size_t shared = 0;
  std::vector<std::string> differences;  // Each names a failure, and gives both results.
};

// Tries the failures of resources in full, and on an excerpt wherever that is possible. Of more
// than `most` it takes an even sample. May throw a Refusal.
Agreement compare_trials(const Baseline& baseline, std::size_t most = SIZE_MAX);

}  // namespace forebeat::analysis
