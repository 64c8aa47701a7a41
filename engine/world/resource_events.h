#pragma once

// The changes that concern the status of a resource. `cluster` is a load from before the step. All
// may throw a Refusal.

#include <functional>

#include "engine/scenario/arguments.h"
#include "engine/world/status_keeper.h"

namespace forebeat {
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::world {

void fail_resource(StatusKeeper& keeper, WorkingSet& cluster, const scenario::Arguments& arguments,
                   Diagnostics& diagnostics);
void clean_up(StatusKeeper& keeper, WorkingSet& cluster, const scenario::Arguments& arguments,
              Diagnostics& diagnostics);
void refresh(StatusKeeper& keeper, WorkingSet& cluster, const scenario::Arguments& arguments);
// Does what the resource's agent needs a person for, and cleans up after it.
void repair(StatusKeeper& keeper, WorkingSet& cluster, const scenario::Arguments& arguments,
            Diagnostics& diagnostics);
void set_promotion_score(StatusKeeper& keeper, WorkingSet& cluster,
                         const scenario::Arguments& arguments);

// From now on the operation fails. A monitor that is recurring already fails at once.
void doom_operation(StatusKeeper& keeper, const std::function<WorkingSet&()>& cluster,
                    const scenario::Arguments& arguments);

}  // namespace forebeat::world
