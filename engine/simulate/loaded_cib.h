#pragma once

#include "engine/cib/document.h"

namespace forebeat {
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::simulate {

// The CIB with what Pacemaker adds to it while loading: the connections that guest nodes imply, and
// marks on the failures that it lists or finds expired.
Document loaded_cib(const WorkingSet& cluster);

}  // namespace forebeat::simulate
