#include <ranges>

#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/outcome/describe.h"

namespace forebeat {
namespace {

using Kind = Decision::Kind;

MaybeText name_of(const Node* node) {
  return node != nullptr ? MaybeText(node->name) : MaybeText();
}
bool is_required(const Action* action) { return action != nullptr && action->required; }
bool is_runnable(const Action* action) { return action != nullptr && action->runnable; }
bool is_blocked(const Action* action) { return action != nullptr && !action->runnable; }

template <typename Visit>
void for_each_in_summary_order(const WorkingSet& cluster, const Visit& visit) {
  for (Resource* resource : cluster.resources) {
    const Bundle* bundle = resource->as<Bundle>();
    if (bundle == nullptr) {
      for_each_primitive(*resource, visit);
      continue;
    }
    for (const Replica& replica : bundle->replicas) {
      for (Resource* part :
           {replica.address, replica.container, replica.connection, replica.instance}) {
        if (part != nullptr) visit(*part);
      }
    }
  }
}

// Works out a primitive's lines from its roles and its actions' flags. The graph plays no part.
class PrimitiveSummary {
 public:
  PrimitiveSummary(Resource& primitive, std::vector<Decision>& decisions)
      : primitive_(primitive),
        decisions_(decisions),
        current_(current_node(primitive)),
        next_(primitive.assigned_node),
        role_(current_ != nullptr && primitive.role == Role::kStopped ? Role::kStarted
                                                                      : primitive.role) {}

  void decide() {
    if (!primitive_.managed) return;
    if (current_ == nullptr && (primitive_.orphan || next_ == nullptr)) return;
    start_ = find(Task::kStart, next_);
    stop_ = find(Task::kStop, is_runnable(start_) ? current_ : nullptr);
    if (stop_ == nullptr && primitive_.sparing) stop_ = find(Task::kStop, nullptr);
    promote_ = find(Task::kPromote, next_);
    demote_ = find(Task::kDemote, next_);
    if (role_ != primitive_.next_role) {
      decide_role_change();
    } else if (next_ != nullptr) {
      decide_same_role();
    }
  }

 private:
  Action* find(Task task, Node* node) { return primitive_.actions.adopt(task, node); }
  bool moving() const { return current_ != nullptr && next_ != nullptr && current_ != next_; }

  void decide_same_role() {
    if (current_ != nullptr && is_runnable(find(Task::kMigrateFrom, next_))) {
      add(Kind::kMigrate, start_);
    } else if (primitive_.reloading) {
      add(Kind::kReload, start_);
    } else if (!is_required(start_)) {
      if (is_required(demote_) && is_required(promote_)) {
        add(Kind::kRepromote, current_, next_, promote_, demote_);
      }
    } else if (!start_->runnable) {
      add_stop(current_, stop_);
    } else if (moving()) {
      add(primitive_.failed ? Kind::kRecover : Kind::kMove, stop_);
    } else if (primitive_.failed) {
      add(Kind::kRecover, current_, nullptr, stop_, stop_);
    } else {
      add(Kind::kRestart, start_);
    }
  }

  void decide_role_change() {
    const Role next_role = primitive_.next_role;
    if (stop_ != nullptr && (next_role == Role::kStopped || is_blocked(start_))) {
      for (Node* node : primitive_.active_nodes) add_stop(node, find(Task::kStop, node));
    } else if (stop_ != nullptr && primitive_.failed && primitive_.stop_if_failed) {
      add(Kind::kRecover, current_, next_, stop_, start_ != nullptr ? start_ : stop_);
    } else if (moving()) {
      add(Kind::kMove, stop_);
    } else if (primitive_.reloading) {
      add(Kind::kReload, start_);
    } else if (is_required(stop_)) {
      add(Kind::kRestart, start_);
    } else if (role_ == Role::kPromoted) {
      add(Kind::kDemote, demote_);
    } else if (next_role == Role::kPromoted) {
      add(Kind::kPromote, promote_);
    } else if (role_ == Role::kStopped && next_role > role_) {
      add(Kind::kStart, start_);
    }
  }

  void add_stop(const Node* node, const Action* stop) {
    add(Kind::kStop, node, nullptr, stop, stop != nullptr && stop->reason ? stop : start_);
  }

  void add(Kind kind, const Action* action) { add(kind, current_, next_, action, action); }

  // Where the plan lacks the action, Pacemaker aborts; the line is left out instead.
  void add(Kind kind, const Node* from, const Node* to, const Action* action,
           const Action* explained_by) {
    if (action == nullptr) return;
    decisions_.push_back({.kind = kind,
                          .reason = explained_by != nullptr ? explained_by->reason : MaybeText(),
                          .blocked = !action->runnable,
                          .resource = primitive_.id,
                          .from = name_of(from),
                          .to = name_of(to),
                          .role = role_,
                          .next_role = primitive_.next_role});
  }

  Resource& primitive_;
  std::vector<Decision>& decisions_;
  Node* current_;
  Node* next_;
  Role role_;
  const Action* start_ = nullptr;
  const Action* stop_ = nullptr;
  const Action* promote_ = nullptr;
  const Action* demote_ = nullptr;
};

Decision fencing_decision(const Action& fencing) {
  Decision decision{.kind = Kind::kFence,
                    .reason = fencing.reason,
                    .node = fencing.node->name,
                    .fence_action = fencing.meta("stonith_action").value_or("")};
  if (const Resource* launcher = launcher_of(*fencing.node)) decision.launcher = launcher->id;
  return decision;
}

}  // namespace

std::vector<Decision> describe_decisions(WorkingSet& cluster) {
  std::vector<Decision> decisions;
  for (const Action& action : std::views::reverse(cluster.transition.actions())) {
    if (action.task == Task::kStonith && action.resource == nullptr && action.required &&
        action.reason) {
      decisions.push_back(fencing_decision(action));
    }
  }
  for_each_in_summary_order(
      cluster, [&](Resource& primitive) { PrimitiveSummary(primitive, decisions).decide(); });
  return decisions;
}

std::vector<Placement> describe_placements(const WorkingSet& cluster) {
  std::vector<Placement> placements;
  for_each_in_summary_order(cluster, [&](const Resource& primitive) {
    placements.push_back({primitive.id, primitive.configured_id(), name_of(current_node(primitive)),
                          name_of(primitive.assigned_node), primitive.role, primitive.next_role,
                          primitive.managed});
  });
  return placements;
}

}  // namespace forebeat
