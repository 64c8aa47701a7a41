#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Generates and reads the bundle's inner clone, containers, addresses and connections, and adds
// its nodes. Returns whether the bundle is usable.
bool read_replicas(WorkingSet& cluster, Resource& bundle);

}  // namespace forebeat
