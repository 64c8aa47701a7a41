#include "engine/stages/constraints/node_criteria.h"

#include "engine/base/rules.h"
#include "engine/model/fail_counts.h"
#include "engine/model/resource_queries.h"
#include "engine/model/scores.h"
#include "engine/planning/requests.h"
#include "engine/stages/constraints/locations.h"

namespace forebeat {
namespace {

Score health_of(const WorkingSet& cluster, const Node& node) {
  const bool progressive = cluster.options.health_strategy == HealthStrategy::kProgressive;
  Score health = progressive ? cluster.options.health_base : 0;
  for (const auto& [name, value] : node.attributes) {
    if (name.starts_with("#health"))
      health = add_scores(health, cluster.parse_score(value).value_or(0));
  }
  return health;
}

void update_lock(WorkingSet& cluster, Resource& primitive) {
  if (primitive.lock_node != nullptr) {
    if (primitive.active_nodes.empty()) return;
    request(cluster, primitive, Task::kLrmDelete, primitive.lock_node, Need::kRequired);
    primitive.lock_node = nullptr;
    primitive.lock_time = 0;
  } else if (primitive.active_nodes.size() == 1) {
    Node& node = *primitive.active_nodes.front();
    if (!node.shutting_down || node.unclean) return;
    const EpochSeconds requested = parse_integer(node.attributes.find("shutdown")).value_or(0);
    primitive.lock_node = &node;
    primitive.lock_time = requested != 0 ? requested : cluster.now();
  }
}

void apply_shutdown_lock(WorkingSet& cluster, Resource& primitive) {
  if (primitive.fence_device || primitive.connection) return;
  update_lock(cluster, primitive);
  if (primitive.lock_node == nullptr) return;
  for (const Node* node : cluster.nodes) {
    if (node != primitive.lock_node) ban(primitive, *node, {Cause::Kind::kShutdownLock});
  }
  if (const std::int64_t limit = to_seconds(cluster.options.shutdown_lock_limit); limit > 0) {
    cluster.evaluator.propose_recheck(seconds_after(primitive.lock_time, limit + 1));
  }
}

void apply_failure_threshold(WorkingSet& cluster, Resource& primitive, const Node& node) {
  if (primitive.actions.exact(Task::kClearFailcount, node) != nullptr) return;
  if (!reached_migration_threshold(cluster, primitive, node)) return;
  ban(ban_target(primitive), node, {Cause::Kind::kFailCount, nullptr, &primitive});
}

void keep_to_exclusive_nodes(Resource& resource) {
  if (!resource.exclusive_discovery && !top(resource).exclusive_discovery) return;
  for (const ScoreTable::Entry entry : resource.table) {
    if (resource.table.discovery(entry.node) != Discovery::kExclusive) {
      resource.table.ban(entry.node, {Cause::Kind::kExclusiveDiscovery});
    }
  }
  for (Resource* child : resource.children) keep_to_exclusive_nodes(*child);
}

}  // namespace

void add_health_locations(WorkingSet& cluster) {
  const HealthStrategy strategy = cluster.options.health_strategy;
  if (strategy == HealthStrategy::kNone) return;
  if (strategy == HealthStrategy::kCustom && cluster.release.has(Rule::kCustomHealthIsPassive))
    return;
  const bool can_be_exempt = !cluster.release.has(Rule::kNoUnhealthyExemption);
  for (Node* node : cluster.nodes) {
    const Score health = health_of(cluster, *node);
    if (health == 0) continue;
    for (Resource* resource : cluster.resources) {
      if (health < 0 && can_be_exempt && is_true(resource->meta.find("allow-unhealthy-nodes")))
        continue;
      add_location(
          cluster,
          {.resource = resource, .cause = {Cause::Kind::kNodeHealth}, .scores = {{node, health}}});
    }
  }
}

void apply_shutdown_locks(WorkingSet& cluster) {
  if (!cluster.options.shutdown_lock) return;
  for (Resource* resource : cluster.resources) {
    if (is_clone_or_bundle(*resource)) continue;
    for_each_primitive(*resource, [&](Resource& leaf) { apply_shutdown_lock(cluster, leaf); });
  }
}

void apply_stickiness(WorkingSet& cluster) {
  for (Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](Resource& leaf) {
      const bool sticky = cluster.release.has(Rule::kNegativeStickiness) ? leaf.stickiness != 0
                                                                         : leaf.stickiness > 0;
      if (!leaf.managed || !sticky || leaf.active_nodes.size() != 1) return;
      const Node& node = *leaf.active_nodes.front();
      if (cluster.options.symmetric || leaf.table.contains(node)) {
        add_score(leaf, node, leaf.stickiness, {Cause::Kind::kStickiness});
      }
    });
  }
}

void apply_failure_thresholds(WorkingSet& cluster) {
  for (const Node* node : cluster.nodes) {
    if (node->failure_attributes.empty()) continue;
    cluster.budget.charge(cluster.resources.created());
    for (Resource* resource : cluster.resources) {
      for_each_primitive(*resource,
                         [&](Resource& leaf) { apply_failure_threshold(cluster, leaf, *node); });
    }
  }
}

void apply_exclusive_discovery(WorkingSet& cluster) {
  for (Resource* resource : cluster.resources) keep_to_exclusive_nodes(*resource);
}

}  // namespace forebeat
