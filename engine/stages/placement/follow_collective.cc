// Following a primary that is a clone or a bundle.

#include <algorithm>
#include <ranges>

#include "engine/base/rules.h"
#include "engine/model/partners.h"
#include "engine/model/resource_queries.h"
#include "engine/stages/placement/follow.h"
#include "engine/stages/placement/instances.h"

namespace forebeat {
namespace {

// The score that the instance had on its node when it was placed. For a group, that of its first
// placed member.
Score saved_score(const Resource& instance) {
  for (const Resource* member : instance.children) {
    if (member->assigned_node != nullptr) return member->assigned_score;
  }
  return instance.assigned_score;
}

// Whether the node outranks all others of the table by its score alone.
bool leads_alone(const ScoreTable& table, const Node* leader) {
  if (leader == nullptr || !table.admits(*leader)) return false;
  for (const auto [node, score] : table) {
    if (&node != leader && node.available() && score >= table.score(*leader)) return false;
  }
  return true;
}

}  // namespace

Score Follower::follow_clone(const Resource& clone) {
  context_.cluster.budget.charge(clone.children.size());
  if (clone.promotable && colocation_.primary_role != Role::kUnknown) {
    if (!dependent_.assigned) {
      follow_role_on_nodes(clone);
      return 0;
    }
    if (colocation_.dependent_role == Role::kPromoted) return follow_role_on_priority(clone);
    if (clone.release.has(Rule::kOnlyPromotedFollowsRole)) return 0;
  }
  if (is_interleaved_with(clone)) {
    const Partners partners(context_.cluster, clone, Partners::Nodes::kNext);
    return follow_partner(partners.of(dependent_), clone);
  }
  if (!mandatory()) return follow_each(clone.children);
  NodeSet nodes;
  for (const Resource* instance : clone.children) {
    const Node* node = next_node(*instance);
    if (node != nullptr && !has_blocked_part(*instance)) nodes.insert(*node);
  }
  restrict_to(nodes, clone);
  return 0;
}

void Follower::follow_role_on_nodes(const Resource& clone) {
  std::vector<const Resource*> in_role;
  for (const Resource* instance : clone.children) {
    if (next_node(*instance) != nullptr && next_role(*instance) == colocation_.primary_role) {
      in_role.push_back(instance);
    }
  }
  ScoreTable& table = dependent_.table;
  if (!mandatory()) {
    const NodeValues values = context_.values.seen_by(dependent_, colocation_.node_attribute);
    context_.cluster.budget.charge(in_role.size() * context_.cluster.nodes.size());
    for (const Resource* instance : in_role) {
      const auto wanted =
          context_.values.seen_by(*instance, colocation_.node_attribute).of(next_node(*instance));
      for (const ScoreTable::Entry entry : table) {
        if (values.of(&entry.node) == wanted)
          table.add(entry.node, colocation_.score, cause(*instance));
      }
    }
    return;
  }
  // An instance that is to be promoted with the primary may still start anywhere.
  if (colocation_.dependent_role == Role::kPromoted &&
      colocation_.primary_role == Role::kPromoted) {
    return;
  }
  NodeSet nodes;
  for (const Resource* instance : std::views::reverse(in_role)) {
    const Node& node = *next_node(*instance);
    if (!nodes.contains(node)) table.add(node, saved_score(*instance), cause(*instance));
    nodes.insert(node);
  }
  restrict_to(nodes, clone);
}

bool Follower::has_partner_in_role(const Resource& clone) {
  if (!clone.release.has(Rule::kPromotedPartnerByAttribute)) {
    // The colocation's node-attribute is ignored.
    const Partners partners(context_.cluster, clone, Partners::Nodes::kNext,
                            colocation_.primary_role);
    return partners.of(dependent_) != nullptr;
  }
  // A bundle's node does not stand for its host here.
  const auto value_of = [&](const Resource& resource) {
    const MaybeText value = next_node(resource)->attributes.find(colocation_.node_attribute);
    return value ? std::optional(lower_case(*value)) : std::nullopt;
  };
  return next_node(dependent_) != nullptr &&
         std::ranges::any_of(clone.children, [&](const Resource* instance) {
           return next_node(*instance) != nullptr &&
                  next_role(*instance) == colocation_.primary_role &&
                  !has_blocked_part(*instance) && value_of(*instance) == value_of(dependent_);
         });
}

Score Follower::follow_role_on_priority(const Resource& clone) {
  Score change = colocation_.score;
  if (!has_partner_in_role(clone)) change = mandatory() ? -kInfinity : 0;
  dependent_.priority = add_scores(dependent_.priority, change);
  return change;
}

bool Follower::is_interleaved_with(const Resource& clone) {
  const Resource& configured = *colocation_.dependent;
  if (!is_clone_or_bundle(configured) || !configured.interleave) return false;
  if (limits_of(configured).per_node == limits_of(clone).per_node) return true;
  context_.cluster.diagnostics.error(
      "cannot-interleave", configured.source(),
      concat({configured.id, " and ", clone.id,
              " cannot be interleaved, as they allow different numbers of instances per node"}));
  return false;
}

Score Follower::follow_partner(const Resource* partner, const Resource& collective) {
  if (partner != nullptr) {
    // An instance without a node has found its partner by ranking its nodes.
    if (context_.watcher != nullptr && next_node(dependent_) == nullptr &&
        !leads_alone(dependent_.table, next_node(*partner))) {
      context_.watcher->note_tie(dependent_);
    }
    return follow(*partner);
  }
  if (mandatory()) force_out_unpaired(dependent_, collective, colocation_.constraint);
  return 0;
}

Score Follower::follow_bundle(const Resource& bundle) {
  if (is_clone_or_bundle(*colocation_.dependent)) {
    const Partners partners(context_.cluster, bundle, Partners::Nodes::kNext);
    const bool blind = bundle.release.has(Rule::kBundlesBlindToRoles);
    return follow_partner(blind ? partners.of(dependent_) : partners.by_host_of(dependent_),
                          bundle);
  }
  if (!mandatory()) return follow_each(instances_of(bundle));
  NodeSet hosts;
  for (const Replica& replica : bundle.as<Bundle>()->replicas) {
    const Resource& container = *replica.container;
    if (container.assigned_node == nullptr || container.blocked) continue;
    const bool promoted =
        replica.instance != nullptr && replica.instance->next_role == Role::kPromoted;
    if (promoted || colocation_.primary_role != Role::kPromoted)
      hosts.insert(*container.assigned_node);
  }
  restrict_to(hosts, bundle);
  return 0;
}

}  // namespace forebeat
