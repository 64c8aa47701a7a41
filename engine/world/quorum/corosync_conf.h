#pragma once

#include <cstddef>
#include <string_view>

#include "engine/world/quorum/rules.h"

namespace forebeat::world {

inline constexpr std::size_t kMostCorosyncBytes = std::size_t{1} << 20;

// Reads the text of corosync.conf. Throws a Refusal, with the line, for a file that corosync would
// not start with. Keys that have no bearing on quorum are not looked at, and no message quotes a
// value, since the file may hold the cluster's key.
QuorumRules read_corosync_conf(std::string_view text);

}  // namespace forebeat::world
