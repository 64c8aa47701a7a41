#include "engine/model/scores.h"

#include "engine/model/resource_queries.h"

namespace forebeat {

void add_score(Resource& resource, const Node& node, Score amount, const Cause& cause) {
  for_each_in_tree(resource, [&](Resource& part) {
    part.table.ensure(node, node.base_score);
    part.table.add(node, amount, cause);
  });
}

void ban_everywhere(WorkingSet& cluster, Resource& resource, const Cause& cause) {
  for_each_in_tree(resource, [&](Resource& part) {
    cluster.budget.charge(cluster.nodes.size());
    for (const Node* node : cluster.nodes) {
      part.table.ensure(*node, node->base_score);
      part.table.add(*node, -kInfinity, cause);
    }
  });
  resource.assigned_node = nullptr;
}

void replace_table_with_bans(WorkingSet& cluster, Resource& resource, const Cause& cause) {
  resource.table.clear();
  for (const Node* node : cluster.nodes) {
    resource.table.ensure(*node, 0);
    resource.table.ban(*node, cause);
  }
}

bool apply_location(const Location& location, Role next_role, ScoreTable& table) {
  if (location.role != Role::kUnknown && location.role != next_role) return false;
  bool made_exclusive = false;
  for (const auto& [node, score] : location.scores) {
    table.ensure(*node, 0);
    table.add(*node, score, location.cause);
    if (table.discovery(*node) < location.discovery) {
      table.set_discovery(*node, location.discovery);
      made_exclusive = location.discovery == Discovery::kExclusive;
    }
  }
  return made_exclusive;
}

}  // namespace forebeat
