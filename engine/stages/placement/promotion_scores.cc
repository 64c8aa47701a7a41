#include "engine/stages/placement/promotion_scores.h"

#include "engine/base/rules.h"
#include "engine/model/resource_queries.h"

namespace forebeat {

PromotionScores::PromotionScores(WorkingSet& cluster, const Resource& clone) : cluster_(cluster) {
  for_each_primitive(clone, [&](const Resource& primitive) {
    cluster.budget.charge(cluster.nodes.size());
    Copies& copies = copies_[primitive.definition];
    copies.first_active.resize(cluster.nodes.size());
    for (const Node* node : primitive.active_nodes) {
      const Resource*& first = copies.first_active[node->index()];
      if (first == nullptr) first = &primitive;
    }
    copies.known_on.insert_all(primitive.known_on);
  });
}

std::optional<Score> PromotionScores::of(const Resource& instance, const Node& node) const {
  if (instance.is<Group>()) {
    std::optional<std::int64_t> sum;
    for (const Resource* member : instance.children) {
      if (const std::optional<Score> score = of(*member, node)) sum = sum.value_or(0) + *score;
    }
    if (!sum) return std::nullopt;
    return static_cast<Score>(std::clamp<std::int64_t>(*sum, -INT32_MAX, INT32_MAX));
  }
  if (instance.table.score(node) < 0 || !speaks_for(instance, node)) return std::nullopt;

  const HostChoice host = instance.assigned && !instance.release.has(Rule::kScoreFromCurrentHost)
                              ? HostChoice::kAssigned
                              : HostChoice::kFirstActive;
  const auto attribute = [&](std::string_view name) {
    return attribute_for(instance, node, concat({"master-", name}), host);
  };
  MaybeText text = attribute(instance.history_name.value_or(instance.id));
  if (!text && !instance.unique) text = attribute(base_name(instance.id));
  if (!text) return std::nullopt;
  return cluster_.parse_score(text).value_or(0);
}

std::optional<Score> PromotionScores::for_choosing(const Resource& instance,
                                                   const Node& node) const {
  if (!instance.is<Group>() || !instance.release.has(Rule::kGroupPromotionSum))
    return of(instance, node);
  std::int64_t sum = -1;
  bool is_set = false;
  for (const Resource* member : instance.children) {
    const std::optional<Score> score = of(*member, node);
    is_set = is_set || score;
    sum = (sum == -1 ? 0 : sum) + score.value_or(-1);
  }
  if (!is_set) return std::nullopt;
  return static_cast<Score>(std::clamp<std::int64_t>(sum, -INT32_MAX, INT32_MAX));
}

// Whether the node's promotion score is this copy's to use.
bool PromotionScores::speaks_for(const Resource& primitive, const Node& node) const {
  if (!primitive.unique) {
    const Copies& copies = copies_.at(primitive.definition);
    const Resource* first_active = copies.first_active[node.index()];
    if (first_active != nullptr ? first_active == &primitive : copies.known_on.contains(node)) {
      return true;
    }
  }
  if (primitive.active_nodes.empty() && primitive.known_on.empty()) return true;
  return primitive.known_on.contains(node) || is_active_on(primitive, node);
}

}  // namespace forebeat
