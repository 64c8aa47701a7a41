#include "engine/world/controller.h"

#include <algorithm>
#include <set>

#include "engine/model/fail_counts.h"
#include "engine/model/resource_queries.h"
#include "engine/outcome/attribute_merger.h"
#include "engine/world/agents.h"
#include "engine/world/fencer/fencing.h"
#include "engine/world/graph_walk.h"
#include "engine/world/history_keeping.h"

namespace forebeat::world {
namespace {

constexpr int kGenericError = 1;

bool is_probe(const GraphAction& action) {
  return action.operation == "monitor" && action.interval == 0;
}

std::string_view operation_name(const GraphAction& action) {
  return is_probe(action) ? "probe" : action.operation;
}

bool dooms(const DoomedOperation& doomed, const GraphAction& action, const Resource& resource) {
  if (doomed.operation != operation_name(action)) return false;
  if (!doomed.node.empty() && doomed.node != action.node) return false;
  for (const Resource* owner = &resource; owner != nullptr; owner = owner->parent) {
    // A bundle's addresses and connections count only under their own names.
    if (owner->configured_id() == doomed.resource)
      return owner == &resource || !reported_id(resource).empty();
  }
  return false;
}

// Its methods that return a bool say whether what waits for the action may follow.
class Controller {
 public:
  Controller(const TransitionGraph& graph, WorkingSet& cluster, Situation& situation,
             Activities& activities)
      : graph_(graph),
        cluster_(cluster),
        truth_(situation.truth),
        assumptions_(situation.assumptions),
        activities_(activities),
        keeper_(situation) {}

  TransitionReport run() {
    report_.changed = complete_pending_operations(keeper_, cluster_);
    if (!graph_.actions.empty()) drop_spare_histories(keeper_, cluster_);
    GraphWalk walk = walk_graph(graph_, [&](const GraphAction& action) { return perform(action); });
    report_.stalled = walk.stalled;
    report_.critical_path = std::move(walk.critical_path);
    return std::move(report_);
  }

 private:
  void sign(std::string_view what, std::string_view where) {
    report_.signature += std::hash<std::string>()(concat({what, "@", where}));
  }

  bool perform(const GraphAction& action) {
    cluster_.budget.charge();
    if (action.operation == "maintenance_nodes") record_maintenance();
    Node* node = action.node ? cluster_.nodes.named(*action.node) : nullptr;
    if (node == nullptr || action.operation == "notify") return true;
    sign(action.key, node->name);
    if (action.operation == "stonith") return fence(action, *node);
    report_.changed = true;
    if (action.operation == "do_shutdown") return take_down(*node);
    if (action.resource == nullptr || gone_.contains(node)) return true;

    Resource& resource = *cluster_.resources.with_id(action.resource->id);
    HistoryKeeper history(keeper_, cluster_, resource, *node);
    if (action.operation == "clear_failcount") {
      history.clear_failures();
    } else if (action.operation == "delete" || action.operation == "lrm_delete") {
      history.erase();
    } else if (action.operation == "cancel") {
      history.cancel(action.meta("operation").value_or("monitor"), action.interval);
    } else {
      return call_agent(action, resource, *node, history);
    }
    return true;
  }

  void record_maintenance() {
    for (const auto& [id, wanted] : graph_.maintenance_changes) {
      const Node& node = *cluster_.nodes.with_id(id);
      Element& state = keeper_.state_of(node);
      if (is_true(state.attribute("node_in_maintenance")) == wanted) continue;
      keeper_.editor().document().set_attribute(state, "node_in_maintenance", wanted ? "1" : "0");
      report_.changed = true;
    }
  }

  std::optional<int> injected_failure(const GraphAction& action, const Resource& resource) {
    if (resource.connection && truth_.dead_remotes.contains(resource.id) &&
        (action.operation == "start" || action.operation == "migrate_from")) {
      return kGenericError;
    }
    for (DoomedOperation& doomed : truth_.doomed_operations) {
      if (!dooms(doomed, action, resource)) continue;
      doomed.tried = true;
      return doomed.exit_code;
    }
    return std::nullopt;
  }

  bool call_agent(const GraphAction& action, Resource& resource, Node& node,
                  HistoryKeeper& history) {
    // What a probe was expected to find no longer holds once the resource has been acted on.
    const std::pair<std::string_view, const Node*> place(
        resource.unique ? resource.id : resource.configured_id(), &node);
    if (is_probe(action) && acted_on_.contains(place)) return true;
    if (action.interval == 0 && !is_probe(action)) acted_on_.insert(place);

    const int expected = parse_bounded_integer(action.meta("op_target_rc"), 0);
    const int actual = injected_failure(action, resource).value_or(expected);
    const std::string digest = digest_of(action);
    history.record({.task = action.operation,
                    .interval = action.interval,
                    .expected_exit_code = expected,
                    .exit_code = actual,
                    .digest = digest,
                    .migrate_source = action.meta("migrate_source"),
                    .migrate_target = action.meta("migrate_target")});
    if (action.operation == "stop" || action.operation == "start") {
      history.set_shutdown_lock(action.operation == "stop" ? action.shutdown_lock : std::nullopt);
    }
    if (actual != expected) {
      note_failure(action, resource, node);
      return false;
    }
    note_success(action.operation, resource, node);
    return true;
  }

