#include "service/render/upgrade_text.h"

#include <set>
#include <vector>

#include "absl/strings/str_join.h"
#include "engine/base/words.h"
#include "engine/world/provisos.h"
#include "service/render/headlines.h"

namespace forebeat::service {
namespace {

// "on node1 (promoted), node2", or "stopped".
std::string end_text(const std::vector<analysis::Instance>& instances) {
  std::vector<std::string> places;
  for (const analysis::Instance& instance : instances) {
    const std::string_view state = instance.works_promoted() ? " (promoted)" : "";
    places.push_back(concat({instance.place(), instance.working ? state : " (failed)"}));
  }
  return places.empty() ? "stopped" : "on " + absl::StrJoin(places, ", ");
}

}  // namespace

std::string headline_of(const analysis::Upgrade& upgrade, std::string_view from,
                        std::string_view to) {
  std::vector<std::string> clauses;
  const auto add = [&](std::string_view before, std::size_t count, std::string_view noun,
                       std::string_view after) {
    if (count > 0) clauses.push_back(concat({before, count_text(count, noun), after}));
  };
  add("brings ", upgrade.refused.size(), "error",
      upgrade.plan ? "" : ", so that the CIB cannot be read");
  add("drops ", upgrade.dropped.size(), "part", " of the configuration");
  if (upgrade.unsettles) clauses.emplace_back("keeps the cluster from coming to rest");
  add("gets ", upgrade.fenced_nodes.size(), "node", " fenced");
  add("affects ", upgrade.effects.size(), "resource", "");
  add("changes what follows the loss of ", upgrade.resilience.changes.size(), "node", "");
  std::set<std::string_view> treated_otherwise;
  for (const analysis::Finding& finding : upgrade.changed) treated_otherwise.insert(finding.xml_id);
  add("treats ", treated_otherwise.size(), "resource", " differently");
  if (!upgrade.later.empty()) clauses.push_back("does harm " + occasion_of(upgrade.later.front()));
  const std::string subject = concat({"Going from Pacemaker ", from, " to ", to, " "});
  if (clauses.empty())
    clauses.emplace_back("drops, refuses and moves nothing, and each failure tried ends the same");
  const std::string untried =
      upgrade.untried_resources == 0
          ? ""
          : concat({" Of ", count_text(upgrade.untried_resources, "resource"),
                    ", only the settings are compared, and not the failures."});
  const bool passes = upgrade.plan && !upgrade.matters();
  const std::string last = std::move(clauses.back());
  clauses.pop_back();
  return concat({subject, absl::StrJoin(clauses, ", "), clauses.empty() ? "" : " and ", last, ".",
                 untried_remarks(upgrade.resilience, upgrade.later_is_partial), untried,
                 passes ? world::provisos_text(upgrade.plan->end.assumptions) : ""});
}

std::string describe_after_upgrade(const analysis::NodeLossChange& change) {
  const bool costs_differ = change.worse() || change.was_fatal != change.is_fatal ||
                            !change.now_lost.empty() || !change.now_safe.empty();
  return costs_differ ? describe(change) : concat({"losing ", change.node, " ends differently"});
}

std::string describe(const analysis::Divergence& divergence) {
  return concat(
      {divergence.resource, " ends ", end_text(divergence.is), ", not ", end_text(divergence.was)});
}

}  // namespace forebeat::service
