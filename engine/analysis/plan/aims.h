#pragma once

// An edit is made for a purpose, which the cluster may not serve: a move can lose to a stronger
// constraint, and an enabled resource may have nowhere to run.

#include <cstddef>
#include <string>
#include <vector>

#include "engine/analysis/snapshot/snapshot.h"
#include "engine/scenario/scenario.h"

namespace forebeat::analysis {

struct MissedAim {
  std::size_t step = 0;  // Counted from 1.
  std::string change;    // "move db@node2".
  std::string outcome;   // "db does not get to node2".
  std::string reason;    // Empty until it is explained.
  // What to ask `explain` about. The node may be empty.
  std::string resource;
  std::string node;
};

// Those of a step's moves, bans, enables, disables and standbys that the snapshot does not bear
// out.
std::vector<MissedAim> missed_aims(const scenario::Step& step, const Snapshot& after);

}  // namespace forebeat::analysis
