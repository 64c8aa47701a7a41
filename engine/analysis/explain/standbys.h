#pragma once

// The replicas that could take over from a primary, and what their agents think of them.

#include <string>
#include <vector>

#include "engine/base/score.h"
#include "engine/world/situation.h"

namespace forebeat::analysis {

// An instance of a promotable clone that runs unpromoted.
struct Standby {
  bool is_held_back() const { return score < 0; }
  bool is_same_instance(const Standby& other) const {
    return resource == other.resource && node == other.node;
  }

  std::string resource;      // The configured id of the primitive, or of the group that is cloned.
  std::string node;          // In a bundle, the host.
  Score score = -kInfinity;  // Its promotion score, or this if it has none.
  bool is_modelled = false;
};

// May throw a Refusal.
std::vector<Standby> standbys_in(const world::Situation& situation);

}  // namespace forebeat::analysis
