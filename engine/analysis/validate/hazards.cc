#include "engine/analysis/validate/hazards.h"

#include <utility>

#include "engine/analysis/validate/checks.h"
#include "engine/analysis/validate/order_graph.h"
#include "engine/analysis/validate/storage.h"
#include "engine/analysis/validate/validate.h"
#include "engine/scenario/edits.h"

namespace forebeat::analysis {

namespace {

// Every plan asks, so the scheduler runs only where its constraints are needed.
std::vector<Finding> look_for_hazards(const world::Situation& situation) {
  Run run = world::load_run(situation);
  WorkingSet& cluster = run.cluster();
  Findings findings;
  check_watchdog_timeout(cluster, findings);
  if (cluster.options.fencing_enabled) check_fence_targets(cluster, findings);
  check_timeouts(cluster, findings);
  check_transition_delay(cluster, findings);
  if (!storage_uses(cluster).empty()) {
    run.schedule(kNoOutcome);
    check_pairings(cluster, OrderGraph(cluster), findings);
  }
  std::vector<Finding> list = std::move(findings).take();
  rank(list);
  return list;
}

}  // namespace

std::vector<std::string> hazards_in(const world::Situation& situation,
                                    std::span<const Waiver> waivers) {
  std::vector<Finding> findings = look_for_hazards(situation);
  waive(findings, waivers, situation.cib);
  std::vector<std::string> messages;
  for (Finding& finding : findings) {
    if (is_hazard(finding)) messages.push_back(std::move(finding.message));
  }
  return messages;
}

std::vector<std::string> hazards_between(const world::Situation& start,
                                         const world::Situation& end) {
  world::Situation edited = start;
  scenario::replace_configuration(edited.cib, end.cib);
  return hazards_in(edited);
}

}  // namespace forebeat::analysis
