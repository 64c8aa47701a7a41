#include "engine/stages/constraints/tickets.h"

#include "engine/base/pacemaker_words.h"
#include "engine/model/recovery.h"
#include "engine/model/resource_queries.h"
#include "engine/model/scores.h"
#include "engine/planning/fencing.h"

namespace forebeat {
namespace {

enum class LossPolicy : std::uint8_t { kStop, kDemote, kFence, kFreeze };

LossPolicy loss_policy(WorkingSet& cluster, References& references,
                       const TicketDependency& dependency) {
  const MaybeText text = dependency.constraint->attribute("loss-policy");
  if (equals_ignoring_case(text, "fence")) {
    if (cluster.options.fencing_enabled) return LossPolicy::kFence;
    references.reject(*dependency.constraint, "invalid-loss-policy",
                      "has loss-policy=fence while fencing is disabled, so stop applies");
    return LossPolicy::kStop;
  }
  if (equals_ignoring_case(text, "freeze")) return LossPolicy::kFreeze;
  if (equals_ignoring_case(text, "stop")) return LossPolicy::kStop;
  const bool demotes = equals_ignoring_case(text, "demote") || dependency.role == Role::kPromoted;
  return demotes ? LossPolicy::kDemote : LossPolicy::kStop;
}

void enforce(WorkingSet& cluster, Resource& leaf, const TicketDependency& dependency,
             LossPolicy policy) {
  const Cause cause{Cause::Kind::kTicket, dependency.constraint};
  const bool lost_while_active = !dependency.ticket->granted && !leaf.active_nodes.empty();
  if (!lost_while_active || policy == LossPolicy::kStop || policy == LossPolicy::kDemote) {
    // A ticket that only the promoted role needs bans no node. choose_roles() withholds the
    // promotion.
    if (dependency.role != Role::kPromoted || policy == LossPolicy::kStop) {
      ban_everywhere(cluster, leaf, cause);
    }
    return;
  }
  if (dependency.role != Role::kUnknown && dependency.role != leaf.role) return;
  const StateCause loss{StateCause::Kind::kTicket, dependency.constraint, nullptr, &leaf};
  if (policy == LossPolicy::kFence) {
    ban_everywhere(cluster, leaf, cause);
    for (Node* node : leaf.active_nodes)
      mark_for_fencing(cluster, *node, pacemaker::kTicketLost, loss);
  } else {
    block(leaf, loss);
  }
}

// Returns false if there is no such resource.
bool add_dependency(WorkingSet& cluster, References& references, TicketDependency dependency,
                    MaybeText id, MaybeText role_text) {
  Resource* resource = references.require(*dependency.constraint, id);
  if (resource == nullptr) return false;
  const std::optional<Role> role = references.role(*dependency.constraint, role_text);
  if (!role) return true;
  dependency.role = *role;
  resource->tickets.push_back(dependency);
  const LossPolicy policy = loss_policy(cluster, references, dependency);
  if (dependency.ticket->granted && !dependency.ticket->standby) return true;
  for_each_primitive(*resource,
                     [&](Resource& leaf) { enforce(cluster, leaf, dependency, policy); });
  return true;
}

}  // namespace

void read_ticket_constraint(WorkingSet& cluster, References& references,
                            const Element& constraint) {
  const std::string_view name = constraint.attribute("ticket").value_or("");
  if (name.empty()) {
    references.reject(constraint, "unnamed-ticket", "names no ticket");
    return;
  }
  const TicketDependency dependency{.ticket = &cluster.tickets[name], .constraint = &constraint};
  const auto sets = references.sets_of(constraint, {{"rsc", "rsc-role", "role"}});
  if (!sets) return;
  if (sets->empty()) {
    add_dependency(cluster, references, dependency, constraint.attribute("rsc"),
                   constraint.attribute("rsc-role"));
  }
  for (const ResourceSet& set : *sets) {
    if (!set.attribute("id")) {
      references.reject(constraint, "unnamed-set", "has a set without an id");
      return;
    }
    for (const std::string_view id : set.members) {
      if (!add_dependency(cluster, references, dependency, id, set.attribute("role"))) return;
    }
  }
}

}  // namespace forebeat
