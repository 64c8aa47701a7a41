// Before a resource is placed, the resources that must or would like to run with it get a say. Each
// one's best score for a node (or for the nodes that share the colocation's node attribute) is
// multiplied by the colocation's score over INFINITY, and added to a working copy of the target's
// scores. The same is then done for that resource's own dependents, with the factors multiplied, so
// influence fades along a chain. A step that would leave the target no node is undone, and what
// lies behind it is ignored.

#include "engine/stages/placement/merge.h"

#include <algorithm>
#include <ranges>
#include <string>

#include "engine/base/rules.h"
#include "engine/model/colocation_lists.h"
#include "engine/model/resource_queries.h"
#include "engine/model/scores.h"

namespace forebeat {
namespace {

// A positive score that a non-negative merge would have made negative. It ends up as 1.
constexpr Score kParked = -kInfinity - 1;

// Pacemaker computes factors in single precision, and the rounding shows in scores.
float scaled(float factor, Score score) {
  return factor * static_cast<float>(score) / static_cast<float>(kInfinity);
}

// As in Pacemaker, a step that rounds to 0 takes its sign from the factor alone, so a weak dislike
// turns into +1.
Score step_for(float factor, Score best) {
  if (factor == 1) return best;
  const double product = factor * static_cast<float>(best);
  const auto step = static_cast<Score>(product < 0 ? product - 0.5 : product + 0.5);
  if (step != 0 || best == 0 || factor == 0) return step;
  return factor > 0 ? 1 : -1;
}

Score without_turning_negative(Score before, Score after) {
  if (after >= 0 || before < 0) return after;
  return before > 0 ? kParked : 0;
}

bool is_usable(const Merge::Entry& entry) { return entry.score >= 0 && entry.available; }

// Whether a dependent that must stay apart has only one node left, which it then defends.
bool dependent_is_cornered(const Colocation& colocation) {
  if (!has_influence(colocation, *colocation.primary)) return false;
  int allowed = 0;
  for (const ScoreTable::Entry entry : colocation.dependent->table) {
    if (entry.score >= 0 && ++allowed > 1) break;
  }
  return allowed == 1;
}

// A later member has only zeros from its group's locations, but speaks for the group here.
bool needs_group_locations(const Resource& source, const Colocation& colocation) {
  const Resource* group = source.parent;
  if (source.release.has(Rule::kNoGroupLocationsInMerge)) return false;
  return colocation.constraint != nullptr && colocation.dependent == &source && group != nullptr &&
         group->is<Group>() && group->children.front() != &source && !group->locations.empty();
}

}  // namespace

Merge::Merge(PlacementContext& context, const Resource& target)
    : context_(context), target_(target) {
  entries_.reserve(context.cluster.nodes.size());
  for (const auto [node, score] : target.table)
    entries_.push_back({&node, score, node.available()});
}

Merge::Merge(PlacementContext& context, const Resource& target, const Node& node)
    : context_(context), target_(target), entries_{{&node, node.base_score, node.available()}} {}

void Merge::fold(Resource& source, const Colocation& colocation, const MergeRules& rules) {
  rules_ = rules;
  fold(source, colocation, scaled(1, colocation.score), rules.revertible);
}

void Merge::fold_for_placement(Resource& source, const Colocation& colocation,
                               const MergeRules& rules) {
  if (!source.is<Group>() || !source.release.has(Rule::kOutermostGroupMerge)) {
    fold(source, colocation, rules);
  } else if (!source.on_merge_chain) {
    const OnMergeChain on_chain(source);
    fold(*source.children.front(), colocation, rules);
    for (const Colocation* next : source.dependents) fold(*next->dependent, *next, rules);
  }
}

void Merge::fold_primaries(Resource& target) {
  rules_ = {.through_primaries = true};
  const OnMergeChain on_chain(target);
  if (std::ranges::any_of(entries_, is_usable)) fold_neighbours(target, 1);
}

void Merge::commit(ScoreTable& table, Cause cause) const {
  if (kept_ == 0) return;
  if (cause.kind == Cause::Kind::kDependent) cause.sources = keep_sources();
  for (const Entry& entry : entries_) table.move_to(*entry.node, entry.score, cause);
  table.note_copies(kept_);
}

void Merge::fold(Resource& source, const Colocation& colocation, float factor, bool revertible) {
  if (source.on_merge_chain) return;
  context_.cluster.budget.check_stack();
  const OnMergeChain on_chain(source);
  if (source.is<Group>()) {
    fold_group(source, colocation, factor, revertible);
    return;
  }
  const ScoreStep* const last_step = find_best_scores(source, colocation);
  const bool usable = adjust(colocation, factor);
  if (!usable && revertible) return;
  entries_.swap(adjusted_);
  ++kept_;
  if (context_.cluster.table_context.keeps_journal) note_source(source, last_step);
  if (usable) fold_neighbours(source, factor);
  if (rules_.non_negative) release_parked_entries();
}

void Merge::fold_group(const Resource& group, const Colocation& colocation, float factor,
                       bool revertible) {
  fold(*group.children.front(), colocation, factor, revertible);
  if (!group.release.has(Rule::kGroupMergedTwice)) return;
  const bool usable = std::ranges::any_of(entries_, is_usable);
  if (!usable && revertible) return;
  ++kept_;
  if (usable) fold_neighbours(rules_.through_primaries ? group : *group.children.back(), factor);
  if (rules_.non_negative) release_parked_entries();
}

void Merge::fold_neighbours(const Resource& source, float factor) {
  if (source.release.has(Rule::kNoAttenuation)) factor = factor < 0 ? -1 : 1;
  if (rules_.through_primaries) {
    for (const Colocation* next : effective_primaries(source)) {
      fold(*next->primary, *next, scaled(factor, next->score), true);
    }
    return;
  }
  for (const Colocation* next : effective_dependents(source)) {
    if (has_influence(*next, *next->primary)) {
      fold(*next->dependent, *next, scaled(factor, next->score), true);
    }
  }
}

// Returns the latest step in the journal of the scores that it went by.
const ScoreStep* Merge::find_best_scores(const Resource& source, const Colocation& colocation) {
  charge(context_.cluster.nodes.size() + 1);
  best_by_value_.assign(context_.cluster.nodes.size() + 1, -kInfinity);
  const NodeValues values = context_.values.seen_by(source, colocation.node_attribute);
  if (!needs_group_locations(source, colocation)) {
    note_best_scores(source.table, values);
    return source.table.last_step();
  }
  ScoreTable table = source.table;
  for (const Location* location : std::views::reverse(source.parent->locations)) {
    charge(location->scores.size());
    apply_location(*location, source.next_role, table);
  }
  note_best_scores(table, values);
  return table.last_step();
}

void Merge::note_best_scores(const ScoreTable& table, const NodeValues& values) {
  for (const auto [node, score] : table) {
    if (score <= -kInfinity || !node.available()) continue;
    Score& best = best_by_value_[values.of(&node)];
    best = std::max(best, score);
  }
}

// Fills `adjusted_`, and returns whether any of its entries is usable.
bool Merge::adjust(const Colocation& colocation, float factor) {
  const NodeValues values = context_.values.seen_by(target_, colocation.node_attribute);
  const bool cornered = factor < 0 && !target_.release.has(Rule::kNoDoubleNegative) &&
                        dependent_is_cornered(colocation);
  bool usable = false;
  adjusted_.clear();
  for (Entry entry : entries_) {
    const Score best = best_by_value_[values.of(entry.node)];
    // That the source dislikes a node is normally no reason to go there.
    const bool ignored =
        factor < 0 && best < 0 && !(cornered && colocation.primary->stickiness < -best);
    if (best != 0 && !ignored && entry.score != kParked) {
      const Score sum = add_scores(entry.score, step_for(factor, best));
      entry.score = rules_.non_negative ? without_turning_negative(entry.score, sum) : sum;
    }
    usable = usable || is_usable(entry);
    adjusted_.push_back(entry);
  }
  return usable;
}

void Merge::release_parked_entries() {
  for (Entry& entry : entries_) {
    if (entry.score == kParked) entry.score = 1;
  }
}

// Each is noted once, however many paths lead to it.
void Merge::note_source(const Resource& source, const ScoreStep* last_step) {
  if (noted_.insert(&source).second) sources_.push_back({&source, last_step});
}

const MergeSource* Merge::keep_sources() const {
  std::deque<MergeSource>& kept = context_.cluster.table_context.merge_sources;
  MergeSource head;
  MergeSource* last = &head;
  for (const MergeSource& source : sources_) {
    context_.cluster.budget.charge_memory(sizeof(MergeSource));
    MergeSource& next = kept.emplace_back(source);
    last->next = &next;
    last = &next;
  }
  return head.next;
}

// A resource is merged once for each path that leads to it, and paths can multiply.
void Merge::charge(std::size_t steps) {
  Budget& budget = context_.cluster.budget;
  budget.charge(steps);
  steps_ += steps;
  if (steps_ <= budget.limits().steps_per_merge) return;
  refuse_over_limit("too-many-colocation-paths", target_.source(),
                    concat({"weighing the resources colocated with ", target_.id,
                            " takes more than ", std::to_string(budget.limits().steps_per_merge),
                            " steps; large sets with a negative score are the usual cause"}));
}

void merge_dependent(PlacementContext& context, Resource& target, const Colocation& colocation,
                     const MergeRules& rules) {
  if (!has_influence(colocation, *colocation.primary)) return;
  Merge merge(context, target);
  merge.fold_for_placement(*colocation.dependent, colocation, rules);
  merge.commit(target.table,
               {Cause::Kind::kDependent, colocation.constraint, colocation.dependent, &colocation});
}

void merge_primary(PlacementContext& context, Resource& clone, const Colocation& colocation) {
  Merge merge(context, clone);
  merge.fold_for_placement(*colocation.primary, colocation,
                           {.revertible = colocation.score != kInfinity});
  merge.commit(clone.table,
               {Cause::Kind::kPrimary, colocation.constraint, colocation.primary, &colocation});
}

}  // namespace forebeat
