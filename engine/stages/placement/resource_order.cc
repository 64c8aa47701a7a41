#include "engine/stages/placement/resource_order.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "engine/base/rules.h"
#include "engine/model/merge_sort.h"
#include "engine/model/node_ranking.h"
#include "engine/model/resource_queries.h"
#include "engine/stages/placement/merge.h"

namespace forebeat {
namespace {

// Each node's place among all nodes, ranked by their base scores.
std::vector<std::size_t> rank_nodes(const WorkingSet& cluster) {
  std::vector<Node*> nodes = cluster.nodes.ordered();
  merge_sort(std::span(nodes), NodeRanking(cluster, nullptr, nullptr));
  std::vector<std::size_t> places(nodes.size());
  for (std::size_t place = 0; place < nodes.size(); ++place) places[nodes[place]->index()] = place;
  return places;
}

// Its priority, its score on its current node, and its scores on all nodes in their ranking.
std::vector<Score> sort_key(PlacementContext& context, Resource& resource,
                            const std::vector<std::size_t>& places) {
  std::optional<OnMergeChain> group_on_chain;
  if (resource.is<Group>()) group_on_chain.emplace(resource);
  Resource& source = resource.is<Group>() ? *resource.children.back() : resource;
  Merge merge(context, source);
  merge.fold_primaries(source);
  if (resource.is<Group>() && resource.release.has(Rule::kGroupMergedTwice))
    merge.fold_primaries(resource);

  constexpr std::size_t kLeadingScores = 2;
  std::vector<Score> key(kLeadingScores + places.size(), -kInfinity);
  context.cluster.budget.charge_memory(key.size() * sizeof(Score));
  key[0] = resource.priority;
  const Node* current = current_node(resource);
  for (const Merge::Entry& entry : merge.entries()) {
    if (entry.node == current) key[1] = entry.score;
    key[kLeadingScores + places[entry.node->index()]] = entry.score;
  }
  return key;
}

}  // namespace

void sort_resources_for_capacity(PlacementContext& context) {
  WorkingSet& cluster = context.cluster;
  const std::vector<std::size_t> places = rank_nodes(cluster);
  std::vector<Resource*> order = cluster.resources.top_level();
  std::vector<std::vector<Score>> keys(order.size());
  for (Resource* resource : order) keys[resource->rank] = sort_key(context, *resource, places);
  std::ranges::stable_sort(
      order, [&](const Resource* a, const Resource* b) { return keys[a->rank] > keys[b->rank]; });
  cluster.resources.reorder(std::move(order));
}

}  // namespace forebeat
