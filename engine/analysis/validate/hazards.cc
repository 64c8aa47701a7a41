// What will surprise an administrator on the day that a node fails.

#include "engine/analysis/validate/checks.h"
#include "engine/model/fail_counts.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

void check_move_constraint(const Element& location, Findings& findings) {
  const std::string_view id = location.id();
  const bool bans = id.starts_with("cli-ban-") || id.starts_with("cli-standby-");
  if (!bans && !id.starts_with("cli-prefer-")) return;
  const std::string_view resource = location.attribute("rsc").value_or("its resource");
  const std::string_view node = location.attribute("node").value_or("a node");
  const std::string effect =
      location.child("rule") != nullptr ? ", for as long as its rule holds" : "";
  findings.risk(bans ? "leftover-ban" : "leftover-move", location.source(),
                concat({id, ", left by a manual ", bans ? "ban, keeps " : "move, pins ", resource,
                        bans ? " off " : " to ", node, effect}),
                concat({"Remove it, as with `crm_resource --clear --resource ", resource, "`."}));
}

void check_fail_count(WorkingSet& cluster, Resource& primitive, const Node& node,
                      Findings& findings) {
  cluster.budget.charge();
  if (primitive.orphan || !reached_migration_threshold(cluster, primitive, node)) return;
  const std::string_view id = primitive.configured_id();
  findings.risk("barred-by-fail-count", primitive.source(),
                concat({id, " cannot run on ", node.name, ": its fail count there, ",
                        score_text(recorded_fail_count(primitive, node).count),
                        ", has reached its migration-threshold",
                        primitive.failure_timeout == 0 ? " and never expires" : ""}),
                concat({"Mend the cause, then run `crm_resource --cleanup --resource ", id,
                        " --node ", node.name, "`."}));
}

}  // namespace

void check_leftovers(WorkingSet& cluster, Findings& findings) {
  for (const Element* location : cluster.section("constraints")->children("rsc_location")) {
    check_move_constraint(*location, findings);
  }
  for (const Node* node : cluster.nodes) {
    if (node->failure_attributes.empty()) continue;
    for (Resource* resource : cluster.resources) {
      for_each_primitive(*resource, [&](Resource& primitive) {
        check_fail_count(cluster, primitive, *node, findings);
      });
    }
  }
}

}  // namespace forebeat::analysis
