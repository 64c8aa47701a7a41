#include "engine/model/definition.h"

namespace forebeat {

const Operation* Definition::find_operation(std::string_view name, IntervalMs interval) const {
  for (const Operation& operation : operations) {
    if (operation.interval == interval && same_name(operation.name, name)) return &operation;
  }
  return nullptr;
}

MaybeText Definition::attribute(std::string_view name) const {
  const bool from_template = template_element != nullptr && name != "id";
  return (from_template ? template_element : element)->attribute(name);
}

}  // namespace forebeat
