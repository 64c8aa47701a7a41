#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Returns whether the entry has outlived the resource's failure-timeout. Requests the clearing of
// the fail count if that has expired, or if the parameters have changed since the failure.
bool check_expiry(WorkingSet& cluster, Resource& resource, Node& node, const HistoryEntry& entry);

// Whether the parameters differ from those with which the operation failed.
bool failed_with_other_parameters(WorkingSet& cluster, Resource& resource, Node& node,
                                  const HistoryEntry& entry);

}  // namespace forebeat
