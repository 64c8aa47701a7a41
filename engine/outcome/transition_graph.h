#pragma once

// The actions that the cluster will carry out, and their order.

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/base/name_values.h"
#include "engine/base/score.h"
#include "engine/base/values.h"
#include "engine/cib/evaluator.h"
#include "engine/model/action.h"
#include "engine/outcome/storage.h"

namespace forebeat {

// What all the actions of one resource share.
struct GraphResource {
  std::string_view id;  // With ":N" inside a clone.
  std::string_view configured_id;
  // The id and long-id of <primitive>. New history is recorded under the first.
  std::string_view short_id;
  MaybeText long_id;
  // Whichever of those two a lookup finds, which is what a simulated execution calls it.
  std::string_view known_as;
  Agent agent;
  // Attributes that follow from what it is, such as CRM_meta_clone. They beat all others.
  NameValues identity;
};

// Where an action's attributes come from. The tables are shared between actions, and any may be
// null. AttributeMerger puts them together.
struct AttributeSources {
  // Each of these two lists is strongest first.
  std::array<const NameValues*, 2> parameters{};
  std::array<const NameValues*, 3> meta{};  // Named as configured, without CRM_meta_.
  MaybeText address;                        // Replaces addr=#uname.
  MaybeText physical_host;
  MaybeText attribute_target;
};

// A place in TransitionGraph::actions, or, counting on from its end, in `missing`.
using ActionIndex = std::uint32_t;

struct GraphAction {
  // The elements rsc_op, pseudo_event and crm_event.
  enum class Kind : std::uint8_t { kResource, kPseudo, kCluster };

  // A meta-attribute by its configured name: "timeout", "stonith_action", "migrate_target".
  MaybeText meta(std::string_view name) const;
  // 0 if it has none.
  IntervalMs timeout() const;
  // It records the graph's `maintenance_changes`.
  bool updates_maintenance() const {
    return resource == nullptr && operation == "maintenance_nodes";
  }

  std::uint32_t id = 0;
  Kind kind = Kind::kResource;
  Score priority = 0;
  IntervalMs interval = 0;
  Task task = Task::kCustom;
  std::string_view operation;  // The task as it is written: "start", "running", "stonith".
  std::string_view key;        // "vip_start_0".
  MaybeText internal_key;      // With the instance number, where `key` has the history's name.
  const GraphResource* resource = nullptr;

  // Of pseudo-actions, only a guest's fencing has a node.
  MaybeText node;
  std::string_view node_id;
  MaybeText router_node;
  std::optional<EpochSeconds> shutdown_lock;

  AttributeSources attributes;
  std::vector<std::string_view> downed_nodes;  // The ids of nodes that it takes away.
  std::vector<ActionIndex> triggers;           // What it waits for.
};

struct TransitionGraph {
  const GraphAction& at(ActionIndex index) const {
    return index < actions.size() ? actions[index] : missing[index - actions.size()];
  }

  std::string_view cluster_delay;
  std::string_view fencing_timeout;
  std::string_view batch_limit;
  MaybeText migration_limit;
  bool start_failure_is_fatal = true;
  std::optional<EpochSeconds> recheck_by;

  std::vector<GraphAction> actions;  // One per synapse.
  // Pacemaker can make an action wait for one that is not in the graph, so that it never runs.
  std::vector<GraphAction> missing;
  // For the action maintenance_nodes: node ids, and whether each is to be in maintenance.
  std::vector<std::pair<std::string_view, bool>> maintenance_changes;
  Storage storage;
};

}  // namespace forebeat
