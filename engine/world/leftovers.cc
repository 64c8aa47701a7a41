#include "engine/world/leftovers.h"

#include <algorithm>
#include <map>
#include <string_view>

#include "engine/model/resource_queries.h"
#include "engine/world/activity.h"
#include "engine/world/monitoring.h"

namespace forebeat::world {
namespace {

using Instances = std::vector<const ResourceStatus*>;

// A node that is lost is the business of fencing, and the other side of a partition has its own.
// One that the configuration no longer has is a remote node, which nobody has turned off.
bool may_hold_leftovers(std::string_view name, const Situation& situation) {
  const Truth& truth = situation.truth;
  if (situation.reach.beyond.contains(name) || truth.dead_remotes.contains(name) ||
      truth.rebooted_remotes.contains(name))
    return false;
  const auto node = std::ranges::find(situation.status->nodes, name, &NodeStatus::name);
  return node == situation.status->nodes.end() ||
         (!node->unclean && (node->online || !node->is_launched()));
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

std::optional<Leftover> leftover_on(const std::string& node, bool promoted,
                                    const Instances& instances, const Situation& situation) {
  if (instances.empty()) return std::nullopt;
  Leftover leftover{std::string(instances.front()->configured_id), node, promoted};
  for (const ResourceStatus* instance : instances) {
    for (const NodeIndex index : instance->active_nodes) {
      const std::string_view place = situation.status->nodes[index].name;
      if (place == node) return std::nullopt;
      const bool clashes = instances.size() == 1 || (promoted && instance->role == Role::kPromoted);
      leftover.has_rival |=
          clashes && !is_dead(situation.truth.conditions.find(place, instance->display_id()));
    }
  }
  return leftover;
}

bool allows_only_one(Task task, const Resource& primitive) {
  if (primitive.fence_device || primitive.connection) return false;
  const Clone* clone = top(primitive).as<Clone>();
  if (task == Task::kPromote) return clone != nullptr && clone->max_promoted == 1;
  return task == Task::kStart &&
         (clone == nullptr || primitive.unique || clone->max_instances == 1);
}

}  // namespace

std::vector<Leftover> leftovers_of(const Situation& situation) {
  const Conditions& conditions = situation.truth.conditions;
  const auto instances = instances_in(*situation.status, conditions);
  std::vector<Leftover> found;
  if (instances.empty()) return found;
  for (const auto& [node, by_resource] : conditions.by_node()) {
    if (!may_hold_leftovers(node, situation)) continue;
    for (const auto& [name, condition] : by_resource) {
      if (is_dead(condition)) continue;
      const bool promoted = condition == Condition::kPromoted;
      if (auto leftover = leftover_on(node, promoted, instances.at(name), situation))
        found.push_back(*std::move(leftover));
    }
  }
  return found;
}

void leave_unmanaged_behind(const Node& node, Conditions& conditions) {
  for (const Resource* resource : node.running) {
    if (!resource->managed && !resource->connection)
      remember_condition(conditions, *resource, node);
  }
}

std::optional<DoubleActivity> clash_with_leftover(const Situation& situation, Task task,
                                                  const Resource& primitive, const Node& node) {
  if (!allows_only_one(task, primitive)) return std::nullopt;
  const bool promoted = task == Task::kPromote;
  const std::string_view name = local_name(primitive);
  for (const auto& [other, by_resource] : situation.truth.conditions.by_node()) {
    const auto found = by_resource.find(name);
    if (found == by_resource.end() || other == node.name || is_dead(found->second) ||
        (promoted && found->second != Condition::kPromoted) ||
        !may_hold_leftovers(other, situation))
      continue;
    DoubleActivity activity{.resource = std::string(name),
                            .reported_as = std::string(reported_id(primitive)),
                            .nodes = {other, std::string(node.name)},
                            .promoted = promoted,
                            .lasting = true,
                            .overlooked_on = other};
    std::ranges::sort(activity.nodes);
    return activity;
  }
  return std::nullopt;
}

}  // namespace forebeat::world
