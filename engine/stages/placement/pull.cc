#include "engine/stages/placement/pull.h"

#include <algorithm>
#include <ranges>

#include "engine/base/rules.h"
#include "engine/model/colocation_lists.h"
#include "engine/model/scores.h"
#include "engine/stages/placement/context.h"

namespace forebeat {
namespace {

// Whether a dependent that must stay apart has only one node left, which it then defends.
bool dependent_is_cornered(const Colocation& colocation) {
  if (!has_influence(colocation, *colocation.primary)) return false;
  int allowed = 0;
  for (const ScoreTable::Entry entry : colocation.dependent->table) {
    if (entry.score >= 0 && ++allowed > 1) break;
  }
  return allowed == 1;
}

}  // namespace

Pull::Pull(PlacementContext& context, const Resource& target, const Resource& source,
           const Colocation& colocation, float factor)
    : best_by_value_(context.best_by_value),
      colocation_(colocation),
      values_(context.values.seen_by(target, colocation.node_attribute)),
      factor_(factor),
      cornered_(factor < 0 && !target.release.has(Rule::kNoDoubleNegative) &&
                dependent_is_cornered(colocation)),
      steps_(context.cluster.nodes.size() + 1) {
  const NodeValues values = values_.seen_by(source);
  if (!needs_group_locations(source, colocation)) {
    if (values_.tell_nodes_apart() && values.tell_nodes_apart()) {
      own_scores_ = &source.table;
      last_step_ = source.table.last_step();
    } else {
      note_best_scores(source.table, values);
    }
    return;
  }
  ScoreTable table = source.table;
  for (const Location* location : std::views::reverse(source.parent->locations)) {
    steps_ += location->scores.size();
    apply_location(*location, source.next_role, table);
  }
  note_best_scores(table, values);
}

// A later member has only zeros from its group's locations, but speaks for the group here.
bool Pull::needs_group_locations(const Resource& source, const Colocation& colocation) {
  const Resource* group = source.parent;
  return colocation.constraint != nullptr && colocation.dependent == &source && group != nullptr &&
         group->is<Group>() && group->children.front() != &source && !group->locations.empty() &&
         !source.release.has(Rule::kNoGroupLocationsInMerge);
}

void Pull::note_best_scores(const ScoreTable& table, const NodeValues& values) {
  best_by_value_.assign(values.bound(), -kInfinity);
  for (const auto [node, score] : table) {
    if (score <= -kInfinity || !node.available()) continue;
    Score& best = best_by_value_[values.of(&node)];
    best = std::max(best, score);
  }
  last_step_ = table.last_step();
}

Score Pull::weighed(Score best) const {
  // That the source dislikes a node is normally no reason to go there.
  if (factor_ < 0 && best < 0 && !(cornered_ && colocation_.primary->stickiness < -best)) return 0;
  const double product = factor_ * static_cast<float>(best);
  const auto step = static_cast<Score>(product < 0 ? product - 0.5 : product + 0.5);
  if (step != 0 || best == 0 || factor_ == 0) return step;
  // As in Pacemaker, a step that rounds to 0 takes its sign from the factor alone, so a weak
  // dislike turns into +1.
  return factor_ > 0 ? 1 : -1;
}

}  // namespace forebeat
