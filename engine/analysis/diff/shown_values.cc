#include "engine/analysis/diff/shown_values.h"

#include <algorithm>
#include <string_view>

#include "engine/base/text.h"

namespace forebeat::analysis {
namespace {

MaybeText attribute_of(const Element* element, std::string_view name) {
  return element != nullptr ? element->attribute(name) : std::nullopt;
}

// Free text that the cluster passes on: to a container engine, or to an alert's agent.
bool is_passed_on(const Element& element, std::string_view attribute) {
  return is_one_of(attribute, {"options", "run-command"}) ||
         (element.name() == "recipient" && attribute == "value");
}

std::optional<std::string> shown(const Element* element, std::string_view attribute,
                                 Ancestors ancestors, const SecretFilter& filter) {
  const MaybeText value = attribute_of(element, attribute);
  if (!value) return std::nullopt;
  // What a value is of is said by a pair's name, or by an expression's attribute.
  const std::string_view name = attribute != "value"
                                    ? attribute
                                    : element->attribute("name").value_or(
                                          element->attribute("attribute").value_or(attribute));
  const bool is_parameter = element->name() == "nvpair" && is_among_parameters(ancestors);
  return std::string(is_parameter || is_passed_on(*element, attribute)
                         ? filter.parameter(name, *value)
                         : SecretFilter::setting(name, *value));
}

}  // namespace

bool is_among_parameters(Ancestors ancestors) {
  const auto holds = [&](std::string_view name) {
    return std::ranges::find(ancestors, name, &Element::name) != ancestors.end();
  };
  return holds("instance_attributes") && !holds("node");
}

std::vector<ValueChange> shown_values(const Element* old, const Element* proposed,
                                      Ancestors ancestors, const SecretFilter& filter) {
  std::vector<ValueChange> values;
  for (const Element* side : {proposed, old}) {
    if (side == nullptr) continue;
    const MaybeText pair_name = side->name() == "nvpair" ? side->attribute("name") : std::nullopt;
    for (const Attribute& attribute : side->attributes()) {
      const std::string_view name = attribute.name();
      if (name == "id" || (pair_name && name != "value")) continue;
      if (attribute_of(old, name) == attribute_of(proposed, name)) continue;
      if (side == old && attribute_of(proposed, name)) continue;
      values.push_back({std::string(pair_name.value_or(name)), shown(old, name, ancestors, filter),
                        shown(proposed, name, ancestors, filter)});
    }
  }
  return values;
}

}  // namespace forebeat::analysis
