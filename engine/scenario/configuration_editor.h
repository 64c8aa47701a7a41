#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/cib/document.h"

namespace forebeat::scenario {

bool is_resource_element(const Element& element);

// Finds and changes the elements of a CIB's configuration. While one is in use, the document must
// not be copied.
class ConfigurationEditor {
 public:
  explicit ConfigurationEditor(Document& cib);

  Document& document() { return cib_; }
  // A child of <configuration>, which must be one that every CIB has.
  Element& section(std::string_view name);

  // A primitive, group, clone or bundle, or null.
  Element* resource(std::string_view id);
  std::vector<std::string_view> resource_ids() const;
  // The groups, clones and bundles that hold the resource, and <rsc_defaults> if there is one.
  std::vector<const Element*> sources_above(std::string_view id) const;
  // A remote node that has no <node> is given one.
  Element& node(std::string_view name);

  // Whether the owner gets a pair of that name through an id-ref or from its template.
  bool borrows(const Element& owner, std::string_view kind, std::string_view name) const;

  // These two say whether anything changed. `kind` is the element name of the owner's sets.
  bool set_pair(Element& owner, std::string_view kind, std::string_view name,
                std::string_view value);
  bool remove_pair(Element& owner, std::string_view kind, std::string_view name);

  // At any depth below `parent`. Returns how many there were.
  std::size_t remove_if(Element& parent, const std::function<bool(const Element&)>& test);

  // `stem`, made a valid id that nothing in the configuration has.
  std::string fresh_id(std::string_view stem) const;

 private:
  Element* find_resource(Element& parent, std::string_view id);
  Element& deciding_set(Element& owner, std::string_view kind, bool is_contested);
  bool may_be_outranked(const Element& owner, std::string_view kind) const;
  const Element* template_of(const Element& owner) const;  // Null if it has none.
  // What it refers to, or itself.
  const Element& target_of(const Element& element) const;

  Document& cib_;
  Element& configuration_;
};

}  // namespace forebeat::scenario
