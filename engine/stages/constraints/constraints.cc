#include "engine/stages/constraints/constraints.h"

#include <algorithm>

#include "engine/base/rules.h"
#include "engine/stages/constraints/colocations.h"
#include "engine/stages/constraints/locations.h"
#include "engine/stages/constraints/node_criteria.h"
#include "engine/stages/constraints/orders.h"
#include "engine/stages/constraints/references.h"
#include "engine/stages/constraints/tickets.h"

namespace forebeat {
namespace {

bool is_within_lifetime(WorkingSet& cluster, const Element& constraint) {
  const Element* lifetime =
      cluster.release.has(Rule::kLifetime) ? constraint.child("lifetime") : nullptr;
  if (lifetime == nullptr || lifetime->children().empty()) return true;
  return std::ranges::any_of(lifetime->children(), [&](const Element* rule) {
    return cluster.evaluator.passes(*rule, {});
  });
}

void read_constraints(WorkingSet& cluster, const Element& section) {
  References references(cluster);
  for (const Element* constraint : section.children()) {
    if (!is_within_lifetime(cluster, *constraint)) continue;
    const std::string_view kind = constraint->name();
    if (constraint->id().empty()) {
      references.reject(*constraint, "unnamed-constraint", "has no id");
    } else if (kind == "rsc_location") {
      read_location(cluster, references, *constraint);
    } else if (kind == "rsc_colocation") {
      read_colocation(cluster, references, *constraint);
    } else if (kind == "rsc_order") {
      read_order(cluster, references, *constraint);
    } else if (kind == "rsc_ticket") {
      read_ticket_constraint(cluster, references, *constraint);
    } else {
      references.reject(*constraint, "unknown-constraint", "is of no known kind");
    }
  }
}

}  // namespace

void apply_constraints(WorkingSet& cluster) {
  add_health_locations(cluster);
  if (const Element* section = cluster.section("constraints")) read_constraints(cluster, *section);
  apply_shutdown_locks(cluster);
  apply_locations(cluster);
  apply_stickiness(cluster);
  apply_failure_thresholds(cluster);
  apply_exclusive_discovery(cluster);
}

}  // namespace forebeat
