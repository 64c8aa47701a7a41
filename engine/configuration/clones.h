#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Reads the clone's own settings and its instances, which are made from the first primitive or
// group in `holder`. Returns whether the clone is usable.
bool read_instances(WorkingSet& cluster, Resource& clone, const Element& holder);

// Adds an orphan instance, for history that no other instance can take.
Resource& add_orphan_instance(WorkingSet& cluster, Resource& clone);

// For a primitive whose agent cannot tell instances apart: makes its whole clone anonymous.
void make_anonymous(WorkingSet& cluster, Resource& primitive);

}  // namespace forebeat
