// The pseudo-actions of groups, clones and bundles. Their flags are only starting values: the views
// taken while orderings propagate bring them in line with the children's.

#include <algorithm>

#include "engine/base/rules.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/notifications.h"
#include "engine/planning/requests.h"
#include "engine/stages/actions/resource_actions.h"

namespace forebeat {
namespace {

using enum Task;

// What any of the instances' primitives is doing.
struct Activity {
  void note(const Resource& primitive) {
    const auto any = [&](Task task, const auto& test) {
      return std::ranges::any_of(primitive.actions.with_key(task), [&](const Action* action) {
        return action->required && test(*action);
      });
    };
    const bool starts = any(kStart, [](const Action& start) { return start.runnable; });
    const bool stops = any(kStop, [](const Action& stop) { return stop.runnable || stop.pseudo; });
    active = active || !primitive.active_nodes.empty();
    starting = starting || starts;
    stopping = stopping || stops;
    restarting = restarting || (starts && stops);
    promoting = promoting || any(kPromote, [](const Action&) { return true; });
    demoting = demoting || any(kDemote, [](const Action&) { return true; });
  }

  bool active = false;
  bool starting = false;
  bool stopping = false;
  bool restarting = false;
  bool promoting = false;
  bool demoting = false;
};

Activity plan_instances(WorkingSet& cluster, const Resource& collective) {
  Activity activity;
  for (Resource* instance : instances_of(collective)) {
    plan_resource(cluster, *instance);
    for_each_primitive(*instance, [&](const Resource& primitive) { activity.note(primitive); });
  }
  return activity;
}

// An action of a clone or bundle, and its completion.
struct Span {
  Action& beginning;
  Action& completion;
};

Span request_span(WorkingSet& cluster, Resource& collective, Task task, bool required,
                  bool completes = true) {
  const Need need = required_if(required);
  const Span span{request_pseudo(cluster, collective, task, need),
                  request_pseudo(cluster, collective, completion_of(task), need, completes)};
  span.completion.priority = kInfinity;
  return span;
}

struct StartAndStop {
  Span start;
  Span stop;
};

StartAndStop plan_start_and_stop(WorkingSet& cluster, Resource& collective) {
  const Activity activity = plan_instances(cluster, collective);
  const StartAndStop spans{request_span(cluster, collective, kStart, activity.starting,
                                        activity.active || activity.starting ||
                                            cluster.release.has(Rule::kRunningStartsRunnable)),
                           request_span(cluster, collective, kStop, activity.stopping)};
  if (!activity.restarting) spans.stop.beginning.migratable = true;
  return spans;
}

void open_round(WorkingSet& cluster, Resource& clone, const Span& span) {
  if (!clone.notify) return;
  clone.as<Clone>()->notification_rounds.push_back(
      open_notification_round(cluster, span.beginning, span.completion));
}

void order_rounds(WorkingSet& cluster, const Resource& clone, Task first, Task then) {
  if (!clone.notify) return;
  const auto round_of = [&](Task event) {
    return *std::ranges::find(clone.as<Clone>()->notification_rounds, event,
                              &NotificationRound::event);
  };
  cluster.transition.attach(*round_of(first).post_done, *round_of(then).pre, Trait::kPlain);
}

// Null unless it has exactly one.
Action* only_required(const Resource& instance, Task task) {
  const std::span<Action* const> actions = instance.actions.with_key(task);
  const auto is_required = [](const Action* action) { return action->required; };
  return std::ranges::count_if(actions, is_required) == 1
             ? *std::ranges::find_if(actions, is_required)
             : nullptr;
}

// In an ordered clone each instance is ordered with its neighbour, but an instance with nothing to
// do breaks that chain. This orders the instances that do stop or start directly with each other.
void order_busy_instances(Transition& plan, Resource& clone) {
  std::ranges::sort(clone.children, {}, &Resource::instance_number);
  Action* earlier_stop = nullptr;
  Action* earlier_start = nullptr;
  for (const Resource* instance : clone.children) {
    if (Action* stop = only_required(*instance, kStop)) {
      if (earlier_stop != nullptr) plan.attach(*stop, *earlier_stop, Trait::kPlain);
      earlier_stop = stop;
    }
    if (Action* start = only_required(*instance, kStart)) {
      if (earlier_start != nullptr) plan.attach(*earlier_start, *start, Trait::kPlain);
      earlier_start = start;
    }
  }
}

void plan_promotion(WorkingSet& cluster, Resource& clone) {
  // The second round of planning sees the flags that the first has left.
  const Activity activity = plan_instances(cluster, clone);
  open_round(cluster, clone, request_span(cluster, clone, kPromote, activity.promoting));
  open_round(cluster, clone, request_span(cluster, clone, kDemote, activity.demoting));
  for (const Task first : {kStop, kStart, kDemote}) order_rounds(cluster, clone, first, kPromote);
  for (const Task then : {kStart, kStop}) order_rounds(cluster, clone, kDemote, then);
  for (Resource* instance : clone.children) instance->priority = clone.priority;
}

}  // namespace

void plan_group(WorkingSet& cluster, Resource& group) {
  for (Resource* member : group.children) plan_primitive(cluster, *member);
  for (const Task task : {kStart, kRunning, kStop, kStopped}) {
    request_pseudo(cluster, group, task, Need::kOptional);
  }
  if (!is_true(group.meta.find("promotable"))) return;
  for (const Task task : {kDemote, kDemoted, kPromote, kPromoted}) {
    request_pseudo(cluster, group, task, Need::kOptional);
  }
}

void plan_clone(WorkingSet& cluster, Resource& clone) {
  const auto [start, stop] = plan_start_and_stop(cluster, clone);
  open_round(cluster, clone, start);
  open_round(cluster, clone, stop);
  order_rounds(cluster, clone, kStop, kStart);
  if (clone.as<Clone>()->ordered && cluster.release.has(Rule::kNeighboursOnly)) {
    order_busy_instances(cluster.transition, clone);
  }
  if (clone.promotable) plan_promotion(cluster, clone);
}

void plan_bundle(WorkingSet& cluster, Resource& bundle) {
  const Bundle& parts = *bundle.as<Bundle>();
  for (const Replica& replica : parts.replicas) {
    for (Resource* part : {replica.address, replica.container, replica.connection}) {
      if (part != nullptr) plan_primitive(cluster, *part);
    }
  }
  plan_start_and_stop(cluster, bundle);
  if (parts.inner_clone == nullptr) return;
  plan_clone(cluster, *parts.inner_clone);
  if (!parts.inner_clone->promotable) return;
  request_span(cluster, bundle, kPromote, false);
  request_span(cluster, bundle, kDemote, false);
}

}  // namespace forebeat
