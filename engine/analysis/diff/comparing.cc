#include "engine/analysis/diff/comparing.h"

#include <set>
#include <tuple>
#include <utility>

namespace forebeat::analysis {

Effects by_resource(std::vector<Effect> effects) {
  Effects all;
  for (Effect& effect : effects) {
    std::string resource = effect.resource;
    all.emplace(std::move(resource), std::move(effect));
  }
  return all;
}

world::Plan settle_unchanged(world::Situation start) {
  start.controller.must_schedule = true;
  return world::settle(start, {});
}

// Lines are not compared, since they differ between two files.
std::vector<Finding> only_in(const std::vector<Finding>& findings,
                             const std::vector<Finding>& others) {
  const auto key_of = [](const Finding& finding) {
    return std::tuple(finding.severity, finding.code,
                      finding.xml_id.empty() ? finding.message : finding.xml_id);
  };
  std::multiset<std::tuple<Severity, std::string, std::string>> unmatched;
  for (const Finding& other : others) unmatched.insert(key_of(other));
  std::vector<Finding> found;
  for (const Finding& finding : findings) {
    if (finding.severity != Severity::kNote && unmatched.extract(key_of(finding)).empty()) {
      found.push_back(finding);
    }
  }
  return found;
}

}  // namespace forebeat::analysis
