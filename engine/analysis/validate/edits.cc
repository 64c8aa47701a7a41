#include "engine/analysis/validate/edits.h"

#include <functional>
#include <string>

#include "engine/analysis/explain/settings.h"
#include "engine/base/text.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

using scenario::Change;
using Kind = Change::Kind;

void append_attribute(std::string& xml, std::string_view name, std::string_view value) {
  xml += concat({" ", name, "=\""});
  append_xml_escaped(xml, value);
  xml += '"';
}

using Rewrite = std::function<void(const Element&, NameValues& attributes)>;

// On one line, since it ends up as the value of a flag.
void append_rewritten(std::string& xml, const Element& element, const Rewrite& rewrite) {
  NameValues attributes;
  for (const Attribute& each : element.attributes()) attributes.set(each.name(), each.value());
  rewrite(element, attributes);
  xml += concat({"<", element.name()});
  for (const auto& [name, value] : attributes) append_attribute(xml, name, value);
  xml += element.children().empty() ? "/>" : ">";
  for (const Element* child : element.children()) append_rewritten(xml, *child, rewrite);
  if (!element.children().empty()) xml += concat({"</", element.name(), ">"});
}

Edits replace_constraint(const Element& constraint, const Rewrite& rewrite) {
  std::string xml;
  append_rewritten(xml, constraint, rewrite);
  return {{.kind = Kind::kRemove, .name = std::string(constraint.id())},
          {.kind = Kind::kAdd, .value = std::move(xml)}};
}

bool sets(const Element& owner, std::string_view name) {
  for (const Element* set : owner.children("meta_attributes")) {
    for (const Element* pair : set->children()) {
      if (pair->attribute("name") == name) return true;
    }
  }
  return false;
}

}  // namespace

std::string FreshIds::take(const std::string& stem) {
  if (taken_.empty()) collect(*cib_.root().child("configuration"));
  std::string id = stem;
  for (int serial = 2; !taken_.insert(id).second; ++serial) {
    id = concat({stem, "-", std::to_string(serial)});
  }
  return id;
}

void FreshIds::collect(const Element& element) {
  taken_.emplace(element.id());
  for (const Element* child : element.children()) collect(*child);
}

Change set_meta(std::string_view resource, std::string_view name, std::string_view value) {
  return {.kind = Kind::kMeta,
          .resource = std::string(resource),
          .name = std::string(name),
          .value = std::string(value)};
}

Change set_option(std::string_view name, std::string_view value) {
  return {.kind = Kind::kOption, .name = std::string(name), .value = std::string(value)};
}

Change add_constraint(std::string_view kind, std::initializer_list<NameValue> attributes) {
  std::string xml = concat({"<", kind});
  for (const auto& [name, value] : attributes) append_attribute(xml, name, value);
  return {.kind = Kind::kAdd, .value = xml + "/>"};
}

Change remove_constraint(const Element& constraint) {
  const MaybeText resource = constraint.attribute("rsc");
  const MaybeText node = constraint.attribute("node");
  if (constraint.name() == "rsc_location" && constraint.id().starts_with("cli-") && resource &&
      node) {
    return {.kind = Kind::kClear, .resource = std::string(*resource), .node = std::string(*node)};
  }
  return {.kind = Kind::kRemove, .name = std::string(constraint.id())};
}

Edits rewrite_constraint(const Element& constraint, std::string_view attribute,
                         std::string_view value) {
  return replace_constraint(constraint, [&](const Element& element, NameValues& attributes) {
    if (&element != &constraint) return;
    attributes.erase(attribute);
    if (!value.empty()) attributes.set(attribute, value);
  });
}

Edits rename_node_attribute(const Element& constraint, std::string_view name,
                            std::string_view new_name) {
  return replace_constraint(constraint, [&](const Element& /*element*/, NameValues& attributes) {
    for (const std::string_view place : kPlacesOfNodeAttributes) {
      if (attributes.find(place) == name) attributes.set(place, new_name);
    }
  });
}

Change switch_on(const Resource& resource, std::string_view name) {
  const Resource* owner = &resource;
  while (owner != nullptr && (is_implied(*owner) || !sets(*owner->definition->element, name))) {
    owner = owner->parent != nullptr ? owner->parent : owner->launcher;
  }
  const bool is_own = owner != nullptr;
  const std::string id(element_of(is_own ? *owner : outermost(resource))->id());
  if (name == "target-role") return {.kind = Kind::kEnable, .resource = id};
  if (name == "maintenance" && is_own) return {.kind = Kind::kUnmaintenance, .name = id};
  return set_meta(id, name, name == "maintenance" ? "false" : "true");
}

}  // namespace forebeat::analysis
