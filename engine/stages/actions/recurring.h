#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Starts the monitors that fit the primitive's next role, and cancels those that no longer do.
void plan_recurring_operations(WorkingSet& cluster, Resource& primitive);

}  // namespace forebeat
