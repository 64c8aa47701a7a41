#include "engine/world/setbacks.h"

#include <algorithm>
#include <utility>

#include "engine/model/resource_queries.h"

namespace forebeat::world {
namespace {

// One failure is followed by a recovery every day. This many are a habit.
constexpr std::int64_t kRepeatedFailures = 3;

std::string_view operation_towards(Role role) {
  return role == Role::kPromoted ? "promote" : "start";
}

// Calls `visit` with the node, the resource and the entry, for each entry of that operation.
template <typename Visit>
void for_each_attempt(const WorkingSet& cluster, Role role, const Visit& visit) {
  for (const Node* node : cluster.nodes) {
    for (const NodeHistory* history : cluster.histories_of(node->name)) {
      for (const HistoryBlock& block : history->blocks()) {
        for (const HistoryEntry& entry : block.entries) {
          if (entry.operation == operation_towards(role)) visit(*node, base_name(block.id), entry);
        }
      }
    }
  }
}

// A guest's connection comes and goes with its launcher, which is judged instead.
bool can_have(const Resource& primitive, Role role) {
  if (primitive.connection && primitive.launcher != nullptr) return false;
  const Resource* whole = &primitive;
  while (whole != nullptr && !whole->promotable) whole = whole->parent;
  return role != Role::kPromoted || whole != nullptr;
}

}  // namespace

ResourceIds wanted_primitives(const WorkingSet& cluster,
                              const std::function<bool(const Resource&)>& test) {
  ResourceIds ids;
  for (const Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](const Resource& each) {
      if (!each.orphan && each.target_role != Role::kStopped && test(each))
        ids.emplace(each.configured_id());
    });
  }
  return ids;
}

// The scheduler counts an operation that is under way as done, and does not always mark it.
ResourceIds in_service(const WorkingSet& cluster, Role role) {
  std::set<std::pair<const Node*, std::string_view>> under_way;
  for_each_attempt(cluster, role, [&](const Node& node, std::string_view id, const auto& entry) {
    if (entry.status == op_status::kInFlight) under_way.emplace(&node, id);
  });
  return wanted_primitives(cluster, [&](const Resource& primitive) {
    const auto serves = [&](const Node* node) {
      return node->online && !under_way.contains({node, primitive.configured_id()});
    };
    return !primitive.failed && primitive.role >= role &&
           std::ranges::any_of(primitive.active_nodes, serves);
  });
}

ResourceIds struggling(const WorkingSet& cluster, Role role) {
  ResourceIds absent =
      wanted_primitives(cluster, [&](const Resource& each) { return can_have(each, role); });
  ResourceIds found;
  if (absent.empty()) return found;
  for (const std::string& id : in_service(cluster, role)) absent.erase(id);
  if (absent.empty()) return found;
  const auto note = [&](std::string_view id) { found.insert(absent.extract(std::string(id))); };
  for_each_attempt(cluster, role, [&](const Node&, std::string_view id, const auto& entry) {
    if (entry.is_last_failure() || entry.status == op_status::kInFlight) note(id);
  });
  for (const Node* node : cluster.nodes) {
    for (const FailureAttribute& each : node->failure_attributes) {
      if (each.is_count && each.value >= kRepeatedFailures) note(each.resource);
    }
  }
  for (const Element* state : cluster.document.root().child("status")->children("node_state")) {
    if (is_true(state->attribute("remote_node"))) note(state->id());
  }
  return found;
}

}  // namespace forebeat::world
