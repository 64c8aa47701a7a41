#include "engine/stages/actions/remote_orderings.h"

#include <ranges>

#include "engine/base/pacemaker_words.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/fencing.h"

namespace forebeat {
namespace {

using enum Task;
using enum Trait;

// One action on a node that is reached through a connection.
class RemoteAction {
 public:
  RemoteAction(WorkingSet& cluster, Action& action)
      : cluster_(cluster), action_(action), node_(*action.node), connection_(*node_.connection) {}

  void order() {
    if (action_.task == kStart) connect_before_stopping_elsewhere();
    if (Resource* launcher = launcher_of(node_)) {
      order_on_guest(*launcher);
    } else {
      order_on_remote(connection_state(node_));
    }
  }

 private:
  bool brings_up() const { return action_.task == kStart || action_.task == kPromote; }
  bool stops_or_migrates() const {
    return action_.task == kStop || action_.task == kMigrateTo || action_.task == kMigrateFrom;
  }

  void after_start_of(Resource& resource, Traits extra = {}) {
    cluster_.transition.record({resource, kStart}, action_,
                               kInsideGuest | kFirstMustBeRunnable | extra);
  }

  void before_disconnecting(Traits extra = {}) {
    cluster_.transition.record(action_, {connection_, kStop}, extra | kInsideGuest);
  }

  void connect_before_stopping_elsewhere() {
    for (Action* stop : std::views::reverse(action_.resource->actions.with_key(kStop))) {
      if (stop->node != &node_) cluster_.transition.record({connection_, kStart}, *stop, kPlain);
    }
  }

  void order_on_guest(Resource& launcher) {
    if (brings_up()) {
      after_start_of(launcher, kFirstRequiresThen);
      after_start_of(connection_);
    } else if (stops_or_migrates() || action_.task == kDemote) {
      if (!launcher.failed) before_disconnecting();
    } else if (!action_.recurring()) {
      after_start_of(connection_);
    } else if (action_.task == kMonitor) {
      after_start_of(connection_, kFirstRequiresThen);
    }
  }

  void order_on_remote(ConnectionState state) {
    using enum ConnectionState;
    if (brings_up()) {
      after_start_of(connection_, state == kFailed ? kFirstRequiresThen : Traits{});
    } else if (stops_or_migrates()) {
      order_stop_on_remote(state);
    } else if (action_.task == kDemote) {
      if (state == kResting || state == kUnknown) after_start_of(connection_);
    } else if (action_.recurring()) {
      after_start_of(connection_, kFirstRequiresThen);
    } else if (state == ConnectionState::kStopped && current_node(connection_) != nullptr) {
      before_disconnecting(kFirstMustBeRunnable);
    } else {
      if (state == kFailed && action_.task == kMonitor) {
        mark_for_fencing(cluster_, node_, pacemaker::kConnectionFailedWhileUnknown);
      }
      after_start_of(connection_);
    }
  }

  void order_stop_on_remote(ConnectionState state) {
    if (state == ConnectionState::kFailed) {
      mark_for_fencing(cluster_, node_, pacemaker::kConnectionFailedWhileActive);
    } else if (state == ConnectionState::kAlive || connection_.next_role == Role::kStopped) {
      before_disconnecting(kThenRequiresFirst);
    } else {
      after_start_of(connection_);
    }
  }

  WorkingSet& cluster_;
  Action& action_;
  Node& node_;
  Resource& connection_;
};

}  // namespace

ConnectionState connection_state(const Node& node) {
  const Resource& connection = *node.connection;
  const Node* host = current_node(connection);
  if (connection.next_role == Role::kStopped || connection.assigned_node == nullptr) {
    if (host != nullptr && host->unclean) return ConnectionState::kFailed;
    if (!connection.failed) return ConnectionState::kStopped;
    const bool waits_to_reconnect = connection.next_role == Role::kStopped &&
                                    connection.reconnect_interval > 0 && node.was_fenced &&
                                    !node.asks_for_shutdown();
    return waits_to_reconnect ? ConnectionState::kUnknown : ConnectionState::kFailed;
  }
  if (host == nullptr) return ConnectionState::kUnknown;
  const bool migrating = connection.active_nodes.size() > 1 && connection.partial_source != nullptr;
  return host->unclean || !host->online || migrating ? ConnectionState::kResting
                                                     : ConnectionState::kAlive;
}

void order_around_connections(WorkingSet& cluster) {
  if (!cluster.nodes.any_remote()) return;
  // Marking a node for fencing appends to the actions, so they are walked by position.
  std::pmr::deque<Action>& actions = cluster.transition.actions();
  for (std::size_t position = actions.size(); position-- > 0;) {
    Action& action = actions[position];
    if (action.resource == nullptr) continue;
    if (action.task == kClearFailcount && action.resource->connection) {
      cluster.transition.record(action, {*action.resource, kStart}, kPlain);
    } else if (!action.pseudo && action.node != nullptr && action.node->remote &&
               action.node->connection != nullptr) {
      RemoteAction(cluster, action).order();
    }
  }
}

}  // namespace forebeat
