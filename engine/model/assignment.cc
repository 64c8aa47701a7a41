#include "engine/model/assignment.h"

#include <utility>

#include "engine/base/rules.h"
#include "engine/model/hash_order.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

void release_node(Resource& primitive) {
  Node* node = std::exchange(primitive.assigned_node, nullptr);
  if (node == nullptr) return;
  --node->assigned_count;
  node->capacity.add(primitive.demand);
}

void adjust_actions_for_stopping(const Resource& primitive) {
  for (Action* action : primitive.actions.all()) {
    if (action->task == Task::kStop) {
      action->required = true;
    } else if (action->task == Task::kStart ||
               (action->recurring() && action->meta("op_target_rc") != "7")) {
      action->rule_out(Obstacle::Kind::kNoNode);
    }
  }
}

}  // namespace

void place(WorkingSet& cluster, Resource& primitive, Node& node, Score score) {
  release_node(primitive);
  primitive.assigned = true;
  primitive.assigned_node = &node;
  primitive.assigned_score = score;
  ++node.assigned_count;
  if (cluster.release.has(Rule::kMissingCapacity)) {
    node.capacity.subtract_from_present(primitive.demand,
                                        !cluster.release.has(Rule::kCapacityNotCreated));
  } else {
    node.capacity.subtract(primitive.demand);
  }
  list_utilization(cluster, {UtilizationLine::Kind::kAssigned, node.name, primitive.id},
                   primitive.demand);
}

void place_nowhere_for_now(Resource& primitive) {
  release_node(primitive);
  primitive.assigned = true;
}

bool force_out(Resource& resource) {
  bool had_node = false;
  for_each_primitive(resource, [&](Resource& primitive) {
    had_node = had_node || primitive.assigned_node != nullptr;
    place_nowhere_for_now(primitive);
    plan_to_stop(primitive, {StateCause::Kind::kPlacement});
    adjust_actions_for_stopping(primitive);
  });
  return had_node;
}

void unassign(Resource& resource) {
  for_each_in_tree(resource, [](Resource& part) {
    release_node(part);
    part.assigned = false;
  });
}

void plan_to_stop(Resource& resource, const StateCause& cause) {
  if (resource.next_role != Role::kStopped) resource.stop_cause = cause;
  resource.next_role = Role::kStopped;
}

void aim_for_target_role(Resource& resource) {
  resource.next_role = resource.target_role;
  const bool stops = resource.target_role == Role::kStopped;
  (stops ? resource.stop_cause : resource.demote_cause) = {StateCause::Kind::kTargetRole};
}

void list_utilization(WorkingSet& cluster, UtilizationLine line, const Utilization& amounts) {
  if (!cluster.environment.list_utilization) return;
  HashOrder order;
  for (std::size_t index = 0; index < amounts.amounts().size(); ++index) {
    order.insert(amounts.amounts()[index].name, index);
  }
  for (const std::size_t index : order.items()) {
    const auto& [name, value, text] = amounts.amounts()[index];
    line.amounts.emplace_back(name, text ? std::string(*text) : std::to_string(value));
  }
  cluster.listing.emplace_back(std::move(line));
}

}  // namespace forebeat
