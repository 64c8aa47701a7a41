#include "engine/stages/placement/tails.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "engine/base/rules.h"
#include "engine/model/colocation_lists.h"
#include "engine/model/resource_queries.h"
#include "engine/stages/placement/context.h"
#include "engine/stages/placement/merge.h"
#include "engine/stages/placement/pull.h"

namespace forebeat {
namespace {

// Under these the walk is another, or what a resource inherits changes as placement goes on.
bool merges_otherwise(const Release& release) {
  return release.has(Rule::kStoredLists) || release.has(Rule::kSelectiveInheritance) ||
         release.has(Rule::kNoAttenuation) || release.has(Rule::kGroupMergedTwice);
}

// What the parts of a bundle inherit, and whose attributes they see, depends on placement so far.
bool is_steady(const Resource& resource) {
  return !resource.attributes_from_host &&
         (resource.parent == nullptr || !outermost(resource).is<Bundle>());
}

bool bans_everywhere(const Pull& pull, const WorkingSet& cluster) {
  return std::ranges::all_of(cluster.nodes, [&](const Node* node) {
    return !node->available() || pull.on(*node) <= -kInfinity;
  });
}

}  // namespace

void Additions::append(Score step) {
  bans_ = bans_ || step <= -kInfinity;
  // INFINITY lifts any finite score all the way.
  total_ += step >= kInfinity ? 2 * kInfinity : step;
  lowest_ = std::min(lowest_, total_);
  highest_ = std::max(highest_, total_);
}

void Additions::append(const Additions& later) {
  bans_ = bans_ || later.bans_;
  lowest_ = std::min(lowest_, total_ + later.lowest_);
  highest_ = std::max(highest_, total_ + later.highest_);
  total_ += later.total_;
}

std::optional<Score> Additions::applied_to(Score score) const {
  if (bans_ || score <= -kInfinity) return -kInfinity;
  if (score >= kInfinity) return kInfinity;
  const bool sinks = score + lowest_ <= -kInfinity;
  const bool soars = score + highest_ >= kInfinity;
  if (sinks && soars) return std::nullopt;
  if (sinks || soars) return sinks ? -kInfinity : kInfinity;
  return static_cast<Score>(score + total_);
}

Tails::Tails(PlacementContext& context)
    : context_(context), cluster_(context.cluster), enabled_(!merges_otherwise(cluster_.release)) {}

const Tail* Tails::of(const Resource& source, const Resource& target) {
  if (!enabled_ || !is_steady(source) || !is_steady(target)) return nullptr;
  forget_what_changed();
  return summed(source);
}

void Tails::forget_what_changed() {
  std::vector<std::size_t>& changed = cluster_.table_context.changed_tables;
  for (const std::size_t index : changed) forget_users_of(static_cast<ResourceId>(index));
  changed.clear();

  const auto is_as_assumed = [&](const Node* node) {
    return available_[node->index()] == node->available();
  };
  if (!slots_.empty() && std::ranges::all_of(cluster_.nodes, is_as_assumed)) return;
  slots_.resize(cluster_.resources.created());
  cluster_.budget.charge(slots_.size());
  for (Slot& slot : slots_) slot = {};
  available_.resize(cluster_.nodes.size());
  for (const Node* node : cluster_.nodes) available_[node->index()] = node->available();
}

void Tails::forget_users_of(ResourceId id) {
  std::vector<ResourceId> open = std::exchange(slots_[static_cast<std::size_t>(id)].users, {});
  while (!open.empty()) {
    Slot& slot = slots_[static_cast<std::size_t>(open.back())];
    open.pop_back();
    if (slot.state != State::kSummed) continue;
    slot.state = State::kStale;
    open.insert(open.end(), slot.users.begin(), slot.users.end());
    slot.users.clear();
  }
}

const Tail* Tails::summed(const Resource& resource) {
  Slot& slot = slots_[resource.index()];
  if (slot.state == State::kStale) {
    Tail& tail = slot.tail;
    tail.kept = 0;
    tail.steps = 0;
    Draft draft{resource, tail};
    slot.state = append_dependents(resource, 1, draft) ? State::kSummed : State::kUnfit;
    if (slot.state == State::kSummed) tail.sources = join(draft.chains);
  }
  return slot.state == State::kSummed ? &slot.tail : nullptr;
}

// These two follow Merge's walk, and return false if the owner's tail is unfit.
bool Tails::append_dependents(const Resource& primary, float factor, Draft& draft) {
  return std::ranges::all_of(effective_dependents(primary), [&](const Colocation* next) {
    return !has_influence(*next, *next->primary) ||
           append(*next->dependent, *next, scaled(factor, next->score), draft);
  });
}

bool Tails::append(Resource& source, const Colocation& colocation, float factor, Draft& draft) {
  if (source.on_merge_chain || !is_steady(source) ||
      Pull::needs_group_locations(source, colocation)) {
    return false;
  }
  // Paths that multiply are left to the walk, which needs no memory for them.
  if (++draft.visits > slots_.size()) return false;
  cluster_.budget.check_stack();
  const OnMergeChain on_chain(source);
  source.table.report_next_change(source.index());
  slots_[source.index()].users.push_back(draft.owner.serial);
  if (source.is<Group>()) return append(*source.children.front(), colocation, factor, draft);

  Tail& tail = draft.tail;
  const Pull pull(context_, draft.owner, source, colocation, factor);
  cluster_.budget.charge(pull.steps());
  tail.steps += pull.steps();
  // Such a step is undone whatever the scores are. What lies behind it is still checked for cycles.
  if (bans_everywhere(pull, cluster_)) return summed(source) != nullptr;
  if (tail.by_node.empty()) cluster_.budget.charge_memory(available_.size() * sizeof(Additions));
  if (tail.kept++ == 0) tail.by_node.assign(available_.size(), {});
  for (const Node* node : cluster_.nodes) tail.by_node[node->index()].append(pull.on(*node));
  const bool keeps_journal = cluster_.table_context.keeps_journal;
  if (keeps_journal) draft.chains.push_back({&source, pull.last_step()});
  if (has_no_dependents(source)) return true;
  if (factor != 1) return append_dependents(source, factor, draft);

  const Tail* rest = summed(source);
  if (rest == nullptr) return false;
  for (std::size_t node = 0; rest->kept > 0 && node < tail.by_node.size(); ++node) {
    tail.by_node[node].append(rest->by_node[node]);
  }
  if (keeps_journal) draft.chains.back().next = rest->sources;
  tail.kept += rest->kept;
  tail.steps += rest->steps;
  return tail.steps <= cluster_.budget.limits().steps_per_merge;
}

// Where the tail does not branch, it shares the chain of the next one.
const MergeSource* Tails::join(const std::vector<MergeSource>& chains) {
  if (chains.empty()) return nullptr;
  if (chains.size() == 1) return keep_sources(cluster_, chains, chains.front().next);
  std::vector<MergeSource> sources;
  std::unordered_set<const Resource*> noted;
  for (const MergeSource& chain : chains) {
    for (const MergeSource* source = &chain; source != nullptr; source = source->next) {
      cluster_.budget.charge();
      if (noted.insert(source->resource).second) sources.push_back(*source);
    }
  }
  return keep_sources(cluster_, sources, nullptr);
}

}  // namespace forebeat
