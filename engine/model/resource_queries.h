#pragma once

// Questions about resources, and about nodes as far as resources define them.

#include <algorithm>
#include <string_view>
#include <vector>

#include "engine/model/resource.h"

namespace forebeat {

// The outermost ancestor, or the resource itself. `top` stops below a bundle.
Resource& outermost(Resource& resource);
const Resource& outermost(const Resource& resource);
Resource& top(Resource& resource);
const Resource& top(const Resource& resource);

bool is_bundled(const Resource& resource);
bool is_clone_or_bundle(const Resource& resource);
bool is_anonymous_clone(const Resource& resource);
// Whether `resource` lies below `ancestor`.
bool is_inside(const Resource& resource, const Resource& ancestor);

// What a ban for a failure hits: all instances of an anonymous clone share it.
Resource& ban_target(Resource& resource);

// Visits the resource and then its descendants, depth first.
template <typename R, typename Visit>
void for_each_in_tree(R& resource, const Visit& visit) {
  visit(resource);
  for (R* child : resource.children) for_each_in_tree(*child, visit);
}

template <typename R, typename Visit>
void for_each_primitive(R& resource, const Visit& visit) {
  if (resource.template is<Primitive>()) visit(resource);
  for (R* child : resource.children) for_each_primitive(*child, visit);
}

template <typename Test>
bool any_in_tree(const Resource& resource, const Test& test) {
  if (test(resource)) return true;
  for (const Resource* child : resource.children) {
    if (any_in_tree(*child, test)) return true;
  }
  return false;
}

// A clone's instances, a bundle's containers, or a group's members.
const std::vector<Resource*>& instances_of(const Resource& collective);

// The highest among the members or instances. A bundle's is unknown.
Role current_role(const Resource& resource);
Role next_role(const Resource& resource);

inline bool is_active_on(const Resource& resource, const Node& node) {
  return std::ranges::find(resource.active_nodes, &node) != resource.active_nodes.end();
}

// The narrower sense: some primitive is on an online or unclean node, or is unmanaged and on any.
bool is_partly_active(const Resource& resource);
bool is_multiply_active(const Resource& primitive);

// The active node that stands for all of them. It can change as node states do.
Node* current_node(const Resource& resource);
// The one node that all its placed primitives are assigned to; null if there are none or several.
Node* next_node(const Resource& resource);
// Likewise for the nodes that they are active on.
Node* only_active_node(const Resource& resource);

// A name without its final ":N".
std::string_view base_name(std::string_view name);

// The resource that launches a guest or bundle node. Null for any other node.
inline Resource* launcher_of(const Node& node) {
  return node.remote && node.connection != nullptr ? node.connection->launcher : nullptr;
}
inline bool is_guest(const Node& node) { return launcher_of(node) != nullptr; }
// A Pacemaker Remote node that is not a guest.
inline bool is_plain_remote(const Node& node) { return node.remote && !is_guest(node); }
bool is_bundle_node(const Node& node);

// Whether `launcher` is the resource itself, its launcher, the launcher of that, and so on.
bool is_launched_by(const Resource& resource, const Resource& launcher);

// The first connection that the resource launches, if any.
Resource* launched_connection(const Resource& resource);

enum class HostChoice : std::uint8_t { kAssigned, kFirstActive };

// A node attribute, honouring the resource's container-attribute-target.
MaybeText attribute_for(const Resource& resource, const Node& node, std::string_view name,
                        HostChoice host);

}  // namespace forebeat
