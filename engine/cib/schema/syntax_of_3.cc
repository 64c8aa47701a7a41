#include <algorithm>
#include <unordered_set>

#include "engine/cib/schema/upgrades.h"

namespace forebeat {
namespace {

bool has_any(const Element& element, std::initializer_list<std::string_view> attributes) {
  return std::ranges::any_of(
      attributes, [&](std::string_view name) { return element.attribute(name).has_value(); });
}

bool names_new_role(const Attribute& attribute) {
  return attribute.name().ends_with("role") &&
         is_one_of(attribute.value(), {"Promoted", "Unpromoted"});
}

bool is_new(const Element& element) {
  const std::string_view name = element.name();
  if (is_one_of(name, {"podman", "rsc_expression", "op_expression"})) return true;
  if (has_any(element, {"promoted-max", "add-host", "influence"})) return true;
  if (name == "rule") return !has_any(element, {"id-ref", "score", "score-attribute"});
  if (std::ranges::any_of(element.attributes(), names_new_role)) return true;
  if (name == "resource_set") return has_any(element, {"kind"});
  if (name == "op") return element.attribute("on-fail") == "demote";
  if (name == "expression") return element.attribute("type") == "integer";
  if (name == "acl_target" || name == "acl_group") return has_any(element, {"name"});
  if (name == "date_spec") return has_any(element, {"minutes", "seconds", "yeardays"});
  if (name == "duration") return has_any(element, {"days", "minutes", "seconds"});
  return name == "date_expression" && element.attribute("operation") == "in_range" &&
         !has_any(element, {"end"}) && element.child("duration") == nullptr;
}

struct Survey {
  void visit(const Element& element) {
    found_new = found_new || is_new(element);
    (element.name() == "obj_ref" ? tagged : ids).insert(element.id());
    for (const Element* child : element.children()) visit(*child);
  }

  bool found_new = false;
  std::unordered_set<std::string_view> ids;
  std::unordered_set<std::string_view> tagged;
};

}  // namespace

bool uses_syntax_of_3(const Element& configuration) {
  Survey survey;
  survey.visit(configuration);
  return survey.found_new || std::ranges::any_of(survey.tagged, [&](std::string_view id) {
           return !survey.ids.contains(id);
         });
}

}  // namespace forebeat
