#include "engine/cib/id_index.h"

namespace forebeat {

std::vector<const Element*> IdIndex::find(std::string_view element_name,
                                          std::string_view id) const {
  const auto entry = elements_.find({element_name, id});
  return entry != elements_.end() ? entry->second : std::vector<const Element*>();
}

const Element* IdIndex::find_first(std::string_view element_name, std::string_view id) const {
  const auto entry = elements_.find({element_name, id});
  return entry != elements_.end() ? entry->second.front() : nullptr;
}

void IdIndex::add(const Element& element) {
  if (element.name() == "lrm" || element.name() == "resource_ref") return;
  if (const MaybeText id = element.attribute("id")) {
    elements_[{element.name(), *id}].push_back(&element);
  }
  for (const Element* child : element.children()) add(*child);
}

}  // namespace forebeat
