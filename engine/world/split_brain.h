#pragma once

// Finds what is active on both sides of a partition. Neither side's own status can show it.

#include <span>
#include <vector>

#include "engine/model/working_set.h"
#include "engine/world/partition_report.h"
#include "engine/world/situation.h"

namespace forebeat::world {

// Brings the side's `reach.running` up to date. `loaded` is a load of its CIB. Fence devices and
// connections are left out.
void note_running(const WorkingSet& loaded, Situation& side);

// What one side ran before it settled, and after.
struct SideActivity {
  std::span<const Running> before;
  std::span<const Running> after;
};

// Adds to `found`, which keeps one entry for each resource: the gravest. Nothing orders the work of
// the two sides but fencing, so what one starts without waiting for that may meet what the other
// has not stopped yet.
void find_double_activity(SideActivity one, SideActivity other, std::vector<DoubleActivity>& found);

}  // namespace forebeat::world
