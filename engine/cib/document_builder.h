#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "engine/base/name_values.h"
#include "engine/base/text_map.h"
#include "engine/cib/document.h"

namespace forebeat {

// Builds a compact document from a parser's events.
class DocumentBuilder {
 public:
  DocumentBuilder();

  // Returns whether the attributes all have different names.
  bool open(std::string_view name, std::span<const NameValue> attributes, int line);
  void close();
  void comment(std::string_view text);

  std::size_t depth() const { return open_.size(); }
  const Element& innermost() const { return *open_.back().element; }
  bool root_is_closed() const { return open_.empty() && !finished_.empty(); }

  // Only once the root is closed.
  Document finish() &&;

 private:
  // Most of a CIB is history, whose entries repeat the names, and many of the values, of the entry
  // before. Remembering both saves most lookups and most copies.
  struct Name {
    StoredText text;
    StoredText last_value;
    Name* last_successor = nullptr;
    const Element* last_holder = nullptr;  // Of an attribute of this name.
  };

  struct OpenElement {
    Element* element;
    std::size_t first_child;  // In finished_.
  };

  Name& intern(std::string_view text);

  std::shared_ptr<DocumentStorage> storage_;
  absl::node_hash_map<std::string_view, Name, TextHash, SameText> names_;
  Name first_attribute_;  // Stands before every list of attributes.
  std::vector<OpenElement> open_;
  std::vector<const Element*> finished_;
  std::vector<StoredText> comments_;
};

}  // namespace forebeat