  void note_failure(const GraphAction& action, const Resource& resource, const Node& node) {
    report_.failures.push_back(concat({"the ", operation_name(action), " of ",
                                       resource.configured_id(), " fails on ", node.name}));
    if (resource.migration_threshold >= kInfinity) return;
    const Score count = recorded_fail_count(resource, node).count;
    sign(resource.id, std::to_string(std::min(count, resource.migration_threshold)));
  }

  Activity& activity_of(const Resource& resource) {
    return activities_[std::string(reported_id(resource))];
  }

  void note_success(std::string_view operation, const Resource& resource, const Node& node) {
    if (operation == "start") {
      agent_started(keeper_, cluster_, resource, node);
      if (resource.connection) connection_opened(resource);
    } else if (operation == "migrate_to") {
      activity_of(resource).migrated_from.emplace(node.name);
      migrating_.insert(&resource);
    } else if (operation == "reload-agent") {
      activity_of(resource).reloaded = true;
    } else if (operation == "demote") {
      activity_of(resource).interrupted_on.emplace(node.name);
    } else if (operation == "stop" && !has_migrated(resource, node)) {
      activity_of(resource).interrupted_on.emplace(node.name);
      agent_stopped(keeper_, cluster_, resource, node);
      if (resource.connection) connection_closed(resource);
    }
  }

  bool has_migrated(const Resource& resource, const Node& source) {
    const bool migrated = migrating_.contains(&resource) || resource.partial_source == &source ||
                          std::ranges::count(resource.dangling_sources, &source) > 0;
    if (migrated) activity_of(resource).migrated_from.emplace(source.name);
    return migrated;
  }

  void connection_opened(const Resource& connection) {
    const Node* node = cluster_.nodes.named(connection.id);
    if (node == nullptr) return;
    keeper_.editor().document().remove_attribute(keeper_.state_of(*node), "node_fenced");
  }

  // A remote node that asked to shut down is gone once its connection has stopped.
  void connection_closed(const Resource& connection) {
    const Node* node = cluster_.nodes.named(connection.id);
    if (node == nullptr || !node->asks_for_shutdown()) return;
    if (is_guest(*node)) {
      keeper_.erase_attribute(keeper_.state_of(*node), "shutdown");
    } else {
      truth_.dead_remotes.emplace(node->name);
    }
  }

  bool fence(const GraphAction& action, Node& node) {
    const std::string_view verb = action.meta("stonith_action").value_or("reboot");
    if (verb == "on") return unfence(action, node);
    if (!is_guest(node) && !fencing_succeeds(node)) return false;
    report_.changed = true;
    if (!is_bundle_node(node)) report_.fenced_nodes.emplace_back(node.name);
    for (const Resource* resource : node.running) {
      activity_of(*resource).interrupted_on.emplace(node.name);
    }
    if (!node.remote) {
      assumptions_.add("fenced-nodes-stay-down", "A cluster node that is fenced stays down.");
      return take_down(node);
    }
    Element& state = keeper_.state_of(node);
    keeper_.forget_boot(state);
    if (is_guest(node)) return true;
    keeper_.editor().document().set_attribute(state, "node_fenced", std::to_string(keeper_.now()));
    if (verb != "reboot") truth_.dead_remotes.emplace(node.name);
    if (!truth_.dead_remotes.contains(node.name)) {
      assumptions_.add("remote-returns", "After its reboot, % can be reached again.", node.name);
    }
    return true;
  }

  bool fencing_succeeds(const Node& node) {
    FenceVerdict verdict = Fencer(cluster_).judge({node, "reboot", joined_nodes(cluster_)});
    if (truth_.unfenceable_nodes.contains(node.name)) {
      verdict = {Fenceability::kNotFenceable, "the scenario says so"};
    }
    if (verdict.fenceability == Fenceability::kNotFenceable) {
      report_.failures.push_back(concat({node.name, " cannot be fenced: ", verdict.reason}));
      return false;
    }
    if (verdict.fenceability == Fenceability::kUnknown) {
      assumptions_.add(
          "fencing-unknown",
          "Fencing % succeeds, though the devices do not say which nodes they can fence.",
          node.name);
    }
    return true;
  }

  bool unfence(const GraphAction& action, const Node& node) {
    Element& state = keeper_.state_of(node);
    keeper_.set_attribute(state, "#node-unfenced", std::to_string(keeper_.now()));
    keeper_.set_attribute(state, "#digests-all", action.meta("digests-all").value_or(""));
    keeper_.set_attribute(state, "#digests-secure", action.meta("digests-secure").value_or(""));
    report_.changed = true;
    return true;
  }

  // Losing quorum aborts the transition.
  bool take_down(const Node& node) {
    const bool had_quorum = keeper_.has_quorum();
    keeper_.take_down(keeper_.state_of(node));
    gone_.insert(&node);
    return had_quorum == keeper_.has_quorum();
  }

  const TransitionGraph& graph_;
  WorkingSet& cluster_;
  Truth& truth_;
  Assumptions& assumptions_;
  Activities& activities_;
  StatusKeeper keeper_;
  TransitionReport report_;
  std::set<const Node*> gone_;
  std::set<const Resource*> migrating_;
  std::set<std::pair<std::string_view, const Node*>> acted_on_;
};

}  // namespace

TransitionReport carry_out(const TransitionGraph& graph, WorkingSet& cluster, Situation& situation,
                           Activities& activities) {
  return Controller(graph, cluster, situation, activities).run();
}

}  // namespace forebeat::world
