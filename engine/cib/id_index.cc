#include "engine/cib/id_index.h"

namespace forebeat {

std::vector<const Element*> IdIndex::find(std::string_view element_name,
                                          std::string_view id) const {
  std::vector<const Element*> found;
  if (const auto entry = elements_.find(id); entry != elements_.end()) {
    for (const Element* element : entry->second) {
      if (element->name() == element_name) found.push_back(element);
    }
  }
  return found;
}

void IdIndex::add(const Element& element) {
  if (element.name() == "lrm" || element.name() == "resource_ref") return;
  if (const MaybeText id = element.attribute("id")) elements_[*id].push_back(&element);
  for (const Element* child : element.children()) add(*child);
}

}  // namespace forebeat
