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

// The nvpair that gives the node this attribute, permanent or transient, or null.
const Element* node_attribute_element(const WorkingSet& cluster, const Node& node,
                                      std::string_view name);
// The nvpair that holds the whole of a fail count, or else the node's element.
const Element* fail_count_element(const WorkingSet& cluster, const Resource& resource,
                                  const Node& node);
// The nvpair of the node's worst health attribute, or else the node's element.
const Element* health_element(const WorkingSet& cluster, const Node& node);

// The node in whose history an <lrm_rsc_op> is, or null.
const Node* node_of_entry(const WorkingSet& cluster, const Element& entry);

// Whether the text holds the value of one of the resource's secret parameters, or any other's
// password.
bool quotes_secret(const WorkingSet& cluster, const Resource& resource, std::string_view text);

// Whether a bundle or a guest's remote-node implies it, so that it is not in the CIB.
bool is_implied(const Resource& resource);

// The resource's first child element of this kind. Failing that, the resource's element.
const Element* part_element(const Resource& resource, std::string_view kind);

// For a part that a bundle or guest implies, the element that implies it.
const Element* element_of(const Resource& resource);
// Its <node>, or else the resource that defines it. Null if it has neither.
const Element* element_of(const Node& node);

}  // namespace forebeat::analysis
