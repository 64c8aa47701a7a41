#include "engine/model/parameters.h"

#include <utility>

#include "engine/model/resource_queries.h"

namespace forebeat {
namespace {

bool parameters_vary_by_node(const Resource& resource) {
  for (const Resource* at = &resource; at != nullptr; at = at->parent) {
    if (at->definition->parameter_sets.depends_on_node) return true;
  }
  return false;
}

const NameValues& evaluate_parameters(WorkingSet& cluster, const Resource& resource,
                                      const Node* node) {
  const RuleInput input{.node_attributes = node != nullptr ? &node->attributes : nullptr};
  NameValues parameters;
  for (const Resource* at = &resource; at != nullptr; at = at->parent) {
    cluster.evaluator.fill(parameters, at->definition->parameter_sets, input);
  }
  cluster.budget.charge_memory(parameters.size() * sizeof(NameValue));
  return cluster.keep(std::move(parameters));
}

}  // namespace

const NameValues& parameters_of(WorkingSet& cluster, const Resource& resource, const Node* node) {
  const NameValues*& cached = parameters_vary_by_node(resource)
                                  ? cluster.node_parameters[{resource.serial, node}]
                                  : resource.definition->cached_parameters;
  if (cached == nullptr) cached = &evaluate_parameters(cluster, resource, node);
  return *cached;
}

const NameValues* operation_parameters(WorkingSet& cluster, const Operation& operation,
                                       const Node& node) {
  if (operation.element->children().empty()) return nullptr;
  NameValues parameters;
  const AttributeSets sets =
      cluster.evaluator.sets({operation.element}, "instance_attributes", operation.scope);
  cluster.evaluator.fill(parameters, sets, {.node_attributes = &node.attributes});
  return parameters.empty() ? nullptr : &cluster.keep(std::move(parameters));
}

bool is_host_addressed(WorkingSet& cluster, const Resource& resource) {
  return resource.connection &&
         equals_ignoring_case(parameters_of(cluster, resource, nullptr).find("addr"), "#uname");
}

MaybeText host_address(const Resource& connection) {
  if (connection.replica == nullptr) return std::nullopt;
  const Resource& container = *connection.replica->container;
  const Node* host =
      container.assigned_node != nullptr ? container.assigned_node : current_node(container);
  if (host == nullptr) return std::nullopt;
  return host->name;
}

}  // namespace forebeat
