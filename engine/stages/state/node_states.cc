#include "engine/stages/state/node_states.h"

#include <algorithm>

#include "engine/base/pacemaker_words.h"
#include "engine/base/rules.h"
#include "engine/configuration/nodes.h"
#include "engine/model/assignment.h"
#include "engine/model/recovery.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/fencing.h"

namespace forebeat {
namespace {

void read_transient_attributes(WorkingSet& cluster, Node& node, const Element& state) {
  read_node_attributes(cluster, node, state.child("transient_attributes"),
                       AttributeSource::kTransient);
  if (is_true(node.attributes.find("standby"))) node.standby = true;
  if (is_true(node.attributes.find("maintenance"))) node.maintenance = true;
}

bool wants_termination(const Node& node) {
  const MaybeText value = node.attributes.find("terminate");
  return parse_boolean(value).value_or(parse_integer(value) > 0);
}

// When the node joined the cluster layer: 0 if it has left, -1 if it was never seen.
EpochSeconds member_since(const WorkingSet& cluster, const Element& state) {
  const MaybeText text = state.attribute("in_ccm");
  if (text && cluster.release.has(Rule::kBooleanMembership))
    return is_true(text) ? cluster.now() : 0;
  if (const std::optional<bool> member = parse_boolean(text)) return *member ? cluster.now() : 0;
  return std::max<EpochSeconds>(parse_integer(text).value_or(-1), -1);
}

bool is_ping_node(const Node& node) {
  return node.element != nullptr &&
         !equals_ignoring_case(node.element->attribute("type").value_or("member"), "member");
}

class Membership {
 public:
  Membership(WorkingSet& cluster, Node& node, const Element& state)
      : cluster_(cluster),
        node_(node),
        member_since_(member_since(cluster, state)),
        boolean_(cluster.release.has(Rule::kBooleanMembership)),
        controller_up_(equals_ignoring_case(state.attribute("crmd"), "online") ||
                       (!boolean_ && parse_integer(state.attribute("crmd")) > 0)),
        join_(state.attribute("join")),
        expected_(state.attribute("expected")) {}

  // Returns whether the node is online.
  bool judge() {
    if (!cluster_.options.fencing_enabled) return judge_without_fencing();
    if (node_.shutting_down) return controller_up_;
    if (const MaybeText reason = judge_with_fencing()) mark_for_fencing(cluster_, node_, *reason);
    return member_since_ > 0;
  }

 private:
  bool says(MaybeText text, std::string_view word) const {
    return boolean_ ? equals_ignoring_case(text, word) : text == word;
  }

  bool judge_without_fencing() {
    if (member_since_ <= 0) return false;
    if (controller_up_) return equals_ignoring_case(join_, "member");
    if (node_.expected_up) mark_for_fencing(cluster_, node_, pacemaker::kUnexpectedlyDown);
    return false;
  }

  // Returns the reason for fencing the node, if there is one.
  MaybeText judge_with_fencing() {
    if (member_since_ < 0) return pacemaker::kNeverSeen;
    if (says(join_, "banned")) return pacemaker::kMembershipRefused;
    if (wants_termination(node_)) {
      const bool already_fenced = member_since_ == 0 && !controller_up_ && says(join_, "down");
      if (already_fenced) return std::nullopt;
      if (!boolean_ || (member_since_ > 0 && controller_up_)) return pacemaker::kFencingRequested;
    } else if (says(expected_.value_or("down"), "down")) {
      return judge_newcomer();
    }
    if (member_since_ == 0) return pacemaker::kLeftTheCluster;
    if (!controller_up_) return pacemaker::kControllerLost;
    if (says(join_, "pending") || says(join_, "down")) {
      make_pending();
    } else if (!says(join_, "member")) {
      return pacemaker::kUnknownPeerState;
    }
    return std::nullopt;
  }

