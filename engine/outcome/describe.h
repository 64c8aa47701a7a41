#pragma once

// Turns a working set into the plain values of an Outcome. They point into the working set, and
// leave their `storage` to the caller unless they take the working set's owner.

#include <memory>
#include <optional>
#include <vector>

#include "engine/outcome/cluster_status.h"
#include "engine/outcome/decision.h"
#include "engine/outcome/diagram.h"
#include "engine/outcome/transition_graph.h"

namespace forebeat {

struct WorkingSet;

// These three read a cluster that has been loaded and not yet scheduled.
void describe_nodes(WorkingSet& cluster, bool with_attributes, ClusterStatus& status);
void describe_resources(const WorkingSet& cluster, ClusterStatus& status);
void describe_failures(const WorkingSet& cluster, ClusterStatus& status);

// The rest read one whose graph has been chosen.
TransitionGraph describe_graph(const std::shared_ptr<WorkingSet>& cluster, bool with_parameters);
Diagram describe_diagram(WorkingSet& cluster, bool all_actions);
std::vector<Placement> describe_placements(const WorkingSet& cluster);
// Call it last: as in Pacemaker, looking an action up can give it a node.
std::vector<Decision> describe_decisions(WorkingSet& cluster);

}  // namespace forebeat
