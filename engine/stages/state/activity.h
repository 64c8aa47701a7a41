#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Records that the resource, and with it each ancestor, is or may be running on the node.
void record_active(WorkingSet& cluster, Resource& resource, Node& node, bool as_failed);

}  // namespace forebeat
