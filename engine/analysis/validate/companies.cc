#include "engine/analysis/validate/companies.h"

#include <numeric>

#include "engine/analysis/explain/names.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

// To run with any instance of a clone that runs everywhere is to run anywhere.
bool narrows(const Colocation& colocation) {
  const Resource& primary = outermost(*colocation.primary);
  if (promotable_clone_of(primary) != nullptr) return colocation.primary_role == Role::kPromoted;
  return !primary.is<Clone>() || !primary.primaries.empty();
}

}  // namespace

Companies::Companies(const WorkingSet& cluster, Score least)
    : leaders_(cluster.resources.created()) {
  std::iota(leaders_.begin(), leaders_.end(), 0);
  for (const Colocation& colocation : cluster.colocations) {
    if (colocation.score >= least && narrows(colocation)) {
      leaders_[leader_of(*colocation.dependent)] = leader_of(*colocation.primary);
    }
  }
}

std::size_t Companies::leader_of(const Resource& resource) {
  std::size_t at = outermost(resource).index();
  while (leaders_[at] != at) at = leaders_[at] = leaders_[leaders_[at]];
  return at;
}

std::set<const Node*> allowed_nodes(const WorkingSet& cluster, const Resource& resource) {
  std::set<const Node*> nodes;
  if (cluster.options.symmetric && !resource.exclusive_discovery) {
    nodes.insert(cluster.nodes.begin(), cluster.nodes.end());
  }
  for (const bool bans : {false, true}) {
    for (const Location* location : resource.locations) {
      if (location->role == Role::kPromoted) continue;
      for (const auto& [node, score] : location->scores) {
        if (!bans && score >= 0) nodes.insert(node);
        if (bans && score <= -kInfinity) nodes.erase(node);
      }
    }
  }
  return nodes;
}

}  // namespace forebeat::analysis
