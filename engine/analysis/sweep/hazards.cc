#include "engine/analysis/sweep/hazards.h"

#include <utility>

#include "engine/analysis/validate/validate.h"

namespace forebeat::analysis {

std::vector<std::string> hazards_in(const world::Situation& situation,
                                    std::span<const Waiver> waivers) {
  std::vector<Finding> findings = validate({situation.cib}, situation.environment,
                                           situation.agents.catalogue(), situation.quorum);
  waive(findings, waivers, situation.cib);
  std::vector<std::string> messages;
  for (Finding& finding : findings) {
    if (is_hazard(finding)) messages.push_back(std::move(finding.message));
  }
  return messages;
}

}  // namespace forebeat::analysis
