#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

// Reads the node attributes in which agents say how fit their instances are for promotion. It is a
// snapshot of the order of the clone's instances.
class PromotionScores {
 public:
  PromotionScores(WorkingSet& cluster, const Resource& clone);

  // Nullopt if none is set. A group's is the sum of its members'.
  std::optional<Score> of(const Resource& instance, const Node& node) const;
  // The same, once the instance has been placed there.
  std::optional<Score> for_choosing(const Resource& instance, const Node& node) const;

 private:
  // One configured primitive, over all instances.
  struct Copies {
    std::vector<const Resource*> first_active;  // By NodeId.
    NodeSet known_on;
  };

  bool speaks_for(const Resource& primitive, const Node& node) const;

  const WorkingSet& cluster_;
  std::unordered_map<const Definition*, Copies> copies_;
};

}  // namespace forebeat
