#pragma once

// What becomes of remote, guest and bundle nodes. The cluster knows one only through its
// connection. All may throw a Refusal.

#include "engine/model/working_set.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {

// Its connection has started, or has stopped without having migrated.
void remote_connected(StatusKeeper& keeper, const Node& node);
void remote_disconnected(StatusKeeper& keeper, const Node& node);
// It shuts down in maintenance, so the controller lets it go at once and records a stop.
void remote_leaves_undrained(StatusKeeper& keeper, WorkingSet& cluster, const Node& node);

// `comes_back` is false if it was turned off rather than rebooted.
void remote_fenced(StatusKeeper& keeper, const Node& node, bool comes_back);

// The node loses power, which its connection's monitor finds. Returns whether the cluster notices.
bool break_connection(StatusKeeper& keeper, WorkingSet& cluster, const Node& node);

}  // namespace forebeat::world
