#pragma once

#include <vector>

#include "engine/model/working_set.h"
#include "engine/stages/placement/node_values.h"

namespace forebeat {

struct PlacementContext;

// The factor for what lies behind a colocation with this score. Pacemaker computes factors in
// single precision, and the rounding shows in scores.
inline float scaled(float factor, Score score) {
  return factor * static_cast<float>(score) / static_cast<float>(kInfinity);
}

// What the preferences of one resource add to the scores of another in a merge. Only the latest
// Pull of a context can be used, and only until the source's scores change.
class Pull {
 public:
  // `source` is not a group, and stands for one end of the colocation.
  Pull(PlacementContext& context, const Resource& target, const Resource& source,
       const Colocation& colocation, float factor);

  // Whether the scores of the group's locations count, which depend on the source's next role.
  static bool needs_group_locations(const Resource& source, const Colocation& colocation);

  Score on(const Node& node) const {
    const Score best = own_scores_ == nullptr ? best_by_value_[values_.of(&node)]
                       : node.available()     ? own_scores_->score(node)
                                              : -kInfinity;
    return factor_ == 1 ? best : weighed(best);
  }

  // The work that it took, to be charged by the caller.
  std::size_t steps() const { return steps_; }
  // The latest step in the journal of the scores that it went by.
  const ScoreStep* last_step() const { return last_step_; }

 private:
  void note_best_scores(const ScoreTable& table, const NodeValues& values);
  Score weighed(Score best) const;

  std::vector<Score>& best_by_value_;
  const ScoreTable* own_scores_ = nullptr;  // In its place, if each node has a value of its own.
  const Colocation& colocation_;
  NodeValues values_;  // As the target sees them.
  float factor_;
  bool cornered_;
  std::size_t steps_;
  const ScoreStep* last_step_ = nullptr;
};

}  // namespace forebeat
