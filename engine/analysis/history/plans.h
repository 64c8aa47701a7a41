#pragma once

#include "engine/analysis/history/sighting.h"
#include "engine/scheduler/scheduler.h"

namespace forebeat::history {

// Schedules a run that was loaded with the journal on, and fills in what it decides and why.
void add_plans(Run run, Sighting& sighting);

}  // namespace forebeat::history
