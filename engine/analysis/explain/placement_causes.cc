#include <algorithm>

#include "engine/analysis/explain/causes.h"
#include "engine/analysis/explain/journal.h"
#include "engine/analysis/explain/settings.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

using Verdict = PlacementVerdict::Kind;

struct Split {
  Nodes usable;
  Nodes excluded;
};

Split split_nodes(const Resource& resource, const Nodes& nodes) {
  Split split;
  for (const Node* node : nodes) {
    (deciding_table(resource).admits(*node) ? split.usable : split.excluded).push_back(node);
  }
  return split;
}

// The member that keeps a group from running whole, or else its first. A primitive is its own.
const Resource& deciding_member(const Resource& resource) {
  const Resource* deciding = resource.children.empty() ? &resource : resource.children.front();
  const auto unplaced = std::ranges::find(resource.children, nullptr, &Resource::assigned_node);
  return unplaced != resource.children.end() ? **unplaced : *deciding;
}

// The instance or container that is assigned to the node.
const Resource* instance_on(const Resource& collective, const Node& node) {
  for (const Resource* instance : instances_of(collective)) {
    const bool inside = instance->replica != nullptr && instance->replica->node == &node;
    if (inside || next_node(*instance) == &node) return instance;
  }
  return nullptr;
}

// What has a role on behalf of an instance or container. Null if it is not promotable.
const Resource* role_holder(const Resource& instance) {
  const Resource* holder = instance.replica != nullptr ? instance.replica->instance : &instance;
  return holder != nullptr && holder->parent->promotable ? holder : nullptr;
}

void tell_instance_limit(Inquiry& inquiry, const Resource& collective, const Nodes& nodes) {
  const auto* clone = collective.as<Clone>();
  const int limit = clone != nullptr ? clone->max_instances : collective.as<Bundle>()->max_replicas;
  inquiry.add({code_of(Cause::Kind::kInstanceLimit),
               concat({name_of(collective), " has all the instances that ",
                       clone != nullptr ? "clone-max=" : "replicas=", std::to_string(limit),
                       " allows", nodes.empty() ? "" : ", on other nodes"}),
               meta_element(inquiry.cluster(), collective, "clone-max"), &collective, nodes});
}

void why_no_instance(Inquiry& inquiry, const Resource& collective, const Nodes& nodes, Role role) {
  const std::vector<Resource*>& instances = instances_of(collective);
  const auto spare = std::ranges::find_if(
      instances, [](const Resource* each) { return !each->orphan && next_node(*each) == nullptr; });
  if (spare != instances.end()) return why_unplaced(inquiry, deciding_member(**spare), nodes, role);

  const Split split = split_nodes(collective, nodes);
  why_excluded(inquiry, collective, split.excluded, role);
  if (!split.usable.empty()) tell_instance_limit(inquiry, collective, split.usable);
}

void why_collective_absent(Inquiry& inquiry, const Resource& collective, const Nodes& nodes,
                           Role role) {
  Nodes vacant;
  for (const Node* node : nodes) {
    const Resource* instance = instance_on(collective, *node);
    const Resource* holder = instance != nullptr ? role_holder(*instance) : nullptr;
    if (instance == nullptr) {
      vacant.push_back(node);
    } else if (holder != nullptr && role != Role::kUnknown) {
      why_role(inquiry, *holder);
    } else {
      tell_fate(inquiry, deciding_member(*instance));
    }
  }
  if (!vacant.empty()) why_no_instance(inquiry, collective, vacant, role);
}

void why_primitive_absent(Inquiry& inquiry, const Resource& primitive, const Nodes& nodes) {
  if (!primitive.managed) return why_unmanaged(inquiry, primitive);
  if (primitive.assigned_node == nullptr) return why_unplaced(inquiry, primitive, nodes);
  tell_idle_colocations(inquiry, primitive);
  Nodes others = nodes;
  std::erase(others, primitive.assigned_node);
  const Split split = split_nodes(primitive, others);
  why_excluded(inquiry, primitive, split.excluded, Role::kUnknown);
  why_outscored(inquiry, primitive, split.usable);
}

void tell_no_partner(Inquiry& inquiry, const Resource& primitive, const Nodes& nodes) {
  const Cause& cause = primitive.placement.cause;
  const Resource& partner = *cause.resource;
  Nodes wanted(primitive.active_nodes.begin(), primitive.active_nodes.end());
  if (wanted.empty()) wanted = nodes;
  std::erase_if(wanted, [&](const Node* node) { return instance_on(partner, *node) != nullptr; });
  inquiry.add(
      {"no-partner",
       concat({name_of(primitive), " needs an instance of ", name_of(partner), " on its own node"}),
       cause.element, &primitive},
      [&] { why_absent(inquiry, partner, wanted, Role::kUnknown); });
}

