#include "engine/stages/state/blocks.h"

#include <algorithm>
#include <utility>

#include "engine/base/pacemaker_words.h"
#include "engine/base/rules.h"
#include "engine/model/assignment.h"
#include "engine/model/recovery.h"
#include "engine/model/resource_queries.h"
#include "engine/model/scores.h"
#include "engine/planning/fencing.h"
#include "engine/planning/requests.h"
#include "engine/stages/state/activity.h"

namespace forebeat {
namespace {

void read_shutdown_lock(WorkingSet& cluster, Resource& resource, Node& node,
                        const HistoryBlock& block) {
  const EpochSeconds since = parse_integer(block.element->attribute("shutdown-lock")).value_or(0);
  if (since == 0) return;
  const std::int64_t limit = to_seconds(cluster.options.shutdown_lock_limit);
  if (limit > 0 && cluster.now() - limit > since) {
    request(cluster, resource, Task::kLrmDelete, &node, Need::kRequired);
  } else {
    resource.lock_node = &node;
    resource.lock_time = since;
  }
}

// An optional action stands for a recurring operation that is running already.
void note_recurring_operations(WorkingSet& cluster, Resource& resource, Node& node,
                               const HistoryBlock& block) {
  const auto recurs = [](const HistoryEntry& entry) { return entry.interval > 0; };
  if (!node.online || std::ranges::none_of(block.entries, recurs)) return;
  for (const HistoryEntry& entry : block.current()) {
    if (!recurs(entry) || entry.status == op_status::kInFlight || entry.operation.empty()) continue;
    request_operation(cluster, resource, entry.operation, entry.interval, &node, Need::kOptional);
  }
}

// Acts on the role and the failure policy that a block's entries have left.
class BlockCloser {
 public:
  BlockCloser(WorkingSet& cluster, Resource& resource, Node& node, const EntryReader& entries,
              HistoryFindings& findings)
      : cluster_(cluster),
        resource_(resource),
        node_(node),
        findings_(findings),
        policy_(entries.policy()),
        cause_(entries.policy_cause()),
        up_(resource.role > Role::kStopped) {}

  void close() {
    if (resource_.role != Role::kUnknown) mark_known();
    if (up_ && resource_.managed && !node_.online && !node_.maintenance) fence_offline_node();
    const bool had_failure = policy_ != FailurePolicy::kIgnore;
    // Fencing takes care of whatever failed on an unclean node.
    if (node_.unclean) policy_ = FailurePolicy::kIgnore;
    apply_policy();
    if (resource_.connection && resource_.failed) make_fencing_irrevocable();
    if (up_) {
      record_up(had_failure);
    } else {
      record_down();
    }
    // A migration goes on after the stop on its source.
    if (resource_.role == Role::kStopped && !resource_.active_nodes.empty() &&
        resource_.partial_source == &node_ && !cluster_.release.has(Rule::kMigrationByCallId)) {
      resource_.role = Role::kStarted;
    }
  }

 private:
  void mark_known() {
    for (Resource* at = &resource_; at != nullptr; at = at->unique ? nullptr : at->parent) {
      at->known_on.insert(node_);
    }
  }

  void fence_offline_node() {
    const bool guest = is_guest(node_);
    if (!guest && !cluster_.options.fencing_enabled) return;
    if (guest) mark_for_recovery(resource_, {StateCause::Kind::kNodeLost, nullptr, &node_});
    const bool revocable =
        !guest && node_.remote && node_.connection != nullptr && !node_.connection->failed;
    if (revocable) node_.seen = false;
    const std::string_view reason =
        revocable ? pacemaker::kActiveThereRevocably : pacemaker::kActiveThere;
    mark_for_fencing(cluster_, node_, concat({resource_.id, reason}));
  }

