#pragma once

#include <string_view>

#include "engine/model/working_set.h"

namespace forebeat {

void read_nodes(WorkingSet& cluster);

// The node of that name, which is created as a remote node if there is none.
Node& ensure_remote_node(WorkingSet& cluster, std::string_view name);

// If the top-level resource is a connection, makes it that of the node with its name.
void tie_to_node(WorkingSet& cluster, Resource& resource);

enum class AttributeSource : std::uint8_t { kPermanent, kTransient };

// Sets the built-in attributes and takes in the sets under `owner`, which may be null. Transient
// attributes overwrite; permanent ones only fill gaps.
void read_node_attributes(WorkingSet& cluster, Node& node, const Element* owner,
                          AttributeSource source);

}  // namespace forebeat
