#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/base/name_values.h"
#include "engine/base/score.h"
#include "engine/model/cause.h"
#include "engine/model/utilization.h"

namespace forebeat {

struct Action;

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

  bool asks_for_shutdown() const { return attributes.find("shutdown").value_or("0") != "0"; }

  NodeId id{};
  std::size_t rank = 0;       // Its place in node order.
  std::size_t byte_rank = 0;  // Its place when names are compared as bytes. Set for placement.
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
  // What made it unclean, put it in standby, or took a remote or guest node offline. None if its
  // membership or an attribute says so. The first cause stays.
  StateCause cause;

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
    return word_of(node) < words_.size() && (words_[word_of(node)] & bit_of(node)) != 0;
  }

  void insert(const Node& node) {
    if (word_of(node) >= words_.size()) words_.resize(word_of(node) + 1);
    words_[word_of(node)] |= bit_of(node);
  }

  void insert_all(const NodeSet& other) {
    if (other.words_.size() > words_.size()) words_.resize(other.words_.size());
    for (std::size_t word = 0; word < other.words_.size(); ++word)
      words_[word] |= other.words_[word];
  }

  bool empty() const { return words_.empty(); }

 private:
  static std::size_t word_of(const Node& node) { return node.index() / 64; }
  static std::uint64_t bit_of(const Node& node) { return std::uint64_t{1} << (node.index() % 64); }

  absl::InlinedVector<std::uint64_t, 2> words_;
};

}  // namespace forebeat