  void apply_policy() {
    switch (policy_) {
      case FailurePolicy::kIgnore:
        return;
      case FailurePolicy::kDemote:
        mark_failed(resource_, cause_);
        request(cluster_, resource_, Task::kDemote, &node_, Need::kRequired);
        return;
      case FailurePolicy::kRestart:
        if (up_) restart();
        return;
      case FailurePolicy::kResetRemote:
        return reset_remote_node();
      case FailurePolicy::kRestartContainer:
        return restart_launcher();
      case FailurePolicy::kMigrate:
        return ban(resource_, node_, {Cause::Kind::kFailure, cause_.element, &resource_});
      case FailurePolicy::kBlock:
        return block(resource_, cause_);
      case FailurePolicy::kStop:
        return plan_to_stop(resource_, cause_);
      case FailurePolicy::kStandby:
        node_.standby = true;
        node_.standby_by_failure = true;
        return note_loss(node_, cause_);
      case FailurePolicy::kFence:
        return mark_for_fencing(cluster_, node_, concat({resource_.id, pacemaker::kFailedThere}),
                                cause_);
    }
  }

  void restart() {
    mark_for_recovery(resource_, cause_);
    request(cluster_, resource_, Task::kStop, &node_, Need::kRequired);
  }

  void reset_remote_node() {
    mark_for_recovery(resource_, cause_);
    Node* remote = cluster_.options.fencing_enabled ? cluster_.nodes.named(resource_.id) : nullptr;
    if (remote != nullptr && is_plain_remote(*remote) && !remote->was_fenced) {
      mark_for_fencing(cluster_, *remote, pacemaker::kConnectionFailed, cause_);
    }
    if (up_) restart();
    if (resource_.reconnect_interval > 0) plan_to_stop(resource_, cause_);
  }

  void restart_launcher() {
    mark_for_recovery(resource_, cause_);
    note_restart(*resource_.launcher, cause_);
    if (is_bundled(resource_)) {
      // A bundle's container can be on another node than its connection, which is not known yet.
      findings_.containers_to_stop.push_back(resource_.launcher);
    } else {
      request(cluster_, *resource_.launcher, Task::kStop, &node_, Need::kRequired);
    }
  }

  void make_fencing_irrevocable() {
    Node* remote = cluster_.nodes.named(resource_.id);
    if (remote != nullptr && remote->unclean) remote->seen = true;
  }

  void record_up(bool had_failure) {
    record_active(cluster_, resource_, node_, had_failure);
    if (policy_ == FailurePolicy::kDemote || policy_ == FailurePolicy::kBlock) {
      mark_failed(resource_, cause_);
    } else if (policy_ != FailurePolicy::kIgnore) {
      mark_for_recovery(resource_, cause_);
    }
  }

  void record_down() {
    if (resource_.history_name.value_or("").find(':') != std::string_view::npos) {
      cluster_.resources.set_history_name(resource_, std::nullopt);
    } else if (Action* stop = resource_.actions.exact(Task::kStop, node_)) {
      stop->required = false;
    }
  }

  WorkingSet& cluster_;
  Resource& resource_;
  Node& node_;
  HistoryFindings& findings_;
  FailurePolicy policy_;
  StateCause cause_;
  bool up_;
};

void restore_target_role(Resource& resource) {
  if (resource.target_role == Role::kUnknown) return;
  if (resource.next_role != Role::kUnknown && resource.next_role <= resource.target_role) return;
  aim_for_target_role(resource);
}

}  // namespace

void read_block(WorkingSet& cluster, Resource& resource, Node& node, const HistoryBlock& block,
                HistoryFindings& findings) {
  cluster.budget.charge(1 + block.entries.size());
  if (cluster.options.shutdown_lock) read_shutdown_lock(cluster, resource, node, block);
  const Role role_elsewhere = std::exchange(resource.role, Role::kUnknown);
  EntryReader entries(cluster, resource, node, findings);
  for (HistoryEntry& entry : block.entries) entries.read(entry);
  note_recurring_operations(cluster, resource, node, block);
  BlockCloser(cluster, resource, node, entries, findings).close();
  restore_target_role(resource);
  resource.role = std::max(resource.role, role_elsewhere);
}

}  // namespace forebeat
