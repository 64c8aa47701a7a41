#include "engine/model/node_ranking.h"

#include <algorithm>

#include "engine/model/merge_sort.h"

namespace forebeat {

NodeRanking::NodeRanking(const WorkingSet& cluster, const ScoreTable* table, const Node* current)
    : strategy_(cluster.options.placement_strategy), table_(table), current_(current) {}

NodeRanking::Comparison NodeRanking::compare(const Node& a, const Node& b) const {
  using Kind = PlacementVerdict::Kind;
  const Score score_a = score_of(a);
  const Score score_b = score_of(b);
  if (score_a != score_b) return {score_a > score_b, Kind::kHighestScore};
  if (strategy_ == PlacementStrategy::kBalanced) {
    const int room = a.capacity.compare_room(b.capacity);
    if (room != 0) return {room > 0, Kind::kRoomier};
  }
  if (strategy_ != PlacementStrategy::kMinimal) {
    if (a.assigned_count != b.assigned_count) {
      return {a.assigned_count < b.assigned_count, Kind::kFewerResources};
    }
    if (&a == current_ || &b == current_) return {&b != current_, Kind::kCurrentNode};
  }
  return {a.byte_rank < b.byte_rank, Kind::kNodeName};
}

Node* NodeRanking::leader() const {
  Node* best = best_that([](const Node&) { return true; });
  if (best == nullptr || is_transitive()) return best;
  // A node that beats every other wins any sort. Only otherwise does the sort's method matter.
  for (const ScoreTable::Entry entry : *table_) {
    if (&entry.node == best || compare(*best, entry.node).ahead) continue;
    std::vector<Node*> nodes = unsorted();
    return merge_sort_winner(std::span(nodes), *this);
  }
  return best;
}

std::vector<Node*> NodeRanking::unsorted() const {
  std::vector<Node*> nodes = table_->nodes_in_hash_order();
  std::ranges::reverse(nodes);
  return nodes;
}

std::vector<Node*> NodeRanking::sorted() const {
  std::vector<Node*> nodes = unsorted();
  merge_sort(std::span(nodes), *this);
  return nodes;
}

}  // namespace forebeat
