#include "engine/world/controller.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "engine/base/text_map.h"
#include "engine/base/words.h"
#include "engine/execution/walk.h"
#include "engine/model/fail_counts.h"
#include "engine/model/resource_queries.h"
#include "engine/world/agent_calls.h"
#include "engine/world/fence_attempt.h"
#include "engine/world/history_keeping.h"
#include "engine/world/leftovers.h"
#include "engine/world/operations.h"
#include "engine/world/remote_nodes.h"
#include "engine/world/settle.h"

namespace forebeat::world {
namespace {

using execution::ActionResult;

bool is_real(const GraphAction& action) { return action.kind != GraphAction::Kind::kPseudo; }

// Why an action that succeeded calls for a new plan.
std::string interruption_by(const GraphAction& action, const WorkingSet& cluster) {
  const std::string_view node = action.node.value_or("");
  if (action.task == Task::kStonith) {
    return concat({node, action.meta("stonith_action") == "on" ? " is unfenced" : " is fenced"});
  }
  if (action.task == Task::kShutdown) return concat({node, " takes the quorum with it"});
  if (action.resource == nullptr) return concat({"an attribute of ", node, " changes"});
  const std::string_view id = action.resource->configured_id;
  if (action.task == Task::kClearFailcount) return concat({"the failures of ", id, " are cleared"});
  if (action.task == Task::kDelete || action.task == Task::kLrmDelete) {
    return concat({"the history of ", id, " is erased"});
  }
  if (cluster.resources.with_id(action.resource->id)->connection) return concat({id, " connects"});
  return concat(
      {"the ", operation_name(action), " of ", id, " on ", node, " changes a node attribute"});
}

class Controller {
 public:
  Controller(const TransitionGraph& graph, WorkingSet& cluster, Situation& situation)
      : graph_(graph), cluster_(cluster), state_(situation.controller), keeper_(situation) {}

  TransitionReport run(std::optional<ActionIndex> hurried) {
    state_.must_schedule = false;
    report_.changed = must_schedule_ = complete_pending_operations(keeper_, cluster_);
    if (report_.changed) note_completed_stops();
    if (!graph_.actions.empty()) drop_spare_histories(keeper_, cluster_);
    const execution::TransitionEnd end =
        execution::walk_graph(graph_, {execution::WalkPolicy::Kind::kController, hurried},
                              [&](ActionIndex index) { return attempt(index); });
    const auto is_real_one = [&](const TriedAction& each) {
      return is_real(graph_.actions[each.index]);
    };
    const bool left_work = std::ranges::count_if(report_.tried, is_real_one) <
                           std::ranges::count_if(graph_.actions, is_real);
    if (!left_work) report_.interruption.clear();
    state_.must_schedule = must_schedule_;
    state_.gave_up_because = list_text(fencing_failures_);
    if (end == execution::TransitionEnd::kStuck && left_work) {
      state_.gave_up_because = kStalled;
      report_.interruption = state_.gave_up_because;
    }
    return std::move(report_);
  }

  // The first failure, if it came later than it might have.
  std::optional<ActionIndex> late_failure() const {
    return first_failure_ && !graph_.actions[*first_failure_].triggers.empty() ? first_failure_
                                                                               : std::nullopt;
  }

 private:
  void sign(std::string_view what, std::string_view where) {
    report_.signature += absl::HashOf(TextHash()(what), TextHash()(where));
  }

  // The graph need not have them again.
  void note_completed_stops() {
    for (const Node* node : cluster_.nodes) {
      for (const Resource* each : node->running) {
        if (each->pending_node == node && !has_migrated(*each, *node) &&
            is_one_of(each->pending_operation.value_or(""), {"stop", "demote"}))
          activity_of(*each).interrupted_on.emplace(node->name);
      }
    }
  }

  ActionResult attempt(ActionIndex index) {
    cluster_.budget.charge();
    const GraphAction& action = graph_.actions[index];
    report_.tried.push_back({index});
    const ActionResult result = perform(action);
    const bool calls_for_plan = std::exchange(state_.must_schedule, false);
    must_schedule_ |= calls_for_plan;
    const bool halts = interrupts(result) && result != ActionResult::kFailedSlowly;
    if (halts && !first_failure_) first_failure_ = index;
    if (interrupts(result) || !calls_for_plan) return result;
    if (action.task == Task::kShutdown) {
      if (!freezes_the_rest()) return result;
      keeper_.situation().assumptions.add("quorum-goes-early",
                                          "The quorum is gone before anything more can start. If "
                                          "starts are quick, more of them get through.");
    }
    if (report_.interruption.empty()) report_.interruption = interruption_by(action, cluster_);
    return ActionResult::kInterrupting;
  }

