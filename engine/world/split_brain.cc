#include "engine/world/split_brain.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>

#include "engine/model/resource_queries.h"
#include "engine/world/activity.h"

namespace forebeat::world {
namespace {

bool is_up_here(const Node& node, const Reach& reach) {
  const Resource* launcher = launcher_of(node);
  if (launcher == nullptr) return node.online && !reach.beyond.contains(node.name);
  const Node* host = current_node(*launcher);
  return node.online && host != nullptr && host != &node && is_up_here(*host, reach);
}

int most_instances(const Resource& primitive) {
  for (const Resource* owner = &primitive; !primitive.unique && owner != nullptr;
       owner = owner->parent) {
    if (const Clone* clone = owner->as<Clone>()) return std::max(clone->max_instances, 1);
  }
  return 1;
}

// A remote node that has lost its connection goes on running what it ran.
bool is_stranded(const Running& instance, const WorkingSet& loaded, const Situation& side) {
  const Node* node = loaded.nodes.named(instance.node);
  return instance.on_remote && node != nullptr && !node->online &&
         !side.reach.beyond.contains(instance.node) &&
         !side.truth.dead_remotes.contains(instance.node);
}

using Instances = std::vector<const Running*>;

// The instances of one resource on one side.
struct Copies {
  // Those that nothing makes the other side wait for.
  Instances exposed() const {
    Instances all = after;
    for (const Running* instance : before) {
      if (!instance->needs_fencing) all.push_back(instance);
    }
    return all;
  }

  // Whether one has been started or promoted.
  bool has_grown() const {
    return std::ranges::any_of(after, [&](const Running* now) {
      return std::ranges::none_of(before, [&](const Running* then) {
        return then->node == now->node && (then->promoted || !now->promoted);
      });
    });
  }

  Instances before;
  Instances after;
};

std::set<std::string_view> nodes_of(const Instances& instances, bool only_promoted) {
  std::set<std::string_view> nodes;
  for (const Running* instance : instances) {
    if (instance->promoted || !only_promoted) nodes.insert(instance->node);
  }
  return nodes;
}

std::optional<DoubleActivity> clash(const Instances& one, const Instances& other, bool lasting) {
  for (const bool promoted : {true, false}) {
    std::set<std::string_view> nodes = nodes_of(one, promoted);
    const std::set<std::string_view> theirs = nodes_of(other, promoted);
    if (nodes.empty() || theirs.empty()) continue;
    const Running& any = *one.front();
    if (!promoted && std::cmp_less_equal(nodes.size() + theirs.size(), any.most_instances))
      continue;
    nodes.insert(theirs.begin(), theirs.end());
    return DoubleActivity{
        any.resource, any.reported_as, {nodes.begin(), nodes.end()}, promoted, lasting};
  }
  return std::nullopt;
}

std::optional<DoubleActivity> clash(const Copies& one, const Copies& other) {
  std::optional<DoubleActivity> found = clash(one.after, other.after, true);
  if (!found && one.has_grown()) found = clash(one.after, other.exposed(), false);
  if (!found && other.has_grown()) found = clash(other.after, one.exposed(), false);
  return found;
}

}  // namespace

void note_running(const WorkingSet& loaded, Situation& side) {
  std::vector<Running>& running = side.reach.running;
  std::erase_if(running, [&](const Running& each) { return !is_stranded(each, loaded, side); });
  for (const Node* node : loaded.nodes) {
    if (!is_up_here(*node, side.reach)) continue;
    for (const Resource* primitive : node->running) {
      const std::string_view name = local_name(*primitive);
      if (primitive->fence_device || primitive->connection ||
          is_dead(side.truth.conditions.find(node->name, name))) {
        continue;
      }
      running.push_back({.resource = std::string(name),
                         .reported_as = std::string(reported_id(*primitive)),
                         .node = std::string(node->name),
                         .on_remote = node->remote && !is_guest(*node),
                         .promoted = primitive->role == Role::kPromoted,
                         .needs_fencing = primitive->needs_fencing,
                         .most_instances = most_instances(*primitive)});
    }
  }
}

void find_double_activity(SideActivity one, SideActivity other,
                          std::vector<DoubleActivity>& found) {
  std::map<std::string_view, std::pair<Copies, Copies>> by_resource;
  for (const Running& each : one.before) by_resource[each.resource].first.before.push_back(&each);
  for (const Running& each : one.after) by_resource[each.resource].first.after.push_back(&each);
  for (const Running& each : other.before)
    by_resource[each.resource].second.before.push_back(&each);
  for (const Running& each : other.after) by_resource[each.resource].second.after.push_back(&each);

  std::map<std::string, std::size_t, std::less<>> places;
  for (std::size_t place = 0; place < found.size(); ++place) places[found[place].resource] = place;
  for (const auto& [resource, copies] : by_resource) {
    std::optional<DoubleActivity> activity = clash(copies.first, copies.second);
    if (!activity) continue;
    const auto known = places.find(resource);
    if (known == places.end()) {
      found.push_back(*std::move(activity));
    } else if (DoubleActivity& old = found[known->second];
               std::tie(old.lasting, old.promoted) <
               std::tie(activity->lasting, activity->promoted)) {
      old = *std::move(activity);
    }
  }
}

}  // namespace forebeat::world
