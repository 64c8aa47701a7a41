#pragma once

// The changes of a step are settled together, but a cluster acts after each command. So the order
// of the commands is tried out: a standby before a move can cost a second failover.

#include <cstddef>
#include <span>
#include <vector>

#include "engine/scenario/change.h"
#include "engine/world/situation.h"

namespace forebeat::analysis {

// The search for an order settles at most this many single changes.
inline constexpr std::size_t kMostChangesTried = 48;

struct Sequence {
  // If no order will do, they come between the beginning and the end of maintenance-mode.
  std::vector<scenario::Change> changes;
  // Made one by one, they end as they do together, in the same configuration, and interrupt and
  // fence nothing more. It is taken to be so of a step that also has failures.
  bool is_faithful = true;
};

// May throw a Refusal.
Sequence sequence_of(std::span<const scenario::Change> changes, const world::Situation& start);

}  // namespace forebeat::analysis
