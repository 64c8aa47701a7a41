#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Stores the colocation with both its resources. One with a score of 0 is dropped.
void add_colocation(WorkingSet& cluster, const Colocation& colocation);

// The colocations in which the resource acts as the dependent, or as the primary: its own and those
// that it inherits at this moment from its group, clone or bundle.
Colocations effective_primaries(const Resource& resource);
Colocations effective_dependents(const Resource& resource);

// Under Rule::kStoredLists nothing is inherited on the fly. These two copy colocations into the own
// lists of a group's members, leaving the group none, and into those of an instance.
void hand_colocations_to_members(Resource& group);
void hand_colocations_to_instance(Resource& instance, bool sparse);

// Whether a clone or bundle has fewer instances than there are available nodes in its table.
bool is_sparse(const Resource& collective);

// Whether the dependent's preferences count when `primary`, or an instance of it, is placed.
bool has_influence(const Colocation& colocation, const Resource& primary);

}  // namespace forebeat
