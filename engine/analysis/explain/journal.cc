#include "engine/analysis/explain/journal.h"

#include <algorithm>

#include "engine/analysis/explain/names.h"
#include "engine/analysis/explain/settings.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

using Kind = Cause::Kind;

struct Words {
  std::string_view code;
  std::string_view label;  // If it ends in a space, the cause's resource follows.
};

Words words_for(Kind kind) {
  // clang-format off
  switch (kind) {
    case Kind::kDefault:            return {"default", "starting score"};
    case Kind::kLocation:           return {"location", "location"};
    case Kind::kNodeHealth:         return {"node-health", "node health"};
    case Kind::kStickiness:         return {"stickiness", "stickiness"};
    case Kind::kUnmanaged:          return {"unmanaged", "unmanaged, so held here"};
    case Kind::kFailure:            return {"failure", "failed operation"};
    case Kind::kFailCount:          return {"fail-count", "migration-threshold reached"};
    case Kind::kMultiplyActive:     return {"multiply-active", "active on several nodes"};
    case Kind::kOrphan:             return {"orphan", "no longer configured"};
    case Kind::kTicket:             return {"ticket", "ticket"};
    case Kind::kShutdownLock:       return {"shutdown-lock", "shutdown lock"};
    case Kind::kExclusiveDiscovery: return {"exclusive-discovery", "exclusive discovery"};
    case Kind::kNotOnRemoteNodes:   return {"remote-node", "not a cluster node"};
    case Kind::kLauncher:           return {"launcher", "runs only inside "};
    case Kind::kBundleNode:         return {"bundle-node", "one bundle node for each replica"};
    case Kind::kPrimary:            return {"colocation", "colocation with "};
    case Kind::kDependent:          return {"dependent", "preferences of "};
    case Kind::kNextRoleStopped:    return {"must-stop", "held back by its next role"};
    case Kind::kRoleLimited:        return {"must-stop", "held back by its next role"};
    case Kind::kCapacity:           return {"capacity", "not enough capacity"};
    case Kind::kPromotionScore:     return {"promotion-score", "promotion score"};
    case Kind::kNodeUnavailable:    return {"node-unavailable", "node unavailable"};
    case Kind::kCollectiveBan:      return {"collective-ban", "no instance allowed"};
    case Kind::kNodeLimit:          return {"node-limit", "has its share of instances"};
    case Kind::kInstanceLimit:      return {"instance-limit", "one instance too many"};
  }
  // clang-format on
  return {};
}

ExplainedStep explain_step(const WorkingSet& cluster, const Resource& resource,
                           const ScoreStep& step) {
  const Words words = words_for(step.cause.kind);
  ExplainedStep result{.code = words.code,
                       .label = std::string(words.label),
                       .amount = step.amount,
                       .overwrites = step.overwrites,
                       .total = step.result};
  if (words.label.ends_with(' ')) {
    result.label += step.cause.resource != nullptr ? name_of(*step.cause.resource) : "another";
  }
  if (step.cause.kind == Kind::kDefault && step.amount == 0) return result;
  if (const Element* element = element_behind(cluster, resource, *step.node, step.cause)) {
    result.xml_id = element->id();
    result.line = element->line();
  }
  return result;
}

void append_step(const WorkingSet& cluster, const Resource& resource, const ScoreStep& step,
                 std::vector<ExplainedStep>& steps) {
  ExplainedStep explained = explain_step(cluster, resource, step);
  // A merge that may not turn a score negative can bring INFINITY down to 1, as no sum could.
  if (!steps.empty() && steps.back().total == kInfinity && std::abs(step.result) < kInfinity) {
    explained.overwrites = true;
    explained.amount = step.result;
  }
  steps.push_back(std::move(explained));
}

// The member whose node a later member of a group follows, or null.
const Resource* leader_of(const Resource& primitive) {
  const Group* group = primitive.parent != nullptr ? primitive.parent->as<Group>() : nullptr;
  if (group == nullptr || !group->colocated) return nullptr;
  const Resource* first = primitive.parent->children.front();
  return first != &primitive ? first : nullptr;
}

