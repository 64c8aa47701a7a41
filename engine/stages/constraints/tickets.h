#pragma once

#include "engine/model/working_set.h"
#include "engine/stages/constraints/references.h"

namespace forebeat {

// Unlike other constraints, this one takes effect as it is read.
void read_ticket_constraint(WorkingSet& cluster, References& references, const Element& constraint);

}  // namespace forebeat