  MaybeText judge_newcomer() {
    const std::int64_t timeout = to_seconds(cluster_.options.node_pending_timeout);
    if (timeout > 0 && member_since_ > 0 && !controller_up_) {
      if (cluster_.now() - timeout >= member_since_) {
        return pacemaker::kPendingTooLong;
      }
      cluster_.evaluator.propose_recheck(seconds_after(member_since_, timeout));
    }
    if (member_since_ > 0 || controller_up_) make_pending();
    return std::nullopt;
  }

  void make_pending() {
    node_.pending = true;
    node_.standby = true;
  }

  WorkingSet& cluster_;
  Node& node_;
  EpochSeconds member_since_;
  bool boolean_;
  bool controller_up_;
  MaybeText join_;
  MaybeText expected_;
};

bool host_has_died(const Resource& connection) {
  const std::vector<Node*>& hosts = connection.active_nodes;
  return hosts.size() == 1 && !hosts.front()->online && hosts.front()->unclean;
}

// None if the connection is merely stopped.
StateCause why_disconnected(const Resource& connection) {
  const Resource* launcher = connection.launcher;
  if (launcher != nullptr && launcher->failed) return launcher->restart_cause;
  if (connection.failed) return connection.restart_cause;
  if (!host_has_died(connection)) return {};
  return {StateCause::Kind::kNodeLost, nullptr, connection.active_nodes.front()};
}

}  // namespace

void read_cluster_node_state(WorkingSet& cluster, Node& node, const Element& state) {
  read_transient_attributes(cluster, node, state);
  node.unclean = false;
  node.seen = true;
  node.shutting_down = node.asks_for_shutdown();
  node.expected_up =
      !node.shutting_down && equals_ignoring_case(state.attribute("expected"), "member");

  const bool online = !is_ping_node(node) && Membership(cluster, node, state).judge();
  if (online) node.online = true;
  if (!online || node.shutting_down) node.base_score = -kInfinity;
  if (node.online && !cluster.options.has_quorum &&
      cluster.options.quorum_policy == QuorumPolicy::kFence) {
    mark_for_fencing(cluster, node, pacemaker::kClusterLacksQuorum, {StateCause::Kind::kNoQuorum});
  }
}

void judge_remote_node(Node& node) {
  const Resource* connection = node.connection;
  if (connection == nullptr) {
    node.online = false;
    return;
  }
  if (connection->role == Role::kStarted) {
    node.online = true;
    if (connection->next_role == Role::kStopped) node.shutting_down = true;
  }
  const Resource* launcher = connection->launcher;
  const bool stopped = connection->role == Role::kStopped ||
                       (launcher != nullptr && launcher->role == Role::kStopped);
  const bool guest_died =
      launcher != nullptr &&
      (launcher->failed || (!connection->failed && !stopped && host_has_died(*connection)));
  if (guest_died || connection->failed || stopped) {
    node.online = false;
    note_loss(node, why_disconnected(*connection));
  }
  if (guest_died) {
    node.needs_reset = true;
  } else if (stopped && !connection->failed) {
    node.needs_reset = false;
  }
}

void read_remote_node_state(WorkingSet& cluster, Node& node, const Element& state) {
  node.recorded_maintenance = parse_integer(state.attribute("node_in_maintenance")) > 0;
  if (!node.needs_reset) {
    node.unclean = false;
    node.seen = true;
  }
  read_transient_attributes(cluster, node, state);
  if (node.asks_for_shutdown()) {
    node.shutting_down = true;
    if (node.connection != nullptr && cluster.release.has(Rule::kEarlyRemoteShutdown)) {
      plan_to_stop(*node.connection, {StateCause::Kind::kNodeShutdown, nullptr, &node});
    }
  }
  if (node.connection != nullptr && !node.connection->managed) node.maintenance = true;

  const MaybeText discovery = node.attributes.find("resource-discovery-enabled");
  if (discovery && !is_true(discovery) && (is_guest(node) || cluster.options.fencing_enabled)) {
    node.probes_disabled = true;
  }
}

}  // namespace forebeat
