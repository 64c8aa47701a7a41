#include "engine/configuration/resources.h"

#include <algorithm>
#include <string>
#include <utility>

#include "engine/configuration/bundles.h"
#include "engine/configuration/clones.h"
#include "engine/configuration/definitions.h"
#include "engine/configuration/settings.h"
#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

// Whether the agent's class allows what its clone asks of it.
bool suits_clone(WorkingSet& cluster, Resource& primitive) {
  const Resource& clone = top(primitive);
  const bool is_ocf = equals_ignoring_case(primitive.definition->agent.standard, "ocf");
  if (!clone.is<Clone>() || is_ocf) return true;
  if (primitive.unique && !primitive.fence_device) make_anonymous(cluster, primitive);
  if (!clone.promotable) return true;
  cluster.diagnostics.error("not-promotable", primitive.source(),
                            concat({primitive.configured_id(), " is left out of ", clone.id,
                                    ", as only ocf agents can be promoted"}));
  return false;
}

bool read_members(WorkingSet& cluster, Resource& group, const Nesting& nesting) {
  *group.as<Group>() = {.ordered = !is_false(group.meta.find("ordered")),
                        .colocated = !is_false(group.meta.find("collocated"))};
  const Nesting inside{&group, nesting.scope, nesting.instance};
  for (const Element* element : group.definition->element->children("primitive")) {
    if (Resource* member = read_resource(cluster, *element, inside)) {
      group.children.push_back(member);
    }
  }
  return !group.children.empty();
}

std::optional<ResourceKind> kind_of(const Element& element) {
  if (element.name() == "primitive") return Primitive{};
  if (element.name() == "group") return Group{};
  if (element.name() == "clone") return Clone{};
  if (element.name() == "bundle") return Bundle{};
  return std::nullopt;
}

void add_default_scores(WorkingSet& cluster, Resource& resource) {
  const bool symmetric = cluster.options.symmetric;
  if (!symmetric && !(resource.connection && resource.meta.contains("container"))) return;
  for (const Node* node : cluster.nodes) {
    if (!symmetric || node->discovery != Discovery::kNever) {
      resource.table.ensure(*node, node->base_score);
    }
  }
}

}  // namespace

Resource* begin_resource(WorkingSet& cluster, ResourceKind kind, const Element& element,
                         const Nesting& nesting) {
  if (element.id().empty()) return nullptr;
  Definition* definition = read_definition(cluster, element, nesting.scope);
  if (definition == nullptr) return nullptr;

  Resource& resource = cluster.resources.create(std::move(kind));
  resource.definition = definition;
  resource.parent = nesting.parent;
  resource.id = element.id();
  MaybeText instance;
  if (nesting.instance) {
    resource.instance_number = *nesting.instance;
    resource.id = cluster.text.join({element.id(), ":", std::to_string(*nesting.instance)});
    instance = resource.id.substr(element.id().size() + 1);
  }
  read_settings(cluster, resource, instance);
  if (resource.fence_device) cluster.has_fence_device = true;
  return &resource;
}

void finish_resource(WorkingSet& cluster, Resource& resource) {
  add_default_scores(cluster, resource);
  NameValues demand;
  cluster.evaluator.fill(demand, resource.definition->utilization_sets);
  if (resource.is<Primitive>()) resource.demand.define(demand);
}

Resource* read_resource(WorkingSet& cluster, const Element& element, const Nesting& nesting) {
  const std::optional<ResourceKind> kind = kind_of(element);
  Resource* resource = kind ? begin_resource(cluster, *kind, element, nesting) : nullptr;
  if (resource == nullptr) return nullptr;
  const bool usable =
      std::visit(ByKind{[&](Primitive&) { return suits_clone(cluster, *resource); },
                        [&](Group&) { return read_members(cluster, *resource, nesting); },
                        [&](Clone&) { return read_instances(cluster, *resource, element); },
                        [&](Bundle&) { return read_replicas(cluster, *resource); }},
                 resource->kind);
  if (!usable) return nullptr;
  finish_resource(cluster, *resource);
  return resource;
}

Resource* read_orphan(WorkingSet& cluster, const Element& history) {
  Resource* orphan = begin_resource(cluster, Primitive{}, history, {});
  if (orphan == nullptr) return nullptr;
  finish_resource(cluster, *orphan);
  orphan->orphan = true;
  orphan->lost_launcher = history.attribute("container").has_value();
  cluster.resources.add_top_level(*orphan);
  return orphan;
}

}  // namespace forebeat
