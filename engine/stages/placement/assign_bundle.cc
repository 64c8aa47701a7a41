#include "engine/model/colocation_lists.h"
#include "engine/model/fail_counts.h"
#include "engine/model/resource_queries.h"
#include "engine/stages/placement/assign.h"
#include "engine/stages/placement/instances.h"

namespace forebeat {
namespace {

void assign_connection(PlacementContext& context, const Replica& replica) {
  // A container on a remote node is reached through the cluster node that reaches its host.
  const Node* host = replica.container->assigned_node;
  if (host != nullptr && host->remote && host->connection != nullptr) {
    add_colocation(context.cluster, {replica.connection, host->connection, kInfinity});
  }
  assign(context, *replica.connection);
}

void assign_inner_instance(PlacementContext& context, const Resource& bundle,
                           const Replica& replica) {
  Resource& instance = *replica.instance;
  const Cause cause{Cause::Kind::kBundleNode, nullptr, &bundle};
  for (const ScoreTable::Entry entry : instance.table) {
    if (&entry.node != replica.node) {
      instance.table.ban(entry.node, cause);
    } else if (!reached_migration_threshold(context.cluster, instance, entry.node)) {
      instance.table.set(entry.node, kInfinity, cause);
    }
  }
  // Asking an instance to be assigned would assign its whole clone first, unless the clone is
  // marked as being assigned already.
  instance.parent->in_progress = true;
  assign(context, instance, {replica.node});
  instance.parent->in_progress = false;
}

void assign_inner_clone(PlacementContext& context, const Resource& bundle, Resource& clone) {
  for (const ScoreTable::Entry entry : clone.table) {
    const Resource* connection = entry.node.connection;
    const bool own = connection != nullptr && connection->parent == &bundle;
    clone.table.set(entry.node, own ? 0 : -kInfinity, {Cause::Kind::kBundleNode, nullptr, &bundle});
  }
  assign(context, clone);
}

}  // namespace

// As in Pacemaker, there is no check that it has been done: all of it runs at every request.
void assign_bundle(PlacementContext& context, Resource& bundle) {
  const Bundle& parts = *bundle.as<Bundle>();
  context.cluster.budget.charge(parts.replicas.size() * context.cluster.nodes.size());
  bundle.in_progress = true;
  list_scores(context.cluster, bundle, ScoreLabel::kBundle);
  std::vector<Resource*> containers = instances_of(bundle);
  place_instances(context, bundle, containers);
  for (const Replica& replica : parts.replicas) {
    if (replica.address != nullptr) assign(context, *replica.address);
    if (replica.connection != nullptr) assign_connection(context, replica);
    if (replica.instance != nullptr) assign_inner_instance(context, bundle, replica);
  }
  if (parts.inner_clone != nullptr) assign_inner_clone(context, bundle, *parts.inner_clone);
  bundle.in_progress = false;
  bundle.assigned = true;
}

}  // namespace forebeat
