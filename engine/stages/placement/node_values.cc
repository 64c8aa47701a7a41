#include "engine/stages/placement/node_values.h"

#include <algorithm>
#include <string>
#include <utility>

#include "engine/base/rules.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

bool runs_inside_bundle(const Resource& resource) {
  if (resource.parent == nullptr) return false;
  const Resource& clone = top(resource);
  return clone.is<Clone>() && clone.parent != nullptr;
}

}  // namespace

bool NodeValues::may_see_hosts(const Resource& viewer) {
  return (viewer.attributes_from_host || runs_inside_bundle(viewer)) &&
         !viewer.release.has(Rule::kBundlesBlindToRoles);
}

const Node* NodeValues::holder_of_value(const Node& node) const {
  const bool from_host = always_from_host_ ? is_guest(node) : is_bundle_node(node);
  return from_host ? launcher_of(node)->assigned_node : &node;
}

NodeValues NodeValueIndex::seen_by(const Resource& viewer, std::string_view attribute) {
  auto& values = same_name(attribute, "#uname") ? by_name_ : by_attribute_[attribute];
  if (values.by_node.empty()) values = number_values(attribute);
  return {values, viewer};
}

NodeValues::Numbering NodeValueIndex::number_values(std::string_view attribute) const {
  cluster_.budget.charge_memory(cluster_.nodes.size() * sizeof(NodeValues::Value));
  std::vector<NodeValues::Value> values(cluster_.nodes.size());
  std::unordered_map<std::string, NodeValues::Value> numbers;
  for (const Node* node : cluster_.nodes) {
    if (const MaybeText text = node->attributes.find(attribute)) {
      values[node->index()] =
          numbers.try_emplace(lower_case(*text), numbers.size() + 1).first->second;
    }
  }
  return {std::move(values), numbers.size() == cluster_.nodes.size(),
          std::ranges::any_of(cluster_.nodes, &Node::remote)};
}

}  // namespace forebeat