  // A DC finishes its transition before it leaves, and any other node is slow to go. That cannot
  // be counted on where it takes the quorum along, and what has not started by then never will.
  bool freezes_the_rest() {
    const bool dc_has_gone =
        std::ranges::any_of(keeper_.situation().status->nodes, [&](const NodeStatus& each) {
          return each.is_dc && gone_.contains(cluster_.nodes.named(each.name));
        });
    return cluster_.options.quorum_policy == QuorumPolicy::kFreeze && cluster_.options.has_quorum &&
           !keeper_.has_quorum() && !dc_has_gone;
  }

  ActionResult perform(const GraphAction& action) {
    if (action.updates_maintenance()) record_maintenance();
    Node* node = action.node ? cluster_.nodes.named(*action.node) : nullptr;
    if (node == nullptr) return ActionResult::kDone;
    sign(action.key, node->name);
    if (action.task == Task::kStonith) return fence(action, *node);
    report_.changed |= action.task != Task::kNotify;
    if (action.task == Task::kShutdown) shut_down(*node);
    if (action.operation == "probe_again") {
      keeper_.set_attribute(keeper_.state_of(*node), "probe_complete", "true");
    }
    if (action.resource == nullptr || gone_.contains(node)) return ActionResult::kDone;
    Resource& resource = *cluster_.resources.with_id(action.resource->id);
    return edit_history(action, resource, *node) ? ActionResult::kDone
                                                 : operate(action, resource, *node);
  }

  void shut_down(const Node& node) {
    leave_unmanaged_behind(node, keeper_.situation().truth.conditions);
    keeper_.see_off(keeper_.state_of(node));
    gone_.insert(&node);
  }

  void record_maintenance() {
    for (const auto& [id, wanted] : graph_.maintenance_changes) {
      Element& state = keeper_.state_of(*cluster_.nodes.with_id(id));
      if (is_true(state.attribute("node_in_maintenance")) == wanted) continue;
      keeper_.editor().document().set_attribute(state, "node_in_maintenance", wanted ? "1" : "0");
      report_.changed = true;
    }
  }

  // Returns false for an action that calls the agent instead.
  bool edit_history(const GraphAction& action, Resource& resource, Node& node) {
    HistoryKeeper history(keeper_, cluster_, resource, node);
    switch (action.task) {
      case Task::kClearFailcount:
        history.clear_failures();
        return true;
      case Task::kDelete:
      case Task::kLrmDelete:
        history.erase();
        return true;
      case Task::kCancel:
        history.cancel(action.meta("operation").value_or("monitor"), action.interval);
        return true;
      default:
        return false;
    }
  }

  ActionResult operate(const GraphAction& action, Resource& resource, Node& node) {
    // What a probe was expected to find no longer holds once the resource has been acted on.
    const std::pair<std::string_view, const Node*> place(local_name(resource), &node);
    if (is_probe(action) && acted_on_.contains(place)) return ActionResult::kDone;
    if (action.interval == 0 && !is_probe(action) && action.task != Task::kNotify)
      acted_on_.insert(place);

    const bool has_nothing_to_stop =
        action.task == Task::kStop &&
        keeper_.situation().truth.conditions.find(node.name, place.first) == Condition::kStopped;
    const std::optional<std::string> failure =
        run_operation(keeper_, cluster_, action, resource, node);
    if (!failure) {
      note_success(action.task, resource, node);
      return has_nothing_to_stop ? ActionResult::kDoneAtOnce : ActionResult::kDone;
    }
    report_.failures.push_back(*failure);
    if (resource.migration_threshold < kInfinity) {
      const Score count = recorded_fail_count(resource, node).count;
      sign(resource.id, std::to_string(std::min(count, resource.migration_threshold)));
    }
    // Even an ignored failure is news, though it interrupts nothing.
    must_schedule_ = true;
    // A connection is tried again and again until its start times out.
    const bool is_slow = resource.connection && action.task == Task::kStart;
    if (!ignores_failure(action))
      return is_slow ? ActionResult::kFailedSlowly : ActionResult::kFailed;
    state_.must_schedule = false;
    return ActionResult::kDone;
  }

  Activity& activity_of(const Resource& resource) {
    return report_.activities[std::string(reported_id(resource))];
  }

  void note_success(Task task, const Resource& resource, const Node& node) {
    if (auto clash = clash_with_leftover(keeper_.situation(), task, resource, node))
      report_.double_activity.push_back(*std::move(clash));
    const Node* remote = resource.connection ? cluster_.nodes.named(resource.id) : nullptr;
    if (task == Task::kStart) {
      // The scheduler asks again for one that is under way.
      if (resource.pending_operation != "start" || resource.pending_node != &node)
        activity_of(resource).started_on.emplace(node.name);
      if (remote != nullptr) remote_connected(keeper_, *remote);
    } else if (task == Task::kMigrateTo) {
      activity_of(resource).migrated_from.emplace(node.name);
      migrating_.insert(&resource);
    } else if (task == Task::kReloadAgent) {
      activity_of(resource).reloaded = true;
    } else if (task == Task::kDemote) {
      activity_of(resource).interrupted_on.emplace(node.name);
    } else if (task == Task::kStop && !has_migrated(resource, node)) {
      activity_of(resource).interrupted_on.emplace(node.name);
      if (remote != nullptr) remote_disconnected(keeper_, *remote);
    }
  }

