#pragma once

// Changes of scores that reach beyond one entry.

#include "engine/model/working_set.h"

namespace forebeat {

// Adds to the resource and all its descendants. A missing entry starts at the node's base score.
void add_score(Resource& resource, const Node& node, Score amount, const Cause& cause);

inline void ban(Resource& resource, const Node& node, const Cause& cause) {
  add_score(resource, node, -kInfinity, cause);
}

// Bans on every node. The resource loses any node that it was assigned, which as in Pacemaker does
// not get its capacity back.
void ban_everywhere(WorkingSet& cluster, Resource& resource, const Cause& cause);

// Replaces the resource's own table, and not its descendants', with one that bans every node.
void replace_table_with_bans(WorkingSet& cluster, Resource& resource, const Cause& cause);

// Adds a location's scores to a table of a resource with this next role, if the role fits. Returns
// whether that made some entry exclusive.
bool apply_location(const Location& location, Role next_role, ScoreTable& table);

}  // namespace forebeat
