#include "engine/world/provisos.h"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/base/text.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"

namespace forebeat::world {
namespace {

constexpr std::string_view kFencingPending = "fencing-pending";
constexpr std::string_view kStartRetried = "start-retried";
constexpr std::string_view kNotProbed = "not-probed";
constexpr std::string_view kNotJoined = "not-joined";

using Ids = std::set<std::string, std::less<>>;

template <typename Test>
Ids services_that(const WorkingSet& cluster, const Test& test) {
  Ids ids;
  for (const Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](const Resource& each) {
      const bool is_wanted = !each.orphan && each.target_role != Role::kStopped;
      if (is_wanted && !each.fence_device && test(each)) ids.emplace(each.configured_id());
    });
  }
  return ids;
}

// Calls `visit` with the node and each block of its history.
template <typename Visit>
void for_each_block(const WorkingSet& cluster, const Visit& visit) {
  for (const Node* node : cluster.nodes) {
    for (const NodeHistory* history : cluster.histories_of(node->name)) {
      for (const HistoryBlock& block : history->blocks()) visit(*node, block);
    }
  }
}

// The scheduler counts a start that is under way as done, and does not always mark it as pending.
Ids working_services(const WorkingSet& cluster) {
  std::set<std::pair<const Node*, std::string_view>> starting;
  for_each_block(cluster, [&](const Node& node, const HistoryBlock& block) {
    for (const HistoryEntry& entry : block.entries) {
      if (entry.status == op_status::kInFlight && entry.operation == "start")
        starting.emplace(&node, base_name(block.id));
    }
  });
  return services_that(cluster, [&](const Resource& primitive) {
    return !primitive.failed && std::ranges::any_of(primitive.active_nodes, [&](const Node* node) {
      return node->online && !starting.contains({node, primitive.configured_id()});
    });
  });
}

bool is_idle(const Resource& primitive) { return primitive.active_nodes.empty(); }

// A connection that fails has lost its node, and a new one is as uncertain as a retried start.
bool shows_failed_start(const HistoryBlock& block) {
  return std::ranges::any_of(block.entries, [&](const HistoryEntry& entry) {
    const bool counts = entry.operation == "start" || block.agent.type == "remote";
    return counts && entry.is_last_failure() && !entry.is_probe();
  });
}

// Those that work nowhere, and have failed to start.
Ids failed_services(const WorkingSet& cluster) {
  const Ids working = working_services(cluster);
  Ids down = services_that(cluster, [&](const Resource& each) {
    const bool is_of_guest = each.connection && each.launcher != nullptr;
    return !is_of_guest && !working.contains(each.configured_id());
  });
  Ids failed;
  if (down.empty()) return failed;
  for_each_block(cluster, [&](const Node& /*node*/, const HistoryBlock& block) {
    if (shows_failed_start(block)) failed.insert(down.extract(std::string(base_name(block.id))));
  });
  // The failure of a connection may have expired, though its node has never come back.
  for (const Element* state : cluster.document.root().child("status")->children("node_state")) {
    if (state->attribute("node_fenced").value_or("0") != "0")
      failed.insert(down.extract(std::string(state->id())));
  }
  return failed;
}

// Whether some service is stopped as far as is known, and a member has no history of it.
bool may_lack_probes(const WorkingSet& cluster, const Ids& idle) {
  return std::ranges::any_of(cluster.nodes, [&](const Node* node) {
    if (!node->online || node->remote || idle.empty()) return false;
    Ids unknown = idle;
    for (const NodeHistory* history : cluster.histories_of(node->name)) {
      for (const HistoryBlock& block : history->blocks())
        unknown.erase(std::string(base_name(block.id)));
    }
    return !unknown.empty();
  });
}

// Only the scheduler knows which nodes are meant to be probed.
void note_open_probes(const WorkingSet& loaded, Situation& start) {
  const Ids idle = services_that(loaded, is_idle);
  if (!may_lack_probes(loaded, idle)) return;
  const Outcome outcome = load_run(start).schedule({.status = std::nullopt, .placements = false});
  for (const GraphAction& action : outcome.graph.actions) {
    const bool is_probe = action.task == Task::kMonitor && action.interval == 0 && action.node;
    if (!is_probe || !idle.contains(action.resource->configured_id)) continue;
    const Node* node = loaded.nodes.named(*action.node);
    if (node == nullptr || !node->online) continue;
    start.assumptions.add(kNotProbed,
                          "This holds only if probes do not find % active, as they can after a "
                          "cleanup or refresh.",
                          action.resource->configured_id);
  }
}

void note_retried_starts(const WorkingSet& loaded, Situation& start) {
  const Ids failed = failed_services(loaded);
  if (failed.empty()) return;
  const Run at_rest = load_run(settle(start, {}).end);
  for (const std::string& id : working_services(at_rest.cluster())) {
    if (!failed.contains(id)) continue;
    start.assumptions.add(kStartRetried,
                          "This holds only once the cluster has brought back %, which the CIB "
                          "shows as down after a failure.",
                          id);
  }
}

// A node has such a CIB from when it starts until the DC has sent it the cluster's.
bool is_of_joining_node(const Document& cib) {
  const auto states = cib.root().child("status")->children("node_state");
  bool has_controller = false;
  for (const Element* state : states) {
    if (state->attribute("join")) return false;
    has_controller |= state->attribute("crmd").has_value();
  }
  return has_controller && !cib.root().attribute("dc-uuid");
}

std::vector<std::string> awaited_fencing(const Plan& plan) {
  std::vector<std::string> nodes;
  if (plan.fenced_nodes.empty()) return nodes;
  for (const NodeStatus& node : plan.before->nodes) {
    if (node.unclean && !node.is_launched() && std::ranges::count(plan.fenced_nodes, node.name) > 0)
      nodes.emplace_back(node.name);
  }
  return nodes;
}

}  // namespace

void add_provisos(const WorkingSet& loaded, Situation& start) {
  if (is_of_joining_node(start.cib)) {
    start.assumptions.add(kNotJoined,
                          "This holds only if there is no DC; a node that is still joining has "
                          "such a CIB too, so save it again.");
  }
  note_open_probes(loaded, start);
  note_retried_starts(loaded, start);
}

void add_fencing_proviso(Plan& plan) {
  for (const std::string& node : awaited_fencing(plan)) {
    plan.end.assumptions.add(
        kFencingPending, "This holds only once the cluster has fenced %, which it has yet to do.",
        node);
  }
}

bool is_proviso(std::string_view assumption_code) {
  return is_one_of(assumption_code, {kFencingPending, kStartRetried, kNotProbed, kNotJoined});
}

std::string provisos_text(const Assumptions& assumptions) {
  std::string text;
  for (const Assumption& each : assumptions.list()) {
    if (is_proviso(each.code)) text += " " + each.message;
  }
  return text;
}

std::string with_provisos(std::string summary, const Plan& plan) {
  const std::string provisos = provisos_text(plan.end.assumptions);
  if (provisos.empty()) return summary;
  summary += "." + provisos;
  summary.pop_back();
  return summary;
}

Recoveries unproven_recoveries(const Plan& plan) {
  if (plan.end.is_from_scheduler_input) return {};
  Recoveries recoveries{.unfenced = awaited_fencing(plan)};
  for (const Assumptions::Entry& each : plan.end.assumptions.entries()) {
    if (each.code == kStartRetried) recoveries.failed = each.subjects;
  }
  return recoveries;
}

}  // namespace forebeat::world
