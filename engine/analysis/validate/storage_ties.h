#pragma once

// Whether constraints keep each user of storage with it, and after it.

#include <set>
#include <span>
#include <utility>

#include "engine/analysis/validate/checks.h"
#include "engine/analysis/validate/edits.h"
#include "engine/analysis/validate/storage.h"

namespace forebeat::analysis {

// Of top-level resources, the one that needs the other first.
using ResourcePairs = std::set<std::pair<const Resource*, const Resource*>>;

// Returns those that it has reported. The cluster must have been scheduled.
ResourcePairs check_storage(WorkingSet& cluster, std::span<const StorageUse> uses,
                            const OrderGraph& graph, FreshIds& ids, Findings& findings);

}  // namespace forebeat::analysis
