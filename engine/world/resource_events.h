#pragma once

// The changes that concern the status of a resource. `cluster` is a load from before the step. All
// may throw a Refusal.

#include "engine/scenario/arguments.h"
#include "engine/world/ledger.h"

namespace forebeat {
struct Resource;
}  // namespace forebeat

namespace forebeat::world {

void fail_resource(Ledger& ledger, WorkingSet& cluster, const scenario::Arguments& arguments,
                   Diagnostics& diagnostics);
void clean_up(Ledger& ledger, WorkingSet& cluster, const scenario::Arguments& arguments,
              Diagnostics& diagnostics);
void set_promotion_score(Ledger& ledger, WorkingSet& cluster, const scenario::Arguments& arguments);

// Records what its monitor finds. Returns false if maintenance has switched the monitor off.
bool fail_primitive(Ledger& ledger, WorkingSet& cluster, Resource& primitive, Node& node);
// Says whether there were any.
bool forget_failures(Ledger& ledger, WorkingSet& cluster, Resource& primitive, Node& node);

}  // namespace forebeat::world
