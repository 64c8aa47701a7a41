#pragma once

#include "engine/model/working_set.h"

namespace forebeat {

// Finds the resource that each <lrm_resource> describes.
class BlockMatcher {
 public:
  explicit BlockMatcher(WorkingSet& cluster) : cluster_(cluster) {}

  // Creates an orphan if nothing configured matches. Gives null for a block that is skipped.
  Resource* match(const HistoryBlock& block, Node& node);

 private:
  Resource* find_configured(std::string_view name, const Node& node);
  Resource* choose_instance(Resource& clone, std::string_view member_id, const Node& node);
  Resource* create_orphan(const HistoryBlock& block);

  WorkingSet& cluster_;
};

// Ties the orphans in this history to the launchers that it names.
void find_launchers_of_orphans(WorkingSet& cluster, const NodeHistory& history);

}  // namespace forebeat
