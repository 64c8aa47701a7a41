#pragma once

#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/cib/document.h"

namespace forebeat {

// The elements of one subtree by id, history excepted. The subtree must outlive it.
class IdIndex {
 public:
  explicit IdIndex(const Element& root) { add(root); }

  // In document order.
  std::vector<const Element*> find(std::string_view element_name, std::string_view id) const;
  // Null if there is none.
  const Element* find_first(std::string_view element_name, std::string_view id) const;

 private:
  void add(const Element& element);

  using Key = std::pair<std::string_view, std::string_view>;  // The element's name, and its id.

  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      const std::hash<std::string_view> hash;
      return (hash(key.first) * 31) + hash(key.second);
    }
  };

  std::unordered_map<Key, std::vector<const Element*>, KeyHash> elements_;
};

}  // namespace forebeat
