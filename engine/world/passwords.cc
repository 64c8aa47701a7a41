#include "engine/world/passwords.h"

#include <algorithm>

#include "engine/cib/secrets.h"
#include "engine/model/parameters.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/digests.h"
#include "engine/world/history_keeping.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {
namespace {

bool has_masked_parameter(WorkingSet& cluster, const Resource& resource, const Node& node) {
  return std::ranges::any_of(parameters_of(cluster, resource, &node), [](const NameValue& pair) {
    return is_masked(pair.name, pair.value);
  });
}

void assume_masked(Situation& situation, const Resource& resource) {
  situation.assumptions.add("passwords-masked",
                            "The passwords of % look masked, and are taken to be unchanged.",
                            resource.configured_id());
}

void reconcile_entry(StatusKeeper& keeper, WorkingSet& cluster, Resource& resource, Node& node,
                     const HistoryBlock& block, const HistoryEntry& entry, Masks masks) {
  const MaybeText secure = entry.element->attribute("op-secure-digest");
  if (!secure) return;
  const FreshDigests fresh = fresh_digests(cluster, resource, node, entry);
  if (entry.element->attribute("op-digest") == fresh.full || secure != fresh.secure) return;
  Element* edited = edit_entry(keeper, node, block, entry);
  if (edited == nullptr) return;
  Document& cib = keeper.editor().document();
  if (masks == Masks::kHideTheValueInUse && has_masked_parameter(cluster, resource, node)) {
    cib.set_attribute(*edited, "op-digest", fresh.full);
    refresh_partial_digests(cib, *edited, fresh);
    assume_masked(keeper.situation(), resource);
    return;
  }
  cib.remove_attribute(*edited, "op-secure-digest");
  if (entry.interval > 0) return;
  keeper.situation().assumptions.add(
      "passwords-changed",
      "The passwords of % are not those in use. They are taken to be changed, not masked.",
      resource.configured_id());
}

void reconcile_history(StatusKeeper& keeper, WorkingSet& cluster, Resource& resource, Node& node,
                       Masks masks) {
  for (NodeHistory* history : cluster.histories_of(node.name)) {
    for (const HistoryBlock* block :
         history->blocks_named(resource.history_name.value_or(resource.id))) {
      for (const HistoryEntry& entry : block->entries) {
        reconcile_entry(keeper, cluster, resource, node, *block, entry, masks);
      }
    }
  }
}

// A node remembers the devices that unfenced it by two digests as well.
void reconcile_unfencing(StatusKeeper& keeper, WorkingSet& cluster, Resource& device) {
  for (Node* node : cluster.nodes) {
    const MaybeText all = node->attributes.find("#digests-all");
    if (!all || !node->attributes.contains("#digests-secure")) continue;
    if (all->find(summarize_device(cluster, device, *node).all) != std::string_view::npos) continue;
    if (has_masked_parameter(cluster, device, *node)) {
      assume_masked(keeper.situation(), device);
    } else {
      keeper.erase_attribute(keeper.state_of(*node), "#digests-secure");
    }
  }
}

}  // namespace

void reconcile_passwords(WorkingSet& loaded, Situation& situation, Masks masks) {
  StatusKeeper keeper(situation);
  for (Resource* resource : loaded.resources) {
    for_each_primitive(*resource, [&](Resource& primitive) {
      if (primitive.orphan) return;
      for (Node* node : primitive.active_nodes) {
        reconcile_history(keeper, loaded, primitive, *node, masks);
      }
      if (primitive.fence_device &&
          equals_ignoring_case(primitive.meta.find("provides"), "unfencing")) {
        reconcile_unfencing(keeper, loaded, primitive);
      }
    });
  }
}

}  // namespace forebeat::world
