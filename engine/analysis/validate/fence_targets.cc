// Whether fencing one node would turn another off, as after a device or a map entry was copied.

#include <map>
#include <optional>
#include <utility>

#include "engine/analysis/validate/checks.h"
#include "engine/cib/secrets.h"
#include "engine/model/parameters.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/world/fencer/fencing.h"
#include "engine/world/fencer/host_names.h"
#include "re2/re2.h"

namespace forebeat::analysis {
namespace {

// The parameters that say which machine is turned off, under their present names.
using Switch = std::map<std::string_view, std::string_view>;

// The management controller of one machine. Any other agent is told which node is meant.
bool has_no_plugs(std::string_view agent) {
  static const RE2 kAgents(
      "external/ipmi|fence_(ipmilan|ipmilanplus|idrac|ilo[0-9]?(_ssh)?|imm|irmc|redfish)");
  return RE2::FullMatch(re2::StringPiece(agent.data(), agent.size()), kAgents);
}

// Nothing if the device does not list the node, or finds its machine by the node's name.
std::optional<Switch> switch_of(const Resource& device, const NameValues& parameters,
                                const Node& node) {
  const MaybeText mapped =
      world::mapped_value(parameters.find("pcmk_host_map").value_or(""), node.name);
  // The agents of the class external name their one node themselves.
  const std::string_view listed =
      parameters.find("pcmk_host_list").value_or(parameters.find("hostname").value_or(""));
  if (!mapped && !world::lists_host(listed, node.name)) return std::nullopt;
  Switch found = {{"", device.definition->agent.type.value_or("")}};
  for (const auto& [name, value] : parameters) {
    if (name.starts_with("pcmk_") ||
        is_one_of(name, {"delay", "hostname", "username", "login", "password", "passwd"}))
      continue;
    found.emplace(name == "ipaddr" ? "ip" : name == "port" ? "plug" : name, value);
  }
  if (mapped) found["plug"] = *mapped;
  const auto is_known = [&](std::string_view name) {
    return found.contains(name) && !found.at(name).empty() && found.at(name) != kMask;
  };
  const bool names_a_machine = (is_known("ip") || !found.contains("ip")) &&
                               (is_known("plug") || (is_known("ip") && has_no_plugs(found.at(""))));
  return names_a_machine ? std::optional(std::move(found)) : std::nullopt;
}

}  // namespace

void check_fence_targets(WorkingSet& cluster, Findings& findings) {
  std::map<Switch, const Node*> owners;
  const std::vector<const Node*> nodes = world::cluster_nodes(cluster);
  const auto check = [&](const Resource& device) {
    if (!device.fence_device || device.orphan || device.target_role == Role::kStopped) return;
    cluster.budget.charge(nodes.size());
    for (const Node* node : nodes) {
      const auto found = switch_of(device, parameters_of(cluster, device, nullptr), *node);
      const Node* owner = found ? owners.emplace(*found, node).first->second : node;
      if (owner == node) continue;
      findings.risk(
          "shared-fence-target", device.source(),
          concat({device.configured_id(), " fences ", node->name, " at the address and plug of ",
                  owner->name, ", so the wrong machine may be turned off"}),
          "Unless the two share a machine, give each its own address or plug.");
      return;
    }
  };
  for (const Resource* resource : cluster.resources) for_each_primitive(*resource, check);
}

}  // namespace forebeat::analysis
