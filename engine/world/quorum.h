#pragma once

#include "engine/world/status_keeper.h"

namespace forebeat::world {

// Sets the quorum after one cluster node has joined the keeper's members, or has left them.
void recount_quorum(StatusKeeper& keeper, bool joined);

}  // namespace forebeat::world
