#include "engine/base/rules.h"
#include "engine/model/colocation_lists.h"
#include "engine/stages/placement/assign.h"

namespace forebeat {

Node* assign_group(PlacementContext& context, Resource& group, const AssignRequest& request) {
  if (group.assigned || group.in_progress) return nullptr;
  const Resource& first = *group.children.front();
  group.in_progress = true;
  group.role = first.role;
  if (group.release.has(Rule::kStoredLists)) hand_colocations_to_members(group);
  list_scores(context.cluster, group, ScoreLabel::kGroup);

  Node* first_node = nullptr;
  for (Resource* member : group.children) {
    Node* node = assign(context, *member, request);
    if (first_node == nullptr) first_node = node;
  }
  group.next_role = first.next_role;
  group.in_progress = false;
  group.assigned = true;
  return group.as<Group>()->colocated ? first_node : nullptr;
}

}  // namespace forebeat
