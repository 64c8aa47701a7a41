#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/model/node.h"
#include "engine/model/score_table.h"

namespace forebeat {

// All nodes of all kinds. They are always in node order, which is the natural order of their names.
class ClusterNodes {
 public:
  explicit ClusterNodes(TableContext& context) : context_(&context) {}

  Node& add(std::string_view name, std::string_view xml_id, bool remote);

  // Both ignore case and give the first match in node order, or null.
  Node* named(std::string_view name) const;
  Node* with_id(std::string_view xml_id) const;

  // Sets each node's byte_rank. Call it once all nodes exist.
  void rank_by_bytes();

  bool any_remote() const;
  std::size_t size() const { return ordered_.size(); }
  auto begin() const { return ordered_.begin(); }
  auto end() const { return ordered_.end(); }
  const std::vector<Node*>& ordered() const { return ordered_; }

 private:
  TableContext* context_;
  std::deque<Node> storage_;
  std::vector<Node*> ordered_;
  std::unordered_map<std::string, Node*> by_name_;
  std::unordered_map<std::string, Node*> by_id_;
};

}  // namespace forebeat
