#pragma once

// The nodes and resources of a cluster, as loading a CIB finds them.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/role.h"
#include "engine/base/score.h"
#include "engine/base/values.h"
#include "engine/cib/evaluator.h"
#include "engine/model/listing.h"
#include "engine/outcome/storage.h"

namespace forebeat {

// A place in ClusterStatus::nodes. Sorting these gives node order.
using NodeIndex = std::uint32_t;

struct NodeStatus {
  enum class Kind : std::uint8_t { kCluster, kRemote, kGuest, kBundle };
  enum class Health : std::uint8_t { kGreen, kYellow, kRed };

  struct ShownAttribute {
    std::string_view name;
    std::string_view value;
    // If a ping resource maintains it, the value that full connectivity gives.
    std::optional<std::int64_t> expected;
  };

  bool is_launched() const { return kind == Kind::kGuest || kind == Kind::kBundle; }

  std::string_view name;
  std::string_view id;
  Kind kind = Kind::kCluster;
  Health health = Health::kGreen;
  bool online = false;
  bool unclean = false;
  bool pending = false;
  bool standby = false;
  bool standby_by_failure = false;
  bool maintenance = false;
  bool shutting_down = false;
  bool expected_up = false;
  bool is_dc = false;
  std::size_t active_resources = 0;
  MaybeText launcher;     // The resource that launches a guest or bundle node.
  MaybeText feature_set;  // Of a cluster node that is up.
  // In byte order, without Pacemaker's own. Only on request, and only if the node is online.
  std::vector<ShownAttribute> attributes;
};

struct CloneStatus {
  // A node that could run an instance and does not.
  struct IdleNode {
    NodeIndex node = 0;
    std::optional<int> probe_failure;
  };

  std::string_view cloned_id;
  int max_instances = 0;
  // Its target-role, or failing that its first instance's.
  MaybeText configured_role;
  std::vector<IdleNode> idle_nodes;  // In node order. Only of a top-level, anonymous clone.
};

struct BundleStatus {
  // Each part is a place among the bundle's children; the instance, among its inner clone's.
  struct Replica {
    std::size_t container = 0;
    std::optional<std::size_t> address;
    std::optional<std::size_t> connection;
    std::optional<std::size_t> instance;
    MaybeText ip;
  };

  std::string_view engine;
  MaybeText image;
  std::optional<std::size_t> inner_clone;
  std::vector<Replica> replicas;
};

struct ResourceStatus {
  enum class Kind : std::uint8_t { kPrimitive, kGroup, kClone, kBundle };

  // Instances of an anonymous clone go by the id that they share.
  std::string_view display_id() const { return unique ? id : configured_id; }

  Kind kind = Kind::kPrimitive;
  // Never Started inside a promotable clone. Of a collective, the highest of its primitives'.
  Role role = Role::kStopped;
  std::string_view id;  // With ":N" inside a clone.
  std::string_view configured_id;
  Agent agent;
  MaybeText description;
  MaybeText target_role;  // As configured or inherited.

  bool active = false;  // Some primitive is on an online or unclean node, or is unmanaged.
  bool failed = false;
  bool failure_ignored = false;
  bool managed = true;
  bool blocked = false;
  bool maintenance = false;
  bool disabled = false;  // Its target-role stops it or keeps it from being promoted.
  bool orphan = false;
  bool unique = true;
  bool promotable = false;  // It is, or lies inside, a promotable clone.
  bool internal = false;    // The connection that a guest node implies.

  std::vector<NodeIndex> active_nodes;  // In the order found. A collective's can repeat.
  std::optional<NodeIndex> current_node;
  std::optional<NodeIndex> pending_node;
  std::optional<NodeIndex> lock_node;
  // The node that a primitive's line names: the one it is on, is heading for or is locked to. In a
  // bundle, the container's host. None if it is active on several.
  std::optional<NodeIndex> shown_node;
  MaybeText pending_operation;
  // The exit code of a probe that found the agent missing or misconfigured, if it is stopped.
  std::optional<int> probe_failure;

  // Members, instances by number, or a bundle's parts followed by its inner clone.
  std::vector<ResourceStatus> children;
  std::shared_ptr<const CloneStatus> clone;
  std::shared_ptr<const BundleStatus> bundle;
};

struct NodeFailCounts {
  struct Count {
    std::string_view resource;
    Score migration_threshold = 0;
    Score fail_count = 0;
    EpochSeconds last_failure = 0;
  };

  NodeIndex node = 0;
  std::vector<Count> counts;
};

// A failed operation, as its history entry has it.
struct FailedAction {
  std::string_view key;
  bool has_operation_key = false;  // If not, `key` is the entry's id.
  std::string_view node;
  std::string_view task;
  IntervalMs interval = 0;
  int exit_code = 0;
  int status = 0;
  MaybeText call_id;
  MaybeText exit_reason;
  MaybeText queue_time;
  MaybeText exec_time;
  std::optional<EpochSeconds> changed_at;
};

struct ClusterStatus {
  bool has_quorum = false;
  bool maintenance_mode = false;
  std::vector<NodeStatus> nodes;          // In node order.
  std::vector<ResourceStatus> resources;  // The top-level ones, inactive orphans included.

  std::size_t instances = 0;
  std::size_t disabled_instances = 0;
  std::size_t blocked_instances = 0;

  // Only on request. Each online node that has a state has fail counts, though perhaps none.
  std::vector<NodeFailCounts> fail_counts;
  std::vector<FailedAction> failed_actions;

  std::vector<NoticeLine> notices;  // What crm_simulate remarks while it loads.
  Storage storage;
};

// Calls visit(resource, parent) for the resource and then its descendants, depth first.
template <typename Visit>
void for_each_status(const ResourceStatus& resource, const Visit& visit,
                     const ResourceStatus* parent = nullptr) {
  visit(resource, parent);
  for (const ResourceStatus& child : resource.children) for_each_status(child, visit, &resource);
}

// "ocf:heartbeat:IPaddr2", "systemd:nginx". Only the class ocf has providers.
std::string agent_text(const Agent& agent);

}  // namespace forebeat
