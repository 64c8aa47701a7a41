#pragma once

// Giving a primitive a node, and taking it away again.

#include "engine/model/working_set.h"

namespace forebeat {

// Replaces any earlier assignment. `score` is what the node was chosen at.
void place(WorkingSet& cluster, Resource& primitive, Node& node, Score score);

// Leaves it assigned, to no node, with its roles and actions as they are.
void place_nowhere_for_now(Resource& primitive);

// Assigns each primitive in it to no node for good: it is to stop, and cannot start or be
// monitored. Returns whether any of them had a node.
bool force_out(Resource& resource);

// Makes the resource and its descendants undecided again, and gives back what they took up.
void unassign(Resource& resource);

// Sets the next role to Stopped. The first cause given stays.
void plan_to_stop(Resource& resource, const StateCause& cause);

// Makes its target role, which must be Stopped or Unpromoted, its next role.
void aim_for_target_role(Resource& resource);

// Adds a line about a node's capacity, or a primitive's demand, if such lines are wanted.
void list_utilization(WorkingSet& cluster, UtilizationLine line, const Utilization& amounts);

}  // namespace forebeat
