// Whether fencing one node would turn another off, as after a device or a map entry was copied.

#include <map>
#include <optional>
#include <tuple>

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

// An agent, the address and port of its device, and a plug.
using Switch = std::tuple<std::string_view, std::string_view, std::string_view, std::string_view>;

// The management controller of one machine. Any other agent is told which node is meant.
bool has_no_plugs(std::string_view agent) {
  static const RE2 kAgents("fence_(ipmilan|ipmilanplus|idrac|ilo[0-9]?(_ssh)?|imm|irmc)");
  return RE2::FullMatch(re2::StringPiece(agent.data(), agent.size()), kAgents);
}

// Nothing if the device does not list the node, or finds its machine by the node's name.
std::optional<Switch> switch_of(const Resource& device, const NameValues& parameters,
                                const Node& node) {
  const auto either = [&](std::string_view name, std::string_view older) {
    return parameters.find(name).value_or(parameters.find(older).value_or(""));
  };
  const MaybeText mapped =
      world::mapped_value(parameters.find("pcmk_host_map").value_or(""), node.name);
  if (!mapped && !world::lists_host(parameters.find("pcmk_host_list").value_or(""), node.name))
    return std::nullopt;
  const std::string_view agent = device.definition->agent.type.value_or("");
  const std::string_view address = either("ip", "ipaddr");
  const std::string_view plug = mapped.value_or(either("plug", "port"));
  if (address == kMask || plug == kMask ||
      (plug.empty() && (address.empty() || !has_no_plugs(agent))))
    return std::nullopt;
  // Without an address, two devices may be told apart by any other parameter.
  return Switch{agent, address.empty() ? device.configured_id() : address,
                parameters.find("ipport").value_or(""), plug};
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
      findings.risk("shared-fence-target", device.source(),
                    concat({device.configured_id(), " fences ", node->name,
                            " at the address and "
                            "plug of ",
                            owner->name, ", so the wrong machine may be turned off"}),
                    "Unless the two share a machine, give each its own address or plug.");
      return;
    }
  };
  for (const Resource* resource : cluster.resources) for_each_primitive(*resource, check);
}

}  // namespace forebeat::analysis
