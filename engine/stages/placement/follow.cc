#include "engine/stages/placement/follow.h"

#include "engine/base/rules.h"

namespace forebeat {
namespace {

// A container has the role of the instance inside it.
const Resource& role_holder(const Resource& resource) {
  const Replica* replica = resource.replica;
  const bool has_instance =
      replica != nullptr && replica->container == &resource && replica->instance != nullptr;
  return has_instance && !resource.release.has(Rule::kBundlesBlindToRoles) ? *replica->instance
                                                                           : resource;
}

bool role_fits(Role wanted, const Resource& resource) {
  return wanted == Role::kUnknown || wanted == role_holder(resource).next_role;
}

void report_uncolocated_group(WorkingSet& cluster, const Colocation& colocation,
                              const Resource& group) {
  const Element* constraint = colocation.constraint;
  cluster.diagnostics.error("group-not-colocated",
                            constraint != nullptr ? constraint->source() : group.source(),
                            concat({"the members of ", group.configured_id(),
                                    " need not share a node, so a mandatory colocation with it "
                                    "has no effect"}));
}

// Only while promoted instances are chosen is a group a dependent itself.
Score follow_as_group(PlacementContext& context, Resource& group, const Colocation& colocation) {
  Score change = 0;
  if (group.as<Group>()->colocated) {
    change = follow(context, *group.children.front(), colocation);
  } else if (colocation.score >= kInfinity) {
    report_uncolocated_group(context.cluster, colocation, group);
  } else {
    for (Resource* member : group.children) {
      Follower follower(context, *member, colocation);
      change = add_scores(change, follower.follow_primitive(*colocation.primary));
    }
  }
  if (group.release.has(Rule::kGroupPriorityUntouched)) return 0;
  group.priority = add_scores(group.priority, change);
  return change;
}

}  // namespace

Score follow(PlacementContext& context, Resource& dependent, const Colocation& colocation) {
  if (dependent.is<Group>()) return follow_as_group(context, dependent, colocation);
  return Follower(context, dependent, colocation).follow(*colocation.primary);
}

ColocationEffect effect_by_roles(const Colocation& colocation, const Resource& dependent,
                                 const Resource& primary) {
  const Resource& holder = role_holder(dependent);
  if (colocation.dependent_role >= Role::kUnpromoted && holder.assigned &&
      holder.parent != nullptr && holder.parent->promotable) {
    return ColocationEffect::kPriority;
  }
  const bool inverted = colocation.score < 0 && dependent.release.has(Rule::kNegativeRolesInverted);
  const auto allows = [&](Role role, const Resource& resource) {
    return role == Role::kUnknown || role_fits(role, resource) != inverted;
  };
  const bool fits =
      allows(colocation.dependent_role, dependent) && allows(colocation.primary_role, primary);
  return fits ? ColocationEffect::kTable : ColocationEffect::kNone;
}

Score Follower::follow(const Resource& primary) {
  if (!primary.assigned) return 0;
  return std::visit(ByKind{[&](const Primitive&) { return follow_primitive(primary); },
                           [&](const Group&) { return follow_group(primary); },
                           [&](const Clone&) { return follow_clone(primary); },
                           [&](const Bundle&) { return follow_bundle(primary); }},
                    primary.kind);
}

Score Follower::follow_primitive(const Resource& primary) {
  if (!primary.assigned) return 0;
  const ColocationEffect effect = effect_by_roles(colocation_, dependent_, primary);
  if (effect == ColocationEffect::kPriority) return adjust_priority(primary);
  if (effect == ColocationEffect::kTable && !dependent_.assigned) adjust_table(primary);
  return 0;
}

Score Follower::follow_group(const Resource& group) {
  if (group.as<Group>()->colocated) {
    return follow(*(mandatory() ? group.children.back() : group.children.front()));
  }
  if (!mandatory()) return follow_each(group.children);
  report_uncolocated_group(context_.cluster, colocation_, group);
  return 0;
}

Score Follower::follow_each(const std::vector<Resource*>& primaries) {
  Score change = 0;
  for (const Resource* primary : primaries) change = add_scores(change, follow(*primary));
  return change;
}

void Follower::adjust_table(const Resource& primary) {
  const Score score = colocation_.score;
  const Node* node = primary.assigned_node;
  if (node == nullptr && score < 0) return;
  context_.cluster.budget.charge(context_.cluster.nodes.size());
  const auto wanted = context_.values.seen_by(primary, colocation_.node_attribute).of(node);
  const NodeValues values = context_.values.seen_by(dependent_, colocation_.node_attribute);
  const auto amount_for = [&](const Node& candidate) {
    if (node == nullptr) return -score;
    if (values.of(&candidate) == wanted) return mandatory() ? 0 : score;
    return mandatory() ? -kInfinity : 0;
  };

  ScoreTable& table = dependent_.table;
  const auto stays_usable = [&] {
    for (const auto [candidate, before] : table) {
      if (candidate.available() && add_scores(before, amount_for(candidate)) >= 0) return true;
    }
    return false;
  };
  if (!colocation_.mandatory() && !stays_usable()) return;
  for (const ScoreTable::Entry entry : table) {
    if (const Score amount = amount_for(entry.node)) table.add(entry.node, amount, cause(primary));
  }
  table.note_copies();
}

Score Follower::adjust_priority(const Resource& primary) {
  if (dependent_.assigned_node == nullptr) return 0;

  const auto value_of = [&](const Resource& resource) {
    return context_.values.seen_by(resource, colocation_.node_attribute).of(resource.assigned_node);
  };
  const bool placed = primary.assigned_node != nullptr;
  const bool apart = value_of(dependent_) != value_of(primary);
  const bool wrong_role = !role_fits(colocation_.primary_role, primary);
  const bool moot = dependent_.release.has(Rule::kPriorityEffect)
                        ? !placed || (wrong_role && !apart)
                        : placed && wrong_role;
  if (moot) return 0;
  const bool for_promoted = colocation_.dependent_role == Role::kPromoted;
  Score change = for_promoted ? colocation_.score : -colocation_.score;
  if (apart) change = mandatory() && for_promoted ? -kInfinity : 0;
  dependent_.priority = add_scores(dependent_.priority, change);
  return change;
}

void Follower::restrict_to(const NodeSet& nodes, const Resource& primary) {
  context_.cluster.budget.charge(context_.cluster.nodes.size());
  for (const ScoreTable::Entry entry : dependent_.table) {
    if (!nodes.contains(entry.node)) dependent_.table.ban(entry.node, cause(primary));
  }
  if (!dependent_.release.has(Rule::kRestrictionAddsEntries)) return;
  for (const Node* node : context_.cluster.nodes) {
    if (nodes.contains(*node)) dependent_.table.ensure(*node, -kInfinity);
  }
}

}  // namespace forebeat
