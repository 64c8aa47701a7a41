#pragma once

#include <vector>

#include "engine/analysis/check/runner.h"

namespace forebeat::analysis {

// Checks that pass today: what runs, what of it survives the loss of each node, and which nodes can
// be fenced or cut off without a split brain. Throws a Refusal if the cluster has no answer.
std::vector<Check> starting_checks(const Cluster& cluster, const Executor& executor);

}  // namespace forebeat::analysis
