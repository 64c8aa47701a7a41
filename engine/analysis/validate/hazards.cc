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

std::vector<std::string> hazards_among(std::span<const Finding> findings) {
  std::vector<std::string> messages;
  for (const Finding& finding : findings) {
    if (is_hazard(finding)) messages.push_back(finding.message);
  }
  return messages;
}

std::vector<std::string> hazards_of(const world::Situation& start, const world::Situation& end,
                                    std::span<const Waiver> waivers) {
  world::Situation edited = start;
  scenario::replace_configuration(edited.cib, end.cib);
  std::vector<Finding> findings = look_for_hazards(edited);
  waive(findings, waivers, edited.cib);
  return hazards_among(findings);
}

}  // namespace forebeat::analysis
