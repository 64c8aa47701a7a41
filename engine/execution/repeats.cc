#include "engine/execution/repeats.h"

#include <functional>

#include "absl/container/flat_hash_map.h"

namespace forebeat::execution {
namespace {

// `edit` gives the copy of `parent`, so that only the paths to repeats are copied.
void fold_below(Document& cib, const Element& parent, const std::function<Element&()>& edit) {
  const bool alone = parent.children().size() == 1;
  absl::flat_hash_map<std::string_view, const Element*> by_id(alone ? 0 : parent.children().size());
  for (const Element* child : parent.children()) {
    const Element* first = alone ? child : by_id.emplace(child->id(), child).first->second;
    if (first != child && first->name() == child->name()) {
      merge_into(cib, cib.edit_child(edit(), *first), *child);
    } else if (!child->children().empty()) {
      fold_below(cib, *child, [&]() -> Element& { return cib.edit_child(edit(), *child); });
    }
  }
}

}  // namespace

void merge_into(Document& cib, Element& target, const Element& source) {
  for (const Attribute& each : source.attributes()) {
    cib.set_attribute(target, each.name(), each.value());
  }
  for (const Element* child : source.children()) {
    if (const Element* same = target.child(child->name(), child->id())) {
      merge_into(cib, cib.edit_child(target, *same), *child);
    } else {
      cib.append_copy(target, *child);
    }
  }
}

void fold_repeats(Document& cib, Element& parent) {
  fold_below(cib, parent, [&]() -> Element& { return parent; });
}

}  // namespace forebeat::execution