// Returns whether something other than its scores left the primitive without a node.
bool why_scores_did_not_count(Inquiry& inquiry, const Resource& primitive, const Nodes& nodes) {
  const WorkingSet& cluster = inquiry.cluster();
  if (primitive.orphan && primitive.parent == nullptr) {
    inquiry.add({code_of(Cause::Kind::kOrphan),
                 concat({name_of(primitive), " is no longer in the configuration"}), nullptr,
                 &primitive});
  } else if (primitive.orphan || primitive.placement.kind == Verdict::kInstanceLimit) {
    const Resource& collective = outermost(primitive);
    if (!is_clone_or_bundle(collective)) return false;
    tell_instance_limit(inquiry, collective, {});
  } else if (primitive.placement.kind == Verdict::kStopAllResources) {
    inquiry.add({"stop-all-resources", "the cluster option stop-all-resources is set",
                 option_element(cluster, {"stop-all-resources"})});
  } else if (primitive.placement.kind == Verdict::kNameTaken) {
    const Node* namesake = cluster.nodes.named(primitive.id);
    inquiry.add({"name-taken",
                 concat({"a cluster node is also named ", primitive.id,
                         ", so this connection is never placed"}),
                 namesake != nullptr ? namesake->element : nullptr, &primitive});
  } else if (primitive.placement.kind == Verdict::kNoPartner) {
    tell_no_partner(inquiry, primitive, nodes);
  } else {
    const StateCause& cause = primitive.stop_cause;
    const bool failed = cause.kind == StateCause::Kind::kFailure;
    return (failed && tell_reconnect_wait(inquiry, primitive, *cause.element)) ||
           tell_state_cause(inquiry, primitive, cause);
  }
  return true;
}

}  // namespace

Nodes candidate_nodes(const WorkingSet& cluster, const Resource& primitive) {
  if (primitive.replica != nullptr && primitive.replica->instance == &primitive) {
    return {primitive.replica->node};
  }
  Nodes nodes;
  for (const Node* node : cluster.nodes) {
    // A connection or a launcher cannot run on the node that it brings about.
    const bool is_own = node->connection == &primitive || launcher_of(*node) == &primitive;
    if (!is_bundle_node(*node) && !is_own) nodes.push_back(node);
  }
  return nodes;
}

void why_unplaced(Inquiry& inquiry, const Resource& primitive, const Nodes& nodes, Role role) {
  if (!primitive.managed) return why_unmanaged(inquiry, primitive);
  if (why_scores_did_not_count(inquiry, primitive, nodes)) return;
  if (inquiry.cluster().nodes.size() == 0) {
    return inquiry.add({"no-nodes", "the cluster has no nodes", nullptr, &primitive});
  }
  const Split split = split_nodes(primitive, nodes);
  why_excluded(inquiry, primitive, split.excluded, role);
  if (split.usable.empty()) return;
  // Only a remote node turns available in the middle of placement.
  inquiry.add({"placed-before-connection",
               concat({name_of(primitive), " was placed before the connection to ",
                       names_of(split.usable), " was"}),
               nullptr, &primitive, split.usable});
}

void why_placed(Inquiry& inquiry, const Resource& primitive) {
  const Node* chosen = primitive.assigned_node;
  if (chosen == nullptr || !inquiry.is_new(Inquiry::Topic::kPlace, &primitive)) return;
  if (!primitive.managed) return why_unmanaged(inquiry, primitive);
  if (primitive.replica != nullptr && primitive.replica->instance == &primitive) {
    return tell_fate(inquiry, *primitive.replica->container);
  }
  tell_idle_colocations(inquiry, primitive);
  const Resource& whole = outermost(primitive);
  if (is_clone_or_bundle(whole) && is_active_on(primitive, *chosen) &&
      instances_of(whole).size() > 1) {
    return inquiry.add({"instance-stays",
                        concat({"an instance keeps its node, ", chosen->name,
                                ", while no free node scores higher"}),
                        element_of(whole),
                        &primitive,
                        {chosen}});
  }

  Nodes others = candidate_nodes(inquiry.cluster(), primitive);
  std::erase(others, chosen);
  const Split split = split_nodes(primitive, others);
  const Nodes barred = why_tied_to_node(inquiry, primitive, split.excluded);
  if (!split.usable.empty()) return why_outscored(inquiry, primitive, split.usable);
  if (barred.size() < split.excluded.size()) return;
  inquiry.add({"only-node",
               concat({chosen->name, " is the only node that can take ", name_of(primitive)}),
               nullptr,
               &primitive,
               {chosen}},
              [&] { why_excluded(inquiry, primitive, barred, Role::kUnknown); });
}

void why_absent(Inquiry& inquiry, const Resource& resource, const Nodes& nodes, Role role) {
  if (is_clone_or_bundle(resource)) return why_collective_absent(inquiry, resource, nodes, role);
  const bool in_place = std::ranges::find(nodes, next_node(resource)) != nodes.end();
  const Resource* instance = instance_holding(resource);
  if (in_place && role != Role::kUnknown && instance != nullptr && instance->parent->promotable) {
    why_role(inquiry, *instance);
  }
  // Every later member of a group follows the first one that has no node.
  const bool follows = resource.parent != nullptr && resource.parent->is<Group>() &&
                       resource.parent->as<Group>()->colocated && resource.assigned_node == nullptr;
  why_primitive_absent(inquiry, deciding_member(follows ? *resource.parent : resource), nodes);
}

void why_present(Inquiry& inquiry, const Resource& resource, const Node& node, Role role) {
  const Resource* there = is_clone_or_bundle(resource) ? instance_on(resource, node) : &resource;
  if (there == nullptr) return;
  if (there != &resource && role != Role::kUnknown && role_holder(*there) != nullptr) {
    return why_role(inquiry, *role_holder(*there));
  }
  // The first member of a group chooses for all.
  const bool follows = there->parent != nullptr && there->parent->is<Group>() &&
                       there->parent->as<Group>()->colocated;
  if (follows) there = there->parent;
  const Resource& leader = there->children.empty() ? *there : *there->children.front();
  if (leader.assigned_node == nullptr) return;
  const Predicate predicate = inquiry.predicate(leader);
  inquiry.add({"resource", concat({name_of(leader), " ", predicate.text()}), nullptr, &leader,
               predicate.nodes},
              [&] { why_placed(inquiry, leader); });
}

}  // namespace forebeat::analysis
