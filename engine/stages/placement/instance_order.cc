#include "engine/stages/placement/instance_order.h"

#include "engine/base/rules.h"
#include "engine/model/colocation_lists.h"
#include "engine/model/resource_queries.h"
#include "engine/stages/placement/merge.h"

namespace forebeat {
namespace {

bool has_failed_part(const Resource& instance) {
  return any_in_tree(instance, [](const Resource& part) { return part.failed; });
}

bool is_displaced(const Resource& instance, const Node* current) {
  return current != nullptr && instance.table.score(*current) < 0;
}

}  // namespace

std::weak_ordering InstanceOrder::compare(const Resource& a, const Resource& b) {
  const Node* node_a = current_node(a);
  const Node* node_b = current_node(b);
  if (node_a != nullptr && node_b != nullptr && a.active_nodes.size() != b.active_nodes.size()) {
    return a.active_nodes.size() <=> b.active_nodes.size();
  }
  const bool displaced_a = is_displaced(a, node_a);
  const bool displaced_b = is_displaced(b, node_b);
  if (displaced_a != displaced_b) return displaced_a <=> displaced_b;
  if (a.priority != b.priority) return b.priority <=> a.priority;
  if (displaced_a) return std::weak_ordering::equivalent;
  if (node_a == nullptr || node_b == nullptr) return (node_a == nullptr) <=> (node_b == nullptr);
  return compare_on_nodes(a, *node_a, b, *node_b);
}

std::weak_ordering InstanceOrder::compare_on_nodes(const Resource& a, const Node& node_a,
                                                   const Resource& b, const Node& node_b) {
  if (node_a.available() != node_b.available()) return node_b.available() <=> node_a.available();
  const bool known_a = collective_.table.contains(node_a);
  const bool known_b = collective_.table.contains(node_b);
  if (!known_a || !known_b) return known_b <=> known_a;
  if (const auto order = counts_[node_a.index()] <=> counts_[node_b.index()]; order != 0)
    return order;
  if (const auto order = has_failed_part(a) <=> has_failed_part(b); order != 0) return order;
  const Score value_a = colocation_value(a, node_a);
  const Score value_b = colocation_value(b, node_b);
  const bool old_ties = a.release.has(Rule::kInstanceTies);
  if (old_ties && value_b < value_a && value_b < 0) return std::weak_ordering::greater;
  if (value_a != value_b) return value_b <=> value_a;
  return old_ties ? a.id <=> b.id : a.instance_number <=> b.instance_number;
}

Score InstanceOrder::colocation_value(const Resource& instance, const Node& node) {
  const auto [known, added] = colocation_values_.try_emplace(&instance);
  if (!added) return known->second;
  Merge merge(context_, instance, node);
  const Resource& owner =
      instance.release.has(Rule::kCollectiveListsInComparison) ? collective_ : instance;
  for (const Colocation* colocation : effective_primaries(owner)) {
    merge.fold(*colocation->primary, *colocation, {.revertible = false});
  }
  for (const Colocation* colocation : effective_dependents(owner)) {
    if (!has_influence(*colocation, instance)) continue;
    merge.fold(*colocation->dependent, *colocation, {.revertible = false, .non_negative = true});
  }
  return known->second = merge.entries().front().score;
}

}  // namespace forebeat
