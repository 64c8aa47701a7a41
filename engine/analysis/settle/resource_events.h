#pragma once

// The changes that concern the status of a resource. `cluster` is a load from before the step. All
// may throw a Refusal.

#include "engine/analysis/scenario/arguments.h"
#include "engine/analysis/settle/ledger.h"

namespace forebeat {

struct Resource;

void fail_resource(Ledger& ledger, WorkingSet& cluster, const Arguments& arguments,
                   Diagnostics& diagnostics);
void clean_up(Ledger& ledger, WorkingSet& cluster, const Arguments& arguments,
              Diagnostics& diagnostics);
void set_promotion_score(Ledger& ledger, WorkingSet& cluster, const Arguments& arguments);

// Records what its monitor finds. Returns false if maintenance has switched the monitor off.
bool fail_primitive(Ledger& ledger, WorkingSet& cluster, Resource& primitive, Node& node);
// Says whether there were any.
bool forget_failures(Ledger& ledger, WorkingSet& cluster, Resource& primitive, Node& node);

}  // namespace forebeat
