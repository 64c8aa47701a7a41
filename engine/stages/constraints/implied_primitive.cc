#include "engine/model/colocation_lists.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/fencing.h"
#include "engine/planning/requests.h"
#include "engine/stages/constraints/implied.h"

namespace forebeat {
namespace {

using enum Task;
using enum Trait;

// A bundle's connection prefers its container's host, but can reach it from any other.
constexpr Score kBundleConnectionScore = 10'000;

void order_own_actions(Transition& plan, Resource& self) {
  plan.record({self, kStop}, {self, kStart}, kPlain | kFirstRequiresThen | kRestart);
  if (top(self).promotable || self.role == Role::kPromoted) {
    plan.record({self, kDemote}, {self, kStop}, kPromotedThenRequiresFirst);
    plan.record({self, kStart}, {self, kPromote}, kFirstMustBeRunnable);
  }
  plan.record({self, kLrmDelete}, {self, kMonitor}, kSameNode | kThenMakesFirstOptional);
}

void order_around_unfencing(WorkingSet& cluster, Resource& self) {
  for (Node* node : self.table.nodes_in_node_order()) {
    Action& unfence = unfencing_of(cluster, *node);
    cluster.transition.record({self, kStop}, unfence, kPlain | kSameNode);
    cluster.transition.record(unfence, {self, kStart}, kFirstRequiresThenOnNode | kSameNode);
  }
}

Action& load_stopped(WorkingSet& cluster, Node& node) {
  if (node.load_stopped == nullptr) {
    const std::string_view name = cluster.text.join({"load_stopped_", node.name});
    node.load_stopped = &create_cluster_pseudo_action(cluster, name, &node);
    node.load_stopped->required = true;
  }
  return *node.load_stopped;
}

// Whatever leaves a node frees its capacity before anything else takes it.
void order_by_load(WorkingSet& cluster, Resource& self) {
  Transition& plan = cluster.transition;
  for (Node* node : self.active_nodes) {
    plan.record({self, kStop}, load_stopped(cluster, *node), kSameNodeOrTarget);
  }
  for (Node* node : self.table.nodes_in_node_order()) {
    Action& freed = load_stopped(cluster, *node);
    plan.record(freed, {self, kStart}, kSameNodeOrTarget);
    if (self.migration_enabled) plan.record(freed, {self, kMigrateTo}, kSameNodeOrTarget);
  }
}

void bar_from_remote_nodes(Resource& resource) {
  for (const ScoreTable::Entry entry : resource.table) {
    if (entry.node.connection != nullptr) {
      resource.table.ban(entry.node, {Cause::Kind::kNotOnRemoteNodes});
    }
  }
}

void confine_to_node_of(Resource& self, const Resource& connection) {
  for (const ScoreTable::Entry entry : self.table) {
    if (entry.node.connection != &connection) {
      self.table.ban(entry.node, {Cause::Kind::kLauncher, nullptr, self.launcher});
    }
  }
}

void tie_to_launcher(WorkingSet& cluster, Resource& self, Resource& launcher) {
  Transition& plan = cluster.transition;
  const bool of_bundle = self.connection && self.replica != nullptr;
  if (self.connection) {
    if (!of_bundle) bar_from_remote_nodes(launcher);
    plan.record({launcher, kMonitor}, {self, kStop}, kPlain);
  } else if (const Resource* guest =
                 launcher.connection ? &launcher : launched_connection(launcher)) {
    confine_to_node_of(self, *guest);
    return;
  }
  plan.record({launcher, kStart}, {self, kStart}, kFirstRequiresThen | kFirstMustBeRunnable);
  plan.record({self, kStop}, {launcher, kStop}, kThenRequiresFirst);
  add_colocation(cluster, {&self, &launcher, of_bundle ? kBundleConnectionScore : kInfinity});
}

}  // namespace

void imply_for_primitive(WorkingSet& cluster, Resource& primitive) {
  if (!primitive.managed) return;
  const ClusterOptions& options = cluster.options;
  order_own_actions(cluster.transition, primitive);
  if (options.unfencing_in_use && primitive.needs_unfencing) {
    order_around_unfencing(cluster, primitive);
  }
  if (options.placement_strategy != PlacementStrategy::kDefault && !primitive.demand.empty()) {
    order_by_load(cluster, primitive);
  }
  if (primitive.launcher != nullptr) tie_to_launcher(cluster, primitive, *primitive.launcher);
  if (primitive.connection || primitive.fence_device) bar_from_remote_nodes(primitive);
}

}  // namespace forebeat
