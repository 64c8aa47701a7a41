#include "engine/world/activity.h"

#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"

namespace forebeat::world {

std::string_view reported_id(const Resource& primitive) {
  const Replica* replica = primitive.replica;
  if (replica == nullptr || replica->instance == &primitive) return primitive.configured_id();
  return replica->container == &primitive ? primitive.parent->id : "";
}

Followers followers_of_promotables(const WorkingSet& scheduled) {
  std::vector<std::string_view> open;
  for (const Resource* resource : scheduled.resources) {
    if (any_in_tree(*resource, [](const Resource& part) { return part.promotable; })) {
      open.push_back(resource->id);
    }
  }
  if (open.empty()) return {};

  std::unordered_map<std::string_view, std::vector<std::string_view>> all;
  for (const Colocation& colocation : scheduled.colocations) {
    all[outermost(*colocation.primary).id].push_back(outermost(*colocation.dependent).id);
  }
  for (const OrderingRecord& order : scheduled.transition.records()) {
    const bool brings_up = order.then.task() == Task::kStart || order.then.task() == Task::kPromote;
    if (!order.constraint || !brings_up || !order.first.resource || !order.then.resource) continue;
    all[outermost(*order.first.resource).id].push_back(outermost(*order.then.resource).id);
  }
  Followers reached;
  while (!open.empty()) {
    const auto leader = all.extract(open.back());
    open.pop_back();
    if (leader.empty()) continue;
    reached[std::string(leader.key())].assign(leader.mapped().begin(), leader.mapped().end());
    open.insert(open.end(), leader.mapped().begin(), leader.mapped().end());
  }
  return reached;
}

}  // namespace forebeat::world
