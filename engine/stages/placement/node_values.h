#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

// A colocation's node attribute as one resource sees it. Nodes whose values match, ignoring case,
// get the same small number, and a missing value is 0.
class NodeValues {
 public:
  using Value = std::uint32_t;

  NodeValues(const std::vector<Value>& by_node, const Resource& viewer);

  NodeValues seen_by(const Resource& viewer) const { return {*by_node_, viewer}; }

  Value of(const Node* node) const {
    if (node != nullptr && node->remote && may_use_host_) node = holder_of_value(*node);
    return node != nullptr ? (*by_node_)[node->index()] : 0;
  }

 private:
  const Node* holder_of_value(const Node& node) const;

  const std::vector<Value>* by_node_;
  bool always_from_host_;
  bool may_use_host_;
};

// Numbers the values of each node attribute once. Values never exceed the number of nodes.
class NodeValueIndex {
 public:
  explicit NodeValueIndex(WorkingSet& cluster) : cluster_(cluster) {}

  NodeValues seen_by(const Resource& viewer, std::string_view attribute);

 private:
  std::vector<NodeValues::Value> number_values(std::string_view attribute) const;

  WorkingSet& cluster_;
  std::vector<NodeValues::Value> by_name_;  // For #uname, which nearly every colocation uses.
  std::unordered_map<std::string_view, std::vector<NodeValues::Value>> by_attribute_;
};

}  // namespace forebeat
