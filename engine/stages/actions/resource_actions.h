#pragma once

// Each of these requests what takes a resource, and its children, from its current role and nodes
// to the next. They may run more than once for a resource.

#include "engine/model/working_set.h"

namespace forebeat {

void plan_resource(WorkingSet& cluster, Resource& resource);

void plan_primitive(WorkingSet& cluster, Resource& primitive);
void plan_group(WorkingSet& cluster, Resource& group);
void plan_clone(WorkingSet& cluster, Resource& clone);
void plan_bundle(WorkingSet& cluster, Resource& bundle);

}  // namespace forebeat
