#pragma once

#include "engine/analysis/scenario/scenario.h"
#include "engine/analysis/settle/situation.h"

namespace forebeat {

// Makes the step's edits and lets its events happen, and returns the seconds that are to pass
// afterwards. The situation's `status` is then out of date. May throw a Refusal.
EpochSeconds apply_step(const Step& step, Situation& situation, Diagnostics& diagnostics);

}  // namespace forebeat
