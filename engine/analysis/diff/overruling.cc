#include "engine/analysis/diff/overruling.h"

#include <algorithm>
#include <string>

#include "engine/analysis/diff/comparing.h"
#include "engine/analysis/explain/standbys.h"
#include "engine/world/agents/adoption.h"

namespace forebeat::analysis {
namespace {

Finding overruling(std::string message) {
  Finding finding;
  finding.severity = Severity::kError;
  finding.code = kOverrulesAgent;
  finding.message = std::move(message);
  finding.fix = "Take what the agent has written from the cluster, not from an older copy.";
  return finding;
}

// A replica that is restarted has been looked at by its agent again.
void add_raised_scores(const world::Plan& unchanged, const world::Plan& changed,
                       std::vector<Finding>& findings) {
  std::vector<Standby> held = standbys_in(unchanged.end);
  std::erase_if(held,
                [](const Standby& each) { return !each.is_modelled || !each.is_held_back(); });
  if (held.empty()) return;
  const Effects effects = by_resource(effects_of(changed));
  for (const Standby& now : standbys_in(changed.end)) {
    const auto effect = effects.find(now.resource);
    const bool restarts = effect != effects.end() && effect->second.interrupted();
    const auto is_it = [&](const Standby& each) { return each.is_same_instance(now); };
    if (restarts || now.is_held_back() || std::ranges::none_of(held, is_it)) continue;
    findings.push_back(overruling(concat({"the agent of ", now.resource, " holds it back on ",
                                          now.node, ", and the proposal overwrites that"})));
  }
}

const Element& constraints_of(const world::Plan& plan) {
  return *plan.end.cib.root().child("configuration")->child("constraints");
}

// One that validate calls a leftover has done its job.
void add_removed_constraints(const world::Plan& unchanged, const world::Plan& changed,
                             std::span<const Finding> mended, std::vector<Finding>& findings) {
  Run run = world::load_run(unchanged.end);
  for (const auto& [stem, resource] : kept_constraints(unchanged.end.agents, run.cluster())) {
    for (const Element* location : constraints_of(unchanged).children("rsc_location")) {
      const std::string_view id = location->id();
      const auto is_leftover = [&](const Finding& each) {
        return each.code == "leftover-agent-constraint" && each.xml_id == id;
      };
      if (!id.starts_with(stem) || constraints_of(changed).child("rsc_location", id) != nullptr ||
          std::ranges::any_of(mended, is_leftover))
        continue;
      findings.push_back(overruling(concat({id, " keeps the missing peer of ", resource,
                                            " from being promoted, and the proposal removes it"})));
    }
  }
}

}  // namespace

std::vector<Finding> overruled_agents(const world::Plan& unchanged, const world::Plan& changed,
                                      std::span<const Finding> mended) {
  std::vector<Finding> findings;
  add_raised_scores(unchanged, changed, findings);
  add_removed_constraints(unchanged, changed, mended, findings);
  return findings;
}

}  // namespace forebeat::analysis
