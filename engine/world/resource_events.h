#pragma once

// The changes that concern the status of a resource. `cluster` is a load from before the step. All
// may throw a Refusal.

#include "engine/scenario/arguments.h"
#include "engine/world/status_keeper.h"

namespace forebeat {
struct Resource;
}  // namespace forebeat

namespace forebeat::world {

void fail_resource(StatusKeeper& keeper, WorkingSet& cluster, const scenario::Arguments& arguments,
                   Diagnostics& diagnostics);
void clean_up(StatusKeeper& keeper, WorkingSet& cluster, const scenario::Arguments& arguments,
              Diagnostics& diagnostics);
void set_promotion_score(StatusKeeper& keeper, WorkingSet& cluster,
                         const scenario::Arguments& arguments);

// Records what its monitor finds. Returns false if maintenance has switched the monitor off.
bool fail_primitive(StatusKeeper& keeper, WorkingSet& cluster, Resource& primitive, Node& node);
// Says whether there were any.
bool forget_failures(StatusKeeper& keeper, WorkingSet& cluster, Resource& primitive, Node& node);

}  // namespace forebeat::world
