#include "engine/stages/state/matching.h"

#include "engine/configuration/clones.h"
#include "engine/configuration/nodes.h"
#include "engine/configuration/resources.h"
#include "engine/model/recovery.h"
#include "engine/model/resource_queries.h"
#include "engine/model/scores.h"

namespace forebeat {
namespace {

// Null if the instance has no such member.
Resource* member_of(Resource& instance, std::string_view configured_id) {
  if (base_name(instance.id) == configured_id) return &instance;
  for (Resource* member : instance.children) {
    if (base_name(member->id) == configured_id) return member;
  }
  return nullptr;
}

// The first node where some part of the instance is active or has an operation in flight.
const Node* location_of(const Resource& instance) {
  if (instance.children.empty()) {
    return instance.active_nodes.empty() ? instance.pending_node : instance.active_nodes.front();
  }
  for (const Resource* member : instance.children) {
    if (const Node* node = location_of(*member)) return node;
  }
  return nullptr;
}

// An instance that needs no fencing can be recovered elsewhere at once, so its history on a lost
// node must not use up one of the clone's instances.
bool is_written_off(const WorkingSet& cluster, const Resource& member, const Node& node) {
  return !member.needs_fencing && (!node.online || node.unclean) && !is_guest(node) &&
         top(member).as<Clone>()->max_instances != std::ssize(cluster.nodes);
}

Resource* inner_instance_on(const Resource& bundle, const Node& node) {
  const Resource* connection = node.connection;
  if (connection == nullptr || connection->parent != &bundle) return nullptr;
  return connection->replica->instance;
}

}  // namespace

Resource* BlockMatcher::match(const HistoryBlock& block, Node& node) {
  if (block.id.empty()) {
    cluster_.diagnostics.error("unnamed-history", block.element->source(),
                               "an <lrm_resource> without an id is ignored");
    return nullptr;
  }
  if (block.entries.empty() && !cluster_.options.shutdown_lock) return nullptr;
  Resource* resource = find_configured(block.id, node);
  if (resource == nullptr) return block.entries.empty() ? nullptr : create_orphan(block);
  if (!same_name(resource->id, block.id)) cluster_.resources.set_history_name(*resource, block.id);
  return resource;
}

Resource* BlockMatcher::find_configured(std::string_view name, const Node& node) {
  Resource* found = cluster_.resources.named(name);
  if (found == nullptr) {
    found = cluster_.resources.named(concat({base_name(name), ":0"}));
    if (found == nullptr || found->unique) return nullptr;
  } else if (!found->is<Primitive>()) {
    return nullptr;
  }
  Resource& clone = top(*found);
  if (!is_anonymous_clone(clone)) return found;
  if (clone.parent != nullptr) return inner_instance_on(*clone.parent, node);
  return choose_instance(clone, base_name(name), node);
}

Resource* BlockMatcher::choose_instance(Resource& clone, std::string_view member_id,
                                        const Node& node) {
  Resource* chosen = nullptr;
  Resource* spare = nullptr;
  bool duplicate = false;
  cluster_.budget.charge(clone.children.size());
  for (Resource* instance : clone.children) {
    const Node* location = location_of(*instance);
    if (location == &node) {
      Resource* member = member_of(*instance, member_id);
      if (member == nullptr) continue;
      if (member->active_nodes.empty()) {
        chosen = member;
        break;
      }
      duplicate = true;
    } else if (location == nullptr && spare == nullptr && !instance->blocked) {
      spare = member_of(*instance, member_id);
    }
  }
  if (chosen == nullptr && !duplicate) chosen = spare;
  if (chosen != nullptr && !is_written_off(cluster_, *chosen, node)) return chosen;
  return member_of(add_orphan_instance(cluster_, clone), member_id);
}

Resource* BlockMatcher::create_orphan(const HistoryBlock& block) {
  Resource* orphan = read_orphan(cluster_, *block.element);
  if (orphan == nullptr) return nullptr;
  if (orphan->connection) {
    ensure_remote_node(cluster_, orphan->id).shutting_down = true;
    tie_to_node(cluster_, *orphan);
  }
  if (cluster_.options.stop_orphan_resources) {
    ban_everywhere(cluster_, *orphan, {Cause::Kind::kOrphan});
  } else {
    unmanage(*orphan, {StateCause::Kind::kOrphanKept});
  }
  return orphan;
}

void find_launchers_of_orphans(WorkingSet& cluster, const NodeHistory& history) {
  for (const HistoryBlock& block : history.blocks()) {
    const MaybeText name = block.element->attribute("container");
    Resource* launcher = name ? cluster.resources.named(*name) : nullptr;
    Resource* orphan = launcher != nullptr ? cluster.resources.named(block.id) : nullptr;
    if (orphan == nullptr || !orphan->lost_launcher || orphan->launcher != nullptr) continue;
    if (is_launched_by(*launcher, *orphan)) continue;
    orphan->launcher = launcher;
    launcher->launched.push_back(orphan);
  }
}

}  // namespace forebeat
