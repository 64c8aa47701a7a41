#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Works out the meta-attributes of a resource whose definition and parent are set, and what they
// say. `instance` is the number of the clone instance that it is or is in.
void read_settings(WorkingSet& cluster, Resource& resource, MaybeText instance);

}  // namespace forebeat
