#pragma once

// Which resources a loaded CIB shows in service, and which it shows the cluster struggling with.

#include <functional>
#include <set>
#include <string>

#include "engine/model/working_set.h"

namespace forebeat::world {

using ResourceIds = std::set<std::string, std::less<>>;

// The configured ids of the primitives that are meant to run and pass the test.
ResourceIds wanted_primitives(const WorkingSet& cluster,
                              const std::function<bool(const Resource&)>& test);

// Those of which an instance works in this role or a higher one. What is only on its way there does
// not count.
ResourceIds in_service(const WorkingSet& cluster, Role role);

// Those that are not, with a sign that the next attempt may go no better: the operation that leads
// to the role has failed or is under way, they have failed again and again, or they connect to a
// remote node that has gone.
ResourceIds struggling(const WorkingSet& cluster, Role role);

}  // namespace forebeat::world
