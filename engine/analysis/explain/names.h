#pragma once

// What explanations call things.

#include <string>
#include <string_view>
#include <vector>

#include "engine/model/resource.h"

namespace forebeat::analysis {

using Nodes = std::vector<const Node*>;

// The name that an administrator uses: a clone and its anonymous instances go by what is cloned.
std::string_view name_of(const Resource& resource);

// "node1, node2 and node3".
std::string names_of(const Nodes& nodes);

// For a bundle node, the node that runs its container, if any. Otherwise the node itself.
const Node* host_of(const Node* node);

// The clone's instance that is or holds the resource. Null outside a clone.
const Resource* instance_holding(const Resource& resource);

// Whether the two are, or lie in, different instances of one clone.
bool is_rival(const Resource& one, const Resource& other);

// The promotable clone that the resource is or lies in, or that its bundle holds. Otherwise null.
const Resource* promotable_clone_of(const Resource& resource);

// The text, or as much as fits in `room` bytes with "...".
std::string cut_to(std::size_t room, std::string text);

// "offline", "in standby" and so on. Empty if the node is available.
std::string_view unavailability_of(const Node& node);

}  // namespace forebeat::analysis
