#pragma once

// Builds the edits that findings and fixes propose.

#include <array>
#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "engine/base/name_values.h"
#include "engine/cib/document.h"
#include "engine/model/resource.h"
#include "engine/scenario/change.h"

namespace forebeat::analysis {

using Edits = std::vector<scenario::Change>;

// Hands out ids that nothing in a configuration has, and none twice.
class FreshIds {
 public:
  explicit FreshIds(const Document& cib) : cib_(cib) {}

  std::string take(const std::string& stem);

 private:
  void collect(const Element& element);

  Document cib_;
  std::unordered_set<std::string> taken_;  // Filled on first use.
};

// An empty value deletes the setting.
scenario::Change set_meta(std::string_view resource, std::string_view name, std::string_view value);
scenario::Change set_option(std::string_view name, std::string_view value);

scenario::Change add_constraint(std::string_view kind, std::initializer_list<NameValue> attributes);

// Clears it if a manual move or ban left it on a plain resource and node, and else removes it.
scenario::Change remove_constraint(const Element& constraint);

// These two replace a constraint by a changed copy. An empty value deletes the XML attribute.
Edits rewrite_constraint(const Element& constraint, std::string_view attribute,
                         std::string_view value);
Edits rename_node_attribute(const Element& constraint, std::string_view name,
                            std::string_view new_name);

// The XML attributes in which a constraint or its rules name a node attribute.
inline constexpr std::array<std::string_view, 3> kPlacesOfNodeAttributes = {
    "attribute", "node-attribute", "score-attribute"};

// Undoes the meta-attribute target-role, is-managed or maintenance where the resource gets it from.
// If that is a default or a template, which no edit reaches, it is overruled on the resource.
scenario::Change switch_on(const Resource& resource, std::string_view name);

}  // namespace forebeat::analysis
