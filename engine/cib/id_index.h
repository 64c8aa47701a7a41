#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/cib/document.h"

namespace forebeat {

// The elements of one subtree by id, history excepted. The subtree must outlive it.
class IdIndex {
 public:
  explicit IdIndex(const Element& root) { add(root); }

  // In document order.
  std::vector<const Element*> find(std::string_view element_name, std::string_view id) const;

 private:
  void add(const Element& element);

  std::unordered_map<std::string_view, std::vector<const Element*>> elements_;
};

}  // namespace forebeat
