#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Call whenever the node's attributes have changed.
void index_failure_attributes(const WorkingSet& cluster, Node& node);

struct FailCount {
  Score count = 0;
  EpochSeconds last_failure = 0;
};

// What the node's attributes say, over all operations and ignoring expiry.
FailCount recorded_fail_count(const Resource& resource, const Node& node);

// Like recorded_fail_count, with Pacemaker's side effect: if an operation with on-fail=block has
// failed, the resource loses its failure-timeout for the rest of the run. Given an entry, only that
// one is examined for such a failure.
FailCount raw_fail_count(WorkingSet& cluster, Resource& resource, const Node& node,
                         const HistoryEntry* entry = nullptr);

// Like raw_fail_count, but the count is 0 once the failure-timeout has passed.
FailCount effective_fail_count(WorkingSet& cluster, Resource& resource, const Node& node,
                               const HistoryEntry* entry = nullptr);

bool reached_migration_threshold(WorkingSet& cluster, Resource& primitive, const Node& node);

}  // namespace forebeat
