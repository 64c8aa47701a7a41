#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Requests a probe wherever a resource's state is not known and can be found out.
void plan_probes(WorkingSet& cluster);

}  // namespace forebeat
