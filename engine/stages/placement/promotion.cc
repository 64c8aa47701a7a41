// Roles are chosen after all instances have their nodes. Each instance first gets a rank of its
// own: its promotion score, plus the locations and colocations of the promoted role. The ranks are
// then added to the clone's score table, where resources that follow the promoted role can pull on
// them, and read back. Instances are sorted by the result, and promoted from the top until
// promoted-max is reached. A negative rank is never promoted.

#include "engine/stages/placement/promotion.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "engine/base/rules.h"
#include "engine/model/assignment.h"
#include "engine/model/colocation_lists.h"
#include "engine/model/merge_sort.h"
#include "engine/model/resource_queries.h"
#include "engine/model/scores.h"
#include "engine/stages/placement/follow.h"
#include "engine/stages/placement/instance_order.h"
#include "engine/stages/placement/merge.h"
#include "engine/stages/placement/promotion_scores.h"

namespace forebeat {
namespace {

using Verdict = PromotionVerdict::Kind;

const Resource& first_primitive(const Resource& instance) {
  return instance.is<Group>() ? *instance.children.front() : instance;
}

bool has_any_node(const Resource& resource) {
  return any_in_tree(resource, [](const Resource& part) { return part.assigned_node != nullptr; });
}

// The primitive that a group's next role comes from. A primitive is its own.
const Resource& member_with_role(const Resource& instance, Role role) {
  const auto member = std::ranges::find(instance.children, role, &Resource::next_role);
  return member != instance.children.end() ? **member : first_primitive(instance);
}

// Works out an instance's own claim to promotion, as its priority and its rank.
class Merit {
 public:
  Merit(PlacementContext& context, Resource& instance, const Node& node)
      : context_(context), instance_(instance), node_(node) {}

  void weigh(const PromotionScores& scores) {
    const Role role = next_role(instance_);
    if (role == Role::kUnknown || role == Role::kStarted) {
      const std::optional<Score> score = scores.for_choosing(instance_, node_);
      if (!score) instance_.promotion.kind = Verdict::kNoPromotionScore;
      instance_.priority = score.value_or(-1);
      note({Cause::Kind::kPromotionScore}, instance_.priority);
    } else if (role != Role::kPromoted) {
      instance_.promotion.kind = Verdict::kRoleLimited;
      instance_.priority = -kInfinity;
      note({Cause::Kind::kRoleLimited, nullptr, &member_with_role(instance_, role)}, -kInfinity);
    }
    add_locations(instance_);
    add_locations(*instance_.parent);
    for (const Colocation* colocation : effective_primaries(instance_)) {
      const Score change = follow(context_, instance_, *colocation);
      if (change != 0)
        note({Cause::Kind::kPrimary, colocation->constraint, colocation->primary, colocation},
             change);
    }
    instance_.promotion.rank = role == Role::kPromoted ? kInfinity : instance_.priority;
  }

 private:
  void add_locations(const Resource& owner) {
    for (const Location* location : std::views::reverse(owner.locations)) {
      if (location->role != Role::kPromoted) continue;
      const auto entry = std::ranges::find(location->scores, &node_, &Location::NodeScore::node);
      if (entry == location->scores.end()) continue;
      instance_.priority = add_scores(instance_.priority, entry->score);
      note(location->cause, entry->score);
    }
  }

  void note(const Cause& cause, Score amount) {
    if (context_.cluster.environment.keep_journal)
      instance_.promotion.steps.push_back({cause, amount});
  }

  PlacementContext& context_;
  Resource& instance_;
  const Node& node_;
};

void report_if_scattered(WorkingSet& cluster, const Resource& instance) {
  if (!has_any_node(instance)) return;
  cluster.diagnostics.error(
      "scattered-instance", instance.source(),
      concat({instance.id, " cannot be promoted, as its members are on different nodes"}));
}

void weigh_instances(PlacementContext& context, const Resource& clone) {
  const PromotionScores scores(context.cluster, clone);
  for (Resource* instance : clone.children) {
    if (current_role(*instance) == Role::kStarted) {
      for_each_in_tree(*instance, [](Resource& part) {
        if (part.role == Role::kStarted) part.role = Role::kUnpromoted;
      });
    }
    if (const Node* node = next_node(*instance)) {
      Merit(context, *instance, *node).weigh(scores);
    } else {
      report_if_scattered(context.cluster, *instance);
    }
  }
}

// The clone's table becomes the worth of promoting an instance on each node.
void pool_by_node(PlacementContext& context, Resource& clone) {
  for (const Resource* instance : clone.children) {
    const Node* node = next_node(*instance);
    if (node == nullptr || instance->promotion.rank < 0) continue;
    clone.table.add(*node, instance->promotion.rank,
                    {Cause::Kind::kPromotionScore, nullptr, instance});
  }
  if (clone.release.has(Rule::kPromotionMergesPrimaries)) {
    for (const Colocation* colocation : effective_primaries(clone)) {
      if (colocation->dependent_role == Role::kPromoted) merge_primary(context, clone, *colocation);
    }
  }
  // These were merged once already, before placement. Pacemaker counts them twice.
  for (const Colocation* colocation : effective_dependents(clone)) {
    if (colocation->primary_role == Role::kPromoted) {
      merge_dependent(context, clone, *colocation, {.non_negative = true});
    }
  }
  for (const auto& [ticket, role, constraint] : clone.tickets) {
    if (role == Role::kPromoted && (!ticket->granted || ticket->standby)) {
      ban_everywhere(context.cluster, clone, {Cause::Kind::kTicket, constraint});
    }
  }
}

Score final_rank(const Resource& instance) {
  if (!instance.managed && instance.next_role == Role::kPromoted) return kInfinity;
  const Node* node = next_node(instance);
  if (node == nullptr) return instance.release.has(Rule::kInactiveRank) ? 0 : -kInfinity;
  return instance.promotion.rank < 0 ? instance.promotion.rank
                                     : instance.parent->table.score(*node);
}

void sort_by_rank(PlacementContext& context, Resource& clone) {
  const OnMergeChain on_chain(clone);
  pool_by_node(context, clone);
  for (Resource* instance : clone.children) instance->promotion.rank = final_rank(*instance);
  InstanceOrder order(context, clone);
  merge_sort(std::span(clone.children), [&](const Resource* a, const Resource* b) {
    if (a->promotion.rank != b->promotion.rank) return a->promotion.rank > b->promotion.rank;
    if (current_role(*a) != current_role(*b)) return current_role(*a) > current_role(*b);
    return order.precedes(*a, *b);
  });
}

class RoleChooser {
 public:
  RoleChooser(PlacementContext& context, const Resource& clone)
      : cluster_(context.cluster), clone_(clone), counts_(context.counts_of(clone)) {}

