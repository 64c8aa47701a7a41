#pragma once

#include "engine/model/working_set.h"
#include "engine/stages/ordering/records.h"

namespace forebeat {

// A probe can show that a resource has to stop. So it goes before any restart that this could
// cause, and before whatever waits for that stop.
void order_probes(WorkingSet& cluster, const OmittedProbeEdges& omitted);

}  // namespace forebeat
