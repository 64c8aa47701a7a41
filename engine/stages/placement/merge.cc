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

namespace forebeat {
namespace {

// A positive score that a non-negative merge would have made negative. It ends up as 1.
constexpr Score kParked = -kInfinity - 1;

Score without_turning_negative(Score before, Score after) {
  if (after >= 0 || before < 0) return after;
  return before > 0 ? kParked : 0;
}

bool is_usable(const Merge::Entry& entry) { return entry.score >= 0 && entry.available; }

}  // namespace

Merge::Merge(PlacementContext& context, const Resource& target)
    : context_(context), target_(target) {
  entries_.resize(context.cluster.nodes.size());
  auto next = entries_.begin();
  for (const auto [node, score] : target.table) *next++ = {&node, score, node.available()};
  entries_.erase(next, entries_.end());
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
  if (cause.kind == Cause::Kind::kDependent)
    cause.sources = keep_sources(context_.cluster, sources_, further_sources_);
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
  const Pull pull(context_, target_, source, colocation, factor);
  context_.cluster.budget.charge(pull.steps());
  count_steps(pull.steps());
  const bool usable = adjust(pull);
  if (!usable && revertible) return;
  entries_.swap(adjusted_);
  ++kept_;
  if (context_.cluster.table_context.keeps_journal) note_source(source, pull.last_step());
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
  if (has_no_dependents(source)) return;
  if (rules_.sums_tails && factor == 1 && fold_tail(source)) return;
  for (const Colocation* next : effective_dependents(source)) {
    if (has_influence(*next, *next->primary)) {
      fold(*next->dependent, *next, scaled(factor, next->score), true);
    }
  }
}

// Returns false if the tail has to be walked.
bool Merge::fold_tail(const Resource& source) {
  // Further in, some of its sources may have been noted already.
  if (sources_.size() > 1) return false;
  const Tail* tail = context_.tails.of(source, target_);
  if (tail == nullptr) return false;
  if (tail->kept > 0) {
    bool stays_usable = false;
    adjusted_.clear();
    for (const Entry& entry : entries_) {
      const Additions& additions = tail->by_node[entry.node->index()];
      const std::optional<Score> score = additions.applied_to(entry.score);
      if (!score) return false;
      stays_usable = stays_usable || (entry.available && additions.keep_usable(entry.score));
      adjusted_.push_back({entry.node, *score, entry.available});
    }
    if (!stays_usable) return false;
    entries_.swap(adjusted_);
    kept_ += tail->kept;
    further_sources_ = tail->sources;
  }
  count_steps(tail->steps);
  return true;
}

// Fills `adjusted_`, and returns whether any of its entries is usable.
bool Merge::adjust(const Pull& pull) {
  bool usable = false;
  adjusted_.resize(entries_.size());
  auto next = adjusted_.begin();
  for (Entry entry : entries_) {
    const Score step = pull.on(*entry.node);
    if (step != 0 && entry.score != kParked) {
      const Score sum = add_scores(entry.score, step);
      entry.score = rules_.non_negative ? without_turning_negative(entry.score, sum) : sum;
    }
    usable |= is_usable(entry);
    *next++ = entry;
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

// A resource is merged once for each path that leads to it, and paths can multiply.
void Merge::count_steps(std::uint64_t steps) {
  const Budget& budget = context_.cluster.budget;
  steps_ += steps;
  if (steps_ <= budget.limits().steps_per_merge) return;
  refuse_over_limit("too-many-colocation-paths", target_.source(),
                    concat({"weighing the resources colocated with ", target_.id,
                            " takes more than ", std::to_string(budget.limits().steps_per_merge),
                            " steps; large sets with a negative score are the usual cause"}));
}

const MergeSource* keep_sources(WorkingSet& cluster, std::span<const MergeSource> sources,
                                const MergeSource* further) {
  const MergeSource* chain = further;
  for (const MergeSource& source : std::views::reverse(sources)) {
    cluster.budget.charge_memory(sizeof(MergeSource));
    chain = &cluster.table_context.merge_sources.emplace_back(
        MergeSource{source.resource, source.last_step, chain});
  }
  return chain;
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
