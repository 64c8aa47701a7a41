// Loading reads the configuration, the tickets and the state of each cluster node, and then the
// history, node by node. Whether a remote or guest node is online follows from its connection's
// history, which is kept under other nodes. So history is read in passes: each takes the nodes that
// can be judged by now, until a pass finds none. With fencing enabled, a last pass reads the rest,
// as what ran there has to be recovered.

#include "engine/stages/state/state.h"

#include <ranges>

#include "engine/base/rules.h"
#include "engine/configuration/configuration.h"
#include "engine/model/assignment.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/requests.h"
#include "engine/stages/state/blocks.h"
#include "engine/stages/state/matching.h"
#include "engine/stages/state/node_states.h"

namespace forebeat {
namespace {

Node* node_of(const WorkingSet& cluster, const Element& node_state) {
  const MaybeText id = node_state.attribute("id");
  if (!id) return nullptr;
  if (Node* node = cluster.nodes.with_id(*id)) return node;
  const MaybeText name = node_state.attribute("uname");
  return name ? cluster.nodes.named(*name) : nullptr;
}

void read_tickets(WorkingSet& cluster, const Element& tickets) {
  for (const Element* state : tickets.children("ticket_state")) {
    if (state->id().empty()) continue;
    Ticket& ticket = cluster.tickets[state->id()];
    if (const MaybeText granted = state->attribute("granted")) ticket.granted = is_true(granted);
    if (const MaybeText standby = state->attribute("standby")) ticket.standby = is_true(standby);
  }
}

void read_node_state(WorkingSet& cluster, const Element& state) {
  NodeHistory& history = cluster.histories.emplace_back(state, cluster.release,
                                                        cluster.environment.known_history.get());
  if (const MaybeText name = state.attribute("uname")) {
    cluster.histories_by_uname[*name].push_back(&history);
  } else if (cluster.release.has(Rule::kBooleanMembership)) {
    return;
  }
  if (!state.attribute("id")) {
    cluster.diagnostics.error("unnamed-node-state", state.source(),
                              "a <node_state> without an id is ignored");
  }
  Node* node = node_of(cluster, state);
  if (node == nullptr) return;
  if (node->remote) {
    node->was_fenced = parse_integer(state.attribute("node_fenced")) > 0;
  } else {
    read_cluster_node_state(cluster, *node, state);
  }
}

// A remote or guest node can be judged only once the history of its connection has been read.
bool is_ready(const WorkingSet& cluster, const Node& node) {
  const ClusterOptions& options = cluster.options;
  if (!node.remote) return node.online || options.fencing_enabled || options.shutdown_lock;
  if (node.connection == nullptr) return false;
  const bool connected = node.connection->role == Role::kStarted;
  if (const Resource* launcher = launcher_of(node)) {
    return connected && launcher->role == Role::kStarted;
  }
  return connected || options.shutdown_lock;
}

class HistoryReader {
 public:
  explicit HistoryReader(WorkingSet& cluster) : cluster_(cluster), matcher_(cluster) {
    for (const NodeHistory& history : cluster.histories) {
      if (history.node_state().attribute("uname")) unread_.push_back(&history);
    }
  }

  void read() {
    while (read_pass(false)) {
    }
    if (cluster_.options.fencing_enabled) read_pass(true);
    stop_failed_containers();
    judge_remaining_remote_nodes();
  }

 private:
  // Returns whether it read anything.
  bool read_pass(bool ready_or_not) {
    cluster_.budget.charge(unread_.size());
    std::vector<const NodeHistory*> waiting;
    for (const NodeHistory* history : unread_) {
      Node* node = node_of(cluster_, history->node_state());
      if (node == nullptr || read_.contains(*node) ||
          !(ready_or_not || is_ready(cluster_, *node))) {
        waiting.push_back(history);
      } else {
        read_node(*node, *history);
      }
    }
    unread_.swap(waiting);
    return unread_.size() < waiting.size();
  }

  void read_node(Node& node, const NodeHistory& history) {
    read_.insert(node);
    if (node.remote) {
      judge_remote_node(node);
      read_remote_node_state(cluster_, node, history.node_state());
    }
    bool has_launched_orphan = false;
    for (const HistoryBlock& block : history.blocks()) {
      prefetch_ids_after(block, history.blocks());
      Resource* resource = matcher_.match(block, node);
      if (resource == nullptr) continue;
      read_block(cluster_, *resource, node, block, findings_);
      has_launched_orphan = has_launched_orphan || resource->lost_launcher;
    }
    if (has_launched_orphan) find_launchers_of_orphans(cluster_, history);
  }

  void stop_failed_containers() {
    for (Resource* container : std::views::reverse(findings_.containers_to_stop)) {
      if (Node* host = current_node(*container)) {
        request(cluster_, *container, Task::kStop, host, Need::kRequired);
      }
    }
  }

  void judge_remaining_remote_nodes() {
    for (Node* node : cluster_.nodes) {
      if (!node->remote) continue;
      if (node->shutting_down && node->connection != nullptr &&
          !cluster_.release.has(Rule::kEarlyRemoteShutdown)) {
        plan_to_stop(*node->connection, {StateCause::Kind::kNodeShutdown, nullptr, node});
      }
      if (!read_.contains(*node)) judge_remote_node(*node);
    }
  }

  WorkingSet& cluster_;
  BlockMatcher matcher_;
  HistoryFindings findings_;
  std::vector<const NodeHistory*> unread_;
  NodeSet read_;
};

}  // namespace

void load_cluster(WorkingSet& cluster) {
  read_configuration(cluster);
  if (const Element* status = cluster.document.root().child("status")) {
    for (const Element* child : status->children()) {
      if (child->name() == "tickets") read_tickets(cluster, *child);
      if (child->name() == "node_state") read_node_state(cluster, *child);
    }
  }
  HistoryReader(cluster).read();
}

}  // namespace forebeat
