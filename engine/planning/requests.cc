#include "engine/planning/requests.h"

#include <string>

#include "engine/base/pacemaker_words.h"
#include "engine/base/rules.h"
#include "engine/model/parameters.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/action_meta.h"
#include "engine/planning/fencing.h"
#include "engine/planning/operation_settings.h"

namespace forebeat {
namespace {

Prerequisite prerequisite_of(const Action& action) {
  if (action.task != Task::kStart && action.task != Task::kPromote) return Prerequisite::kNothing;
  if (action.resource->needs_fencing) return Prerequisite::kFencing;
  return action.resource->needs_quorum ? Prerequisite::kQuorum : Prerequisite::kNothing;
}

void configure(WorkingSet& cluster, Action& action) {
  const OperationSettings settings = action_settings(cluster, action);
  action.operation = settings.operation;
  action.settings = settings.values;
  action.prerequisite = prerequisite_of(action);
}

bool is_unmanaged(const Action& action) {
  return action.node != nullptr && !action.pseudo && !action.recurring() &&
         !action.resource->managed;
}

void update_need(Action& action, Need need) {
  if (is_unmanaged(action)) {
    action.required = false;
  } else if (need == Need::kRequired) {
    action.required = true;
  }
}

void forbid_without_quorum(Action& action, std::string_view reason) {
  action.rule_out(Obstacle::Kind::kNoQuorum);
  action.reason = reason;
}

// Returns whether the policy is to demote the resource, and no more.
bool demote_without_quorum(const ClusterOptions& options, Resource& resource) {
  if (options.has_quorum || options.quorum_policy != QuorumPolicy::kDemote ||
      resource.role < Role::kUnpromoted) {
    return false;
  }
  if (resource.next_role == Role::kPromoted) resource.next_role = Role::kUnpromoted;
  return true;
}

void apply_quorum_policy(const WorkingSet& cluster, Action& action) {
  Resource& resource = *action.resource;
  switch (cluster.options.has_quorum ? QuorumPolicy::kIgnore : cluster.options.quorum_policy) {
    case QuorumPolicy::kIgnore:
    case QuorumPolicy::kFence:
      action.runnable = true;
      return;
    case QuorumPolicy::kFreeze:
      if (!is_partly_active(resource) || resource.next_role > resource.role) {
        forbid_without_quorum(action, pacemaker::kQuorumFreeze);
      } else if (!action.runnable) {
        // With quorum, Pacemaker would now revive an action that was first requested without a
        // node.
        action.rule_out(Obstacle::Kind::kNoQuorum);
      }
      return;
    case QuorumPolicy::kDemote:
      if (demote_without_quorum(cluster.options, resource)) {
        action.runnable = true;
        return;
      }
      [[fallthrough]];
    case QuorumPolicy::kStop:
      forbid_without_quorum(action, pacemaker::kNoQuorum);
  }
}

void update_runnable(WorkingSet& cluster, Action& action) {
  if (action.pseudo) return;
  if (action.node == nullptr) {
    action.rule_out(Obstacle::Kind::kNoNode);
    return;
  }
  Node& node = *action.node;
  const bool runs_on_dc = action.task == Task::kLrmDelete;
  if (!runs_on_dc && !node.online && (!is_guest(node) || node.needs_reset)) {
    action.rule_out(Obstacle::Kind::kNodeDown);
    if (action.task == Task::kStop && action.resource->managed && !node.unclean) {
      mark_for_fencing(cluster, node, pacemaker::kStopUnrunnable);
    }
  } else if (!runs_on_dc && node.pending) {
    action.rule_out(Obstacle::Kind::kNodeDown);
  } else if (action.prerequisite == Prerequisite::kNothing) {
    action.reason.reset();
    action.runnable = true;
    if (is_guest(node) && !can_be_fenced(cluster, node))
      action.rule_out(Obstacle::Kind::kHostNotFenced);
  } else {
    apply_quorum_policy(cluster, action);
  }
}

struct Wanted {
  ActionKey key;
  std::string_view name;
  Task task;
};

Action& find_or_create(WorkingSet& cluster, Resource& resource, const Wanted& wanted, Node* node,
                       Need need) {
  Action* action = resource.actions.adopt(wanted.key, node);
  if (action == nullptr) {
    action = &cluster.transition.create_action(&resource, node, wanted.key, wanted.name);
    action->task = wanted.task;
    configure(cluster, *action);
  }
  update_need(*action, need);
  if (!action->has_parameters && action->node != nullptr && action->operation != nullptr) {
    action->has_parameters = true;
    action->parameters = operation_parameters(cluster, *action->operation, *action->node);
  }
  if (!cluster.release.has(Rule::kUnmanagedStaysRunnable) || !is_unmanaged(*action)) {
    update_runnable(cluster, *action);
  } else {
    demote_without_quorum(cluster.options, resource);
  }
  return *action;
}

}  // namespace

Action& request(WorkingSet& cluster, Resource& resource, ActionKey key, Node* node, Need need) {
  Wanted wanted{key, cluster.transition.name_of(key.task), key.performed()};
  if (key.task == Task::kReloadAgent && cluster.release.has(Rule::kPlainReload))
    wanted.name = "reload";
  return find_or_create(cluster, resource, wanted, node, need);
}

Action& request_operation(WorkingSet& cluster, Resource& resource, std::string_view name,
                          IntervalMs interval, Node* node, Need need) {
  const Task task = cluster.transition.task_named(name);
  return find_or_create(cluster, resource, {{task, interval}, name, task}, node, need);
}

Action& request_pseudo(WorkingSet& cluster, Resource& resource, ActionKey key, Need need,
                       bool runnable) {
  Action& action = request(cluster, resource, key, nullptr, need);
  action.pseudo = true;
  if (runnable) action.runnable = true;
  return action;
}

Action& request_cancel(WorkingSet& cluster, Resource& resource, std::string_view name,
                       IntervalMs interval, Node& node) {
  const Wanted wanted{{cluster.transition.task_named(name), interval}, name, Task::kCancel};
  Action& cancel = find_or_create(cluster, resource, wanted, &node, Need::kRequired);
  cancel.task = Task::kCancel;
  set_meta(cluster, cancel,
           {{"operation", name}, {"interval", cluster.text.keep(std::to_string(interval))}});
  return cancel;
}

Action& request_failcount_clearing(WorkingSet& cluster, Resource& resource, Node& node) {
  Action& clear = request(cluster, resource, Task::kClearFailcount, &node, Need::kRequired);
  set_meta(cluster, clear, {{"op_no_wait", "true"}});
  return clear;
}

void request_cleanup(WorkingSet& cluster, Resource& resource, Node& node, Need need) {
  if (resource.failed || !node.online || node.unclean) return;
  request(cluster, resource, Task::kDelete, &node, need);
  const Trait trait = need == Need::kRequired ? Trait::kPlain : Trait::kFirstRequiresThen;
  cluster.transition.record({resource, Task::kStop}, {resource, Task::kDelete}, trait);
  cluster.transition.record({resource, Task::kDelete}, {resource, Task::kStart}, trait);
}

Action& create_cluster_pseudo_action(WorkingSet& cluster, std::string_view name, Node* node) {
  Action& action = cluster.transition.create_action(nullptr, node, Task::kCustom, name);
  action.pseudo = true;
  return action;
}

}  // namespace forebeat
