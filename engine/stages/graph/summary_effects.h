#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Pacemaker works out the Transition Summary once before it builds the graph, and discards the
// text. This preserves what that leaves behind: corrected roles, and nodes on actions that had
// none.
void apply_summary_side_effects(WorkingSet& cluster);

}  // namespace forebeat
