#include "engine/planning/fencing.h"

#include <algorithm>
#include <ranges>
#include <string>

#include "engine/base/pacemaker_words.h"
#include "engine/base/rules.h"
#include "engine/model/recovery.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/action_meta.h"
#include "engine/planning/digests.h"

namespace forebeat {
namespace {

constexpr std::string_view kPriorityDelay = "priority-fencing-delay";

// A corrupt status can make guests each other's hosts. No real chain is longer than the node list.
bool can_be_fenced(const WorkingSet& cluster, const Node& node, std::size_t depth) {
  if (const Resource* launcher = launcher_of(node)) {
    cluster.budget.check_stack();
    return depth <= cluster.nodes.size() &&
           std::ranges::all_of(launcher->active_nodes, [&](const Node* host) {
             return host->online || can_be_fenced(cluster, *host, depth + 1);
           });
  }
  const ClusterOptions& options = cluster.options;
  if (!options.fencing_enabled || !cluster.has_fence_device) return false;
  if (options.has_quorum || options.quorum_policy == QuorumPolicy::kIgnore) return true;
  if (!node.online) return false;
  if (node.connection == nullptr || options.fence_remote_without_quorum) return true;
  for (const ScoreTable::Entry entry : node.connection->table) {
    if (!entry.node.online) return false;
  }
  return true;
}

// The delay favours the most valuable node when the cluster may have split evenly.
std::int64_t priority_delay(const WorkingSet& cluster, const Node& target) {
  if (target.online) return 0;
  std::size_t members = 0;
  std::size_t online = 0;
  std::int64_t lowest = target.priority;
  std::int64_t highest = target.priority;
  for (const Node* node : cluster.nodes) {
    if (node->remote) continue;
    ++members;
    if (node->online) ++online;
    lowest = std::min(lowest, node->priority);
    highest = std::max(highest, node->priority);
  }
  if (online > members / 2 || lowest == highest || target.priority < highest) return 0;
  return to_seconds(cluster.options.priority_fencing_delay);
}

std::vector<Resource*> unfencing_devices(const WorkingSet& cluster) {
  std::vector<Resource*> devices;
  for (Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](Resource& primitive) {
      if (primitive.fence_device &&
          equals_ignoring_case(primitive.meta.find("provides"), "unfencing")) {
        devices.push_back(&primitive);
      }
    });
  }
  return devices;
}

// Whether the device has changed since it unfenced the node.
bool device_changed(WorkingSet& cluster, const Resource& device, const Node& node,
                    const DeviceSummaries& summaries) {
  const auto mentions = [&](std::string_view attribute, std::string_view summary) {
    return node.attributes.find(attribute).value_or("").find(summary) != std::string_view::npos;
  };
  const auto notice = [&](std::string text, bool suggests_digest = false) {
    cluster.listing.emplace_back(NoticeLine{std::move(text), suggests_digest});
  };
  if (!node.attributes.contains("#digests-all") || mentions("#digests-all", summaries.all)) {
    return false;
  }
  if (mentions("#digests-secure", summaries.secure)) {
    notice(pacemaker::private_device_change_notice(device.id, node.name));
    return false;
  }
  if (cluster.environment.secrets_may_be_masked) {
    notice(pacemaker::device_digest_notice(device.id, node.name, summaries.secure), true);
  }
  notice(pacemaker::unfencing_notice(device.id, node.name));
  return true;
}

// Puts the devices' digests on the action. Returns whether any device has changed.
bool add_device_digests(WorkingSet& cluster, Action& action) {
  cluster.budget.charge(cluster.resources.created());
  const std::vector<Resource*> devices = unfencing_devices(cluster);
  std::string all;
  std::string secure;
  bool changed = false;
  for (Resource* device : std::views::reverse(devices)) {
    const DeviceSummaries summaries = summarize_device(cluster, *device, *action.node);
    changed = device_changed(cluster, *device, *action.node, summaries) || changed;
    all += summaries.all + ',';
    secure += summaries.secure + ',';
  }
  set_meta(
      cluster, action,
      {{"digests-all", cluster.text.keep(all)}, {"digests-secure", cluster.text.keep(secure)}});
  return changed;
}

