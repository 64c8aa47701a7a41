#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Plans the probes, each resource's actions, fencing and shutdowns.
void plan_actions(WorkingSet& cluster);

}  // namespace forebeat
