#pragma once

// Tries every failure on a cluster.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/effects/effects.h"
#include "engine/base/parallel_for.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

struct Failure {
  enum class Kind : std::uint8_t { kNode, kResource, kStop, kNodePair };

  Kind kind = Kind::kNode;
  std::string name;                // "node1 fails".
  std::vector<std::string> nodes;  // Those that fail, or the one on which the resource does.
  std::string resource;
  scenario::Step step;
};

struct SweepScope {
  bool nodes = true;
  bool resources = true;
  bool stops = true;
  bool node_pairs = false;
};

// Each online node but those of bundles, and each resource that works: of a clone, one instance of
// each role. More than `limit` of them is refused.
std::vector<Failure> list_failures(const ClusterStatus& status, const SweepScope& scope,
                                   std::size_t limit);

// In rising order.
enum class Impact : std::uint8_t { kRecovered, kDegraded, kCollateral, kLostPromoted, kLost };

struct Damage {
  Impact impact = Impact::kRecovered;
  world::Ending ending = world::Ending::kQuiet;
  // The ids of services. Fence devices are none, nor is the connection to a node that fails.
  std::vector<std::string> lost;
  std::vector<std::string> lost_promoted;
  std::vector<std::string> collateral;  // Interrupted, though neither it nor its node failed.
  std::vector<std::string> degraded;
  std::vector<Effect> effects;  // Of what the failure touched.
  std::vector<std::string> fenced_nodes;
  std::uint64_t total_timeout_ms = 0;
};

struct SweepVerdict {
  std::vector<std::string> fatal_nodes;  // Those whose loss alone leaves a service stopped.
  std::vector<std::size_t> ranking;      // Places among the failures, worst first.
  world::Assumptions assumptions;
};

// Settles each failure from `start`, which should be quiet. `report` gets each result, in order, as
// soon as it and those before it are done; its calls do not overlap.
SweepVerdict sweep(const world::Situation& start, std::span<const Failure> failures,
                   const Executor& executor,
                   const std::function<void(std::size_t, const Damage&)>& report);

}  // namespace forebeat::analysis
