#include "engine/planning/notifications.h"

#include <utility>

#include "engine/base/rules.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/notification_lists.h"
#include "engine/planning/requests.h"

namespace forebeat {
namespace {

Action& request_frame(WorkingSet& cluster, Resource& owner, ActionKey key, Task event,
                      ActionFlags like) {
  Action& frame = request_pseudo(cluster, owner, key, required_if(like.required), like.runnable);
  const bool after = key.phase == NotifyPhase::kPost || key.phase == NotifyPhase::kConfirmedPost;
  frame.own_meta.set("notify_type", after ? "post" : "pre");
  frame.own_meta.set("notify_operation", task_name(event));
  frame.own_meta.set("notify_key_type", phase_name(key.phase));
  frame.own_meta.set("notify_key_operation", task_name(key.task));
  if (after) frame.priority = kInfinity;
  return frame;
}

void add_post_frames(WorkingSet& cluster, Resource& owner, NotificationRound& round,
                     Action& completion) {
  const auto frame = [&](NotifyPhase phase) {
    return &request_frame(cluster, owner, {phase, completion.task}, round.event, completion);
  };
  round.post = frame(NotifyPhase::kPost);
  round.post_done = frame(NotifyPhase::kConfirmedPost);
  cluster.transition.attach(completion, *round.post, Trait::kFirstRequiresThen);
  cluster.transition.attach(*round.post, *round.post_done, Trait::kFirstRequiresThen);
}

bool waits_for_unreachable_node(const Action* start) {
  if (start == nullptr || start->node == nullptr || start->node->connection == nullptr)
    return false;
  const Action* connect = start->node->connection->actions.newest(Task::kStart);
  return connect != nullptr && !connect->runnable;
}

// Creates the notify actions of one round.
class Notifier {
 public:
  Notifier(WorkingSet& cluster, const NotificationRound& round, const NameValues& lists)
      : cluster_(cluster), round_(round), lists_(lists) {}

  void notify(Resource& leaf, bool event_happens) {
    for (const Task task : kNotifiedTasks) {
      for (Action* action : leaf.actions.with_key(task)) {
        if (action->required && action->node != nullptr) give_lists(*action);
      }
    }
    if (!event_happens && round_.event != Task::kStop) return;
    if (round_.event == Task::kStop || round_.event == Task::kDemote) {
      notify_where_active(leaf);
    } else {
      notify_where_assigned(leaf);
    }
  }

 private:
  void give_lists(Action& action) const {
    action.notification_lists = &lists_;
    const bool of_fencing = round_.pre == nullptr;
    if (!of_fencing || !cluster_.release.has(Rule::kFirstValueStays)) return;
    for (const auto& [name, value] : lists_) action.own_meta.add(name, value);
  }

  void notify_where_active(Resource& leaf) {
    if (leaf.role == Role::kStopped) return;
    const Action* stop = leaf.actions.newest(Task::kStop);
    for (Node* node : leaf.active_nodes) {
      if (stop != nullptr && stop->pseudo && (node->unclean || node->needs_reset)) continue;
      notify_before(leaf, *node);
      if (round_.event == Task::kDemote || stop == nullptr || !stop->required) {
        notify_after(leaf, *node);
      }
    }
  }

  void notify_where_assigned(Resource& leaf) {
    if (leaf.next_role == Role::kStopped || leaf.assigned_node == nullptr) return;
    const Action* start = leaf.actions.newest(Task::kStart);
    if (waits_for_unreachable_node(start)) return;
    if (round_.event == Task::kPromote || start == nullptr || !start->required) {
      notify_before(leaf, *leaf.assigned_node);
    }
    notify_after(leaf, *leaf.assigned_node);
  }

  void notify_before(Resource& leaf, Node& node) {
    if (round_.pre != nullptr) create(leaf, node, *round_.pre, *round_.pre_done);
  }

  void notify_after(Resource& leaf, Node& node) {
    if (Action* notify = create(leaf, node, *round_.post, *round_.post_done)) {
      notify->priority = kInfinity;
    }
    for (Action* action : leaf.actions.all()) {
      if (action->recurring() && action->task != Task::kCancel) {
        cluster_.transition.attach(*round_.post_done, *action, Trait::kPlain);
      }
    }
  }

  Action* create(Resource& leaf, Node& node, Action& opener, Action& closer) {
    if (!node.online || !opener.runnable) return nullptr;
    Action& notify = request(cluster_, leaf, {opener.key.phase, round_.event}, &node,
                             required_if(opener.required));
    for (const NameValues* table : {&std::as_const(opener.own_meta), opener.settings}) {
      for (const auto& [name, value] : *table) {
        if (!notify.meta(name)) notify.own_meta.set(name, value);
      }
    }
    give_lists(notify);
    cluster_.transition.attach(opener, notify, Trait::kPlain);
    cluster_.transition.attach(notify, closer, Trait::kPlain);
    return &notify;
  }

  WorkingSet& cluster_;
  const NotificationRound& round_;
  const NameValues& lists_;
};

}  // namespace

NotificationRound open_notification_round(WorkingSet& cluster, Action& beginning,
                                          Action& completion) {
  Resource& clone = *beginning.resource;
  NotificationRound round{beginning.task};
  const auto frame = [&](NotifyPhase phase) {
    return &request_frame(cluster, clone, {phase, round.event}, round.event,
                          {.required = beginning.required});
  };
  round.pre = frame(NotifyPhase::kPre);
  round.pre_done = frame(NotifyPhase::kConfirmedPre);
  cluster.transition.attach(*round.pre, *round.pre_done, Trait::kPlain);
  cluster.transition.attach(*round.pre_done, beginning, Trait::kPlain);
  add_post_frames(cluster, clone, round, completion);
  cluster.transition.attach(*round.pre_done, *round.post, Trait::kPlain);
  return round;
}

void complete_notifications(WorkingSet& cluster, Resource& clone) {
  const std::vector<NotificationRound>& rounds = clone.as<Clone>()->notification_rounds;
  if (rounds.empty()) return;
  const NotificationLists lists = list_for_notifications(cluster, clone);
  for (const NotificationRound& round : rounds) {
    const bool happens = lists.includes(round.event);
    for (Action* frame : {round.pre, round.pre_done, round.post, round.post_done}) {
      frame->required = frame->required || happens;
    }
    Notifier notifier(cluster, round, *lists.values);
    for_each_primitive(clone, [&](Resource& leaf) { notifier.notify(leaf, happens); });
  }
}

void notify_of_fencing(WorkingSet& cluster, Resource& primitive, Action& fencing) {
  NotificationRound round{Task::kStop};
  add_post_frames(cluster, primitive, round, fencing);
  NameValues lists;
  lists.set("notify_stop_resource", primitive.id);
  lists.set("notify_stop_uname", fencing.node->name);
  Notifier notifier(cluster, round, cluster.keep(std::move(lists)));
  for_each_primitive(top(primitive), [&](Resource& leaf) { notifier.notify(leaf, true); });
}

}  // namespace forebeat
