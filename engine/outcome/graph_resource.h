#pragma once

#include "engine/model/working_set.h"
#include "engine/outcome/transition_graph.h"

namespace forebeat {

// What the graph says of a resource in each of its actions.
GraphResource graph_resource(WorkingSet& cluster, const Resource& resource);

}  // namespace forebeat
