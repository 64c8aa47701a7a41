#include "engine/stages/placement/placement.h"

#include <algorithm>

#include "engine/model/assignment.h"
#include "engine/model/resource_queries.h"
#include "engine/stages/placement/assign.h"
#include "engine/stages/placement/resource_order.h"

namespace forebeat {
namespace {

void list_capacities(WorkingSet& cluster, UtilizationLine::Kind kind) {
  for (const Node* node : cluster.nodes) {
    if (!is_bundle_node(*node)) list_utilization(cluster, {kind, node->name}, node->capacity);
  }
}

bool has_demand(const Resource* resource) {
  return any_in_tree(*resource, [](const Resource& part) { return !part.demand.empty(); });
}

}  // namespace

void list_scores(WorkingSet& cluster, const Resource& resource, ScoreLabel label) {
  if (!cluster.environment.list_scores || resource.orphan) return;
  const std::vector<Node*> nodes = resource.table.nodes_in_node_order();
  cluster.budget.charge_memory(nodes.size() * sizeof(ListingLine));
  for (const Node* node : nodes) {
    cluster.listing.emplace_back(
        ScoreLine{label, resource.id, node->name, resource.table.score(*node)});
  }
  for (const Resource* child : resource.children) list_scores(cluster, *child, label);
}

Node* assign(PlacementContext& context, Resource& resource, const AssignRequest& request) {
  context.cluster.budget.check_stack();
  context.cluster.budget.charge();
  Node* node = nullptr;
  std::visit(ByKind{[&](const Primitive&) { node = assign_primitive(context, resource, request); },
                    [&](const Group&) { node = assign_group(context, resource, request); },
                    [&](const Clone&) { assign_clone(context, resource); },
                    [&](const Bundle&) { assign_bundle(context, resource); }},
             resource.kind);
  return node;
}

void assign_resources(WorkingSet& cluster, PlacementWatcher* watcher) {
  PlacementContext context(cluster);
  context.watcher = watcher;
  cluster.nodes.rank_by_bytes();
  if (cluster.options.placement_strategy != PlacementStrategy::kDefault) {
    context.has_demand = std::ranges::any_of(cluster.resources, has_demand);
    sort_resources_for_capacity(context);
  }
  list_capacities(cluster, UtilizationLine::Kind::kOriginal);
  // Connections go first, since they decide which remote nodes will be there for the rest.
  // If cluster nodes have taken all their names, Pacemaker never places them.
  const bool has_remote_nodes = cluster.nodes.any_remote();
  for (Resource* resource : cluster.resources) {
    if (!resource->connection) continue;
    if (has_remote_nodes) {
      assign(context, *resource, {resource->partial_target});
    } else {
      resource->placement.kind = PlacementVerdict::Kind::kNameTaken;
    }
  }
  for (Resource* resource : cluster.resources) {
    if (resource->connection) continue;
    if (watcher != nullptr) watcher->before_turn(resource);
    assign(context, *resource);
  }
  if (watcher != nullptr) watcher->before_turn(nullptr);
  list_capacities(cluster, UtilizationLine::Kind::kRemaining);
}

}  // namespace forebeat
