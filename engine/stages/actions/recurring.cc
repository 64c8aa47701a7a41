#include "engine/stages/actions/recurring.h"

#include <algorithm>
#include <array>

#include "engine/base/rules.h"
#include "engine/planning/action_meta.h"
#include "engine/planning/requests.h"

namespace forebeat {
namespace {

using enum Task;
using enum Trait;

bool can_recur(Task task, const Release& release) {
  if (!changes_role(task) && release.has(Rule::kMoreCanRecur)) return true;
  constexpr std::array kOneOff{kStart,       kStop,      kPromote,    kDemote,
                               kReloadAgent, kMigrateTo, kMigrateFrom};
  return std::ranges::find(kOneOff, task) == kOneOff.end();
}

// What keeps a recurring operation from being scheduled, if anything does.
MaybeText flaw_of(const Definition& definition, const Operation& operation, Task task,
                  const Release& release) {
  const auto is_same = [&](const Operation& other) {
    return other.interval == operation.interval && equals_ignoring_case(other.name, operation.name);
  };
  const MaybeText role = operation.element->attribute("role");
  if (operation.element->id().empty()) return "has no id";
  if (!can_recur(task, release)) return "is of a kind that cannot recur";
  if (std::ranges::count_if(definition.operations, is_same) > 1) {
    return "has the same name and interval as another";
  }
  if (role && parse_role(*role) == Role::kUnknown) return "has an unknown role";
  return std::nullopt;
}

// One recurring operation of one primitive.
class RecurringPlanner {
 public:
  RecurringPlanner(WorkingSet& cluster, Resource& primitive, const Operation& operation, Task task)
      : cluster_(cluster),
        self_(primitive),
        operation_(operation),
        key_(task, operation.interval) {}

  void plan_for_active_role(Role role, const Action& start) {
    Node& node = *self_.assigned_node;
    const Action* running = self_.actions.exact(key_, node);
    const bool settled = !start.required && running != nullptr && !running->rescheduled;
    const bool fits =
        role == Role::kUnknown ? self_.next_role != Role::kPromoted : role == self_.next_role;
    if (!fits) {
      if (settled) cancel_before_role_change(node);
      return;
    }
    Action& action = request_on(node, required_if(!settled));
    if (!start.runnable) action.rule_out(Obstacle({&start}));
    if (!node.online || node.unclean) action.rule_out(Obstacle::Kind::kNodeDown);
    if (self_.next_role == Role::kPromoted) expect_promoted(cluster_, action);
    if (self_.managed) order_after_role_changes(action);
  }

  void plan_for_stopped_role() {
    if (!self_.unique) return;
    cluster_.budget.charge(cluster_.nodes.size());
    for (Node* node : cluster_.nodes) {
      if (node != self_.assigned_node) {
        watch_stopped(*node);
      } else if (self_.actions.exact(key_, *node) != nullptr) {
        Action& action = cancel(*node);
        if (self_.next_role == Role::kStarted || self_.next_role == Role::kUnpromoted) {
          cluster_.transition.record(action, {self_, kStart}, kFirstMustBeRunnable);
        }
      }
    }
  }

 private:
  Action& request_on(Node& node, Need need) {
    return request_operation(cluster_, self_, operation_.name, operation_.interval, &node, need);
  }

  Action& cancel(Node& node) {
    return request_cancel(cluster_, self_, operation_.name, operation_.interval, node);
  }

  void cancel_before_role_change(Node& node) {
    Action& action = cancel(node);
    Transition& plan = cluster_.transition;
    if (self_.role == Role::kPromoted) {
      plan.record(action, {self_, kDemote}, kFirstMustBeRunnable);
    } else if (self_.role >= Role::kStarted && self_.next_role == Role::kPromoted) {
      plan.record(action, {self_, kPromote}, kFirstMustBeRunnable);
    } else if (self_.role >= Role::kStarted && self_.next_role == Role::kStopped) {
      plan.record(action, {self_, kStop}, kFirstMustBeRunnable);
    }
  }

  void order_after_role_changes(Action& action) {
    Transition& plan = cluster_.transition;
    plan.record({self_, kStart}, action, kFirstRequiresThen | kFirstMustBeRunnable);
    plan.record({self_, kReloadAgent}, action, kFirstRequiresThen | kFirstMustBeRunnable);
    if (self_.next_role == Role::kPromoted) {
      plan.record({self_, kPromote}, action, kPlain | kFirstMustBeRunnable);
    } else if (self_.role == Role::kPromoted) {
      plan.record({self_, kDemote}, action, kPlain | kFirstMustBeRunnable);
    }
  }

  void watch_stopped(Node& node) {
    Action& action = request_on(node, required_if(self_.actions.exact(key_, node) == nullptr));
    expect_stopped(cluster_, action);
    if (!self_.managed && cluster_.release.has(Rule::kUnmanagedNotWatched)) action.required = false;
    if (Action* probe = self_.managed ? self_.actions.adopt(kMonitor, &node) : nullptr) {
      cluster_.transition.attach(*probe, action, kFirstMustBeRunnable);
    }
    if (Action* stop = self_.actions.exact(kStop, node)) {
      if (!self_.managed && stop->required) action.required = false;
      if (!stop->runnable) action.rule_out(Obstacle({stop}));
      if (self_.managed)
        cluster_.transition.record(*stop, action, kFirstRequiresThen | kFirstMustBeRunnable);
    }
    if (!node.online || node.unclean) action.rule_out(Obstacle::Kind::kNodeDown);
  }

  WorkingSet& cluster_;
  Resource& self_;
  const Operation& operation_;
  ActionKey key_;
};

}  // namespace

void plan_recurring_operations(WorkingSet& cluster, Resource& primitive) {
  if (primitive.blocked || primitive.maintenance) return;
  Node* node = primitive.assigned_node;
  const bool runs = node != nullptr && !node->maintenance &&
                    (primitive.next_role != Role::kStopped || !primitive.managed);
  const Action* start =
      runs ? &request(cluster, primitive, kStart, node, Need::kOptional) : nullptr;

  const bool watches_stopped = node == nullptr || !node->maintenance ||
                               !cluster.release.has(Rule::kMaintenanceSkipsStoppedMonitors);
  const Definition& definition = *primitive.definition;
  for (const Operation& operation : definition.operations) {
    if (operation.interval == 0) continue;
    cluster.budget.charge(definition.operations.size());
    const Task task = cluster.transition.task_named(operation.name);
    if (const MaybeText flaw = flaw_of(definition, operation, task, cluster.release)) {
      cluster.diagnostics.error(
          "invalid-recurring-operation", operation.element->source(),
          concat({"the recurring ", operation.name, " of ", primitive.configured_id(), " ", *flaw,
                  ", and is ignored"}));
      continue;
    }
    if (!operation.enabled) continue;
    RecurringPlanner planner(cluster, primitive, operation, task);
    const Role role = parse_role(operation.element->attribute("role").value_or(""));
    if (role == Role::kStopped) {
      if (watches_stopped) planner.plan_for_stopped_role();
    } else if (start != nullptr) {
      planner.plan_for_active_role(role, *start);
    }
  }
}

}  // namespace forebeat
