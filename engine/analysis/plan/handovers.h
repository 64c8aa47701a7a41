#pragma once

#include <string>
#include <vector>

#include "engine/world/settle.h"

namespace forebeat::analysis {

// Where one resource leaves a node in the round in which another arrives there, which comes first:
// "on node3, ers stops before ascs starts". The decisions do not show that, and it matters where
// the newcomer is to take something over. Operations are taken to be equally slow.
std::vector<std::string> handovers_in(const world::Round& round);

}  // namespace forebeat::analysis
