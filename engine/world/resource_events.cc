#include "engine/world/resource_events.h"

#include <algorithm>
#include <vector>

#include "engine/model/resource_queries.h"
#include "engine/world/agent_calls.h"
#include "engine/world/history_keeping.h"
#include "engine/world/monitoring.h"

namespace forebeat::world {
namespace {

// Those of every instance, in order.
std::vector<Resource*> primitives_of(WorkingSet& cluster, const scenario::Arguments& arguments,
                                     std::string_view id) {
  std::vector<Resource*> found;
  for_each_in_tree(*cluster.resources.with_id(arguments.outermost(id).id), [&](Resource& part) {
    if (part.configured_id() != id) return;
    for_each_primitive(part, [&](Resource& primitive) { found.push_back(&primitive); });
  });
  return found;
}

// A guest is named by its host as well.
bool is_at(const Node& node, const NodeStatus* wanted) {
  if (wanted == nullptr || node.name == wanted->name) return true;
  const Node* host = is_guest(node) ? current_node(*launcher_of(node)) : nullptr;
  return host != nullptr && host->name == wanted->name;
}

bool is_promoted(const Resource& primitive) {
  const Resource* inner = primitive.replica != nullptr ? primitive.replica->instance : nullptr;
  return (inner != nullptr ? *inner : primitive).role == Role::kPromoted;
}

// A monitor that has been failing gives the same answer again, which is not reported.
bool is_failing(const Truth& truth, const Resource& primitive, const Node& node) {
  const std::optional<Condition> condition =
      truth.conditions.find(node.name, local_name(primitive));
  return is_dead(condition) || (condition && primitive.failure_ignored);
}

// The instance of an anonymous clone that is active on a node stands for all of them there.
Resource& instance_on(Resource& primitive, const Node& node) {
  const auto found = std::ranges::find(node.running, primitive.definition, &Resource::definition);
  return primitive.unique || found == node.running.end() ? primitive : **found;
}

// It is what crm_resource goes by. The death of an unmanaged resource is not among them.
bool has_listed_failure(const WorkingSet& cluster, const Resource& primitive, const Node& node) {
  return std::ranges::any_of(cluster.failures, [&](const ListedFailure& failure) {
    return failure.node == &node && local_name(*failure.resource) == local_name(primitive);
  });
}

enum class Erasing : bool { kIfFailed, kAlways };

// Deletes fail counts, and perhaps the history, so that a probe decides. Says whether it did
// either.
bool forget(StatusKeeper& keeper, WorkingSet& cluster, Resource& primitive, Node& node,
            Erasing erasing) {
  if (cluster.histories_of(node.name).empty()) return false;
  HistoryKeeper history(keeper, cluster, primitive, node);
  const bool cleared = history.clear_fail_counts();
  const bool always =
      erasing == Erasing::kAlways && !primitive.connection && !is_bundled(primitive);
  if (!always && !has_listed_failure(cluster, primitive, node)) return cleared;
  const Resource& instance = instance_on(primitive, node);
  if (is_active_on(instance, node))
    remember_condition(keeper.situation().truth.conditions, instance, node);
  history.erase();
  return true;
}

// For the whole group, clone or bundle of the resource that is named.
bool forget_everywhere(StatusKeeper& keeper, WorkingSet& cluster,
                       const scenario::Arguments& arguments, Erasing erasing) {
  const std::string_view id = arguments.outermost(arguments.change().resource).configured_id;
  const NodeStatus* wanted = arguments.optional_node();
  bool any = false;
  for (Resource* primitive : primitives_of(cluster, arguments, id)) {
    for (Node* node : cluster.nodes) {
      cluster.budget.charge(1 + cluster.failures.size() / 16);
      if (node->online && is_at(*node, wanted))
        any |= forget(keeper, cluster, *primitive, *node, erasing);
    }
  }
  return any;
}

// A node that is down is reached only if it is named.
void release_locks(StatusKeeper& keeper, WorkingSet& cluster,
                   const scenario::Arguments& arguments) {
  const NodeStatus* wanted = arguments.optional_node();
  if (wanted == nullptr || wanted->online) return;
  Node* node = cluster.nodes.named(wanted->name);
  const std::string_view id = arguments.outermost(arguments.change().resource).configured_id;
  for (Resource* primitive : primitives_of(cluster, arguments, id)) {
    if (primitive->lock_node == node) HistoryKeeper(keeper, cluster, *primitive, *node).erase();
  }
}

}  // namespace

void fail_resource(StatusKeeper& keeper, WorkingSet& cluster, const scenario::Arguments& arguments,
                   Diagnostics& diagnostics) {
  const std::string_view id = arguments.change().resource;
  const NodeStatus* wanted = arguments.optional_node();
  Resource* victim = nullptr;
  Node* scene = nullptr;
  for (Resource* primitive : primitives_of(cluster, arguments, id)) {
    for (Node* node : primitive->active_nodes) {
      if (!node->online || !is_at(*node, wanted)) continue;
      if (victim != nullptr && (is_promoted(*victim) || !is_promoted(*primitive))) continue;
      victim = primitive;
      scene = node;
    }
  }
  if (victim == nullptr) {
    arguments.warn_idle(diagnostics, wanted ? "it is not running there" : "it is not running");
  } else if (is_failing(keeper.situation().truth, *victim, *scene)) {
    keeper.situation().truth.conditions.set(scene->name, local_name(*victim), Condition::kStopped);
    arguments.warn_idle(diagnostics, "it has failed already");
  } else if (!kill_primitive(keeper, cluster, *victim, *scene)) {
    warn_unnoticed(arguments.change(), *victim, diagnostics);
  }
}

void doom_operation(StatusKeeper& keeper, const std::function<WorkingSet&()>& cluster,
                    const scenario::Arguments& arguments) {
  scenario::Change change = arguments.change();
  arguments.resource(change.resource);
  if (const NodeStatus* node = arguments.optional_node()) change.node = node->name;
  Truth& truth = keeper.situation().truth;
  truth.doomed_operations.push_back({change});
  if (change.action != scenario::AgentAction::kMonitor) return;
  for (Resource* primitive : primitives_of(cluster(), arguments, change.resource)) {
    if (primitive->maintenance || monitor_of(*primitive) == nullptr) continue;
    const int expected = primitive->role == Role::kPromoted ? rc::kPromoted : rc::kOk;
    for (Node* node : primitive->active_nodes) {
      if (!node->online || (!change.node.empty() && change.node != node->name)) continue;
      const int exit_code =
          truth.forced_exit_code(*primitive, *node, change.action).value_or(expected);
      if (exit_code == expected || is_failing(truth, *primitive, *node)) continue;
      report_failure(keeper, cluster(), *primitive, *node, exit_code);
    }
  }
}

void clean_up(StatusKeeper& keeper, WorkingSet& cluster, const scenario::Arguments& arguments,
              Diagnostics& diagnostics) {
  if (!forget_everywhere(keeper, cluster, arguments, Erasing::kIfFailed))
    arguments.warn_idle(diagnostics, "it has no failures");
}

void refresh(StatusKeeper& keeper, WorkingSet& cluster, const scenario::Arguments& arguments) {
  forget_everywhere(keeper, cluster, arguments, Erasing::kAlways);
  release_locks(keeper, cluster, arguments);
}

void repair(StatusKeeper& keeper, WorkingSet& cluster, const scenario::Arguments& arguments,
            Diagnostics& diagnostics) {
  const NodeStatus* wanted = arguments.optional_node();
  bool any = false;
  for (const Resource* primitive : primitives_of(cluster, arguments, arguments.change().resource)) {
    any |= repair_instances(keeper, cluster, *primitive, wanted != nullptr ? wanted->name : "");
  }
  if (!any) return arguments.warn_idle(diagnostics, "nothing waits for a person");
  // The node may be down, or have no failures yet.
  Diagnostics ignored;
  clean_up(keeper, cluster, arguments, ignored);
}

void set_promotion_score(StatusKeeper& keeper, WorkingSet& cluster,
                         const scenario::Arguments& arguments) {
  const std::string_view id = arguments.change().resource;
  const NodeStatus& wanted = arguments.node();
  const Definition* first = nullptr;
  for (const Resource* primitive : primitives_of(cluster, arguments, id)) {
    if (!top(*primitive).promotable) continue;
    const Node* node = cluster.nodes.named(wanted.name);
    if (primitive->replica != nullptr && !primitive->attributes_from_host) {
      node = primitive->replica->node;
      if (!is_at(*node, &wanted)) continue;
    }
    if (first == nullptr) first = primitive->definition;
    // The scores of a group's members add up.
    give_promotion_score(keeper, cluster, *primitive, *node,
                         primitive->definition == first ? arguments.change().score : 0);
  }
  if (first == nullptr) {
    scenario::refuse_change(arguments.change(), "invalid-change",
                            "it has no promotable instance there");
  }
}

}  // namespace forebeat::world
