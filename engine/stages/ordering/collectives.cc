// How a trait of an ordering reaches the members of a group and the instances of a clone or bundle.

#include "engine/base/rules.h"
#include "engine/model/resource_queries.h"
#include "engine/stages/ordering/propagation.h"

namespace forebeat {
namespace {

// Notifications count too, since Pacemaker goes by the end of the key.
bool key_ends_in(const Action& action, Task a, Task b) {
  return !action.recurring() && (action.key.task == a || action.key.task == b);
}

bool is_interleaved(const Action& first, const Action& then) {
  if (first.resource == nullptr || first.resource == then.resource ||
      !is_clone_or_bundle(*first.resource) || !is_clone_or_bundle(*then.resource)) {
    return false;
  }
  return (key_ends_in(then, Task::kStop, Task::kDemote) ? first : then).resource->interleave;
}

const Resource& inside(const Resource& instance) {
  const Replica* replica = instance.replica;
  if (instance.release.has(Rule::kContainersInterleave)) return instance;
  return replica != nullptr && replica->instance != nullptr ? *replica->instance : instance;
}

}  // namespace

Propagation::Changes Propagation::apply_through(const Resource& resource,
                                                const Application& application, Action& then) {
  const auto through_instances = [&] {
    if (then.resource == nullptr) return Changes{};
    return is_interleaved(application.first, then) ? interleave(application, then)
                                                   : apply_to_instances(application, then);
  };
  return std::visit(ByKind{[&](const Primitive&) { return apply_base_rule(application, then); },
                           [&](const Group&) { return apply_to_members(application, then); },
                           [&](const Clone&) { return through_instances(); },
                           [&](const Bundle&) { return through_instances(); }},
                    resource.kind);
}

Propagation::Changes Propagation::apply_to_members(const Application& application, Action& then) {
  Changes changes = apply_base_rule(application, then);
  if (then.resource == nullptr) return changes;
  // There is nothing to hand down: a member has no action such as "running", and mere precedence
  // changes no flag.
  if (then.resource->is<Group>() &&
      (application.trait == Trait::kPlain || is_completion(then.task))) {
    return changes;
  }
  cluster_.budget.charge(then.resource->children.size());
  for (const Resource* child : then.resource->children) {
    if (Action* action = child->actions.newest(then.task)) {
      changes |= apply_through(*child, application, *action);
    }
  }
  return changes;
}

Propagation::Changes Propagation::apply_to_instances(const Application& application, Action& then) {
  Changes changes = apply_base_rule(application, then);
  const std::vector<Resource*>& children = then.resource->children;
  if (children.empty() ||
      (application.trait == Trait::kPlain && children.front()->is<Primitive>())) {
    return changes;
  }
  cluster_.budget.charge(children.size());
  for (Action* action : views_.instance_actions(*then.resource, then.task)) {
    if (!views_.of(*action).runnable) continue;
    const Changes of_instance = apply_through(*action->resource, application, *action);
    if (of_instance.then) visit_successors(*action);
    changes |= of_instance;
  }
  return changes;
}

// The trait acts between the instances that share a node, and not between the two collectives.
Propagation::Changes Propagation::interleave(const Application& application, const Action& then) {
  const bool going_down = key_ends_in(application.first, Task::kStopped, Task::kDemoted);
  const auto nodes = going_down ? Partners::Nodes::kCurrent : Partners::Nodes::kNext;
  const bool needs_partner = !going_down && (application.trait == Trait::kFirstMustBeRunnable ||
                                             application.trait == Trait::kFirstRequiresThen);
  const std::vector<Resource*>& instances = instances_of(*then.resource);
  cluster_.budget.charge(instances.size());

  Changes changes;
  for (std::size_t position = 0; position < instances.size(); ++position) {
    Resource& instance = *instances[position];
    if (Resource* partner = partner_of(instance, position, *application.first.resource, nodes)) {
      changes |= apply_to_pair(application, *partner, then, instance);
    } else if (needs_partner && force_out_instance(instance, application)) {
      changes.then = true;
    }
  }
  return changes;
}

Propagation::Changes Propagation::apply_to_pair(const Application& application,
                                                const Resource& first_instance, const Action& then,
                                                const Resource& then_instance) {
  // A bundle's replica is a container with an instance inside. The first side takes the container's
  // action if it stops, and otherwise the instance's. The then side takes the instance's action for
  // a promote or demote, and otherwise the container's.
  const Task then_beginning = beginning_of(then.task);
  const Resource& first_holder =
      beginning_of(application.first.task) == Task::kStop ? first_instance : inside(first_instance);
  const Resource& then_holder = then_beginning == Task::kPromote || then_beginning == Task::kDemote
                                    ? inside(then_instance)
                                    : then_instance;
  Action* first_action =
      first_holder.actions.newest(task_in_instance(application.first, first_instance));
  Action* then_action = then_holder.actions.newest(then.task);
  if (first_action == nullptr || then_action == nullptr) return {};

  Changes changes;
  if (cluster_.transition.attach(*first_action, *then_action, application.trait,
                                 application.constraint)) {
    views_.note_change();
    changes = {true, true};
  }
  const Application paired{*first_action, views_.of(*first_action), application.trait,
                           application.constraint};
  return changes |= apply_through(then_instance, paired, *then_action);
}

Resource* Propagation::partner_of(const Resource& instance, std::size_t position,
                                  const Resource& collective, Partners::Nodes nodes) {
  const std::tuple key{instance.parent->serial, collective.serial, nodes};
  auto pairing = pairings_.find(key);
  if (pairing == pairings_.end()) {
    pairing = pairings_.emplace(key, Pairing{{cluster_, collective, nodes}}).first;
    pairing->second.by_position.resize(instance.parent->children.size());
  }
  std::optional<Resource*>& partner = pairing->second.by_position[position];
  if (!partner) partner = pairing->second.partners.of(instance);
  return *partner;
}

// Returns whether it had a node.
bool Propagation::force_out_instance(Resource& instance, const Application& application) {
  std::vector<std::pair<Action*, ActionFlags>> before;
  for_each_primitive(instance, [&](const Resource& primitive) {
    for (Action* action : primitive.actions.all()) before.emplace_back(action, action->flags());
  });
  const bool had_node =
      force_out_unpaired(instance, *application.first.resource, application.constraint);
  for (const auto& [action, flags] : before) {
    if (action->flags() != flags) note_change(*action);
  }
  if (had_node) {
    views_.note_change();
    pairings_.clear();
  }
  return had_node;
}

}  // namespace forebeat
