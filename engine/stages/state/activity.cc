#include "engine/stages/state/activity.h"

#include "engine/base/rules.h"
#include "engine/model/recovery.h"
#include "engine/model/resource_queries.h"
#include "engine/model/scores.h"

namespace forebeat {
namespace {

void add_to_priority(const Resource& primitive, Node& node) {
  if (primitive.priority == 0) return;
  const Score amount = primitive.priority + (primitive.role == Role::kPromoted ? 1 : 0);
  node.priority += amount;
  if (const Resource* launcher = launcher_of(node)) {
    for (Node* host : launcher->active_nodes) host->priority += amount;
  }
}

void add_to_node(Resource& primitive, Node& node, bool as_failed) {
  node.running.push_back(&primitive);
  if (!as_failed || primitive.release.has(Rule::kFailedResourcesHavePriority)) {
    add_to_priority(primitive, node);
  }
  if (!node.maintenance) return;
  unmanage(primitive, {StateCause::Kind::kNodeMaintenance, nullptr, &node});
  if (!primitive.release.has(Rule::kNodeMaintenance)) primitive.maintenance = true;
}

// As in Pacemaker, an ancestor gets the node once more for each unmanaged descendant on it.
void hold_in_place(Resource& resource, Node& node) {
  add_score(resource, node, kInfinity, {Cause::Kind::kUnmanaged, nullptr, &resource});
  if (!node.online && resource.release.has(Rule::kUnmanagedParents)) return;
  for (Resource* at = resource.parent; at != nullptr; at = at->parent) {
    at->active_nodes.push_back(&node);
  }
}

void handle_multiply_active(WorkingSet& cluster, Resource& primitive) {
  const StateCause cause{StateCause::Kind::kMultiplyActive};
  if (primitive.multiple_active == MultipleActive::kStopOnly) {
    replace_table_with_bans(cluster, primitive, {Cause::Kind::kMultiplyActive});
  }
  if (primitive.multiple_active != MultipleActive::kBlock) return;
  block(primitive, cause);
  const Resource* parent = primitive.parent;
  if (parent != nullptr && !parent->is<Clone>() &&
      parent->multiple_active == MultipleActive::kBlock) {
    for (Resource* sibling : parent->children) block(*sibling, cause);
  }
}

}  // namespace

void record_active(WorkingSet& cluster, Resource& resource, Node& node, bool as_failed) {
  cluster.budget.charge(resource.active_nodes.size());
  if (is_active_on(resource, node)) return;
  resource.active_nodes.push_back(&node);
  if (resource.is<Primitive>()) add_to_node(resource, node, as_failed);
  if (!resource.managed) {
    hold_in_place(resource, node);
    return;
  }
  if (resource.is<Primitive>() && is_multiply_active(resource)) {
    handle_multiply_active(cluster, resource);
  }
  if (resource.parent != nullptr) record_active(cluster, *resource.parent, node, as_failed);
}

}  // namespace forebeat
