#pragma once

// Lets a test state a part of a configuration in one line.

#include <string>
#include <string_view>

#include "engine/cib/document.h"
#include "engine/shells/configuration.h"
#include "engine/testing/refused.h"

namespace forebeat::shells {

// "primitive vip class=ocf [meta_attributes [a=1]]". Only ids that people use are shown.
inline std::string outline(const Element& element) {
  if (element.name() == "nvpair" && element.attribute("name")) {
    return concat({*element.attribute("name"), "=", element.attribute("value").value_or("")});
  }
  const bool shows_id =
      (element.name().starts_with("rsc_") && element.name() != "rsc_expression") ||
      is_one_of(element.name(), {"primitive", "group", "clone", "bundle", "tag", "node", "template",
                                 "resource_ref", "obj_ref"});
  std::string text(element.name());
  if (shows_id && !element.id().empty()) text += concat({" ", element.id()});
  for (const Attribute& attribute : element.attributes()) {
    if (attribute.name() != "id") text += concat({" ", attribute.name(), "=", attribute.value()});
  }
  std::string inner;
  for (const Element* child : element.children())
    inner += (inner.empty() ? "" : ", ") + outline(*child);
  return inner.empty() ? text : concat({text, " [", inner, "]"});
}

inline const Element* find_element(const Element& parent, std::string_view id) {
  for (const Element* child : parent.children()) {
    if (child->name().ends_with("_ref") || child->name() == "status") continue;
    if (child->id() == id || child->name() == id) return child;
    if (const Element* found = find_element(*child, id)) return found;
  }
  return nullptr;
}

// Of the element with that id, or else that name.
inline std::string outline(const Document& cib, std::string_view id) {
  const Element* const element = find_element(cib.root(), id);
  return element != nullptr ? outline(*element) : "none";
}

inline std::string outline_of_text(std::string_view text, std::string_view id) {
  return outline(read_cib_or_text(text).document, id);
}

inline std::string problem_of_text(std::string_view text) {
  return refused([&] { read_cib_or_text(text); }).diagnostic().message;
}

}  // namespace forebeat::shells
