#include "engine/stages/placement/resource_order.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "engine/base/rules.h"
#include "engine/model/merge_sort.h"
#include "engine/model/node_ranking.h"
#include "engine/model/resource_queries.h"
#include "engine/stages/placement/claim.h"
#include "engine/stages/placement/merge.h"

namespace forebeat {
namespace {

// The nodes are ranked by their base scores.
ClaimOrder order_of_claims(const WorkingSet& cluster) {
  std::vector<Node*> nodes = cluster.nodes.ordered();
  merge_sort(std::span(nodes), NodeRanking(cluster, nullptr, nullptr));
  ClaimOrder order;
  for (const Node* node : nodes) order.nodes.push_back(node->index());
  return order;
}

Claim claim_of(PlacementContext& context, Resource& resource) {
  std::optional<OnMergeChain> group_on_chain;
  if (resource.is<Group>()) group_on_chain.emplace(resource);
  Resource& source = resource.is<Group>() ? *resource.children.back() : resource;
  Merge merge(context, source);
  merge.fold_primaries(source);
  if (resource.is<Group>() && resource.release.has(Rule::kGroupMergedTwice))
    merge.fold_primaries(resource);

  Claim claim{.priority = resource.priority};
  claim.scores.assign(context.cluster.nodes.size(), -kInfinity);
  context.cluster.budget.charge_memory(claim.scores.size() * sizeof(Score));
  const Node* current = current_node(resource);
  for (const Merge::Entry& entry : merge.entries()) {
    if (entry.node == current) claim.on_current_node = entry.score;
    claim.scores[entry.node->index()] = entry.score;
  }
  return claim;
}

}  // namespace

void sort_resources_for_capacity(PlacementContext& context) {
  WorkingSet& cluster = context.cluster;
  const ClaimOrder is_stronger = order_of_claims(cluster);
  std::vector<Resource*> order = cluster.resources.top_level();
  std::vector<Claim> claims(order.size());
  for (Resource* resource : order) claims[resource->rank] = claim_of(context, *resource);
  if (context.watcher != nullptr) context.watcher->before_sorting(claims, is_stronger);
  std::ranges::stable_sort(order, [&](const Resource* a, const Resource* b) {
    return is_stronger(claims[a->rank], claims[b->rank]);
  });
  cluster.resources.reorder(std::move(order));
}

}  // namespace forebeat
