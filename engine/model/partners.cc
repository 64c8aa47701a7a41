#include "engine/model/partners.h"

#include "engine/model/assignment.h"
#include "engine/model/node_ranking.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

const Node* host_of(const Node* node) {
  return node != nullptr && is_bundle_node(*node) ? launcher_of(*node)->assigned_node : node;
}

}  // namespace

Partners::Partners(WorkingSet& cluster, const Resource& collective, Nodes nodes, Role role)
    : cluster_(&cluster), nodes_(nodes), by_node_(cluster.nodes.size()) {
  cluster.budget.charge(collective.children.size());
  for (Resource* instance : instances_of(collective)) {
    const Node* node = node_of(*instance);
    if (node == nullptr || on(node) != nullptr || has_blocked_part(*instance)) continue;
    if (role == Role::kUnknown || next_role(*instance) == role) by_node_[node->index()] = instance;
  }
}

Resource* Partners::of(const Resource& resource) const {
  if (const Node* node = node_of(resource)) return on(node);
  cluster_->budget.charge(by_node_.size());
  const NodeRanking ranking(*cluster_, &resource.table, nullptr);
  return on(ranking.first_that([&](const Node& node) { return on(&node) != nullptr; }));
}

Resource* Partners::by_host_of(const Resource& resource) const {
  if (const Node* host = host_of(node_of(resource))) return on(host);
  cluster_->budget.charge(by_node_.size());
  const NodeRanking ranking(*cluster_, &resource.table, nullptr);
  return on(
      host_of(ranking.first_that([&](const Node& node) { return on(host_of(&node)) != nullptr; })));
}

Node* Partners::node_of(const Resource& resource) const {
  return nodes_ == Nodes::kNext ? next_node(resource) : only_active_node(resource);
}

bool has_blocked_part(const Resource& resource) {
  if (resource.children.empty()) return resource.blocked;
  return any_in_tree(resource, [](const Resource& part) { return part.blocked; });
}

bool force_out_unpaired(Resource& resource, const Resource& collective, const Element* constraint) {
  for_each_primitive(resource, [&](Resource& primitive) {
    if (primitive.assigned && primitive.assigned_node == nullptr) return;
    primitive.placement.kind = PlacementVerdict::Kind::kNoPartner;
    primitive.placement.cause = {Cause::Kind::kPrimary, constraint, &collective};
  });
  return force_out(resource);
}

}  // namespace forebeat
