#pragma once

// How much utilization is to spare after the loss of a node.
//
// It is a sum over the cluster and remote nodes that can take resources, so it shows how near the
// cluster is to its limit. Whether each service finds room on one node is for the sweep to say.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engine/analysis/sweep/damage.h"

namespace forebeat::analysis {

// Of one attribute, after the loss that leaves the least of it.
struct SpareCapacity {
  std::string attribute;
  std::int64_t amount = 0;    // Negative if the services need more than there is.
  std::int64_t capacity = 0;  // What the remaining nodes offer.
  std::string lost_node;
};

class CapacityLedger {
 public:
  // May throw a Refusal.
  explicit CapacityLedger(const Baseline& baseline);

  // Takes in what the sweep has found the loss of `node` to do.
  void note_loss(const std::string& node, const Damage& damage);

  // Of each attribute that a resource asks for, the scarcest first. Empty if the placement strategy
  // ignores utilization.
  std::vector<SpareCapacity> spare() const;

 private:
  using Amounts = std::map<std::string, std::int64_t, std::less<>>;

  std::int64_t count_on_hosts(const std::vector<Instance>& instances) const;

  std::map<std::string, Amounts, std::less<>> offers_;          // By node.
  std::map<std::string, Amounts, std::less<>> demands_;         // Of one instance, by resource.
  std::map<std::string, std::int64_t, std::less<>> instances_;  // That need room, by resource.
  Amounts offered_;
  Amounts needed_;
  std::map<std::string, SpareCapacity, std::less<>> least_;  // By attribute.
};

}  // namespace forebeat::analysis
