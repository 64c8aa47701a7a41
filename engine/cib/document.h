#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "engine/base/diagnostics.h"
#include "engine/base/text.h"

namespace forebeat {

class Attribute {
 public:
  std::string_view name() const;
  std::string_view value() const;
};

// An XML element. It lives as long as any Document that holds it.
class Element {
 public:
  std::string_view name() const;
  int line() const;

  std::span<const Attribute> attributes() const;
  MaybeText attribute(std::string_view name) const;
  // Empty if there is none.
  std::string_view id() const { return attribute("id").value_or(""); }
  Source source() const { return {id(), line()}; }

  // Child elements, in document order.
  std::span<const Element* const> children() const;
  // The first child of that name, or null.
  const Element* child(std::string_view name) const;
};

// A tree of elements with value semantics. A copy takes constant time and shares every element
// that neither side edits afterwards. Any number of threads may read and copy one document.
class Document {
 public:
  // A document with one empty element.
  explicit Document(std::string_view root_name);

  const Element& root() const;

  // Editing walks down from the root, taking a private copy of each shared element on the way.
  Element& edit_root();
  Element& edit_child(Element& parent, const Element& child);
  Element& append_child(Element& parent, std::string_view name);
  void remove_child(Element& parent, const Element& child);
  void set_attribute(Element& element, std::string_view name, std::string_view value);
  void remove_attribute(Element& element, std::string_view name);
};

}  // namespace forebeat
