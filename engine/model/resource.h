#pragma once

#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/base/name_values.h"
#include "engine/base/release.h"
#include "engine/base/role.h"
#include "engine/model/action.h"
#include "engine/model/constraints.h"
#include "engine/model/definition.h"
#include "engine/model/score_table.h"
#include "engine/model/verdicts.h"

namespace forebeat {

// A resource's place in order of creation.
enum class ResourceId : std::uint32_t {};

struct Primitive {};

struct Group {
  bool ordered = true;
  bool colocated = true;
};

// The pseudo-actions that frame one round of notifications. After fencing there is no pre pair.
struct NotificationRound {
  Task event = Task::kStart;
  Action* pre = nullptr;
  Action* pre_done = nullptr;
  Action* post = nullptr;
  Action* post_done = nullptr;
};

struct Clone {
  int max_instances = 0;
  int max_per_node = 1;
  int max_promoted = 0;
  int max_promoted_per_node = 0;
  bool ordered = false;
  const Element* model = nullptr;  // The primitive or group that is cloned.
  bool choosing_roles = false;     // Set when promotion begins, for good.
  std::vector<NotificationRound> notification_rounds;
};

// One copy of a bundle. Only the container is always there.
struct Replica {
  Resource* container = nullptr;
  Resource* address = nullptr;
  Resource* connection = nullptr;
  Resource* instance = nullptr;
  Node* node = nullptr;
  MaybeText ip;
};

struct Bundle {
  std::string_view engine;  // "docker", "podman" or "rkt".
  MaybeText image;
  int max_replicas = 1;
  int max_per_host = 1;
  Resource* inner_clone = nullptr;
  std::vector<Replica> replicas;
  std::vector<Resource*> containers;  // Of the replicas.
};

// In rising order of rank in colocation lists.
using ResourceKind = std::variant<Primitive, Group, Clone, Bundle>;

enum class MultipleActive : std::uint8_t { kStopStart, kStopOnly, kBlock, kStopUnexpected };

// What the configuration says. Reading the status and planning can overrule some of it.
struct ResourceSettings {
  Score priority = 0;
  Score stickiness = 0;
  Score migration_threshold = kInfinity;
  IntervalMs failure_timeout = 0;
  IntervalMs reconnect_interval = 0;
  MultipleActive multiple_active = MultipleActive::kStopStart;
  Role target_role = Role::kUnknown;  // Only kStopped and kUnpromoted have any effect.

  bool managed = true;
  bool maintenance = false;
  bool critical = true;
  bool unique = true;
  bool promotable = false;
  bool notify = false;
  bool interleave = false;
  bool migration_enabled = false;
  bool needs_quorum = false;
  bool needs_fencing = false;
  bool needs_unfencing = false;
  bool fence_device = false;
  bool connection = false;            // Its agent is ocf:pacemaker:remote.
  bool attributes_from_host = false;  // container-attribute-target=host.
};

// What the status section says.
struct ResourceState {
  Role role = Role::kStopped;       // Of a group, clone or bundle, see current_role().
  std::vector<Node*> active_nodes;  // A parent lists a node once per unmanaged child.
  NodeSet known_on;
  MaybeText history_name;  // The lrm_resource id, if that differs from its own.

  bool failed = false;
  bool stop_if_failed = false;  // If not, a failure is mended by demotion.
  bool blocked = false;
  bool failure_ignored = false;
  bool start_pending = false;
  bool orphan = false;
  bool lost_launcher = false;  // An orphan whose history names a container.

  MaybeText pending_operation;
  Node* pending_node = nullptr;

  std::vector<Node*> dangling_sources;
  Node* partial_source = nullptr;
  Node* partial_target = nullptr;

  Node* lock_node = nullptr;
  EpochSeconds lock_time = 0;
};

// What this run decides.
struct ResourcePlan {
  Role next_role = Role::kUnknown;  // Of a group, clone or bundle, see next_role().
  bool assigned = false;            // Decided, possibly to no node.
  bool in_progress = false;
  Node* assigned_node = nullptr;  // Only primitives have one.
  Score assigned_score = 0;       // The node's score when it was chosen.
  bool on_merge_chain = false;
  bool reloading = false;
  bool sparing = false;  // Multiply active, and stopping only the unexpected copies.

  PlacementVerdict placement;
  PromotionVerdict promotion;
  StateCause stop_cause;     // Why its next role is Stopped.
  StateCause demote_cause;   // Why its next role is Unpromoted before promotion is weighed.
  StateCause restart_cause;  // Why it has to be recovered, restarted or reloaded.
  StateCause block_cause;    // Why it is unmanaged.
};

struct Resource : ResourceSettings, ResourceState, ResourcePlan {
  Resource(ResourceKind kind, TableContext& context, std::pmr::memory_resource& memory)
      : kind(std::move(kind)), release(context.release), table(context), actions(memory) {}

  std::size_t index() const { return static_cast<std::size_t>(serial); }

  template <typename Kind>
  bool is() const {
    return std::holds_alternative<Kind>(kind);
  }
  // Null if it is of another kind.
  template <typename Kind>
  Kind* as() {
    return std::get_if<Kind>(&kind);
  }
  template <typename Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&kind);
  }

  // The id in its XML, without an instance number.
  std::string_view configured_id() const { return definition->element->id(); }
  Source source() const { return definition->element->source(); }

  ResourceKind kind;
  const Release& release;  // That of its run.
  ResourceId serial{};
  std::size_t rank = 0;  // Of a top-level resource, its place in resource order after loading.
  std::string_view id;   // With ":N" inside a clone.
  int instance_number = 0;
  Definition* definition = nullptr;
  NameValues meta;
  Utilization demand;

  Resource* parent = nullptr;
  // Members, instances, or a bundle's parts followed by its inner clone. Instances get re-sorted.
  std::vector<Resource*> children;
  Replica* replica = nullptr;  // Of a bundle's container, address, connection or inner instance.
  Resource* launcher = nullptr;
  std::vector<Resource*> launched;

  ScoreTable table;
  bool exclusive_discovery = false;
  std::vector<const Location*> locations;  // Oldest first.
  std::vector<TicketDependency> tickets;
  // Its own colocations, ranked by the other end. See colocation_lists.h for the effective ones.
  Colocations primaries;
  Colocations dependents;

  ActionList actions;
};

// Makes one visitor of a lambda per kind, for std::visit.
template <typename... Cases>
struct ByKind : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
ByKind(Cases...) -> ByKind<Cases...>;

}  // namespace forebeat
