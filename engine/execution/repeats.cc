#include "engine/execution/repeats.h"

#include <algorithm>
#include <functional>

#include "engine/base/text_map.h"

namespace forebeat::execution {
namespace {

// Finds the first of an element's children that has some id.
class FirstChildren {
 public:
  explicit FirstChildren(const Element& parent) : parent_(parent) {
    if (has_many()) by_id_.reserve(parent.children().size());
  }

  // Ask for each child in turn.
  const Element* like(const Element* child) {
    if (has_many()) return by_id_.emplace(child->id(), child).first->second;
    return *std::ranges::find_if(parent_.children(), [&](const Element* other) {
      return other == child || same_name(other->id(), child->id());
    });
  }

 private:
  bool has_many() const { return parent_.children().size() > 6; }

  const Element& parent_;
  TextMap<const Element*> by_id_;
};

// `edit` gives the copy of `parent`, so that only the paths to repeats are copied.
void fold_below(Document& cib, const Element& parent, const std::function<Element&()>& edit) {
  FirstChildren firsts(parent);
  for (const Element* child : parent.children()) {
    const Element* first = firsts.like(child);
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
