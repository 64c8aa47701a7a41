#pragma once

// Compares what the loss of each node costs under two configurations, and whether cutting it off
// causes a split brain.

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "engine/analysis/sweep/baseline.h"
#include "engine/base/parallel_for.h"

namespace forebeat::analysis {

// Every cluster node is compared, and this many remote nodes and guests.
inline constexpr std::size_t kMostRemotesCompared = 64;

// A resource that stands alike in two clusters, but not once they have lost a node.
struct Divergence {
  std::string resource;
  std::vector<Instance> was;
  std::vector<Instance> is;
};

// Whether it counts as a difference that a survivor ends up elsewhere.
enum class Whereabouts : std::uint8_t { kIgnored, kCompared };

struct NodeLossChange {
  // One more service on a node that was fatal anyway is no worse, unless it used to survive.
  bool loss_is_worse() const { return (is_fatal && !was_fatal) || costs_a_survivor; }
  bool worse() const { return loss_is_worse() || !now_split.empty(); }

  std::string node;
  bool was_fatal = false;
  bool is_fatal = false;
  // The services that the loss costs, wholly or their promoted role, and did not; and the reverse.
  std::vector<std::string> now_lost;
  std::vector<std::string> now_safe;
  bool costs_a_survivor = false;
  // What is newly active on both sides if it is cut off. Where that was a split brain anyway, a new
  // service does not count, and where fencing was off, nothing does.
  std::vector<std::string> now_split;
  std::vector<Divergence> divergences;  // Only with Whereabouts::kCompared.
  std::vector<std::size_t> changes;     // Left for the caller: what is behind it.
};

struct Resilience {
  std::vector<NodeLossChange> changes;  // In node order, of the nodes for which something differs.
  std::size_t uncompared_nodes = 0;
};

// Of the remote nodes and guests, those that have to do with the `named` resources come first. Both
// may throw a Refusal.
Resilience compare_resilience(const Baseline& before, const Baseline& after,
                              const std::set<std::string>& named, const Executor& executor,
                              Whereabouts places = Whereabouts::kIgnored);
// Whether losing the node, or cutting it off, does here all the harm that it newly does.
bool is_as_bad(const Baseline& baseline, const NodeLossChange& change);

}  // namespace forebeat::analysis
