#pragma once

#include "engine/scheduler/scheduler.h"
#include "engine/stages/placement/watcher.h"

namespace forebeat {

// As Run::schedule, without stage times. The outcome is valid only for as long as `run` lives.
Outcome schedule_watched(Run& run, const OutcomeOptions& options, PlacementWatcher& watcher);

}  // namespace forebeat
