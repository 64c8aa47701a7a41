#include "engine/world/leftovers.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>

namespace forebeat::world {
namespace {

using Instances = std::vector<const ResourceStatus*>;

// What an unclean or remote node runs is beyond the status when it is not online.
bool is_accounted_for(const NodeStatus& node, const Situation& situation) {
  return !node.unclean && (node.online || node.kind == NodeStatus::Kind::kCluster) &&
         !situation.reach.beyond.contains(node.name);
}

// By the name of their history, for each primitive of which `conditions` says that it runs.
std::map<std::string_view, Instances> instances_in(const ClusterStatus& status,
                                                   const Conditions& conditions) {
  std::map<std::string_view, Instances> instances;
  for (const auto& [node, by_resource] : conditions.by_node()) {
    for (const auto& [name, condition] : by_resource) {
      if (!is_dead(condition)) instances[name];
    }
  }
  if (instances.empty()) return instances;
  const auto note = [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
    const auto found = instances.find(part.display_id());
    if (found != instances.end() && !part.internal && part.agent.standard != "stonith")
      found->second.push_back(&part);
  };
  for (const ResourceStatus& resource : status.resources) for_each_status(resource, note);
  return instances;
}

std::optional<Leftover> leftover_on(const NodeStatus& node, bool promoted,
                                    const Instances& instances, const Situation& situation) {
  if (instances.empty()) return std::nullopt;
  Leftover leftover{std::string(instances.front()->configured_id), std::string(node.name),
                    promoted};
  for (const ResourceStatus* instance : instances) {
    for (const NodeIndex index : instance->active_nodes) {
      const std::string_view place = situation.status->nodes[index].name;
      if (place == node.name) return std::nullopt;
      const bool clashes = instances.size() == 1 || (promoted && instance->role == Role::kPromoted);
      if (clashes && !is_dead(situation.truth.conditions.find(place, instance->display_id())))
        leftover.rivals.emplace_back(place);
    }
  }
  return leftover;
}

}  // namespace

std::vector<Leftover> leftovers_of(const Situation& situation) {
  const Conditions& conditions = situation.truth.conditions;
  const auto instances = instances_in(*situation.status, conditions);
  std::vector<Leftover> found;
  if (instances.empty()) return found;
  for (const NodeStatus& node : situation.status->nodes) {
    const auto on_node = conditions.by_node().find(node.name);
    if (on_node == conditions.by_node().end() || !is_accounted_for(node, situation)) continue;
    for (const auto& [name, condition] : on_node->second) {
      if (is_dead(condition)) continue;
      const bool promoted = condition == Condition::kPromoted;
      if (auto leftover = leftover_on(node, promoted, instances.at(name), situation))
        found.push_back(*std::move(leftover));
    }
  }
  return found;
}

void find_double_activity(const Situation& situation, std::vector<DoubleActivity>& found) {
  for (Leftover& leftover : leftovers_of(situation)) {
    if (leftover.rivals.empty() ||
        std::ranges::count(found, leftover.resource, &DoubleActivity::resource) > 0)
      continue;
    DoubleActivity& activity =
        found.emplace_back(DoubleActivity{.resource = leftover.resource,
                                          .reported_as = leftover.resource,
                                          .nodes = std::move(leftover.rivals),
                                          .promoted = leftover.promoted,
                                          .lasting = true,
                                          .overlooked_on = leftover.node});
    activity.nodes.push_back(leftover.node);
    std::ranges::sort(activity.nodes);
  }
}

}  // namespace forebeat::world
