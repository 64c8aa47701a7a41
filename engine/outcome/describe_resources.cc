#include <algorithm>
#include <unordered_map>

#include "engine/model/resource_queries.h"
#include "engine/outcome/describe.h"
#include "engine/outcome/probe_failures.h"

namespace forebeat {
namespace {

using Kind = ResourceStatus::Kind;

NodeIndex index_of(const Node& node) { return static_cast<NodeIndex>(node.rank); }

std::optional<NodeIndex> index_of(const Node* node) {
  if (node == nullptr) return std::nullopt;
  return index_of(*node);
}

bool is_disabled(const Resource& resource) {
  const Role target = parse_role(resource.meta.find("target-role").value_or(""));
  return target == Role::kStopped || (target == Role::kUnpromoted && top(resource).promotable);
}

const Node* shown_node(const Resource& primitive) {
  if (primitive.active_nodes.size() > 1) return nullptr;
  const Replica* replica = primitive.replica;
  const Node* node = nullptr;
  if (replica != nullptr && (&primitive == replica->instance || &primitive == replica->container)) {
    node = current_node(*replica->container);
  } else {
    node = primitive.active_nodes.empty() ? primitive.pending_node : current_node(primitive);
  }
  return node != nullptr ? node : primitive.lock_node;
}

// What all four kinds have.
ResourceStatus common_status(const Resource& resource) {
  ResourceStatus status{.id = resource.id,
                        .configured_id = resource.configured_id(),
                        .agent = resource.definition->agent,
                        .description = resource.definition->attribute("description"),
                        .target_role = resource.meta.find("target-role"),
                        .active = is_partly_active(resource),
                        .failed = resource.failed,
                        .failure_ignored = resource.failure_ignored,
                        .managed = resource.managed,
                        .blocked = resource.blocked,
                        .maintenance = resource.maintenance,
                        .disabled = is_disabled(resource),
                        .orphan = resource.orphan,
                        .unique = resource.unique,
                        .promotable = top(resource).promotable,
                        .internal = is_true(resource.meta.find("internal_rsc")),
                        .current_node = index_of(current_node(resource)),
                        .pending_node = index_of(resource.pending_node),
                        .lock_node = index_of(resource.lock_node),
                        .pending_operation = resource.pending_operation};
  status.active_nodes.reserve(resource.active_nodes.size());
  for (const Node* node : resource.active_nodes) status.active_nodes.push_back(index_of(*node));
  return status;
}

BundleStatus bundle_status(const Resource& resource, const Bundle& bundle) {
  std::unordered_map<const Resource*, std::size_t> places;
  for (const Resource* parent : {&resource, static_cast<const Resource*>(bundle.inner_clone)}) {
    if (parent == nullptr) continue;
    for (std::size_t i = 0; i < parent->children.size(); ++i) places[parent->children[i]] = i;
  }
  const auto place_of = [&](const Resource* part) {
    return part != nullptr ? std::optional(places.at(part)) : std::nullopt;
  };
  BundleStatus status{bundle.engine, bundle.image, place_of(bundle.inner_clone)};
  for (const Replica& replica : bundle.replicas) {
    status.replicas.push_back({places.at(replica.container), place_of(replica.address),
                               place_of(replica.connection), place_of(replica.instance),
                               replica.ip});
  }
  return status;
}

class ResourceDescriber {
 public:
  explicit ResourceDescriber(const WorkingSet& cluster)
      : cluster_(cluster), probe_failures_(cluster) {}

  ResourceStatus describe(const Resource& resource) const {
    ResourceStatus status = common_status(resource);
    status.children.reserve(resource.children.size());
    for (const Resource* child : resource.children) {
      status.children.push_back(describe(*child));
      status.role = std::max(status.role, status.children.back().role);
    }
    std::visit(ByKind{[&](const Primitive&) { add_primitive(resource, status); },
                      [&](const Group&) { status.kind = Kind::kGroup; },
                      [&](const Clone& clone) { add_clone(resource, clone, status); },
                      [&](const Bundle& bundle) {
                        status.kind = Kind::kBundle;
                        status.bundle =
                            std::make_shared<BundleStatus>(bundle_status(resource, bundle));
                      }},
               resource.kind);
    return status;
  }

 private:
  void add_primitive(const Resource& primitive, ResourceStatus& status) const {
    const bool unpromoted = primitive.role == Role::kStarted && status.promotable;
    status.role = unpromoted ? Role::kUnpromoted : primitive.role;
    const Node* node = shown_node(primitive);
    status.shown_node = index_of(node);
    if (status.role == Role::kStopped) status.probe_failure = probe_failures_.find(primitive, node);
  }

  void add_clone(const Resource& resource, const Clone& clone, ResourceStatus& status) const {
    CloneStatus details{clone.model->id(), clone.max_instances, status.target_role};
    if (!details.configured_role && !status.children.empty()) {
      details.configured_role = status.children.front().target_role;
    }
    if (!resource.unique && resource.parent == nullptr) details.idle_nodes = idle_nodes(resource);
    status.kind = Kind::kClone;
    status.clone = std::make_shared<CloneStatus>(std::move(details));
  }

  std::vector<CloneStatus::IdleNode> idle_nodes(const Resource& clone) const {
    NodeSet busy;
    for (const Node* node : clone.active_nodes) busy.insert(*node);
    std::vector<CloneStatus::IdleNode> idle;
    for (const Node* node : candidates(clone)) {
      if (busy.contains(*node)) continue;
      idle.push_back({index_of(*node), probe_failures_.find(clone, node)});
    }
    return idle;
  }

  // Constraints have not been read yet, so these include nodes that it may never run on.
  std::vector<Node*> candidates(const Resource& clone) const {
    if (!clone.table.empty()) return clone.table.nodes_in_node_order();
    std::vector<Node*> probed;
    for (Node* node : cluster_.nodes) {
      if (clone.known_on.contains(*node)) probed.push_back(node);
    }
    return probed;
  }

  const WorkingSet& cluster_;
  ProbeFailures probe_failures_;
};

void count_instances(const Resource& top_level, ClusterStatus& status) {
  const bool bundle = top_level.is<Bundle>();
  for_each_primitive(top_level, [&](const Resource& primitive) {
    if (primitive.orphan && (bundle || primitive.role <= Role::kStopped)) return;
    ++status.instances;
    if (is_disabled(primitive)) ++status.disabled_instances;
    if (primitive.blocked) ++status.blocked_instances;
  });
}

}  // namespace

void describe_resources(const WorkingSet& cluster, ClusterStatus& status) {
  const ResourceDescriber describer(cluster);
  status.resources.reserve(cluster.resources.top_level().size());
  for (const Resource* resource : cluster.resources) {
    status.resources.push_back(describer.describe(*resource));
    count_instances(*resource, status);
  }
}

}  // namespace forebeat
