#include "engine/base/pacemaker_words.h"
#include "engine/base/rules.h"
#include "engine/model/assignment.h"
#include "engine/model/recovery.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/fencing.h"
#include "engine/planning/requests.h"
#include "engine/stages/actions/migration.h"
#include "engine/stages/actions/recurring.h"
#include "engine/stages/actions/resource_actions.h"

namespace forebeat {
namespace {

class PrimitivePlanner {
 public:
  PrimitivePlanner(WorkingSet& cluster, Resource& primitive)
      : cluster_(cluster),
        self_(primitive),
        current_(current_node(primitive)),
        multiply_active_(is_multiply_active(primitive)) {}

  void plan() {
    if (self_.next_role == Role::kUnknown && self_.assigned_node != nullptr) {
      self_.next_role = Role::kStarted;
    } else if (self_.next_role == Role::kUnknown) {
      plan_to_stop(self_, {StateCause::Kind::kPlacement});
    }
    for (Node* source : self_.dangling_sources) {
      request(cluster_, self_, Task::kStop, source, Need::kRequired).dangling = true;
      if (cluster_.options.remove_after_stop)
        request_cleanup(cluster_, self_, *source, Need::kRequired);
      note_restart(self_, {StateCause::Kind::kUnfinishedMigration});
    }
    const bool moving = current_ != nullptr && self_.assigned_node != nullptr &&
                        current_ != self_.assigned_node && self_.next_role >= Role::kStarted;
    must_stop_ = moving;
    may_migrate_ = moving && can_migrate(self_, *current_);
    check_extra_copies();
    if (self_.start_pending) request_on_next_node(Task::kStart, Need::kOptional).forced = true;
    if (!moving) check_other_restart_causes();

    go_down_and_up();
    change_role();
    plan_recurring_operations(cluster_, self_);
    if (may_migrate_) plan_migration(cluster_, self_, *current_);
  }

 private:
  Action& request_on_next_node(Task task, Need need) {
    return request(cluster_, self_, task, self_.assigned_node, need);
  }

  void check_extra_copies() {
    if (self_.partial_source != nullptr) {
      if (may_migrate_ && self_.active_nodes.size() == 2 && current_ == self_.partial_source &&
          self_.assigned_node == self_.partial_target) {
        return;
      }
      self_.partial_source = self_.partial_target = nullptr;
      must_stop_ = true;
      may_migrate_ = false;
      note_restart(self_, {StateCause::Kind::kUnfinishedMigration});
    } else if (multiply_active_) {
      recover_multiply_active();
    }
  }

  void recover_multiply_active() {
    cluster_.diagnostics.warning("multiply-active", self_.source(),
                                 concat({self_.id, " is active on more than one node"}));
    if (cluster_.release.has(Rule::kMultiplyActiveNeverMigrates)) may_migrate_ = false;
    self_.sparing = self_.multiple_active == MultipleActive::kStopUnexpected;
    if (!self_.sparing && self_.multiple_active != MultipleActive::kStopStart) return;
    must_stop_ = true;
    note_restart(self_, {StateCause::Kind::kMultiplyActive});
  }

  void check_other_restart_causes() {
    if (self_.failed && !self_.stop_if_failed) {
      must_promote_ = self_.next_role == Role::kPromoted;
    } else if (self_.failed || self_.blocked) {
      must_stop_ = true;
    } else if (self_.role >= Role::kUnpromoted && current_ != nullptr &&
               self_.assigned_node != nullptr) {
      if (request_on_next_node(Task::kStart, Need::kOptional).required) must_stop_ = true;
    }
  }

  // Even one that is to stay gets these, as optional, so that orderings can make a restart of them.
  void go_down_and_up() {
    if (self_.role <= Role::kStopped) return;
    restarting_ = true;
    const Need need = required_if(must_stop_);
    // Requesting the start can lower the next role, as it does without quorum, so the test is
    // repeated before the promotion.
    const auto comes_back = [&] { return !self_.blocked && self_.next_role >= self_.role; };
    if (self_.role == Role::kPromoted) demote(need);
    stop(need);
    if (comes_back()) start(need);
    if (self_.role == Role::kPromoted && comes_back())
      promote(required_if(must_stop_ || must_promote_));
    restarting_ = false;
  }

  void change_role() {
    const Role from = self_.role;
    if (from == self_.next_role) return;
    if (from == Role::kPromoted) demote(Need::kRequired);
    const bool stops = self_.next_role == Role::kStopped ||
                       (self_.next_role == Role::kStarted && from > Role::kStarted);
    if (stops) stop(Need::kRequired);
    if (self_.next_role > Role::kStopped && (stops || from == Role::kStopped))
      start(Need::kRequired);
    if (self_.next_role == Role::kPromoted) promote(Need::kRequired);
  }

  // With multiple-active=stop_unexpected, the copy on the assigned node runs on.
  bool is_spared(const Node* node) const {
    return restarting_ && self_.sparing && node != nullptr && node == self_.assigned_node &&
           self_.next_role > Role::kStopped;
  }

  void stop(Need need) {
    for (Node* node : self_.active_nodes) {
      if (is_spared(node)) continue;
      if (self_.partial_target != nullptr) {
        if (node == self_.partial_target && node == self_.assigned_node) continue;
        need = Need::kRequired;
      }
      Action& stop = request(cluster_, self_, Task::kStop, node, need);
      if (self_.assigned_node == nullptr) {
        stop.reason = pacemaker::kNodeAvailability;
      } else if (restarting_ && self_.sparing) {
        stop.reason = pacemaker::kMultiplyActive;
      }
      if (!self_.managed) stop.rule_out(Obstacle::Kind::kUnmanaged);
      if (cluster_.options.remove_after_stop) request_cleanup(cluster_, self_, *node, need);
      if (self_.needs_unfencing) {
        cluster_.transition.attach(stop, unfencing_of(cluster_, *node), Trait::kThenRequiresFirst);
      }
    }
  }

  void start(Need need) {
    if (self_.assigned_node == nullptr) return;
    Action& start = request_on_next_node(Task::kStart, Need::kOptional);
    order_after_unfencing(cluster_, start, Trait::kFirstRequiresThen);
    const bool stays_optional =
        !self_.managed && cluster_.release.has(Rule::kUnmanagedStartOptional);
    if (need == Need::kRequired && start.runnable && !stays_optional) start.required = true;
    if (is_spared(self_.assigned_node)) start.pseudo = true;
  }

  void promote(Need need) {
    const Node* node = self_.assigned_node;
    if (node == nullptr) return;
    const Action* start = self_.actions.exact(Task::kStart, *node);
    if (start == nullptr || start->runnable) {
      Action& promote = request_on_next_node(Task::kPromote, need);
      if (is_spared(node)) promote.pseudo = true;
    } else if (Action* promote = self_.actions.exact(Task::kPromote, *node)) {
      promote->rule_out(Obstacle({start}));
    }
  }

  void demote(Need need) {
    const bool all_or_none = cluster_.release.has(Rule::kDemoteSparesAllOrNone);
    for (Node* node : self_.active_nodes) {
      if (!is_spared(all_or_none ? current_ : node))
        request(cluster_, self_, Task::kDemote, node, need);
    }
  }

  WorkingSet& cluster_;
  Resource& self_;
  Node* current_;
  bool multiply_active_;
  bool must_stop_ = false;
  bool must_promote_ = false;
  bool may_migrate_ = false;
  bool restarting_ = false;
};

}  // namespace

void plan_primitive(WorkingSet& cluster, Resource& primitive) {
  PrimitivePlanner(cluster, primitive).plan();
}

}  // namespace forebeat
