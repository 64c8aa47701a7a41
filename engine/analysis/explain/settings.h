#pragma once

// Finds the XML element behind an effective setting, which is what a user has to change.

#include <initializer_list>
#include <string_view>

#include "engine/model/working_set.h"

namespace forebeat::analysis {

// The nvpair that gives the resource this meta-attribute: its own, its template's, an ancestor's or
// a default. Failing that, the resource's element.
const Element* meta_element(const WorkingSet& cluster, const Resource& resource,
                            std::string_view name);

// The nvpair that sets a cluster option under any of its names. Failing that, the set to add it to.
const Element* option_element(const WorkingSet& cluster,
                              std::initializer_list<std::string_view> names);

// The nvpair of a permanent or transient attribute whose name starts with `prefix`, or null.
const Element* node_attribute_element(const WorkingSet& cluster, const Node& node,
                                      std::string_view prefix);

// The resource's first child element of this kind. Failing that, the resource's element.
const Element* part_element(const Resource& resource, std::string_view kind);

// For a part that a bundle or guest implies, the element that implies it.
const Element* element_of(const Resource& resource);
// Its <node>, or else the resource that defines it. Null if it has neither.
const Element* element_of(const Node& node);

}  // namespace forebeat::analysis
