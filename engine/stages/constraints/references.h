#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

// A <resource_set>, or one side of a simple constraint that names a tag or template.
struct ResourceSet {
  MaybeText attribute(std::string_view name) const {
    return element != nullptr ? element->attribute(name) : implied.find(name);
  }

  const Element* element = nullptr;
  NameValues implied;  // Its attributes, if it has no element.
  std::vector<std::string_view> members;
};

// The attributes that describe one side of a simple constraint.
struct ConstraintSide {
  std::string_view resource;       // Such as "with-rsc".
  std::string_view qualifier;      // Such as "with-rsc-role".
  std::string_view set_attribute;  // What the qualifier becomes on a set.
};

// Resolves what constraints name, and reports what they name in vain.
class References {
 public:
  explicit References(WorkingSet& cluster) : cluster_(cluster) {}

  // The name under which a clone's instance has history stands for the clone.
  Resource* find(std::string_view id) const;
  // The same, with an error if there is none.
  Resource* require(const Element& constraint, MaybeText id);

  // The constraint's sets with tags and templates expanded, or, if it is a simple one that names a
  // tag or template, one for each side. Empty for any other. Nullopt if it is to be ignored.
  std::optional<std::vector<ResourceSet>> sets_of(const Element& constraint,
                                                  std::initializer_list<ConstraintSide> sides);

  // Nullopt, with an error, for a word that is no role. Started counts as no role.
  std::optional<Role> role(const Element& constraint, MaybeText text);
  std::optional<Score> score(const Element& constraint, std::string_view text);

  void reject(const Element& constraint, std::string_view code, std::string_view problem);

 private:
  using Ids = std::vector<std::string_view>;
  struct SetPosition {
    const Element* constraint;
    std::size_t index;
  };

  const Ids* stand_ins(std::string_view id) const;
  bool expand(const Element& constraint, std::string_view id, Ids& path, Ids& out);
  std::vector<ResourceSet> own_sets(const Element& constraint);
  void follow_reference(const Element& constraint, const Element& reference,
                        std::vector<ResourceSet>& sets);
  std::optional<SetPosition> position_of(const Element& set);

  WorkingSet& cluster_;
  std::unordered_map<const Element*, SetPosition> set_positions_;
};

}  // namespace forebeat
