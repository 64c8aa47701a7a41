#pragma once

#include <cstddef>
#include <vector>

#include "engine/base/score.h"

namespace forebeat {

// What earns a top-level resource an early turn under a placement strategy.
struct Claim {
  bool operator==(const Claim&) const = default;

  Score priority = 0;
  Score on_current_node = -kInfinity;
  std::vector<Score> scores;  // By NodeId.
};

// Says whether one claim is stronger than another.
struct ClaimOrder {
  bool operator()(const Claim& a, const Claim& b) const {
    if (a.priority != b.priority) return a.priority > b.priority;
    if (a.on_current_node != b.on_current_node) return a.on_current_node > b.on_current_node;
    for (const std::size_t node : nodes) {
      if (a.scores[node] != b.scores[node]) return a.scores[node] > b.scores[node];
    }
    return false;
  }

  std::vector<std::size_t> nodes;  // Every NodeId, the best node first.
};

}  // namespace forebeat
