#include "engine/model/cluster_nodes.h"

#include <algorithm>

namespace forebeat {
namespace {

using NodeIndex = std::unordered_map<std::string, Node*>;

void keep_first(NodeIndex& index, std::string_view key, Node& node) {
  Node*& first = index[lower_case(key)];
  if (first == nullptr || node.rank < first->rank) first = &node;
}

Node* find(const NodeIndex& index, std::string_view key) {
  const auto found = index.find(lower_case(key));
  return found != index.end() ? found->second : nullptr;
}

}  // namespace

Node& ClusterNodes::add(std::string_view name, std::string_view xml_id, bool remote) {
  Node& node = storage_.emplace_back();
  node.id = static_cast<NodeId>(context_->nodes.size());
  node.name = name;
  node.xml_id = xml_id;
  node.remote = remote;
  context_->nodes.push_back(&node);

  const auto place = std::ranges::partition_point(
      ordered_, [&](const Node* other) { return compare_naturally(other->name, name) < 0; });
  const auto first_moved = static_cast<std::size_t>(place - ordered_.begin());
  ordered_.insert(place, &node);
  context_->budget->charge(ordered_.size() - first_moved);
  for (std::size_t rank = first_moved; rank < ordered_.size(); ++rank) ordered_[rank]->rank = rank;

  keep_first(by_name_, name, node);
  keep_first(by_id_, xml_id, node);
  return node;
}

Node* ClusterNodes::named(std::string_view name) const { return find(by_name_, name); }

Node* ClusterNodes::with_id(std::string_view xml_id) const { return find(by_id_, xml_id); }

void ClusterNodes::rank_by_bytes() {
  std::vector<Node*> by_bytes = ordered_;
  std::ranges::stable_sort(by_bytes, {}, &Node::name);
  for (std::size_t rank = 0; rank < by_bytes.size(); ++rank) by_bytes[rank]->byte_rank = rank;
}

bool ClusterNodes::any_remote() const { return std::ranges::any_of(ordered_, &Node::remote); }

}  // namespace forebeat
