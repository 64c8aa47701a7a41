#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Records that the resource, and with it each ancestor, is or may be running on the node.
void record_active(WorkingSet& cluster, Resource& resource, Node& node, bool as_failed);

// Leaves the resource where it is, for an administrator to deal with.
void block(Resource& resource, const StateCause& cause);

// Marks it as failed in a way that takes a stop to mend.
void mark_for_recovery(Resource& resource, const StateCause& cause);

}  // namespace forebeat
