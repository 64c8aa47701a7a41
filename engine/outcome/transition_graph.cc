#include "engine/outcome/transition_graph.h"

namespace forebeat {

MaybeText GraphAction::meta(std::string_view name) const {
  for (const NameValues* table : attributes.meta) {
    if (table == nullptr) continue;
    if (const MaybeText value = table->find(name)) return value;
  }
  return std::nullopt;
}

IntervalMs GraphAction::timeout() const {
  return static_cast<IntervalMs>(parse_bounded_integer(meta("timeout"), 0));
}

}  // namespace forebeat
