#pragma once

#include "engine/model/working_set.h"
#include "engine/stages/state/entries.h"

namespace forebeat {

// Takes in one resource's history on one node: whether it runs there, and what its failures mean.
void read_block(WorkingSet& cluster, Resource& resource, Node& node, const HistoryBlock& block,
                HistoryFindings& findings);

}  // namespace forebeat
