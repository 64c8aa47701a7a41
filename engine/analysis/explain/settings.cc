#include "engine/analysis/explain/settings.h"

#include <algorithm>

#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

// The first nvpair that `wanted` accepts, in the sets of one kind under `owner`.
template <typename Test>
const Element* find_pair(const Element* owner, std::string_view kind, const Test& wanted) {
  if (owner == nullptr) return nullptr;
  for (const Element* set : owner->children()) {
    if (set->name() != kind) continue;
    for (const Element* pair : set->children()) {
      if (pair->name() == "nvpair" && wanted(pair->attribute("name").value_or(""), *pair)) {
        return pair;
      }
    }
  }
  return nullptr;
}

const Element* find_meta(const AttributeSets& sets, std::string_view name, std::string_view value) {
  for (const Element* set : sets.sets) {
    for (const Element* pair : set->children()) {
      if (pair->attribute("name") == name && pair->attribute("value") == value) return pair;
    }
  }
  return nullptr;
}

// Whether a bundle or a guest's remote-node implies it, so that it is not in the CIB.
bool is_implied(const Resource& resource) {
  if (resource.parent != nullptr) return resource.parent->is<Bundle>();
  return resource.launcher != nullptr && resource.meta.contains("internal_rsc");
}

}  // namespace

const Element* meta_element(const WorkingSet& cluster, const Resource& resource,
                            std::string_view name) {
  const MaybeText value = resource.meta.find(name);
  if (!value) return element_of(resource);
  for (const Resource* owner = &resource; owner != nullptr; owner = owner->parent) {
    if (is_implied(*owner)) continue;
    if (const Element* pair = find_meta(owner->definition->meta_sets, name, *value)) return pair;
  }
  const Element* fallback = find_meta(cluster.resource_defaults, name, *value);
  return fallback != nullptr ? fallback : element_of(resource);
}

const Element* option_element(const WorkingSet& cluster,
                              std::initializer_list<std::string_view> names) {
  const Element* options = cluster.section("crm_config");
  const Element* pair =
      find_pair(options, "cluster_property_set", [&](std::string_view name, const Element&) {
        return std::ranges::find(names, name) != names.end();
      });
  if (pair != nullptr || options == nullptr) return pair;
  return options->child("cluster_property_set");
}

const Element* node_attribute_element(const WorkingSet& cluster, const Node& node,
                                      std::string_view prefix) {
  const auto in_effect = [&](std::string_view name, const Element& pair) {
    return name.starts_with(prefix) && node.attributes.find(name) == pair.attribute("value");
  };
  for (const NodeHistory* history : cluster.histories_of(node.name)) {
    const Element* transient = history->node_state().child("transient_attributes");
    if (const Element* pair = find_pair(transient, "instance_attributes", in_effect)) return pair;
  }
  return find_pair(node.element, "instance_attributes", in_effect);
}

const Element* part_element(const Resource& resource, std::string_view kind) {
  const Element* part = element_of(resource)->child(kind);
  return part != nullptr && !part->id().empty() ? part : element_of(resource);
}

const Element* element_of(const Resource& resource) {
  if (!is_implied(resource)) return resource.definition->element;
  return element_of(resource.parent != nullptr ? *resource.parent : *resource.launcher);
}

const Element* element_of(const Node& node) {
  if (node.element != nullptr) return node.element;
  return node.connection != nullptr ? element_of(*node.connection) : nullptr;
}

}  // namespace forebeat::analysis
