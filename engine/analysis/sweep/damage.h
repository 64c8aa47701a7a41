#pragma once

// What one failure costs.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/analysis/effects/effects.h"
#include "engine/analysis/sweep/baseline.h"
#include "engine/analysis/sweep/failures.h"

namespace forebeat::analysis {

// In rising order. A failure counts as recovered only if the cluster ends up quiet and whole.
enum class Impact : std::uint8_t {
  kRecovered,
  kDegraded,
  kCollateral,
  kLostPromoted,
  kLost,
  kSplitBrain
};

struct Damage {
  bool costs_a_service() const { return impact >= Impact::kLostPromoted; }
  // The cluster does not survive it. One that is left stuck recovers nothing more, so that counts.
  bool fatal() const { return costs_a_service() || ending != world::Ending::kQuiet; }

  // Greater is worse.
  using Gravity = std::array<std::size_t, 6>;
  Gravity gravity() const {
    return {split_brain.size(),   lost.size(),
            lost_promoted.size(), ending == world::Ending::kQuiet ? 0U : 1U,
            collateral.size(),    degraded.size()};
  }

  Impact impact = Impact::kRecovered;
  world::Ending ending = world::Ending::kQuiet;
  std::string ending_reason;  // Empty if it is quiet.
  bool unnoticed = false;     // The cluster does not learn of the failure, or ignores it.
  // The ids of services. Fence devices are none, nor is the connection to a remote node that fails.
  std::vector<std::string> lost;
  std::vector<std::string> lost_promoted;
  std::vector<std::string> collateral;  // Interrupted, though neither it nor its node failed.
  // Clones with fewer instances, and what is no service and ends up stopped.
  std::vector<std::string> degraded;
  std::vector<Effect> effects;  // Of what the failure touched.
  std::vector<std::string> fenced_nodes;
  std::uint64_t total_timeout_ms = 0;
  world::Assumptions assumptions;
  std::vector<std::string> split_brain;  // What both sides of a partition run or promote.
  // After a fence race the damage is that of its worst outcome, as in "node2 shoots first".
  std::string race_outcome;
};

// Settles the failure. Any number of threads may share a baseline. May throw a Refusal.
Damage try_failure(const Baseline& baseline, const Failure& failure);

}  // namespace forebeat::analysis
