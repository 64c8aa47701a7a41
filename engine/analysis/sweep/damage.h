#pragma once

// What one failure costs.

#include <cstdint>
#include <string>
#include <vector>

#include "engine/analysis/effects/effects.h"
#include "engine/analysis/sweep/baseline.h"
#include "engine/analysis/sweep/failures.h"

namespace forebeat::analysis {

// In rising order. A failure counts as recovered only if the cluster ends up quiet and whole.
enum class Impact : std::uint8_t { kRecovered, kDegraded, kCollateral, kLostPromoted, kLost };

struct Damage {
  bool costs_a_service() const { return impact >= Impact::kLostPromoted; }
  // The cluster does not survive it. One that is left stuck recovers nothing more, so that counts.
  bool fatal() const { return costs_a_service() || ending != world::Ending::kQuiet; }

  Impact impact = Impact::kRecovered;
  world::Ending ending = world::Ending::kQuiet;
  bool unnoticed = false;  // The cluster does not learn of the failure, or ignores it.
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
};

// Settles the failure. Any number of threads may share a baseline. May throw a Refusal.
Damage try_failure(const Baseline& baseline, const Failure& failure);

}  // namespace forebeat::analysis
