// What each trait of an ordering does to the two actions.

#include <utility>

#include "engine/base/pacemaker_words.h"
#include "engine/model/resource_queries.h"
#include "engine/stages/ordering/propagation.h"

namespace forebeat {
namespace {

using enum Trait;

// The traits that only the choice of the graph reads.
constexpr Traits kPassive =
    kSerial | kUnlessMigrating | kSameNode | kSameNodeOrTarget | kSameNodeIfRequired | kInsideGuest;

bool is_blocked_stop(const Action& action) {
  return action.task == Task::kStop && !action.runnable && action.resource->blocked &&
         !action.resource->managed;
}

// An optional action that would change nothing need not wait for anything.
bool is_settled(const Action& action) {
  if (action.required) return false;
  const Resource& resource = *action.resource;
  if (action.task == Task::kStop) return current_role(resource) == Role::kStopped;
  return action.task == Task::kStart && resource.active_nodes.size() == 1 &&
         resource.active_nodes.front() == action.node && current_role(resource) >= Role::kStarted;
}

// Of a member's action, and the one that says that its group is done.
bool completes_its_group(const Action& first, const Action& then) {
  return is_completion(then.task) && first.resource != nullptr &&
         first.resource->parent == then.resource && then.resource->is<Group>();
}

}  // namespace

// Whether applying it now would surely change nothing. That rests on the flags of its ends alone.
bool Propagation::is_inert(const Edge& edge) {
  constexpr Traits kForwards = kPlain | kFirstRequiresThen | kFirstMustBeRunnable;
  constexpr Traits kUnderstood =
      kForwards | kPassive.without(kSameNode) | kThenRequiresFirst | kRestart;
  const Action& first = *edge.first;
  const Action& then = *edge.then;
  const Traits traits = edge.traits;
  if (first.of_collective) return false;
  if (then.of_collective) {
    const bool forces =
        traits.has(kFirstPutsThenInGraph) && first.runnable && first.required && !then.forced;
    if (forces || !traits.without(kForwards | kFirstPutsThenInGraph).empty() ||
        !completes_its_group(first, then)) {
      return false;
    }
  } else if (!traits.without(kUnderstood).empty()) {
    return false;
  }
  if (!first.runnable && then.runnable) {
    const bool may_be_blocked = first.task == Task::kStop && !first.resource->managed;
    if (may_be_blocked || traits.has(kFirstMustBeRunnable)) return false;
  }
  if (first.required && !then.required && traits.has(kFirstRequiresThen)) return false;
  if (first.migratable && traits.has(kThenRequiresFirst)) return false;
  return !traits.has(kRestart) || (!then.required && then.runnable);
}

Propagation::Changes Propagation::apply_traits(Edge& edge, ActionFlags first_view,
                                               ActionFlags then_view) {
  if (edge.traits.without(kPassive).empty()) return {};
  Action& first = *edge.first;
  Action& then = *edge.then;
  if (edge.traits.has(kFirstRequiresThenOnNode))
    edge.traits = edge.traits.without(kFirstRequiresThenOnNode) | kFirstRequiresThen;
  Changes changes = then.resource != nullptr ? apply_to_resource_action(edge, first_view)
                                             : apply_to_cluster_action(edge, first_view);
  if (edge.traits.has(kFirstPutsThenInGraph) && first.runnable && first_view.required)
    then.forced = true;
  if (edge.traits.has(kThenPutsFirstInGraph) && then_view.required) first.forced = true;
  if (edge.traits.has_any(kFirstRequiresThen | kThenRequiresFirst | kRestart) &&
      is_blocked_stop(first) && set_flag(then, &ActionFlags::runnable, false)) {
    then.obstacle = Obstacle({&first, edge.constraint});
    changes.then = true;
  }
  return changes;
}

Propagation::Changes Propagation::apply_to_resource_action(Edge& edge, ActionFlags first_view) {
  Action& first = *edge.first;
  Action& then = *edge.then;
  Changes changes;
  const auto apply = [&](Trait trait) {
    const Resource* through = trait == kThenRequiresFirst ? first.resource : then.resource;
    if (through == nullptr) return;
    changes |= apply_through(*through, {first, first_view, trait, edge.constraint}, then);
  };
  for (const Trait trait :
       {kFirstRequiresThen, kRestart, kThenRequiresFirst, kPromotedThenRequiresFirst}) {
    if (edge.traits.has(trait)) apply(trait);
  }
  if (edge.traits.has(kNestedProbe)) {
    // A container that cannot start, but is running, can still be probed through.
    if (!first_view.runnable && !first.resource->active_nodes.empty()) {
      edge.traits = {};
    } else {
      apply(kFirstMustBeRunnable);
    }
  }
  for (const Trait trait :
       {kFirstMustBeRunnable, kThenMustBeMigratable, kThenStandsInForFirst, kPlain, kAsymmetric}) {
    if (edge.traits.has(trait)) apply(trait);
  }
  return changes;
}

// For a `then` that belongs to no resource. These changes set no reason.
Propagation::Changes Propagation::apply_to_cluster_action(Edge& edge, ActionFlags first_view) {
  Action& first = *edge.first;
  Action& then = *edge.then;
  Changes changes;
  if (edge.traits.has(kFirstRequiresThen) && first_view.required &&
      set_flag(then, &ActionFlags::required, true)) {
    then.required_by = {&first, edge.constraint};
    changes.then = true;
  }
  if (edge.traits.has(kThenRequiresFirst) && first.resource != nullptr) {
    changes |= apply_through(*first.resource,
                             {first, first_view, kThenRequiresFirst, edge.constraint}, then);
  }
  if (edge.traits.has(kEnoughFirstsRunnable) && first_view.runnable &&
      ++memos_[then.id].runnable_inputs >= then.threshold) {
    changes.then = set_flag(then, &ActionFlags::runnable, true) || changes.then;
  }
  if (edge.traits.has(kFirstMustBeRunnable) && !first_view.runnable &&
      set_flag(then, &ActionFlags::runnable, false)) {
    then.obstacle = Obstacle({&first, edge.constraint});
    changes.then = true;
  }
  return changes;
}

Propagation::Changes Propagation::apply_base_rule(const Application& application, Action& then) {
  if (application.trait == kPlain) return {};
  const ActionFlags first_before = application.first;
  const ActionFlags then_before = then;
  change_flags(application, then);
  const bool then_changed = then.flags() != then_before;
  if (then_changed && then.resource != nullptr && then.resource->parent != nullptr) visit(then);
  return {application.first.flags() != first_before, then_changed};
}

void Propagation::change_flags(const Application& application, Action& then) {
  const auto& [first, view, trait, constraint] = application;
  const ActionCause by_first{&first, constraint};
  const ActionCause by_then{&then, constraint};
  switch (trait) {
    case kFirstRequiresThen:
      if (view.required && !first.migratable) require(then, by_first);
      break;
    case kFirstMustBeRunnable:
      if (view.runnable || !then.runnable) break;
      make_unrunnable(then, by_first);
      make_unmigratable(then, by_first);
      break;
    case kThenRequiresFirst:
      // As in Pacemaker, a required `then` alone does not make `first` required.
      if (then.required && view.required) require(first, by_then);
      if (then.required && view.migratable && !then.migratable) make_unmigratable(first, by_then);
      break;
    case kPromotedThenRequiresFirst:
      if (!then.required || then.resource->role != Role::kPromoted) break;
      require(first, by_then);
      if (!then.migratable) make_unmigratable(first, by_then);
      break;
    case kThenMustBeMigratable:
      if (!then.migratable || !then.runnable) make_unrunnable(first, by_then);
      if (then.required) require(first, by_then);
      break;
    case kThenStandsInForFirst:
      if (first.runnable) break;
      make_unmigratable(then, by_first);
      set_flag(then, &ActionFlags::pseudo, false);
      break;
    case kAsymmetric:
      apply_one_way(application, then);
      break;
    case kRestart:
      apply_restart(application, then);
      break;
    default:
      break;
  }
}

void Propagation::apply_one_way(const Application& application, Action& then) {
  if (application.first.runnable || is_settled(then)) return;
  const ActionCause cause{&application.first, application.constraint};
  require(then, cause);
  make_unrunnable(then, cause);
}

void Propagation::apply_restart(const Application& application, Action& then) {
  Action& first = application.first;
  const bool cannot_come_back =
      !then.runnable && first.resource == then.resource && then.resource->managed;
  if (!then.required && !cannot_come_back) return;
  const ActionCause by_then{&then, application.constraint};
  if (first.runnable || then.required) require(first, by_then);
  if (!then.migratable) make_unmigratable(first, by_then);
  if (first.required && !first.runnable) make_unrunnable(then, {&first, application.constraint});
}

void Propagation::require(Action& action, const ActionCause& cause) {
  if (!set_flag(action, &ActionFlags::required, true)) return;
  action.required_by = cause;
  explain(action, pacemaker::kRequired, *cause.action);
}

void Propagation::make_unrunnable(Action& action, const ActionCause& cause) {
  if (!set_flag(action, &ActionFlags::runnable, false)) return;
  action.obstacle = Obstacle(cause);
  explain(action, pacemaker::kUnrunnable, *cause.action);
}

void Propagation::make_unmigratable(Action& action, const ActionCause& cause) {
  if (set_flag(action, &ActionFlags::migratable, false))
    explain(action, pacemaker::kUnmigratable, *cause.action);
}

// The first reason stays, even when a graver change follows.
void Propagation::explain(Action& action, std::string_view word, const Action& other) {
  if (action.reason || action.resource == other.resource) return;
  action.reason = other.resource != nullptr
                      ? cluster_.text.join({word, " ", other.resource->id, " ", task_name(other)})
                      : cluster_.text.join({word, " ", task_name(other)});
}

}  // namespace forebeat