  bool has_migrated(const Resource& resource, const Node& source) {
    const bool migrated = migrating_.contains(&resource) || resource.partial_source == &source ||
                          std::ranges::count(resource.dangling_sources, &source) > 0;
    if (migrated) activity_of(resource).migrated_from.emplace(source.name);
    return migrated;
  }

  ActionResult fence(const GraphAction& action, Node& node) {
    const FenceAttempt attempt =
        is_guest(node) ? FenceAttempt{} : attempt_fencing(keeper_, cluster_, action, node);
    if (!is_guest(node)) report_.tried.back().longest = attempt.longest;
    if (!attempt.failure.empty()) {
      report_.failures.push_back(attempt.failure);
      fencing_failures_.push_back(attempt.failure);
      must_schedule_ |= attempt.try_again;
      report_.changed |= attempt.changed_status;
      sign(node.name, std::to_string(attempt.failures_in_a_row));
      return attempt.is_slow ? ActionResult::kFailedSlowly : ActionResult::kNotRun;
    }
    report_.changed = true;
    const std::string_view verb = action.meta("stonith_action").value_or("reboot");
    if (verb == "on") {
      record_unfencing(action, node);
    } else {
      record_fencing(node, verb);
    }
    return ActionResult::kDone;
  }

  void record_fencing(const Node& node, std::string_view verb) {
    if (!is_bundle_node(node)) report_.fenced_nodes.emplace_back(node.name);
    tell_agents_of_loss(keeper_, [&]() -> WorkingSet& { return cluster_; }, node.name);
    for (const Resource* resource : node.running) {
      activity_of(*resource).interrupted_on.emplace(node.name);
    }
    if (!node.remote) {
      keeper_.situation().assumptions.add("fenced-nodes-stay-down",
                                          "A cluster node that is fenced stays down.");
      keeper_.record_fenced(keeper_.state_of(node));
      gone_.insert(&node);
      return;
    }
    remote_fenced(keeper_, node, verb == "reboot");
    if (!is_guest(node) && is_connected(node)) break_connection(keeper_, cluster_, node);
  }

  bool is_connected(const Node& remote) const {
    const Node* host = remote.connection != nullptr ? current_node(*remote.connection) : nullptr;
    return host != nullptr && !acted_on_.contains({remote.connection->id, host});
  }

  void record_unfencing(const GraphAction& action, const Node& node) {
    Element& state = keeper_.state_of(node);
    keeper_.set_attribute(state, "#node-unfenced", std::to_string(keeper_.now()));
    keeper_.set_attribute(state, "#digests-all", action.meta("digests-all").value_or(""));
    keeper_.set_attribute(state, "#digests-secure", action.meta("digests-secure").value_or(""));
  }

  const TransitionGraph& graph_;
  WorkingSet& cluster_;
  // During the walk its `must_schedule` tells of the present action alone, and ours of them all.
  ControllerState& state_;
  bool must_schedule_ = false;
  StatusKeeper keeper_;
  TransitionReport report_;
  std::optional<ActionIndex> first_failure_;
  std::vector<std::string> fencing_failures_;
  std::set<const Node*> gone_;
  std::set<const Resource*> migrating_;
  absl::flat_hash_set<std::pair<std::string_view, const Node*>> acted_on_;
};

}  // namespace

// Only carrying the graph out shows what fails. If something does, it is done over from the start,
// with that action hurried.
TransitionReport carry_out(const TransitionGraph& graph, WorkingSet& cluster,
                           Situation& situation) {
  Situation before = situation;
  Controller controller(graph, cluster, situation);
  TransitionReport report = controller.run(std::nullopt);
  const std::optional<ActionIndex> failure = controller.late_failure();
  if (!failure) return report;
  situation = std::move(before);
  const auto work_in = [&](const TransitionReport& done) {
    return std::ranges::count_if(done.tried, [&](const TriedAction& each) {
      const GraphAction& action = graph.actions[each.index];
      return is_real(action) && changes_role(action.task);
    });
  };
  TransitionReport hurried = Controller(graph, cluster, situation).run(failure);
  if (work_in(hurried) < work_in(report)) {
    situation.assumptions.add("failure-comes-early",
                              "A failure comes before unrelated work has got far. If that work is "
                              "quicker, more is interrupted.");
  }
  // A second copy is a danger if either speed brings it.
  std::ranges::move(report.double_activity, std::back_inserter(hurried.double_activity));
  return hurried;
}

}  // namespace forebeat::world