  void choose(Resource& instance) {
    const Node* node = next_node(instance);
    if (cluster_.environment.list_scores) {
      const MaybeText name = node != nullptr ? MaybeText(node->name) : std::nullopt;
      cluster_.listing.emplace_back(PromotionLine{instance.id, name, instance.promotion.rank});
    }
    instance.promotion.kind = node != nullptr ? judge(instance) : Verdict::kNotPlaced;
    const bool chosen = instance.promotion.kind == Verdict::kChosen;
    if (chosen && node != nullptr) {
      ++promoted_;
      ++counts_[node->index()];
    }
    for_each_in_tree(instance, [&](Resource& part) { set_next_role(part, chosen); });
  }

 private:
  Verdict judge(const Resource& instance) const {
    if (instance.promotion.rank < 0) {
      const bool explained = instance.promotion.kind != Verdict::kUndecided;
      return explained ? instance.promotion.kind : Verdict::kNegativeRank;
    }
    if (promoted_ >= clone_.as<Clone>()->max_promoted && clone_.managed)
      return Verdict::kPromotedMax;
    Verdict verdict = Verdict::kChosen;
    for_each_in_tree(instance, [&](const Resource& part) {
      if (verdict == Verdict::kChosen) verdict = eligibility(part);
    });
    const ClusterOptions& options = cluster_.options;
    const bool frozen = !options.has_quorum && options.quorum_policy == QuorumPolicy::kFreeze &&
                        first_primitive(instance).role != Role::kPromoted;
    return verdict == Verdict::kChosen && frozen ? Verdict::kQuorumFreeze : verdict;
  }

  Verdict eligibility(const Resource& part) const {
    const Node* node = next_node(part);
    if (node == nullptr || !clone_.table.contains(*node)) return Verdict::kNotPlaced;
    if (!part.managed) {
      return current_role(part) == Role::kPromoted ? Verdict::kChosen : Verdict::kUnmanaged;
    }
    if (part.priority < 0) return Verdict::kNegativeRank;
    if (!node->available() || (is_guest(*node) && next_node(*launcher_of(*node)) == nullptr)) {
      return Verdict::kNodeUnavailable;
    }
    const bool full = counts_[node->index()] >= clone_.as<Clone>()->max_promoted_per_node;
    return full ? Verdict::kPromotedNodeMax : Verdict::kChosen;
  }

  static void set_next_role(Resource& part, bool chosen) {
    if (chosen) {
      if (part.next_role == Role::kUnknown) part.next_role = Role::kPromoted;
    } else if (has_any_node(part)) {
      part.next_role = Role::kUnpromoted;
    } else {
      plan_to_stop(part, {StateCause::Kind::kPlacement});
    }
  }

  WorkingSet& cluster_;
  const Resource& clone_;
  InstanceCounts& counts_;
  int promoted_ = 0;
};

}  // namespace

void add_promotion_scores(PlacementContext& context, Resource& clone) {
  const PromotionScores scores(context.cluster, clone);
  for (Resource* instance : clone.children) {
    for (const ScoreTable::Entry entry : instance->table) {
      if (!entry.node.available()) continue;
      const Score score = scores.of(*instance, entry.node).value_or(0);
      if (score > 0) instance->table.add(entry.node, score, {Cause::Kind::kPromotionScore});
      instance->priority = std::max(instance->priority, score);
    }
  }
}

void choose_roles(PlacementContext& context, Resource& clone) {
  std::ranges::fill(context.counts_of(clone), 0);
  weigh_instances(context, clone);
  clone.as<Clone>()->choosing_roles = true;
  sort_by_rank(context, clone);
  RoleChooser chooser(context, clone);
  for (Resource* instance : clone.children) chooser.choose(*instance);
}

}  // namespace forebeat
