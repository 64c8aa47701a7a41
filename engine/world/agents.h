#pragma once

// Stands in for the resource agents that set node attributes, and lists what it assumes.

#include "engine/model/working_set.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {

// An instance of a promotable clone gets a promotion score, and a ping resource finds every host.
void agent_started(StatusKeeper& keeper, WorkingSet& cluster, const Resource& resource,
                   const Node& node);
void agent_stopped(StatusKeeper& keeper, WorkingSet& cluster, const Resource& resource,
                   const Node& node);

// Sets the score of a primitive of a promotable clone on a node, now and for every later start.
void give_promotion_score(StatusKeeper& keeper, const Resource& resource, const Node& node,
                          Score score);

}  // namespace forebeat::world
