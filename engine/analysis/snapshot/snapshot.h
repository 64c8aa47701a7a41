#pragma once

// Who runs where, in which role, at one moment.
//
// A snapshot is a plain value that owns its text, so it can be kept long after the CIB and the run
// that it came from. It counts resources as people do: one entry for each configured primitive,
// however many instances it has, and one for all the containers of a bundle.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/role.h"
#include "engine/outcome/cluster_status.h"
#include "engine/world/situation.h"

namespace forebeat::analysis {

// One place where a resource is active.
struct Instance {
  // What a move changes. A bundle node travels with its container, so there it is the host.
  const std::string& place() const { return bundled ? host : node; }
  bool promoted() const { return role == Role::kPromoted; }
  bool works_promoted() const { return working && promoted(); }
  void die_unnoticed();

  // Anonymous instances are numbered afresh in each state, so `id` and `number` do not count.
  bool operator==(const Instance& other) const {
    return node == other.node && host == other.host && role == other.role &&
           working == other.working;
  }

  std::string id;  // As the status has it: "db:1", "box-podman-0".
  // Which instance of its clone, or replica of its bundle, it is part of.
  std::uint32_t number = 0;
  std::string node;
  std::string host;  // Of a guest or bundle node.
  Role role = Role::kStarted;
  bool bundled = false;
  bool working = true;  // It has not failed, and its node is not lost.
  // It has failed, but the cluster is told to act as if it had not.
  bool failure_ignored = false;
  bool unnoticed = false;     // It does not work, though the cluster takes it to.
  bool left_running = false;  // The cluster takes it to have stopped, so it is not counted on.
};

struct Snapshot {
  struct Node {
    std::string name;
    NodeStatus::Kind kind = NodeStatus::Kind::kCluster;
    bool online = false;
    bool unclean = false;
    bool standby = false;
    bool pending = false;  // It is a member that has not joined the DC. It counts as in standby.
    bool red = false;      // Its health.
    bool maintenance = false;
    // The resource without which it is no node: a remote's connection, or a guest's launcher.
    std::string lifeline;
  };

  struct Resource {
    bool works() const;
    bool works_promoted() const;
    // A clone or bundle holds it.
    bool is_cloned() const { return holders.size() > (group.empty() ? 0U : 1U); }
    // The outermost group, clone or bundle that holds it. Empty if there is none.
    std::string_view parent() const;

    std::string id;
    // The configured ids of the groups, clones and bundles that hold it, outermost first.
    std::vector<std::string> holders;
    std::string group;        // The one among `holders` that is a group, if any.
    std::string reported_as;  // Only of a helper: its bundle, or its guest's launcher.
    // The ids of its instances by number, active or not, if each has an identity of its own.
    std::vector<std::string> unique_ids;
    std::vector<Instance> instances;  // In node order.
    bool fence_device = false;
    bool bundle = false;  // It stands for the containers of the bundle `id`.
    bool promotable = false;
    bool orphan = false;
    bool disabled = false;         // Its target-role stops it, or it is given no instances.
    bool kept_unpromoted = false;  // Its target-role or promoted-max allows no promotion.
    bool maintenance = false;      // It, or a node that it is on, is in maintenance.
    bool unmanaged = false;        // By its settings, not for a failure.
  };

  // Null if there is none of that name.
  const Node* find_node(std::string_view name) const;

  bool has_quorum = false;
  bool maintenance_mode = false;
  std::vector<Node> nodes;  // In node order.
  // In the order of the status. Orphans that are stopped are left out.
  std::vector<Resource> resources;
  // What Pacemaker adds by itself: a bundle's addresses and connections, and those to guests.
  std::vector<Resource> helpers;
};

// As the cluster believes it to be.
Snapshot snapshot_of(const ClusterStatus& status);
// As it really is: what has died unnoticed does not work, and what was left running is active.
Snapshot snapshot_of(const world::Situation& situation);

}  // namespace forebeat::analysis
