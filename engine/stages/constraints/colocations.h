#pragma once

#include "engine/model/working_set.h"
#include "engine/stages/constraints/references.h"

namespace forebeat {

void read_colocation(WorkingSet& cluster, References& references, const Element& constraint);

}  // namespace forebeat
