#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Decides which nodes are fenced or shut down, and orders resources' actions around that.
void plan_fencing_and_shutdowns(WorkingSet& cluster);

}  // namespace forebeat
