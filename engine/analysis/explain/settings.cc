#include "engine/analysis/explain/settings.h"

#include <algorithm>

#include "engine/cib/secrets.h"
#include "engine/model/fail_counts.h"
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

}  // namespace

bool is_implied(const Resource& resource) {
  if (resource.parent != nullptr) return resource.parent->is<Bundle>();
  return resource.launcher != nullptr && resource.meta.contains("internal_rsc");
}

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
                                      std::string_view name) {
  const auto in_effect = [&](std::string_view own, const Element& pair) {
    return own == name && node.attributes.find(name) == pair.attribute("value");
  };
  for (const NodeHistory* history : cluster.histories_of(node.name)) {
    const Element* transient = history->node_state().child("transient_attributes");
    if (const Element* pair = find_pair(transient, "instance_attributes", in_effect)) return pair;
  }
  return find_pair(node.element, "instance_attributes", in_effect);
}

const Element* fail_count_element(const WorkingSet& cluster, const Resource& resource,
                                  const Node& node) {
  const Score count = recorded_fail_count(resource, node).count;
  const std::string prefix = concat({"fail-count-", resource.configured_id()});
  for (const auto& [name, value] : node.attributes) {
    const bool is_own = name.starts_with(prefix + "#") || name.starts_with(prefix + ":");
    if (!is_own || cluster.parse_score(value) != count) continue;
    if (const Element* pair = node_attribute_element(cluster, node, name)) return pair;
  }
  return element_of(node);
}

const Element* health_element(const WorkingSet& cluster, const Node& node) {
  const Element* worst = nullptr;
  Score lowest = kInfinity;
  for (const auto& [name, value] : node.attributes) {
    const Score score =
        name.starts_with("#health") ? cluster.parse_score(value).value_or(0) : lowest;
    if (score >= lowest) continue;
    lowest = score;
    worst = node_attribute_element(cluster, node, name);
  }
  return worst != nullptr ? worst : element_of(node);
}

const Node* node_of_entry(const WorkingSet& cluster, const Element& entry) {
  for (const NodeHistory& history : cluster.histories) {
    for (const HistoryBlock& block : history.blocks()) {
      if (std::ranges::count(block.entries, &entry, &HistoryEntry::element) == 0) continue;
      return cluster.nodes.named(history.node_state().attribute("uname").value_or(""));
    }
  }
  return nullptr;
}

namespace {

// Of other resources, only what is named as a secret counts.
bool quotes_password(const Element& parent, std::string_view text) {
  constexpr std::size_t kShortest = 4;
  return std::ranges::any_of(parent.children(), [&](const Element* child) {
    if (child->name() != "nvpair") return quotes_password(*child, text);
    const std::string_view value = child->attribute("value").value_or("");
    return value.size() >= kShortest && text.find(value) != std::string_view::npos &&
           is_secret_name(child->attribute("name").value_or(""));
  });
}

}  // namespace

bool quotes_secret(const WorkingSet& cluster, const Resource& resource, std::string_view text) {
  const SecretFilter filter(cluster.document);
  const auto is_quoted = [&](const Element* pair) {
    const std::string_view value = pair->attribute("value").value_or("");
    return !value.empty() && text.find(value) != std::string_view::npos &&
           filter.parameter(pair->attribute("name").value_or(""), value) == kMask;
  };
  for (const Resource* owner = &resource; owner != nullptr; owner = owner->parent) {
    for (const Element* set : owner->definition->parameter_sets.sets) {
      if (std::ranges::any_of(set->children(), is_quoted)) return true;
    }
  }
  const Element* resources = cluster.section("resources");
  return resources != nullptr && quotes_password(*resources, text);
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