// The scheduler scores a group's location on its first member, and gives the others 0 for it. For
// those, a ban that holds is shown as the ban that it is, and any other such step is left out.
void show_group_locations(std::span<const ScoreStep* const> own,
                          std::span<const ScoreStep* const> leaders, ExplainedScore& score) {
  std::vector<ExplainedStep> shown;
  Score total = 0;
  for (std::size_t index = 0; index < own.size(); ++index) {
    ExplainedStep& step = score.steps[index];
    const auto scored = std::ranges::find_if(leaders, [&](const ScoreStep* other) {
      return other->cause.kind == Kind::kLocation && same_cause(other->cause, own[index]->cause);
    });
    if (step.amount == 0 && !step.overwrites && scored != leaders.end()) {
      if ((*scored)->amount != -kInfinity || score.score != -kInfinity) continue;
      step.amount = -kInfinity;
    }
    step.total = total = step.overwrites ? step.amount : add_scores(total, step.amount);
    shown.push_back(std::move(step));
  }
  score.steps = std::move(shown);
}

void add_merit(const Resource& instance, const Node& node, std::vector<ScoreStep>& steps) {
  for (const auto& [cause, amount] : instance.promotion.steps) {
    const Score before = steps.empty() ? 0 : steps.back().result;
    steps.push_back({nullptr, &node, cause, amount, add_scores(before, amount)});
  }
}

}  // namespace

const ScoreTable& deciding_table(const Resource& resource) {
  return resource.placement.table ? *resource.placement.table : resource.table;
}

Journal::Journal(const ScoreStep* last_step) {
  for (const ScoreStep* step = last_step; step != nullptr; step = step->previous) {
    if (step->node->index() >= by_node_.size()) by_node_.resize(step->node->index() + 1);
    auto& steps = by_node_[step->node->index()];
    const bool reached_creation =
        !steps.empty() && steps.back()->cause.kind == Kind::kDefault && steps.back()->overwrites;
    if (!reached_creation) steps.push_back(step);
  }
  for (auto& steps : by_node_) std::ranges::reverse(steps);
}

std::span<const ScoreStep* const> Journal::steps(const Node& node) const {
  if (node.index() >= by_node_.size()) return {};
  return by_node_[node.index()];
}

const StateCause& role_limit_of(const Resource& primitive) {
  if (!primitive.managed) return primitive.block_cause;
  return primitive.demote_cause ? primitive.demote_cause : primitive.stop_cause;
}

bool same_cause(const Cause& a, const Cause& b) {
  return a.kind == b.kind && a.element == b.element && a.resource == b.resource;
}

std::string_view code_of(Kind kind) { return words_for(kind).code; }

const Element* promotion_score_element(const WorkingSet& cluster, const Resource& instance,
                                       const Node& node) {
  const Element* found = nullptr;
  for_each_primitive(instance, [&](const Resource& each) {
    const Node& holder = each.attributes_from_host ? *host_of(&node) : node;
    for (const std::string_view id : {each.history_name.value_or(each.id), each.configured_id()}) {
      if (found == nullptr)
        found = node_attribute_element(cluster, holder, concat({"master-", id}));
    }
  });
  return found;
}

const Element* element_behind(const WorkingSet& cluster, const Resource& resource, const Node& node,
                              const Cause& cause) {
  if (cause.element != nullptr) return cause.element;
  const Resource& other = cause.resource != nullptr ? *cause.resource : resource;
  switch (cause.kind) {
    case Kind::kDefault:
    case Kind::kNodeUnavailable:
      return element_of(node);
    case Kind::kNodeHealth:
      return health_element(cluster, node);
    case Kind::kFailCount:
      return fail_count_element(cluster, other, node);
    case Kind::kPromotionScore: {
      // A sum stands in no one attribute.
      if (other.is<Group>() || is_rival(resource, other)) return element_of(other);
      const Element* pair = promotion_score_element(cluster, other, node);
      return pair != nullptr ? pair : element_of(node);
    }
    case Kind::kStickiness:
      return meta_element(cluster, other, "resource-stickiness");
    case Kind::kMultiplyActive:
      return meta_element(cluster, other, "multiple-active");
    case Kind::kNodeLimit:
      return meta_element(cluster, other, "clone-node-max");
    case Kind::kInstanceLimit:
      return meta_element(cluster, other, "clone-max");
    case Kind::kLauncher:
      return meta_element(cluster, resource, "container");
    case Kind::kNextRoleStopped:
      return meta_element(cluster, resource, "target-role");
    case Kind::kRoleLimited: {
      const StateCause& limit = role_limit_of(other);
      return limit.element != nullptr ? limit.element : meta_element(cluster, other, "target-role");
    }
    case Kind::kShutdownLock:
      return option_element(cluster, {"shutdown-lock"});
    case Kind::kCapacity:
      return part_element(resource, "utilization");
    case Kind::kPrimary:
    case Kind::kDependent:
      // No constraint says so, so a group, bundle or launcher implies it.
      return element_of(other.parent != nullptr ? *other.parent : other);
    default:
      return element_of(other);
  }
}

