#include "engine/analysis/explain/names.h"

#include "engine/base/words.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {

std::string_view name_of(const Resource& resource) {
  if (const auto* clone = resource.as<Clone>()) return clone->model->id();
  const bool anonymous = instance_holding(resource) != nullptr && !resource.unique;
  return anonymous ? resource.configured_id() : resource.id;
}

std::string names_of(const Nodes& nodes) {
  std::vector<std::string> names;
  names.reserve(nodes.size());
  for (const Node* node : nodes) names.emplace_back(node->name);
  return list_text(names);
}

const Node* host_of(const Node* node) {
  if (node == nullptr || !is_bundle_node(*node)) return node;
  const Resource& container = *launcher_of(*node);
  const Node* host =
      container.assigned_node != nullptr ? container.assigned_node : current_node(container);
  return host != nullptr ? host : node;
}

const Resource* instance_holding(const Resource& resource) {
  for (const Resource* each = &resource; each->parent != nullptr; each = each->parent) {
    if (each->parent->is<Clone>()) return each;
  }
  return nullptr;
}

std::string_view unavailability_of(const Node& node) {
  if (node.unclean) return "unclean";
  if (!node.online) return "offline";
  if (node.pending) return "still joining";
  if (node.standby) return "in standby";
  if (node.shutting_down) return "shutting down";
  return node.maintenance ? "in maintenance" : "";
}

}  // namespace forebeat::analysis
