#pragma once

// Each cluster node keeps the configuration on its disk, and one that is off misses every edit. The
// members use the newest copy among them, so a node that boots alone brings its old one back.
// Both functions need a situation whose status is up to date.

#include <span>

#include "engine/base/diagnostics.h"
#include "engine/scenario/change.h"
#include "engine/world/situation.h"

namespace forebeat::world {

// Call it before the configuration is edited.
void leave_copies_behind(Situation& situation);

// Takes the newest copy among the members and the nodes that these changes boot. May throw a
// Refusal.
void take_newest_copy(std::span<const scenario::Change> changes, Situation& situation,
                      Diagnostics& diagnostics);

}  // namespace forebeat::world
