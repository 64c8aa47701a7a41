#pragma once

#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

// Ranks the nodes of one table: by score, and then as the placement strategy says.
class NodeRanking {
 public:
  // `current` wins some ties, and may be null. Without a table, nodes count at their base scores.
  NodeRanking(const WorkingSet& cluster, const ScoreTable* table, const Node* current);

  struct Comparison {
    bool ahead = false;
    PlacementVerdict::Kind decided_by = PlacementVerdict::Kind::kHighestScore;
  };
  Comparison compare(const Node& a, const Node& b) const;
  bool operator()(const Node* a, const Node* b) const { return compare(*a, *b).ahead; }

  // The first-ranked of the table's nodes, or null if it has none.
  Node* leader() const;

  // The first-ranked of the table's nodes that passes the test, or null.
  template <typename Test>
  Node* first_that(const Test& test) const {
    if (!is_transitive()) {
      for (Node* node : sorted()) {
        if (test(*node)) return node;
      }
      return nullptr;
    }
    return best_that(test);
  }

 private:
  bool is_transitive() const { return strategy_ != PlacementStrategy::kBalanced; }
  Score score_of(const Node& node) const {
    if (!node.available()) return -kInfinity;
    return table_ != nullptr ? table_->score(node) : node.base_score;
  }
  std::vector<Node*> unsorted() const;
  std::vector<Node*> sorted() const;

  template <typename Test>
  Node* best_that(const Test& test) const {
    Node* best = nullptr;
    Score best_score = -kInfinity;
    for (const auto [node, score] : *table_) {
      if (score < best_score || !test(node)) continue;
      if (best != nullptr && !compare(node, *best).ahead) continue;
      best = &node;
      best_score = score_of(node);
    }
    return best;
  }

  PlacementStrategy strategy_;
  const ScoreTable* table_;
  const Node* current_;
};

}  // namespace forebeat
