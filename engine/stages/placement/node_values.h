#pragma once

#include <cstddef>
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

  struct Numbering {
    std::vector<Value> by_node;
    bool is_distinct = false;  // Every node has a value, and no two the same.
    bool has_remote_nodes = false;
  };

  NodeValues(const Numbering& numbering, const Resource& viewer)
      : numbering_(&numbering),
        always_from_host_(viewer.attributes_from_host),
        may_use_host_(numbering.has_remote_nodes && may_see_hosts(viewer)) {}

  NodeValues seen_by(const Resource& viewer) const { return {*numbering_, viewer}; }

  // Whether each node matches only itself, as it nearly always does by #uname.
  bool tell_nodes_apart() const { return numbering_->is_distinct && !may_use_host_; }

  // Every value is below this.
  std::size_t bound() const { return numbering_->by_node.size() + 1; }

  Value of(const Node* node) const {
    if (node != nullptr && node->remote && may_use_host_) node = holder_of_value(*node);
    return node != nullptr ? numbering_->by_node[node->index()] : 0;
  }

 private:
  static bool may_see_hosts(const Resource& viewer);
  const Node* holder_of_value(const Node& node) const;

  const Numbering* numbering_;
  bool always_from_host_;
  bool may_use_host_;
};

// Numbers the values of each node attribute once. Values never exceed the number of nodes.
class NodeValueIndex {
 public:
  explicit NodeValueIndex(WorkingSet& cluster) : cluster_(cluster) {}

  NodeValues seen_by(const Resource& viewer, std::string_view attribute);

 private:
  NodeValues::Numbering number_values(std::string_view attribute) const;

  WorkingSet& cluster_;
  NodeValues::Numbering by_name_;  // For #uname, which nearly every colocation uses.
  std::unordered_map<std::string_view, NodeValues::Numbering> by_attribute_;
};

}  // namespace forebeat
