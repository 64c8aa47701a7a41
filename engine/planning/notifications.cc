#include "engine/planning/notifications.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>
#include <vector>

#include "engine/base/rules.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/action_meta.h"
#include "engine/planning/notification_lists.h"
#include "engine/planning/requests.h"

namespace forebeat {
namespace {

bool is_after(NotifyPhase phase) {
  return phase == NotifyPhase::kPost || phase == NotifyPhase::kConfirmedPost;
}

// The same for every frame with this key.
const NameValues& frame_meta(WorkingSet& cluster, ActionKey key, Task event) {
  const NameValues*& meta = cluster.frame_meta[{key.phase, key.task}];
  if (meta != nullptr) return *meta;
  meta = &cluster.keep(
      NameValues(std::to_array<NameValue>({{"notify_type", is_after(key.phase) ? "post" : "pre"},
                                           {"notify_operation", task_name(event)},
                                           {"notify_key_type", phase_name(key.phase)},
                                           {"notify_key_operation", task_name(key.task)}})));
  return *meta;
}

Action& request_frame(WorkingSet& cluster, Resource& owner, ActionKey key, Task event,
                      ActionFlags like) {
  Action& frame = request_pseudo(cluster, owner, key, required_if(like.required), like.runnable);
  share_meta(cluster, frame, frame_meta(cluster, key, event));
  if (is_after(key.phase)) frame.priority = kInfinity;
  return frame;
}

// Gives the action those of the table's meta-attributes that it does not have.
void inherit_meta(WorkingSet& cluster, Action& action, const NameValues& table) {
  const auto is_missing = [&](const NameValue& pair) { return !action.meta(pair.name); };
  if (std::ranges::none_of(table, is_missing)) return;
  if (std::ranges::all_of(table, is_missing)) return share_meta(cluster, action, table);
  std::vector<NameValue> missing;
  std::ranges::copy_if(table, std::back_inserter(missing), is_missing);
  share_meta(cluster, action, cluster.keep(NameValues(missing)));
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
    for (const NameValue& list : lists_) {
      if (!action.has_own_meta(list.name)) set_meta(cluster_, action, {list});
    }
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
    inherit_meta(cluster_, notify, *opener.own_meta);
    inherit_meta(cluster_, notify, *opener.settings);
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
