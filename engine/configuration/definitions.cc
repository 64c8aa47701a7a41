#include "engine/configuration/definitions.h"

#include <algorithm>

namespace forebeat {
namespace {

// Which of a template's operations one of the primitive's overrides. The interval plays no part.
std::pair<std::string_view, std::string_view> override_key(const Operation& operation) {
  const std::string_view role = operation.element->attribute("role").value_or("Started");
  const Role parsed = parse_role(role);
  const bool usual = parsed == Role::kStarted || parsed == Role::kUnpromoted;
  return {operation.name, usual ? "" : role};
}

std::vector<Operation> read_operations(WorkingSet& cluster, const Element& list,
                                       const ReferenceScope& scope) {
  std::vector<Operation> operations;
  const Element* resolved = cluster.evaluator.resolve(list);
  if (resolved == nullptr) return operations;
  const bool referenced = resolved != &list;
  operations.reserve(resolved->children().size());
  for (const Element* op : resolved->children("op")) {
    operations.push_back({.element = op,
                          .scope = referenced ? ReferenceScope{} : scope,
                          .name = op->attribute("name").value_or(""),
                          .interval = parse_interval(op->attribute("interval")).value_or(0),
                          .enabled = !is_false(op->attribute("enabled")),
                          .referenced = referenced});
  }
  return operations;
}

void merge_operations(WorkingSet& cluster, Definition& definition) {
  const Element* own = definition.element->child("operations");
  const Element* inherited = definition.template_element != nullptr
                                 ? definition.template_element->child("operations")
                                 : nullptr;
  if (own != nullptr) definition.operations = read_operations(cluster, *own, definition.scope);
  if (inherited == nullptr) return;
  if (own != nullptr && (own->attribute("id-ref") || inherited->attribute("id-ref"))) return;

  std::vector<Operation> added = read_operations(cluster, *inherited, definition.scope);
  cluster.budget.charge(added.size() * definition.operations.size());
  std::erase_if(added, [&](const Operation& operation) {
    return std::ranges::count(definition.operations, override_key(operation), override_key) > 0;
  });
  definition.operations.insert(definition.operations.end(), added.begin(), added.end());
}

}  // namespace

Agent agent_of(const Element& element) {
  return {element.attribute("class"), element.attribute("provider"), element.attribute("type")};
}

bool is_connection(const Agent& agent) {
  return equals_ignoring_case(agent.type, "remote") &&
         equals_ignoring_case(agent.provider, "pacemaker") &&
         equals_ignoring_case(agent.standard, "ocf");
}

Definition* read_definition(WorkingSet& cluster, const Element& element,
                            const ReferenceScope& scope) {
  Definition& definition = cluster.resources.definition_of(element);
  if (definition.element != nullptr) return &definition;

  definition.scope = scope;
  if (const MaybeText name = element.attribute("template")) {
    const auto found = cluster.templates.find(*name);
    if (found == cluster.templates.end()) {
      cluster.diagnostics.error(
          "unknown-template", element.source(),
          concat({element.id(), " uses the template ", *name, ", which does not exist"}));
      return nullptr;
    }
    definition.template_element = found->second;
    definition.scope = {&element, found->second};
    cluster.template_users[*name].push_back(element.id());
  }
  definition.element = &element;
  const Element* shared = definition.template_element;
  definition.agent = agent_of(shared != nullptr ? *shared : element);
  const auto sets = [&](std::string_view kind) {
    return cluster.evaluator.sets({shared, &element}, kind, definition.scope);
  };
  definition.meta_sets = sets("meta_attributes");
  definition.parameter_sets = sets("instance_attributes");
  definition.utilization_sets = sets("utilization");
  merge_operations(cluster, definition);
  return &definition;
}

}  // namespace forebeat
