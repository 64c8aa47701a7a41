#pragma once

#include <unordered_map>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

// Whether a same-node edge between the two would be disabled at first sight and do nothing else. A
// probe on a cluster node never changes, so it never wakes its successors either.
bool is_idle_probe_edge(const Action& probe, const Action& then);

// Such edges are not attached, as there can be cubically many. These are the actions that a
// resource's probes would have led to through them.
using OmittedProbeEdges = std::unordered_map<const Resource*, std::vector<Action*>>;

// Turns the recorded orderings into edges, oldest first. A `first` that does not exist becomes an
// unrunnable placeholder, which is how "A will not start" comes to block B.
OmittedProbeEdges resolve_records(WorkingSet& cluster);

}  // namespace forebeat
