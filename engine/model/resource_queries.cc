#include "engine/model/resource_queries.h"

#include <algorithm>

#include "engine/base/rules.h"

namespace forebeat {
namespace {

template <typename R>
R& climb(R& resource, bool into_bundle) {
  R* at = &resource;
  while (at->parent != nullptr && (into_bundle || !at->parent->template is<Bundle>())) {
    at = at->parent;
  }
  return *at;
}

template <typename Owner>
Role highest_role(const Resource& resource, Role Owner::* role) {
  if (resource.is<Primitive>()) return resource.*role;
  Role highest = Role::kUnknown;
  if (resource.is<Bundle>()) return highest;
  for (const Resource* child : resource.children) {
    highest = std::max(highest, highest_role(*child, role));
  }
  return highest;
}

bool is_up_and_clean(const Node* node) { return node->online && !node->unclean; }

Node* representative(const Resource& resource, const std::vector<Node*>& nodes) {
  if (nodes.empty()) return nullptr;
  auto chosen = nodes.end();
  if (resource.partial_source != nullptr) {
    chosen = std::ranges::find(nodes, resource.partial_source);
  } else if (!resource.needs_fencing) {
    chosen = std::ranges::find_if(nodes, is_up_and_clean);
  }
  return chosen != nodes.end() ? *chosen : nodes.front();
}

// Collects nodes, and tells whether they were all the same.
class OnlyNode {
 public:
  void add(Node* node) {
    if (node == nullptr) return;
    several_ = several_ || (node_ != nullptr && node_ != node);
    node_ = node;
  }
  Node* get() const { return several_ ? nullptr : node_; }

 private:
  Node* node_ = nullptr;
  bool several_ = false;
};

}  // namespace

Resource& outermost(Resource& resource) { return climb(resource, true); }
const Resource& outermost(const Resource& resource) { return climb(resource, true); }
Resource& top(Resource& resource) { return climb(resource, false); }
const Resource& top(const Resource& resource) { return climb(resource, false); }

bool is_bundled(const Resource& resource) { return top(resource).parent != nullptr; }

bool is_clone_or_bundle(const Resource& resource) {
  return resource.is<Clone>() || resource.is<Bundle>();
}

bool is_anonymous_clone(const Resource& resource) {
  return resource.is<Clone>() && !resource.unique;
}

bool is_inside(const Resource& resource, const Resource& ancestor) {
  for (const Resource* at = resource.parent; at != nullptr; at = at->parent) {
    if (at == &ancestor) return true;
  }
  return false;
}

Resource& ban_target(Resource& resource) { return resource.unique ? resource : top(resource); }

const std::vector<Resource*>& instances_of(const Resource& collective) {
  const auto* bundle = collective.as<Bundle>();
  return bundle != nullptr ? bundle->containers : collective.children;
}

Role current_role(const Resource& resource) { return highest_role(resource, &ResourceState::role); }

Role next_role(const Resource& resource) {
  return highest_role(resource, &ResourcePlan::next_role);
}

bool is_partly_active(const Resource& resource) {
  return any_in_tree(resource, [](const Resource& part) {
    return part.is<Primitive>() && std::ranges::any_of(part.active_nodes, [&](const Node* node) {
             return node->online || node->unclean ||
                    (!part.managed && !part.release.has(Rule::kUnmanagedOfflineIsInactive));
           });
  });
}

bool is_multiply_active(const Resource& primitive) {
  if (primitive.active_nodes.size() < 2) return false;
  return primitive.needs_fencing ||
         std::ranges::count_if(primitive.active_nodes, is_up_and_clean) > 1;
}

Node* current_node(const Resource& resource) {
  const auto* bundle = resource.as<Bundle>();
  if (bundle == nullptr) return representative(resource, resource.active_nodes);
  std::vector<Node*> hosts;
  for (const Replica& replica : bundle->replicas) {
    const std::vector<Node*>& active = replica.container->active_nodes;
    hosts.insert(hosts.end(), active.begin(), active.end());
  }
  return representative(resource, hosts);
}

Node* next_node(const Resource& resource) {
  if (resource.children.empty()) return resource.assigned_node;
  OnlyNode only;
  for_each_primitive(resource, [&](const Resource& part) { only.add(part.assigned_node); });
  return only.get();
}

Node* only_active_node(const Resource& resource) {
  OnlyNode only;
  for_each_primitive(resource, [&](const Resource& part) {
    for (Node* node : part.active_nodes) only.add(node);
  });
  return only.get();
}

std::string_view base_name(std::string_view name) {
  std::size_t end = name.size();
  while (end > 0 && is_digit(name[end - 1])) --end;
  const bool numbered = end > 1 && end < name.size() && name[end - 1] == ':';
  return numbered ? name.substr(0, end - 1) : name;
}

bool is_bundle_node(const Node& node) { return is_guest(node) && is_bundled(*node.connection); }

bool is_launched_by(const Resource& resource, const Resource& launcher) {
  for (const Resource* at = &resource; at != nullptr; at = at->launcher) {
    if (at == &launcher) return true;
  }
  return false;
}

Resource* launched_connection(const Resource& resource) {
  const auto found = std::ranges::find_if(resource.launched, &Resource::connection);
  return found != resource.launched.end() ? *found : nullptr;
}

MaybeText attribute_for(const Resource& resource, const Node& node, std::string_view name,
                        HostChoice host) {
  const Resource* launcher = resource.attributes_from_host ? launcher_of(node) : nullptr;
  if (launcher == nullptr) return node.attributes.find(name);
  const Node* source = launcher->assigned_node;
  if (host == HostChoice::kFirstActive) {
    source = launcher->active_nodes.empty() ? nullptr : launcher->active_nodes.front();
  }
  return source != nullptr ? source->attributes.find(name) : std::nullopt;
}

}  // namespace forebeat
