#pragma once

// The orderings, colocations and bans that follow from what a resource is. Each of these includes
// those of the resource's children.

#include "engine/model/working_set.h"

namespace forebeat {

void imply_constraints(WorkingSet& cluster, Resource& resource);

void imply_for_primitive(WorkingSet& cluster, Resource& primitive);
void imply_for_group(WorkingSet& cluster, Resource& group);
void imply_for_clone(WorkingSet& cluster, Resource& clone);
void imply_for_bundle(WorkingSet& cluster, Resource& bundle);

// The order in which a promotable clone or bundle changes roles.
void order_role_changes(WorkingSet& cluster, Resource& collective);

}  // namespace forebeat
