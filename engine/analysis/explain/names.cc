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

bool is_rival(const Resource& one, const Resource& other) {
  const Resource* ours = instance_holding(one);
  const Resource* theirs = instance_holding(other);
  return ours != nullptr && theirs != nullptr && ours != theirs && ours->parent == theirs->parent;
}

const Resource* promotable_clone_of(const Resource& resource) {
  const Resource& whole = outermost(resource);
  const auto* bundle = whole.as<Bundle>();
  const Resource* clone = bundle != nullptr ? bundle->inner_clone : &whole;
  return clone != nullptr && clone->is<Clone>() && clone->promotable ? clone : nullptr;
}

std::string cut_to(std::size_t room, std::string text) {
  if (text.size() <= room) return text;
  std::size_t end = room - 3;
  // The bytes that continue a UTF-8 character are 10xxxxxx.
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
  text.resize(end);
  return text + "...";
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
