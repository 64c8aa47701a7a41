#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Reads the nodes, the resources and the status section. This alone gives the cluster's status.
void load_cluster(WorkingSet& cluster);

// Compares the history with today's configuration, and requests what the differences call for.
void check_history(WorkingSet& cluster);

// Makes the comparisons that had to wait until resources were assigned.
void run_deferred_checks(WorkingSet& cluster);

}  // namespace forebeat
