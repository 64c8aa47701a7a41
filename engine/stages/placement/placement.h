#pragma once

#include "engine/model/working_set.h"
#include "engine/stages/placement/watcher.h"

namespace forebeat {

// Gives every primitive a node or none, and every promotable instance its next role.
void assign_resources(WorkingSet& cluster, PlacementWatcher* watcher = nullptr);

}  // namespace forebeat
