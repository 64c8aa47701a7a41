#pragma once

#include <functional>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "engine/base/diagnostics.h"
#include "engine/base/name_values.h"
#include "engine/cib/document.h"

namespace forebeat {

// The edits that schema upgrades are made of. It remembers whether it has changed anything.
// Upgrades copy what is shared, so it throws a Refusal when they add more than any real CIB needs.
class Rewriter {
 public:
  // The document must have a <configuration>. `release` is the first that insists on the new
  // schema.
  Rewriter(Document& document, Diagnostics& diagnostics, std::string_view release);

  bool changed() const { return changed_; }
  Element& configuration() { return configuration_; }

  // Editable elements, in document order. A null parent has none; an empty name matches any.
  Element* child(Element* parent, std::string_view name);
  std::vector<Element*> children(Element* parent, std::string_view name = {});
  std::vector<Element*> descendants(Element* parent, std::string_view name = {});
  Element* section(std::string_view name) { return child(&configuration_, name); }

  void rename(Element& element, std::string_view name);
  void set(Element& element, std::string_view name, std::string_view value);
  void unset(Element& element, std::string_view name);
  // Does nothing if the element has no such attribute.
  void rename_attribute(Element& element, std::string_view from, std::string_view to);

  Element& add(Element& parent, std::string_view name, std::initializer_list<NameValue> attributes);
  Element& add_copy(Element& parent, const Element& original);
  // Adds an id-ref to the original, or to what that refers to.
  void add_reference(Element& parent, const Element& original);
  void set_children(Element& parent, const std::vector<const Element*>& children);
  void remove_if(Element* parent, const std::function<bool(Element&)>& unwanted);

  // Tells the user that `what`, at `where`, is lost. Returns true, for use in remove_if.
  bool report_dropped(const Element& where, std::string_view what);

  // Where the target of an id-ref has been removed, the first reference becomes the definition.
  void restore_lost_targets();

 private:
  void charge(std::size_t bytes);

  Document& document_;
  Diagnostics& diagnostics_;
  std::string_view release_;
  Element& configuration_;
  std::vector<const Element*> removed_;
  std::size_t added_bytes_ = 0;
  bool changed_ = false;
};

bool is_attribute_set(const Element& element);

// The name of an nvpair; empty for anything else.
std::string_view pair_name(const Element& element);

}  // namespace forebeat
