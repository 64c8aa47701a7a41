#include "engine/world/setbacks.h"

#include <algorithm>
#include <utility>

#include "engine/model/resource_queries.h"

namespace forebeat::world {
namespace {

// One failure is followed by a recovery every day. This many are a habit.
constexpr std::int64_t kRepeatedFailures = 3;
// Time for a recovery, and for someone to save the CIB and ask about it.
constexpr EpochSeconds kJustNow = 180;

bool leads_to(Role role, const HistoryEntry& entry) {
  return entry.operation == (role == Role::kPromoted ? "promote" : "start");
}

bool is_under_way(Role role, const HistoryEntry& entry) {
  return entry.status == op_status::kInFlight &&
         (leads_to(role, entry) ||
          entry.operation == (role == Role::kPromoted ? "demote" : "stop"));
}

// Calls `visit` with the node, the resource and the entry.
template <typename Visit>
void for_each_entry(const WorkingSet& cluster, const Visit& visit) {
  for (const Node* node : cluster.nodes) {
    for (const NodeHistory* history : cluster.histories_of(node->name)) {
      for (const HistoryBlock& block : history->blocks()) {
        for (const HistoryEntry& entry : block.entries) visit(*node, block, entry);
      }
    }
  }
}

using Places = std::set<std::pair<const Node*, std::string_view>>;

// The scheduler counts an operation that is under way as done, and does not always mark it.
Places places_in_motion(const WorkingSet& cluster, Role role) {
  Places places;
  for_each_entry(cluster, [&](const Node& node, const auto& block, const auto& entry) {
    if (is_under_way(role, entry)) places.emplace(&node, base_name(block.id));
  });
  return places;
}

bool serves(const Resource& primitive, Role role, const Places& in_motion) {
  return !primitive.failed && primitive.role >= role &&
         std::ranges::any_of(primitive.active_nodes, [&](const Node* node) {
           return node->online && !in_motion.contains({node, primitive.configured_id()});
         });
}

// A guest's connection comes and goes with its launcher, which is judged instead.
bool can_have(const Resource& primitive, Role role) {
  if (primitive.connection && primitive.launcher != nullptr) return false;
  return role != Role::kPromoted || top(primitive).promotable;
}

InstanceCounts count_serving(const WorkingSet& cluster, Role role, const Places& in_motion) {
  InstanceCounts counts;
  for (const Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](const Resource& each) {
      if (serves(each, role, in_motion)) ++counts[std::string(each.configured_id())];
    });
  }
  return counts;
}

EpochSeconds interval_of_failure(const WorkingSet& cluster, const Node& node, std::string_view id) {
  for (const NodeHistory* history : cluster.histories_of(node.name)) {
    for (const HistoryBlock& block : history->blocks()) {
      if (base_name(block.id) != id) continue;
      const auto failure = std::ranges::find_if(block.entries, &HistoryEntry::is_last_failure);
      if (failure != block.entries.end()) return to_seconds(failure->interval);
    }
  }
  return 0;
}

bool works_on(const Node& node, std::string_view id) {
  return node.online && std::ranges::any_of(node.running, [&](const Resource* each) {
           return each->configured_id() == id && !each->failed && !each->failure_ignored;
         });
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

InstanceCounts in_service(const WorkingSet& cluster, Role role) {
  return count_serving(cluster, role, places_in_motion(cluster, role));
}

InstanceCounts struggling(const WorkingSet& cluster, Role role) {
  const Places in_motion = places_in_motion(cluster, role);
  const ResourceIds lacking = wanted_primitives(cluster, [&](const Resource& each) {
    return can_have(each, role) && !serves(each, role, in_motion);
  });
  InstanceCounts found;
  if (lacking.empty()) return found;
  const auto note = [&](std::string_view id) {
    if (lacking.contains(id)) found.emplace(id, 0);
  };
  for (const auto& [node, id] : in_motion) note(id);
  for_each_entry(cluster, [&](const Node& /*node*/, const auto& block, const auto& entry) {
    if (entry.is_last_failure() && leads_to(role, entry)) note(base_name(block.id));
  });
  for (const Node* node : cluster.nodes) {
    for (const FailureAttribute& each : node->failure_attributes) {
      if (each.is_count && each.value >= kRepeatedFailures) note(each.resource);
    }
  }
  for (const Element* state : cluster.document.root().child("status")->children("node_state")) {
    if (is_true(state->attribute("remote_node"))) note(state->id());
  }
  if (found.empty()) return found;
  for (const auto& [id, count] : count_serving(cluster, role, in_motion)) {
    if (found.contains(id)) found[id] = count;
  }
  return found;
}

ResourceIds flapping(const WorkingSet& cluster) {
  ResourceIds ids;
  for (const Node* node : cluster.nodes) {
    std::set<std::string_view> often;
    for (const FailureAttribute& each : node->failure_attributes) {
      // A start that fails counts INFINITY at once.
      if (each.is_count && each.value >= kRepeatedFailures && each.value < kInfinity)
        often.insert(each.resource);
    }
    for (const FailureAttribute& each : node->failure_attributes) {
      if (each.is_count || !often.contains(each.resource) || !works_on(*node, each.resource))
        continue;
      const EpochSeconds window = kJustNow + interval_of_failure(cluster, *node, each.resource);
      if (each.value >= cluster.now() - window && each.value <= cluster.now())
        ids.emplace(each.resource);
    }
  }
  return ids;
}

}  // namespace forebeat::world
