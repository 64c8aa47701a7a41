#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Turns the recorded orderings into edges, and lets them make actions required or unrunnable.
void order_actions(WorkingSet& cluster);

}  // namespace forebeat
