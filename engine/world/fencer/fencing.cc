#include "engine/world/fencer/fencing.h"

#include <algorithm>
#include <optional>
#include <string>

#include "engine/base/rules.h"
#include "engine/base/words.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"

namespace forebeat::world {
namespace {

using enum Fenceability;

constexpr std::string_view kWatchdogId = "watchdog";
constexpr Score kDefaultAttempts = 10;
// A negative timeout stands for twice sbd's own, which is 5 seconds unless sbd is told otherwise.
constexpr std::uint64_t kAutomaticWatchdogMs = 10'000;

std::string_view type_of(const Resource& device) {
  return device.definition->agent.type.value_or("");
}
bool is_watchdog(const Resource& device) { return type_of(device) == "fence_watchdog"; }

// Such an agent only decides whether the rest of its level may act.
bool is_heuristic(const Resource& device) {
  return type_of(device).starts_with("fence_heuristics_");
}

FenceVerdict lone_heuristic(const Resource& device) {
  const std::string_view id = device.configured_id();
  return {.reason =
              concat({id, " is only a heuristic, and may report success with nothing turned off"}),
          .fix = concat({"Put ", id, " in a fencing level, before a device that cuts the power."}),
          .source = device.source()};
}

// One failure from several. A cause that can be mended comes first: beside it, that other devices
// are for other nodes is no news.
FenceVerdict all_failed(std::vector<FenceVerdict> failures) {
  const auto is_plain = [](const FenceVerdict& each) { return each.fix.empty(); };
  if (!std::ranges::all_of(failures, is_plain)) std::erase_if(failures, is_plain);
  std::vector<std::string> reasons;
  for (const FenceVerdict& failure : failures) {
    if (std::ranges::count(reasons, failure.reason) == 0) reasons.push_back(failure.reason);
  }
  FenceVerdict verdict = std::move(failures.front());
  verdict.reason = list_text(reasons);
  return verdict;
}

// Any device that can serve may be the one that is called.
FenceVerdict any_of(const std::vector<FenceVerdict>& ways) {
  FenceVerdict verdict = *std::ranges::max_element(ways, {}, &FenceVerdict::fenceability);
  for (const FenceVerdict& way : ways) {
    verdict.delay.least_ms = std::min(verdict.delay.least_ms, way.delay.least_ms);
    verdict.delay.most_ms = std::max(verdict.delay.most_ms, way.delay.most_ms);
    verdict.timeout_ms = std::max(verdict.timeout_ms, way.timeout_ms);
  }
  return verdict;
}

void add_time(FenceVerdict& total, const FenceVerdict& part) {
  total.delay.least_ms += part.delay.least_ms;
  total.delay.most_ms += part.delay.most_ms;
  total.timeout_ms += part.timeout_ms;
}

// Whether a node may unfence itself depends on the device. Only the DC's shutdown waits for
// fencing.
std::vector<const Node*> executioners_for(const FenceRequest& request) {
  std::vector<const Node*> nodes(request.members.begin(), request.members.end());
  if (request.verb != "on" && nodes.size() > 1) std::erase(nodes, &request.target);
  const auto leaves_early = [&](const Node* node) {
    return node->asks_for_shutdown() && !node->is_dc && node != &request.target;
  };
  // If all do, one of them becomes the DC.
  if (!std::ranges::all_of(nodes, leaves_early)) std::erase_if(nodes, leaves_early);
  return nodes;
}

}  // namespace

Fencer::Fencer(WorkingSet& cluster, FencerReadings readings)
    : cluster_(&cluster), registry_(cluster, std::move(readings)) {
  cluster.evaluator.fill(
      options_, cluster.evaluator.sets({cluster.section("crm_config")}, "cluster_property_set"));
  for (const Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](const Resource& primitive) {
      if (primitive.fence_device && !primitive.orphan) {
        devices_.emplace(primitive.configured_id(), &primitive);
      }
    });
  }
}

MaybeText Fencer::option(std::string_view name) const {
  const MaybeText value = options_.find(concat({"fencing-", name}));
  return value && cluster_->release.has(Rule::kFencingNames)
             ? value
             : options_.find(concat({"stonith-", name}));
}

std::size_t Fencer::max_attempts() const {
  const Score attempts = cluster_->parse_score(option("max-attempts")).value_or(0);
  return attempts > 0 ? attempts : kDefaultAttempts;
}

