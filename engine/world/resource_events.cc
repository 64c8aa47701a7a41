#include "engine/world/resource_events.h"

#include <algorithm>
#include <vector>

#include "engine/model/resource_queries.h"
#include "engine/world/agents.h"
#include "engine/world/history_keeping.h"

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

const Operation* monitor_of(const Resource& primitive) {
  for (const Operation& operation : primitive.definition->operations) {
    if (operation.name != "monitor" || operation.interval == 0 || !operation.enabled) continue;
    const Role role = parse_role(operation.element->attribute("role").value_or("Started"));
    if (role != Role::kStopped &&
        (role == Role::kPromoted) == (primitive.role == Role::kPromoted)) {
      return &operation;
    }
  }
  return nullptr;
}

}  // namespace

bool fail_primitive(StatusKeeper& keeper, WorkingSet& cluster, Resource& primitive, Node& node) {
  if (primitive.maintenance) return false;
  constexpr int kGenericError = 1;
  HistoryKeeper history(keeper, cluster, primitive, node);
  if (const Operation* monitor = monitor_of(primitive)) {
    history.record(
        {.task = "monitor",
         .interval = monitor->interval,
         .expected_exit_code = primitive.role == Role::kPromoted ? rc::kPromoted : rc::kOk,
         .exit_code = primitive.connection ? kGenericError : rc::kNotRunning});
    return true;
  }
  history.record({.task = "asyncmon", .exit_code = kGenericError});
  keeper.situation().assumptions.add(
      "failure-reported",
      "No monitor watches %, so the cluster would not notice a failure. It is taken to be told.",
      primitive.configured_id());
  return true;
}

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
  } else if (!fail_primitive(keeper, cluster, *victim, *scene)) {
    arguments.warn_idle(diagnostics, "in maintenance, the cluster does not notice");
  }
}

// A real cleanup erases the history and probes again. What ran well is found running, so its
// history stays; what had failed is taken to be found stopped.
bool forget_failures(StatusKeeper& keeper, WorkingSet& cluster, Resource& primitive, Node& node) {
  if (cluster.histories_of(node.name).empty()) return false;
  const bool runs_well = any_in_tree(top(primitive), [&](const Resource& copy) {
    return copy.definition == primitive.definition && is_active_on(copy, node) && !copy.failed &&
           node.online && !node.unclean;
  });
  HistoryKeeper history(keeper, cluster, primitive, node);
  const bool had_failed = history.has_failed_entry();
  const bool cleared = history.clear_failures();
  if (had_failed && !runs_well) history.erase();
  return had_failed || cleared;
}

void clean_up(StatusKeeper& keeper, WorkingSet& cluster, const scenario::Arguments& arguments,
              Diagnostics& diagnostics) {
  const std::string_view id = arguments.change().resource;
  const NodeStatus* wanted = arguments.optional_node();
  bool any = false;
  for (Resource* primitive : primitives_of(cluster, arguments, id)) {
    for (Node* node : cluster.nodes) {
      cluster.budget.charge();
      if (is_at(*node, wanted)) any |= forget_failures(keeper, cluster, *primitive, *node);
    }
  }
  if (!any) arguments.warn_idle(diagnostics, "it has no failures");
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
    give_promotion_score(keeper, *primitive, *node,
                         primitive->definition == first ? arguments.change().score : 0);
  }
  if (first == nullptr) {
    scenario::refuse_change(arguments.change(), "invalid-change",
                            "it has no promotable instance there");
  }
}

}  // namespace forebeat::world
