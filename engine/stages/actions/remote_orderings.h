#pragma once

#include <cstdint>

#include "engine/model/working_set.h"

namespace forebeat {

enum class ConnectionState : std::uint8_t {
  kAlive,
  kResting,  // It will be back, but cannot be used until it has been restarted.
  kUnknown,
  kStopped,
  kFailed,  // For good: only fencing can settle what runs on the node.
};

// For a remote node that has a connection, once resources have been assigned.
ConnectionState connection_state(const Node& node);

// Orders each action on a remote or guest node against the start or stop of its connection.
void order_around_connections(WorkingSet& cluster);

}  // namespace forebeat