std::vector<ScoreStep> promotion_steps(const Resource& instance) {
  const Node& node = *next_node(instance);
  const Journal journal(instance.parent->table);
  std::vector<ScoreStep> steps;
  bool pooled = false;
  for (const ScoreStep* step : journal.steps(node)) {
    // Each run of a bundle's placement starts its inner clone's table afresh.
    if (step->cause.kind == Kind::kBundleNode) {
      if (pooled) break;
      steps.clear();
      continue;
    }
    const bool own = step->cause.kind == Kind::kPromotionScore && step->cause.resource == &instance;
    const std::size_t earlier = steps.size();
    if (own) add_merit(instance, node, steps);
    pooled |= own;
    // Where sums were clamped, the parts of the merit do not add up to it.
    if (own && !steps.empty() && steps.back().result == step->result) continue;
    steps.resize(earlier);
    if (step->amount != 0 || step->result != 0) steps.push_back(*step);
  }
  // Only an instance that qualifies on its own merit is pooled with the clone's score.
  if (!pooled) {
    steps.clear();
    add_merit(instance, node, steps);
  }
  return steps;
}

std::string_view tie_break_of(const Resource& primitive) {
  const Node* chosen = primitive.assigned_node;
  if (chosen == nullptr) return "";
  const ScoreTable& table = deciding_table(primitive);
  bool tied = false;
  for (const auto [node, score] : table) {
    tied |= &node != chosen && node.available() && score == table.score(*chosen);
  }
  if (!tied) return "";
  switch (primitive.placement.kind) {
    case PlacementVerdict::Kind::kPreferredNode:
      return "preferred-node";
    case PlacementVerdict::Kind::kCurrentNode:
      return "current-node";
    case PlacementVerdict::Kind::kRoomier:
      return "more-capacity";
    case PlacementVerdict::Kind::kFewerResources:
      return "fewer-resources";
    case PlacementVerdict::Kind::kNodeName:
      return "node-name";
    default:
      return "";
  }
}

std::vector<ExplainedScore> explain_scores(const WorkingSet& cluster, const Resource& primitive) {
  const ScoreTable& table = deciding_table(primitive);
  const Journal journal(table);
  std::optional<Journal> leaders;
  if (const Resource* leader = leader_of(primitive)) leaders.emplace(deciding_table(*leader));
  std::vector<ExplainedScore> scores;
  for (const Node* node : cluster.nodes) {
    if (!table.contains(*node)) continue;
    ExplainedScore score{.node = std::string(node->name),
                         .score = table.score(*node),
                         .chosen = node == primitive.assigned_node,
                         .unavailable = unavailability_of(*node)};
    for (const ScoreStep* step : journal.steps(*node)) {
      append_step(cluster, primitive, *step, score.steps);
    }
    if (leaders) show_group_locations(journal.steps(*node), leaders->steps(*node), score);
    scores.push_back(std::move(score));
  }
  return scores;
}

std::optional<ExplainedRank> explain_rank(const WorkingSet& cluster, const Resource& primitive) {
  const Resource* instance = instance_holding(primitive);
  if (instance == nullptr || !instance->parent->promotable || next_node(*instance) == nullptr) {
    return std::nullopt;
  }
  ExplainedRank rank{.rank = instance->promotion.rank,
                     .chosen = instance->promotion.kind == PromotionVerdict::Kind::kChosen};
  for (const ScoreStep& step : promotion_steps(*instance)) {
    append_step(cluster, *instance, step, rank.steps);
  }
  return rank;
}

}  // namespace forebeat::analysis
