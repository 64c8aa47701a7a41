#pragma once

// What is so in the world and is written in no CIB. The history is only what the cluster was told.

#include <compare>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/cib/document.h"
#include "engine/model/action.h"
#include "engine/scenario/change.h"
#include "engine/world/fencer/readings.h"

namespace forebeat::world {

// What a resource really does on a node.
enum class Condition : std::uint8_t {
  kStopped,
  kRunning,
  kPromoted,
  kFaulty,  // The CIB shows a failure of another kind. It can be demoted, but is not found running.
};

inline bool is_dead(std::optional<Condition> condition) {
  return condition == Condition::kStopped || condition == Condition::kFaulty;
}

// The conditions of resources, wherever the history may be wrong about them: since a death, a
// failed operation or the loss of the history. Everywhere else a resource is as the cluster
// expects. A primitive is known by the name of its history, which the instances of an anonymous
// clone share.
class Conditions {
 public:
  using ByResource = std::map<std::string, Condition, std::less<>>;

  std::optional<Condition> find(std::string_view node, std::string_view resource) const;
  void set(std::string_view node, std::string_view resource, Condition condition);
  // The history is right again.
  void erase(std::string_view node, std::string_view resource);
  // The node has lost power, so nothing runs there, as its empty history will say.
  void erase(std::string_view node);

  const std::map<std::string, ByResource, std::less<>>& by_node() const { return by_node_; }
  bool operator==(const Conditions&) const = default;

 private:
  std::map<std::string, ByResource, std::less<>> by_node_;
};

// The name under which a node knows a primitive.
std::string_view local_name(const Resource& primitive);

// What must be so, by the cluster's plan, for it to ask for an operation and expect this exit code.
Condition condition_before(Task task, int expected);

// What a plain agent answers. Without a condition it answers as expected.
int exit_code_in(std::optional<Condition> condition, Task task, int expected);

// What an operation leaves behind. One that fails changes nothing.
Condition condition_after(Condition before, Task task, int exit_code);

// An operation that fails whenever it is tried.
struct DoomedOperation {
  bool operator==(const DoomedOperation&) const = default;

  scenario::Change change;  // An op_fail. A group, clone or bundle stands for all that it holds.
  bool tried = false;
};

// An operation that has found its agent or program missing on a node. No reboot changes that.
struct MissingInstallation {
  auto operator<=>(const MissingInstallation&) const = default;

  std::string node;
  std::string resource;  // Without an instance number.
  scenario::AgentAction action = scenario::AgentAction::kProbe;
};

// The configuration that a node which is off has on its disk.
struct OldCopy {
  bool operator==(const OldCopy&) const = default;

  std::shared_ptr<const Document> cib;
  std::size_t edits = 0;  // How many it has seen.
};

struct Truth {
  // The exit code that the scenario forces on an operation, if any, which then counts as tried.
  std::optional<int> forced_exit_code(const Resource& primitive, const Node& node,
                                      scenario::AgentAction action);
  bool is_missing(const Resource& primitive, const Node& node, scenario::AgentAction action) const;
  void mend_installation(const Resource& primitive, const Node& node);
  bool operator==(const Truth&) const = default;

  Conditions conditions;
  std::vector<DoomedOperation> doomed_operations;
  // Shared, since a cluster with many nodes can have one for most pairs. Null if there are none.
  std::shared_ptr<const std::set<MissingInstallation>> missing_installations;
  std::set<std::string, std::less<>> unfenceable_nodes;
  // Remote nodes to which no connection can be made.
  std::set<std::string, std::less<>> dead_remotes;
  // Remote nodes that have booted since they were last connected, so that their history is stale.
  std::set<std::string, std::less<>> rebooted_remotes;
  // Of the cluster nodes that have missed an edit. See old_copies.h.
  std::map<std::string, OldCopy, std::less<>> old_copies;
  std::size_t edits = 0;  // How many the cluster's own configuration has seen.
  FencerReadings fencers;
  std::optional<bool> forced_quorum;
  // Somebody reports a death that no monitor sees, as with `crm_resource --fail`. No verdict may
  // count on that.
  bool deaths_are_reported = true;
};

}  // namespace forebeat::world
