#include "engine/world/fencer/fencing.h"

#include <algorithm>
#include <map>
#include <vector>

#include "engine/base/words.h"
#include "engine/cib/pattern.h"
#include "engine/model/parameters.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"

namespace forebeat::world {
namespace {

FenceVerdict cannot(std::string reason) { return {Fenceability::kNotFenceable, std::move(reason)}; }

bool lists_host(MaybeText list, std::string_view separators, const Node& target) {
  return std::ranges::any_of(split_text(list.value_or(""), separators), [&](std::string_view item) {
    return equals_ignoring_case(item.substr(0, item.find_first_of(":=")), target.name);
  });
}

// The fencer goes by location constraints alone: it uses a device that is stopped, or whose node is
// in standby.
bool is_allowed_on(const WorkingSet& cluster, const Resource& device, const Node& node) {
  std::optional<Score> total;
  if (cluster.options.symmetric) total = 0;
  for (const Resource* owner = &device; owner != nullptr; owner = owner->parent) {
    for (const Location* location : owner->locations) {
      if (location->cause.kind != Cause::Kind::kLocation) continue;
      for (const Location::NodeScore& entry : location->scores) {
        if (entry.node == &node) total = add_scores(total.value_or(0), entry.score);
      }
    }
  }
  return total.value_or(-1) >= 0;
}

class Judge {
 public:
  Judge(WorkingSet& cluster, const Node& target, Executioners executioners)
      : cluster_(cluster), target_(target), executioners_(executioners) {
    for (const Resource* resource : cluster.resources) {
      for_each_primitive(*resource, [&](const Resource& primitive) {
        if (primitive.fence_device && !primitive.orphan) {
          devices_.emplace(primitive.configured_id(), &primitive);
        }
      });
    }
  }

  FenceVerdict verdict() {
    if (std::ranges::none_of(cluster_.nodes, [&](const Node* node) { return may_fence(*node); })) {
      return cannot("no other node is there to fence it");
    }
    std::vector<FenceVerdict> ways = by_topology();
    if (ways.empty()) {
      for (const auto& [id, device] : devices_) ways.push_back(by_device(*device));
    }
    if (FenceVerdict watchdog = by_watchdog(); watchdog.fenceability == Fenceability::kFenceable) {
      return watchdog;
    }
    if (ways.empty()) return cannot("there is no fence device");
    const FenceVerdict& best = *std::ranges::max_element(ways, {}, &FenceVerdict::fenceability);
    if (best.fenceability != Fenceability::kNotFenceable) return best;
    std::vector<std::string> reasons;
    reasons.reserve(ways.size());
    for (const FenceVerdict& way : ways) reasons.push_back(way.reason);
    return cannot(list_text(reasons));
  }

 private:
  bool may_fence(const Node& node) const {
    if (node.remote) return false;
    // As a last resort, a node that is up fences itself.
    return executioners_ == Executioners::kOnlineNodes ? node.online : &node != &target_;
  }

  FenceVerdict by_device(const Resource& device) {
    const std::string_view id = device.configured_id();
    if (device.target_role == Role::kStopped) return cannot(concat({id, " is disabled"}));
    std::optional<FenceVerdict> best;
    for (const Node* node : cluster_.nodes) {
      if (!may_fence(*node) || !is_allowed_on(cluster_, device, *node)) continue;
      FenceVerdict here = by_hosts(id, parameters_of(cluster_, device, node));
      if (!best || here.fenceability > best->fenceability) best = std::move(here);
    }
    return best.value_or(cannot(concat({id, " may not run on any node that is left"})));
  }

  FenceVerdict by_hosts(std::string_view id, const NameValues& parameters) const {
    const MaybeText list = parameters.find("pcmk_host_list");
    const MaybeText map = parameters.find("pcmk_host_map");
    const std::string check = lower_case(
        parameters.find("pcmk_host_check").value_or(list || map ? "static-list" : "dynamic-list"));
    if (check == "none") return {Fenceability::kFenceable, concat({id, " takes any node"})};
    if (check != "static-list") {
      return {Fenceability::kUnknown, concat({id, " asks its agent which nodes it can fence"})};
    }
    if (lists_host(list, " ,;\t\n", target_) || lists_host(map, " ;\t\n", target_)) {
      return {Fenceability::kFenceable, concat({id, " lists it"})};
    }
    return cannot(concat({id, " does not list it"}));
  }

  FenceVerdict by_watchdog() {
    NameValues options;
    cluster_.evaluator.fill(
        options, cluster_.evaluator.sets({cluster_.section("crm_config")}, "cluster_property_set"));
    MaybeText timeout = options.find("fencing-watchdog-timeout");
    if (!timeout) timeout = options.find("stonith-watchdog-timeout");
    if (!cluster_.options.have_watchdog || parse_time_span(timeout).value_or(0) == 0) {
      return cannot("watchdog fencing is off");
    }
    // A fence_watchdog device limits watchdog fencing to the nodes that it lists.
    for (const auto& [id, device] : devices_) {
      if (device->definition->agent.type != "fence_watchdog") continue;
      FenceVerdict limit = by_device(*device);
      if (limit.fenceability == Fenceability::kNotFenceable) return limit;
    }
    return {Fenceability::kFenceable, "its watchdog resets it"};
  }

  // How closely a fencing level names the target. Only the closest levels apply; 0 is not at all.
  int closeness(const Element& level) const {
    if (const MaybeText name = level.attribute("target")) {
      return equals_ignoring_case(name, target_.name) ? 3 : 0;
    }
    if (const MaybeText text = level.attribute("target-pattern")) {
      const std::optional<Pattern> pattern = Pattern::compile(*text, level.source());
      return pattern && pattern->search(target_.name) ? 2 : 0;
    }
    const MaybeText value =
        target_.attributes.find(level.attribute("target-attribute").value_or(""));
    return value && value == level.attribute("target-value") ? 1 : 0;
  }

  // Every device of a level must succeed.
  FenceVerdict by_level(const Element& level) {
    std::optional<FenceVerdict> worst;
    for (const std::string_view id : split_text(level.attribute("devices").value_or(""), ", ")) {
      const auto device = devices_.find(id);
      FenceVerdict step = cannot(concat({level.id(), " names ", id, ", which is no fence device"}));
      if (device != devices_.end()) {
        step = by_device(*device->second);
      } else if (id == "watchdog") {
        step = by_watchdog();
      }
      if (!worst || step.fenceability < worst->fenceability) worst = std::move(step);
    }
    return worst.value_or(cannot(concat({level.id(), " names no device"})));
  }

  std::vector<FenceVerdict> by_topology() {
    std::vector<FenceVerdict> levels;
    const Element* topology = cluster_.section("fencing-topology");
    if (topology == nullptr) return levels;
    int closest = 1;
    for (const Element* level : topology->children("fencing-level")) {
      const int match = closeness(*level);
      if (match < closest) continue;
      if (match > closest) levels.clear();
      closest = match;
      levels.push_back(by_level(*level));
    }
    return levels;
  }

  WorkingSet& cluster_;
  const Node& target_;
  Executioners executioners_;
  std::map<std::string_view, const Resource*> devices_;
};

}  // namespace

FenceVerdict judge_fencing(WorkingSet& cluster, const Node& target, Executioners executioners) {
  if (const Resource* launcher = launcher_of(target)) {
    return {Fenceability::kFenceable, concat({"stopping ", launcher->id, " fences it"})};
  }
  if (!cluster.options.fencing_enabled) return cannot("fencing is disabled");
  return Judge(cluster, target, executioners).verdict();
}

}  // namespace forebeat::world
