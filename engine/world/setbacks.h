#pragma once

// Which resources a loaded CIB shows in service, and which it shows the cluster struggling with.

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "engine/model/working_set.h"

namespace forebeat::world {

using ResourceIds = std::set<std::string, std::less<>>;

// The configured ids of the primitives that are meant to run and pass the test.
ResourceIds wanted_primitives(const WorkingSet& cluster,
                              const std::function<bool(const Resource&)>& test);

// By configured id, a number of instances.
using InstanceCounts = std::map<std::string, std::size_t, std::less<>>;

// How many work in this role or a higher one, if any do. One that is on its way into or out of the
// role does not count.
InstanceCounts in_service(const WorkingSet& cluster, Role role);

// The same for each resource that lacks an instance, with a sign that the next attempt may go no
// better: it has failed to get to the role or is on its way, it has failed again and again, or it
// connects to a remote node that has gone.
InstanceCounts struggling(const WorkingSet& cluster, Role role);

// Those that run on a node where they have failed again and again, last so recently that the
// monitor which saw it has hardly looked since. That such a one runs now is a matter of chance.
ResourceIds flapping(const WorkingSet& cluster);

}  // namespace forebeat::world
