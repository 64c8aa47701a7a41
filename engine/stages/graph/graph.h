#pragma once

#include <optional>

#include "engine/model/working_set.h"

namespace forebeat {

// Completes the notifications and chooses the synapses and their triggers. Returns the graph's
// recheck-by, which is fixed before any of that.
std::optional<EpochSeconds> choose_graph(WorkingSet& cluster);

}  // namespace forebeat
