#pragma once

// What scores a node for a resource apart from the constraints.

#include "engine/model/working_set.h"

namespace forebeat {

void add_health_locations(WorkingSet& cluster);
void apply_shutdown_locks(WorkingSet& cluster);
void apply_stickiness(WorkingSet& cluster);
void apply_failure_thresholds(WorkingSet& cluster);
void apply_exclusive_discovery(WorkingSet& cluster);

}  // namespace forebeat
