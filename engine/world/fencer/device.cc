#include "engine/world/fencer/device.h"

#include <algorithm>
#include <optional>

#include "engine/base/rules.h"
#include "engine/model/parameters.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/world/fencer/host_names.h"

namespace forebeat::world {
namespace {

using enum Fenceability;

FenceVerdict refusal(const Resource& device, std::string_view predicate, std::string fix) {
  return {.reason = concat({device.configured_id(), " ", predicate}),
          .fix = std::move(fix),
          .source = device.source()};
}

// A node that is named but not understood is a slip in the notation, so say which.
FenceVerdict unlisted(const Resource& device, MaybeText list, MaybeText map, const Node& target) {
  const std::string_view id = device.configured_id();
  if (mentions_host(map.value_or(""), target.name)) {
    const bool has_ports = map->find_first_of(":=") != std::string_view::npos;
    std::string_view slip = "whose entries must each be NODE:PORT";
    if (has_ports && map->find(',') != std::string_view::npos) {
      slip = "whose entries must be parted by semicolons, not commas";
    }
    return refusal(device, concat({"does not map it in pcmk_host_map, ", slip}),
                   concat({"Write the pcmk_host_map of ", id, " as in \"node1:1;node2:2\"."}));
  }
  if (mentions_host(list.value_or(""), target.name)) {
    return refusal(device, "has stray punctuation around its name in pcmk_host_list",
                   concat({"Write the pcmk_host_list of ", id, " as in \"node1,node2\"."}));
  }
  if (!list && !map) {
    return refusal(device, "has pcmk_host_check=static-list, but no pcmk_host_list",
                   concat({"Give ", id, " a pcmk_host_list or a pcmk_host_map."}));
  }
  FenceVerdict verdict = refusal(device, "does not list it", "");
  verdict.source = {};
  return verdict;
}

FenceVerdict check_host(const Resource& device, const NameValues& parameters, const Node& target) {
  const std::string_view id = device.configured_id();
  const MaybeText list = parameters.find("pcmk_host_list");
  const MaybeText map = parameters.find("pcmk_host_map");
  const std::string check = lower_case(
      parameters.find("pcmk_host_check").value_or(list || map ? "static-list" : "dynamic-list"));
  if (check == "none") return {kFenceable, concat({id, " takes any node"})};
  if (is_one_of(check, {"dynamic-list", "status"})) {
    return {kUnknown, concat({id, " asks its agent which nodes it can fence"})};
  }
  if (check != "static-list") {
    return refusal(device,
                   "has a pcmk_host_check that the fencer does not know, so it fences nobody",
                   concat({"Set the pcmk_host_check of ", id,
                           " to static-list, dynamic-list, status or none."}));
  }
  if (lists_host(list.value_or(""), target.name) || mapped_value(map.value_or(""), target.name)) {
    return {kFenceable, concat({id, " lists it"})};
  }
  return unlisted(device, list, map, target);
}

std::uint64_t milliseconds(MaybeText text) { return parse_interval(text).value_or(0); }

// pcmk_delay_max bounds the sum of pcmk_delay_base and a random part. Most agents also take a
// `delay` of their own.
FenceDelay delay_of(const NameValues& parameters, const Node& target) {
  MaybeText base_text = parameters.find("pcmk_delay_base");
  if (base_text && base_text->find(':') != std::string_view::npos) {
    base_text = mapped_value(*base_text, target.name);
  }
  const std::uint64_t base = milliseconds(base_text);
  const std::uint64_t bound = milliseconds(parameters.find("pcmk_delay_max"));
  const std::uint64_t own = milliseconds(parameters.find("delay"));
  const std::uint64_t most = bound > 0 ? bound : base;
  return {own + std::min(base, most), own + most};
}

// Starting a device asks its agent whether it answers, so this one did not, from that node.
bool has_failed_on(const WorkingSet& cluster, const Resource& device, const Node& node) {
  const auto is_device = [&](const Resource* each) {
    return each->definition == device.definition;
  };
  const auto is_failed_start = [&](const ListedFailure& failure) {
    return failure.node == &node && is_device(failure.resource) &&
           failure.entry->operation == "start";
  };
  const auto works = [&](const Resource* each) { return is_device(each) && !each->failed; };
  return std::ranges::any_of(cluster.failures, is_failed_start) &&
         std::ranges::none_of(node.running, works);
}

// It is called, and takes its time.
FenceVerdict called_in_vain(const FenceVerdict& call, const Resource& device,
                            std::string_view predicate, std::string fix) {
  FenceVerdict verdict = refusal(device, predicate, std::move(fix));
  verdict.device_failed = true;
  verdict.delay = call.delay;
  verdict.timeout_ms = call.timeout_ms;
  return verdict;
}

// The fencer runs whatever action is named in the place of the verb, and trusts its exit code.
std::optional<FenceVerdict> harmless_action(const Resource& device, const NameValues& parameters,
                                            const DeviceCall& call) {
  const std::string name = concat({"pcmk_", call.verb, "_action"});
  const std::string action = lower_case(parameters.find(name).value_or(""));
  if (call.verb == "on" || (call.is_off && action == "on") ||
      !is_one_of(action,
                 {"on", "monitor", "status", "list", "list-status", "metadata", "validate-all"}))
    return std::nullopt;
  FenceVerdict verdict = refusal(
      device, concat({"has ", name, "=", action, ", and reports success with nothing turned off"}),
      concat({"Remove ", name, " from ", device.configured_id(), "."}));
  verdict.feigns_success = true;
  return verdict;
}

FenceVerdict judge_on(WorkingSet& cluster, const Resource& device, const DeviceCall& call,
                      const Node& executioner) {
  const NameValues& parameters = parameters_of(cluster, device, &executioner);
  FenceVerdict verdict = check_host(device, parameters, call.target);
  if (!verdict.succeeds()) return verdict;
  if (auto feint = harmless_action(device, parameters, call)) return *std::move(feint);
  if (call.verb != "on") verdict.delay = delay_of(parameters, call.target);
  verdict.timeout_ms = milliseconds(parameters.find(concat({"pcmk_", call.verb, "_timeout"})));
  if (verdict.timeout_ms == 0) verdict.timeout_ms = milliseconds(cluster.options.fencing_timeout);
  const std::string_view id = device.configured_id();
  if (device.definition->agent.type == "fence_kdump" && call.verb != "on") {
    return called_in_vain(
        verdict, device, "only confirms a kernel panic",
        concat({"Add a fencing level after ", id, ", with a device that cuts the power."}));
  }
  const std::uint64_t uncovered_delay = cluster.release.has(Rule::kFenceDelayInTimeout)
                                            ? verdict.delay.least_ms
                                            : milliseconds(parameters.find("delay"));
  if (call.verb != "on" && verdict.timeout_ms > 0 && uncovered_delay >= verdict.timeout_ms) {
    return called_in_vain(
        verdict, device, "has a delay that outlasts its timeout",
        concat({"Give ", id, " a pcmk_", call.verb, "_timeout well above its delay."}));
  }
  if (&executioner != &call.target && has_failed_on(cluster, device, executioner)) {
    return called_in_vain(verdict, device, "has failed to start on every node that could use it",
                          concat({"Find out why ", id, " does not start, and clean it up."}));
  }
  return verdict;
}

// Though the scheduler allows it on the node.
FenceVerdict unregistered(Registry& registry, const Resource& device, const Node& node) {
  const std::string_view id = device.configured_id();
  const Registry::Entry entry = registry.entry_of(device, node);
  if (entry == Registry::Entry::kMissedDate) {
    const Element* dated = dated_location_of(device);
    return refusal(device,
                   concat({"may be unknown where ", dated->id(),
                           " barred it, since the fencer does not notice that a date has passed"}),
                   concat({"Remove ", dated->id(), "."}));
  }
  if (entry == Registry::Entry::kMissedEdit) {
    return refusal(device,
                   "is unknown where it has just been allowed, since the fencer does not notice "
                   "an edit of node attributes or options",
                   concat({"Edit ", id, " afterwards, as by disabling and enabling it."}));
  }
  return refusal(device,
                 "is known only where it is started, since the fencer sees no ticket or "
                 "transient attribute",
                 concat({"Let ", id, " run by constraints that need neither."}));
}

FenceVerdict banned(WorkingSet& cluster, Registry& registry, const Resource& device,
                    const DeviceCall& call) {
  FenceVerdict listed = judge_on(cluster, device, call, call.target);
  listed.feigns_success = false;
  if (!listed.succeeds()) return listed;
  const auto is_allowed = [&](const Node* node) { return is_allowed_on(cluster, device, *node); };
  for (const Node* node : call.executioners) {
    if (node != &call.target && is_allowed(node)) return unregistered(registry, device, *node);
  }
  const bool on_target = !call.target.remote && is_allowed(&call.target);
  return refusal(device,
                 on_target ? concat({"may be used only by ", call.target.name,
                                     ", and a node does not fence itself while another is there"})
                           : "may not run on any node that is left",
                 concat({"Let ", device.configured_id(), " run on the other cluster nodes."}));
}

}  // namespace

FenceVerdict judge_device(WorkingSet& cluster, Registry& registry, const Resource& device,
                          const DeviceCall& call) {
  if (device.target_role == Role::kStopped) {
    return refusal(device, "is disabled", concat({"Enable ", device.configured_id(), "."}));
  }
  if (const auto* clone = top(device).as<Clone>(); clone != nullptr && clone->max_per_node == 0) {
    return refusal(device, "may have no instance on any node",
                   concat({"Remove clone-node-max from ", top(device).id, "."}));
  }
  // The agents that provide unfencing, such as fence_scsi, turn a node on from that node.
  const bool runs_on_target = call.executioners.size() == 1 ||
                              equals_ignoring_case(device.meta.find("provides"), "unfencing");
  std::optional<FenceVerdict> best;
  for (const Node* node : call.executioners) {
    cluster.budget.charge();
    if ((node == &call.target && !runs_on_target) ||
        registry.entry_of(device, *node) != Registry::Entry::kRegistered)
      continue;
    FenceVerdict here = judge_on(cluster, device, call, *node);
    if (!best || here.fenceability > best->fenceability) best = std::move(here);
    // Only failures, and parameters with a rule, differ from node to node.
    const bool has_rules =
        &parameters_of(cluster, device, node) != &parameters_of(cluster, device, nullptr);
    if (best->succeeds() || !(best->device_failed || has_rules)) break;
  }
  return best ? *std::move(best) : banned(cluster, registry, device, call);
}

}  // namespace forebeat::world