std::uint64_t Fencer::watchdog_timeout_ms() const {
  const std::int64_t timeout = parse_time_span(option("watchdog-timeout")).value_or(0);
  return timeout < 0 ? kAutomaticWatchdogMs : timeout;
}

bool Fencer::is_watchdog_only() const {
  const auto uses_disk = [](const auto& entry) {
    return is_one_of(type_of(*entry.second), {"fence_sbd", "external/sbd"});
  };
  return cluster_->options.have_watchdog && watchdog_timeout_ms() > 0 &&
         std::ranges::none_of(devices_, uses_disk);
}

bool Fencer::lacks_its_watchdog() const {
  return is_false(options_.find("have-watchdog")) &&
         parse_time_span(option("watchdog-timeout")).value_or(0) > 0;
}

const Resource* Fencer::heuristic_named(std::string_view id) const {
  const auto device = devices_.find(id);
  return device != devices_.end() && is_heuristic(*device->second) ? device->second : nullptr;
}

FenceVerdict Fencer::by_watchdog(const DeviceCall& call) {
  if (call.verb == "on") return {.reason = "a watchdog cannot unfence"};
  if (watchdog_timeout_ms() == 0) {
    return {.reason = "watchdog fencing is off without stonith-watchdog-timeout",
            .fix = "Set stonith-watchdog-timeout to twice SBD_WATCHDOG_TIMEOUT."};
  }
  if (!cluster_->options.have_watchdog) {
    return {.reason = "watchdog fencing needs sbd, and have-watchdog says that it does not run",
            .fix = "Enable sbd on every node, and restart the cluster."};
  }
  // A configured device takes the place of the built-in one, so that it can limit the nodes.
  const auto device = devices_.find(kWatchdogId);
  if (device != devices_.end() && is_watchdog(*device->second) &&
      device->second->target_role != Role::kStopped) {
    const std::vector<const Node*> anywhere = cluster_nodes(*cluster_);
    FenceVerdict limit =
        judge_device(*cluster_, registry_, *device->second, {call.target, call.verb, anywhere});
    if (!limit.succeeds()) return limit;
  }
  // have-watchdog does not speak for remote nodes.
  return {.fenceability = call.target.remote ? kUnknown : kFenceable,
          .reason = "its watchdog resets it",
          .by_watchdog = true,
          .timeout_ms = watchdog_timeout_ms()};
}

FenceVerdict Fencer::by_any_device(const DeviceCall& call) {
  std::vector<FenceVerdict> ways;
  std::vector<FenceVerdict> failures;
  bool wants_watchdog = cluster_->options.have_watchdog && devices_.empty();
  for (const auto& [id, device] : devices_) {
    if (is_watchdog(*device)) {
      wants_watchdog = true;
      continue;
    }
    FenceVerdict way = judge_device(*cluster_, registry_, *device, call);
    if (way.succeeds() && is_heuristic(*device)) return lone_heuristic(*device);
    if (way.feigns_success) return way;
    (way.succeeds() ? ways : failures).push_back(std::move(way));
  }
  FenceVerdict watchdog = by_watchdog(call);
  if (!ways.empty()) {
    FenceVerdict verdict = any_of(ways);
    verdict.fenceability = std::max(verdict.fenceability, watchdog.fenceability);
    return verdict;
  }
  if (watchdog.succeeds()) return watchdog;
  if (wants_watchdog) failures.push_back(std::move(watchdog));
  if (failures.empty()) return {.reason = "there is no fence device"};
  return all_failed(std::move(failures));
}

FenceVerdict Fencer::by_name(std::string_view id, const FencingLevel& level,
                             const DeviceCall& call) {
  const auto device = devices_.find(id);
  const bool known = device != devices_.end();
  if (known && device->second->unique && top(*device->second).is<Clone>()) {
    return {.reason = concat({level.source.xml_id, " names ", id,
                              ", whose unique instances the fencer knows only by number"}),
            .fix = concat({"Remove globally-unique from ", top(*device->second).id, "."}),
            .source = level.source};
  }
  if (known && !is_watchdog(*device->second))
    return judge_device(*cluster_, registry_, *device->second, call);
  if (id == kWatchdogId) return by_watchdog(call);
  return {.reason = concat({level.source.xml_id, " names ", id,
                            known ? ", but a watchdog device must have the id watchdog"
                                  : ", which is no fence device"}),
          .fix = concat({"Correct the devices of ", level.source.xml_id, "."}),
          .source = level.source};
}

