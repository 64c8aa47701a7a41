#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/base/name_values.h"
#include "engine/base/score.h"
#include "engine/model/utilization.h"

namespace forebeat {

class Element;
struct Action;
struct Resource;

// A node's place in order of creation, which indexes flat tables.
enum class NodeId : std::uint32_t {};

// Whether a resource is probed on a node. In rising order: a location can only raise it.
enum class Discovery : std::uint8_t { kAlways, kNever, kExclusive };

// One fail-count-… or last-failure-… node attribute, taken apart.
struct FailureAttribute {
  std::string_view resource;   // Without an instance number.
  std::string_view full_name;  // With it.
  bool is_count = false;
  std::int64_t value = 0;
};

struct Node {
  std::size_t index() const { return static_cast<std::size_t>(id); }

  // Whether resources may run here, scores aside.
  bool available() const {
    return online && !shutting_down && !unclean && !standby && !maintenance;
  }

  NodeId id{};
  std::size_t rank = 0;  // Its place in node order.
  std::string_view name;
  std::string_view xml_id;
  const Element* element = nullptr;  // Its <node>, if it has one.

  bool remote = false;             // Reached through a connection: a remote, guest or bundle node.
  Resource* connection = nullptr;  // A remote node can lack one.
  bool is_dc = false;

  // What a new entry in a score table starts from.
  Score base_score = 0;
  Discovery discovery = Discovery::kAlways;

  bool online = false;
  bool unclean = false;
  bool shutting_down = false;
  bool standby = false;
  bool standby_by_failure = false;
  bool pending = false;
  bool maintenance = false;
  bool expected_up = false;

  // Only for remote and guest nodes.
  bool seen = false;  // If not, being unclean is revoked when its connection is placed.
  bool needs_reset = false;
  bool was_fenced = false;
  bool recorded_maintenance = false;
  bool probes_disabled = false;

  NameValues attributes;
  std::vector<FailureAttribute> failure_attributes;  // Sorted by resource.
  Utilization capacity;                              // What is left of it.

  std::vector<Resource*> running;  // The primitives found active here, in the order found.
  std::int64_t priority = 0;       // The sum of theirs, for priority-fencing-delay.
  int assigned_count = 0;

  std::vector<Action*> fence_actions;  // One for each verb.
  Action* load_stopped = nullptr;
};

class NodeSet {
 public:
  bool contains(const Node& node) const {
    return node.index() < members_.size() && members_[node.index()];
  }

  void insert(const Node& node) {
    if (node.index() >= members_.size()) members_.resize(node.index() + 1);
    members_[node.index()] = true;
  }

  bool empty() const { return members_.empty(); }

 private:
  std::vector<bool> members_;
};

}  // namespace forebeat