Action& create_fence_action(WorkingSet& cluster, Node& node, std::string_view verb) {
  Action& action = cluster.transition.create_action(nullptr, &node, Task::kStonith, "stonith");
  set_meta(cluster, action,
           {{"stonith_action", verb}, {"on_node", node.name}, {"on_node_uuid", node.xml_id}});
  node.fence_actions.push_back(&action);
  return action;
}

}  // namespace

bool can_be_fenced(const WorkingSet& cluster, const Node& node) {
  return can_be_fenced(cluster, node, 0);
}

void mark_for_fencing(WorkingSet& cluster, Node& node, std::string_view reason,
                      const StateCause& cause) {
  note_loss(node, cause);
  const StateCause loss =
      node.cause ? node.cause : StateCause{StateCause::Kind::kNodeLost, nullptr, &node};
  if (Resource* launcher = launcher_of(node)) {
    if (launcher->managed && !launcher->failed) {
      node.needs_reset = true;
      mark_for_recovery(*launcher, loss);
    }
    return;
  }
  if (node.connection != nullptr && node.connection->lost_launcher) {
    mark_for_recovery(*node.connection, loss);
    return;
  }
  if (!node.remote && node.unclean) return;
  if (node.remote && (node.connection == nullptr || node.connection->managed)) {
    node.needs_reset = true;
  }
  node.unclean = true;
  ask_for_fencing(cluster, node, cluster.options.fencing_action, Need::kOptional, reason);
}

Action& ask_for_fencing(WorkingSet& cluster, Node& node, std::string_view verb, Need need,
                        MaybeText reason) {
  const auto existing = std::ranges::find_if(node.fence_actions, [&](const Action* action) {
    return action->meta("stonith_action") == verb;
  });
  const bool is_new = existing == node.fence_actions.end();
  Action& action = is_new ? create_fence_action(cluster, node, verb) : **existing;
  const bool has_digests = cluster.options.unfencing_in_use &&
                           (node.remote || !cluster.release.has(Rule::kDigestsForRemotesOnly));
  if (is_new && has_digests && add_device_digests(cluster, action)) {
    need = Need::kRequired;
  }
  if (cluster.options.priority_fencing_delay > 0 &&
      (reason == pacemaker::kLeftTheCluster || action.has_own_meta(kPriorityDelay))) {
    const std::string delay = std::to_string(priority_delay(cluster, node));
    set_meta(cluster, action, {{kPriorityDelay, cluster.text.keep(delay)}});
  }
  if (need == Need::kRequired && can_be_fenced(cluster, node)) action.required = true;
  if (reason && !action.reason) action.reason = cluster.text.keep(*reason);
  return action;
}

bool demand_unfencing(WorkingSet& cluster, Node& node, std::string_view reason) {
  if (!node.online || node.unclean || node.shutting_down) return false;
  if (cluster.options.unfencing_in_use)
    ask_for_fencing(cluster, node, "on", Need::kRequired, reason);
  return true;
}

void order_after_unfencing(WorkingSet& cluster, Action& action, Trait trait) {
  const Resource& resource = *action.resource;
  const bool needed =
      resource.needs_unfencing || (resource.fence_device && cluster.options.unfencing_in_use);
  if (!needed || action.node == nullptr) return;
  Node& node = *action.node;
  cluster.transition.attach(unfencing_of(cluster, node), action, trait);
  if (node.attributes.find("#node-unfenced").value_or("0") == "0") {
    demand_unfencing(cluster, node,
                     concat({pacemaker::kRequiredBy, resource.id, " ", task_name(action)}));
  }
}

}  // namespace forebeat
