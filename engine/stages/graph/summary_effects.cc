#include "engine/stages/graph/summary_effects.h"

#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

void look_up_as_summary_does(Resource& primitive) {
  Node* current = current_node(primitive);
  Node* next = primitive.assigned_node;
  if (current != nullptr && primitive.role == Role::kStopped) primitive.role = Role::kStarted;
  if (!primitive.managed || (current == nullptr && (next == nullptr || primitive.orphan))) return;

  ActionList& actions = primitive.actions;
  const Action* start = actions.adopt(Task::kStart, next);
  if (start != nullptr && start->runnable) actions.adopt(Task::kStop, current);
  actions.adopt(Task::kPromote, next);
  actions.adopt(Task::kDemote, next);
  if (primitive.role == primitive.next_role) {
    actions.adopt(Task::kMigrateFrom, next);
  } else if (current != nullptr &&
             (primitive.next_role == Role::kStopped || (start != nullptr && !start->runnable))) {
    actions.adopt(Task::kStop, primitive.active_nodes.front());
  }
}

}  // namespace

void apply_summary_side_effects(WorkingSet& cluster) {
  for (Resource* resource : cluster.resources)
    for_each_primitive(*resource, look_up_as_summary_does);
}

}  // namespace forebeat