// To reboot with several devices, the fencer turns each off and then each on.
FenceVerdict Fencer::by_level(const FencingLevel& level, const DeviceCall& call) {
  if (level.devices.empty()) return {.reason = concat({level.source.xml_id, " names no device"})};
  const bool in_halves = call.verb == "reboot" && level.devices.size() > 1;
  FenceVerdict total{.fenceability = kFenceable, .by_watchdog = true};
  bool is_off = false;
  for (const std::string_view id : level.devices) {
    FenceVerdict step =
        by_name(id, level, {call.target, in_halves ? "off" : call.verb, call.executioners, is_off});
    if (!step.succeeds()) {
      add_time(step, total);
      step.cuts_power = is_off;
      return step;
    }
    add_time(total, step);
    if (in_halves && !step.by_watchdog) {
      total.timeout_ms += by_name(id, level, {call.target, "on", call.executioners}).timeout_ms;
    }
    if (heuristic_named(id) != nullptr) continue;
    is_off |= call.verb != "on" && !step.by_watchdog;
    total.by_watchdog &= step.by_watchdog;
    if (step.fenceability <= total.fenceability) {
      total.fenceability = step.fenceability;
      total.reason = std::move(step.reason);
    }
  }
  return total;
}

FenceVerdict Fencer::by_levels(const FencingLevels& levels, const DeviceCall& call) {
  std::vector<FenceVerdict> failures;
  FenceVerdict spent;
  for (const FencingLevel& level : levels) {
    FenceVerdict verdict = by_level(level, call);
    if (verdict.succeeds()) {
      const auto only_decides = [&](std::string_view id) { return heuristic_named(id) != nullptr; };
      if (std::ranges::all_of(level.devices, only_decides))
        return lone_heuristic(*heuristic_named(level.devices.front()));
      add_time(verdict, spent);
      return verdict;
    }
    if (verdict.feigns_success) return verdict;
    add_time(spent, verdict);
    spent.cuts_power |= verdict.cuts_power;
    failures.push_back(std::move(verdict));
  }
  FenceVerdict failure = all_failed(std::move(failures));
  spent.reason = std::move(failure.reason);
  spent.fix = std::move(failure.fix);
  spent.source = failure.source.line > 0 ? failure.source : levels.front().source;
  if (by_watchdog(call).succeeds()) {
    spent.reason += ", and none of its fencing levels names watchdog";
    spent.fix =
        concat({"Add a last fencing level for ", call.target.name, " with the device watchdog."});
  } else if (spent.fix.empty()) {
    spent.reason += ", and only the devices of its fencing levels count";
    spent.fix = concat({"Correct the fencing levels of ", call.target.name, "."});
  }
  return spent;
}

FenceVerdict Fencer::judge(const FenceRequest& request) {
  if (const Resource* launcher = launcher_of(request.target)) {
    return {kFenceable, concat({"stopping ", launcher->id, " fences it"})};
  }
  if (!cluster_->options.fencing_enabled) return {.reason = "fencing is disabled"};
  if (request.members.empty()) return {.reason = "no node is there to fence it"};
  if (parse_interval(cluster_->options.fencing_timeout) == 0) {
    return {.reason = "stonith-timeout is 0, so no device is called",
            .fix = "Remove stonith-timeout, or give it the time that a device needs."};
  }
  const std::vector<const Node*> executioners = executioners_for(request);
  const DeviceCall call{request.target, request.verb, executioners};
  std::optional<FenceVerdict> worst;
  for (const FencingLevels& levels : levels_for(*cluster_, request.target)) {
    FenceVerdict verdict = by_levels(levels, call);
    verdict.by_levels = true;
    if (!worst || verdict.fenceability < worst->fenceability) worst = std::move(verdict);
  }
  FenceVerdict verdict = worst ? *std::move(worst) : by_any_device(call);
  verdict.delay.least_ms += request.priority_delay_ms;
  verdict.delay.most_ms += request.priority_delay_ms;
  return verdict;
}

std::vector<const Node*> cluster_nodes(const WorkingSet& cluster) {
  std::vector<const Node*> nodes;
  for (const Node* node : cluster.nodes) {
    if (!node->remote) nodes.push_back(node);
  }
  return nodes;
}

std::vector<const Node*> joined_nodes(const WorkingSet& cluster) {
  std::vector<const Node*> nodes = cluster_nodes(cluster);
  std::erase_if(nodes, [](const Node* node) { return !node->online || node->pending; });
  return nodes;
}

}  // namespace forebeat::world
