#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Reads the nodes, resources and tags, and leaves the resources in resource order.
void read_configuration(WorkingSet& cluster);

}  // namespace forebeat
