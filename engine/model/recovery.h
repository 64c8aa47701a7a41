#pragma once

// What the scheduler concludes about a primitive or a node, each time with its cause. The first
// cause given stays.

#include "engine/model/resource.h"

namespace forebeat {

// It changes nothing by itself: the caller sees to the stop or the reload.
void note_restart(Resource& resource, const StateCause& cause);

// Marks it as failed in a way that a demotion may mend.
void mark_failed(Resource& resource, const StateCause& cause);

// Marks it as failed in a way that takes a stop to mend.
void mark_for_recovery(Resource& resource, const StateCause& cause);

void unmanage(Resource& resource, const StateCause& cause);

// Leaves the resource where it is, for an administrator to deal with.
void block(Resource& resource, const StateCause& cause);

// It changes nothing by itself: the caller makes the node unclean, offline or standby.
void note_loss(Node& node, const StateCause& cause);

}  // namespace forebeat
