#include "engine/world/partition.h"

#include <algorithm>
#include <tuple>

#include "engine/model/resource_queries.h"
#include "engine/scenario/arguments.h"
#include "engine/scenario/edits.h"
#include "engine/scenario/vocabulary.h"
#include "engine/world/events.h"
#include "engine/world/fence_attempt.h"
#include "engine/world/split_brain.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {
namespace {

using scenario::Change;

const NodeStatus* node_named(const ClusterStatus& status, std::string_view name) {
  const auto found = std::ranges::find(status.nodes, name, &NodeStatus::name);
  return found == status.nodes.end() ? nullptr : &*found;
}

bool is_online(const ClusterStatus& status, std::string_view name) {
  const NodeStatus* node = node_named(status, name);
  return node != nullptr && node->online;
}

void crash(Situation& side, const std::vector<std::string>& nodes) {
  if (nodes.empty()) return;
  scenario::Step step;
  for (const std::string& node : nodes)
    step.changes.push_back({.kind = Change::Kind::kNodeFail, .node = node});
  Diagnostics unheard;
  apply_step(step, side, unheard);
}

template <typename Set>
void copy_membership(const Set& from, const std::string& name, Set& to) {
  if (from.contains(name)) {
    to.insert(name);
  } else {
    to.erase(name);
  }
}

// What is so on a node is known to the side that has it.
void take_truth(const Situation& other, const std::string& node, Situation& whole) {
  copy_membership(other.truth.dead_remotes, node, whole.truth.dead_remotes);
  copy_membership(other.truth.rebooted_remotes, node, whole.truth.rebooted_remotes);
  whole.agents.take_node(other.agents, node);
  if (!is_online(*other.status, node)) return;
  whole.truth.conditions.erase(node);
  const auto& by_node = other.truth.conditions.by_node();
  if (const auto conditions = by_node.find(node); conditions != by_node.end()) {
    for (const auto& [resource, condition] : conditions->second) {
      whole.truth.conditions.set(node, resource, condition);
    }
  }
}

const Element* state_in(const Situation& side, std::string_view node) {
  for (const Element* state : side.cib.root().child("status")->children("node_state")) {
    if (state->attribute("uname") == node) return state;
  }
  return nullptr;
}

std::tuple<bool, bool> standing_of(const Situation& side) {
  return {!members_of(*side.status).empty(), side.status->has_quorum};
}

}  // namespace

NodeNames nodes_to_cut_off(std::span<const Change> changes, const ClusterStatus& status) {
  NodeNames nodes;
  for (const Change& change : changes) {
    if (change.kind != Change::Kind::kPartition) continue;
    for (const std::string& name : change.nodes) {
      const NodeStatus& node = scenario::Arguments(change, status).node(name);
      if (node.is_launched()) {
        refuse_change(change, "invalid-change",
                      concat({node.name, " goes with the node that runs it; name that one"}));
      }
      nodes.emplace(node.name);
    }
    const auto is_left = [&](const NodeStatus& node) {
      return !node.is_launched() && !nodes.contains(node.name);
    };
    if (std::ranges::none_of(status.nodes, is_left)) {
      refuse_change(change, "invalid-change", "name the nodes of one side only");
    }
  }
  return nodes;
}

Situation side_of(const Situation& whole, const WorkingSet& loaded, const NodeNames& nodes,
                  bool is_cut_off) {
  Situation side = whole;
  Reach& reach = side.reach;
  const auto is_beyond = [&](const Node& node) { return nodes.contains(node.name) != is_cut_off; };
  std::vector<std::string> lost;
  for (const Node* node : loaded.nodes) {
    if (is_guest(*node) || !is_beyond(*node)) continue;
    reach.beyond.emplace(node->name);
    if (node->remote) side.truth.dead_remotes.emplace(node->name);
    if (!node->online) continue;
    if (!node->remote) reach.rivals.emplace(node->name);
    // Only the side that holds a connection sees it fail.
    const Node* host = node->connection != nullptr ? current_node(*node->connection) : nullptr;
    if (!node->remote || (host != nullptr && !is_beyond(*host))) lost.emplace_back(node->name);
  }
  note_running(loaded, side);
  crash(side, lost);
  return side;
}

std::vector<std::string> turn_off(Situation& side, std::span<const std::string> nodes) {
  std::vector<std::string> online;
  std::vector<std::string> hit;
  for (const std::string& name : nodes) {
    const auto is_there = [&](const Running& each) { return each.node == name; };
    for (const Running& each : side.reach.running) {
      // A remote node without a cluster node on its side has no status that could say so.
      if (each.on_remote && is_there(each))
        side.truth.conditions.set(name, each.resource, Condition::kStopped);
    }
    const bool ran_something = std::erase_if(side.reach.running, is_there) > 0;
    const bool is_up = is_online(*side.status, name);
    if (is_up) online.push_back(name);
    if (is_up || ran_something) hit.push_back(name);
  }
  // A remote node comes back from its reboot.
  const auto dead_before = side.truth.dead_remotes;
  crash(side, online);
  side.truth.dead_remotes = dead_before;
  for (const std::string& name : hit) {
    if (node_named(*side.status, name)->kind == NodeStatus::Kind::kRemote) {
      side.truth.rebooted_remotes.insert(name);
    }
  }
  return hit;
}

std::optional<Volley> first_volley(const Situation& side, Run& loaded) {
  WorkingSet& cluster = loaded.cluster();
  const ClusterOptions& options = cluster.options;
  const bool may_shoot = options.has_quorum || options.quorum_policy == QuorumPolicy::kIgnore;
  if (!options.fencing_enabled || !may_shoot || side.watchdog_expired) return std::nullopt;
  const Outcome outcome = loaded.schedule({.placements = false, .decisions = false});
  const std::vector<const Node*> members = joined_nodes(cluster);
  std::optional<Volley> volley;
  for (const GraphAction& action : outcome.graph.actions) {
    const std::string_view target = action.node.value_or("");
    if (action.task != Task::kStonith || !side.reach.rivals.contains(target)) continue;
    const FenceVerdict verdict = judge_action(side, cluster, action, members);
    if (!turns_off(verdict)) continue;
    if (!volley) volley = Volley{.delay = verdict.delay};
    volley->targets.emplace_back(target);
    volley->delay.least_ms = std::min(volley->delay.least_ms, verdict.delay.least_ms);
    volley->delay.most_ms = std::min(volley->delay.most_ms, verdict.delay.most_ms);
  }
  return volley;
}

Situation reunited(const Situation& first, const Situation& second) {
  const bool second_leads = standing_of(second) > standing_of(first);
  const Situation& leader = second_leads ? second : first;
  const Situation& other = second_leads ? first : second;
  Situation whole = leader;
  whole.reach = {};
  whole.assumptions.merge(other.assumptions);
  if (other.reach.edited_at > leader.reach.edited_at) {
    scenario::replace_configuration(whole.cib, other.cib);
  }
  {
    StatusKeeper keeper(whole);
    for (const NodeStatus& node : other.status->nodes) {
      const bool is_theirs = node.is_launched()
                                 ? node.online && !is_online(*leader.status, node.name)
                                 : leader.reach.beyond.contains(node.name);
      if (!is_theirs) continue;
      take_truth(other, std::string(node.name), whole);
      const Element* state = node.online ? state_in(other, node.name) : nullptr;
      if (state != nullptr) keeper.rejoin(node, *state);
    }
  }
  refresh_status(whole);
  return whole;
}

}  // namespace forebeat::world
