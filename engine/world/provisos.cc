#include "engine/world/provisos.h"

#include <algorithm>
#include <optional>
#include <set>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/world/setbacks.h"

namespace forebeat::world {
namespace {

constexpr std::string_view kFencingPending = "fencing-pending";
constexpr std::string_view kRecoveryPending = "recovery-pending";
constexpr std::string_view kFlapping = "flapping";
constexpr std::string_view kMaintenanceUnseen = "maintenance-unseen";
constexpr std::string_view kRemoteIsBack = "remote-is-back";
constexpr std::string_view kNotProbed = "not-probed";
constexpr std::string_view kNotJoined = "not-joined";

bool is_idle_service(const Resource& primitive) {
  return !primitive.fence_device && primitive.active_nodes.empty();
}

// Whether some service is stopped as far as is known, and a member has no history of it.
bool may_lack_probes(const WorkingSet& cluster, const ResourceIds& idle) {
  return std::ranges::any_of(cluster.nodes, [&](const Node* node) {
    if (!node->online || node->remote || idle.empty()) return false;
    ResourceIds unknown = idle;
    for (const NodeHistory* history : cluster.histories_of(node->name)) {
      for (const HistoryBlock& block : history->blocks())
        unknown.erase(std::string(base_name(block.id)));
    }
    return !unknown.empty();
  });
}

// Only the scheduler knows which nodes are meant to be probed.
void note_open_probes(const WorkingSet& loaded, Situation& start) {
  const ResourceIds idle = wanted_primitives(loaded, is_idle_service);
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

void note_pending_recoveries(const WorkingSet& loaded, Situation& start) {
  std::optional<Run> at_rest;
  for (const Role role : {Role::kStarted, Role::kPromoted}) {
    const InstanceCounts doubtful = struggling(loaded, role);
    if (doubtful.empty()) continue;
    if (!at_rest) at_rest = load_run(settle(start, {}).end);
    for (const auto& [id, count] : in_service(at_rest->cluster(), role)) {
      if (!doubtful.contains(id) || count <= doubtful.at(id)) continue;
      start.assumptions.add(
          kRecoveryPending,
          "This holds only once the cluster has brought % fully into service, which "
          "may keep failing.",
          id);
    }
  }
}

std::set<std::string_view> active_ids(const ClusterStatus& status) {
  std::set<std::string_view> ids;
  for (const ResourceStatus& resource : status.resources) {
    for_each_status(resource, [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
      if (part.active) ids.insert(part.configured_id);
    });
  }
  return ids;
}

// The scenario has disabled or removed them, or made them fail.
void drop_moot_recoveries(Plan& plan) {
  Assumptions& assumptions = plan.end.assumptions;
  for (const std::string_view code : {kRecoveryPending, kFlapping}) {
    if (std::ranges::count(assumptions.entries(), code, &Assumptions::Entry::code) == 0) continue;
    const std::set<std::string_view> active = active_ids(*plan.end.status);
    assumptions.drop(code, [&](std::string_view id) {
      const auto activity = plan.activities.find(std::string(id));
      return !active.contains(id) &&
             (activity == plan.activities.end() || activity->second.started_on.empty());
    });
  }
}

std::size_t count_in_maintenance(const ClusterStatus& status) {
  std::size_t count = 0;
  for (const ResourceStatus& resource : status.resources) {
    for_each_status(resource, [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
      if (part.maintenance && part.children.empty()) ++count;
    });
  }
  return count;
}

void note_end_of_maintenance(Plan& plan) {
  const std::size_t unwatched = count_in_maintenance(*plan.before);
  // Fencing takes resources out of maintenance too, and leaves nothing to assume.
  if (unwatched == 0 || !plan.fenced_nodes.empty() ||
      count_in_maintenance(*plan.end.status) >= unwatched)
    return;
  plan.end.assumptions.add(
      kMaintenanceUnseen,
      "This holds only if nothing in maintenance has been stopped, started or "
      "moved since it was last probed; if in doubt, refresh it and save the CIB again.");
}

// Nothing tries to connect meanwhile, so the CIB cannot show whether such a node is on again.
void note_remotes_that_left_unmanaged(Plan& plan) {
  for (const ResourceStatus& connection : plan.before->resources) {
    if (connection.managed || connection.active) continue;
    const auto is_connected = [&](const NodeStatus& node) {
      return node.kind == NodeStatus::Kind::kRemote && node.online && node.name == connection.id;
    };
    if (std::ranges::none_of(plan.end.status->nodes, is_connected)) continue;
    plan.end.assumptions.add(
        kRemoteIsBack, "This holds only if % can be reached; a remote node that cannot is fenced.",
        connection.id);
  }
}

void note_pending_fencing(Plan& plan) {
  if (plan.fenced_nodes.empty()) return;
  for (const NodeStatus& node : plan.before->nodes) {
    if (!node.unclean || node.is_launched() ||
        std::ranges::count(plan.fenced_nodes, node.name) == 0)
      continue;
    plan.end.assumptions.add(
        kFencingPending, "This holds only once the cluster has fenced %, which it has yet to do.",
        node.name);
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

}  // namespace

void add_provisos(const WorkingSet& loaded, Situation& start) {
  if (is_of_joining_node(start.cib)) {
    start.assumptions.add(kNotJoined,
                          "This holds only if there is no DC; a node that is still joining has "
                          "such a CIB too, so save it again.");
  }
  note_open_probes(loaded, start);
  note_pending_recoveries(loaded, start);
  for (const std::string& id : flapping(loaded)) {
    start.assumptions.add(kFlapping,
                          "This holds only if there is an end to the repeated failures of %.", id);
  }
}

void update_provisos(Plan& plan) {
  drop_moot_recoveries(plan);
  note_remotes_that_left_unmanaged(plan);
  note_end_of_maintenance(plan);
  note_pending_fencing(plan);
}

bool is_proviso(std::string_view assumption_code) {
  return is_one_of(assumption_code, {kFencingPending, kRecoveryPending, kFlapping,
                                     kMaintenanceUnseen, kRemoteIsBack, kNotProbed, kNotJoined});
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

std::vector<std::string> Recoveries::clauses() const {
  std::vector<std::string> all;
  const auto add = [&](const std::vector<std::string>& names, std::string_view what) {
    if (!names.empty()) all.push_back(concat({clause_about(names, "is ", "are "), what}));
  };
  add(unfenced, "unclean, and yet to be fenced");
  add(failed, "not fully in service yet, and may keep failing");
  add(flapping, "up for now, after failing again and again");
  return all;
}

Recoveries unproven_recoveries(const Plan& plan) {
  if (plan.end.is_from_scheduler_input) return {};
  Recoveries recoveries;
  for (const Assumptions::Entry& each : plan.end.assumptions.entries()) {
    if (each.code == kFencingPending) recoveries.unfenced = each.subjects;
    if (each.code == kRecoveryPending) recoveries.failed = each.subjects;
    if (each.code == kFlapping) recoveries.flapping = each.subjects;
  }
  return recoveries;
}

}  // namespace forebeat::world
