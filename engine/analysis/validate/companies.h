#pragma once

// Where the constraints put resources, whichever nodes are up.

#include <cstddef>
#include <set>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat::analysis {

// Which top-level resources colocations draw to one node. A promotable clone stands for its
// promoted instance.
class Companies {
 public:
  // Only colocations of at least this score count.
  Companies(const WorkingSet& cluster, Score least);

  bool together(const Resource& a, const Resource& b) { return leader_of(a) == leader_of(b); }

 private:
  std::size_t leader_of(const Resource& resource);

  std::vector<std::size_t> leaders_;
};

// The nodes that its locations leave it.
std::set<const Node*> allowed_nodes(const WorkingSet& cluster, const Resource& resource);

}  // namespace forebeat::analysis
