#include "engine/analysis/diff/comparing.h"

#include <algorithm>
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

bool also_happens(const Effect& effect, const Effects& others) {
  const auto other = others.find(effect.resource);
  if (other == others.end()) return effect.kind == Effect::Kind::kUntouched;
  return effect.kind == other->second.kind && effect.after == other->second.after &&
         effect.interruptions == other->second.interruptions;
}

bool disturbs(const Effect& effect, const Effects& without) {
  const auto other = without.find(effect.resource);
  if (other == without.end()) return false;
  for (const Instance& instance : effect.interruptions) {
    if (std::ranges::count(other->second.interruptions, instance) == 0) return true;
  }
  const bool ends_worse = (effect.lost && !other->second.lost) ||
                          (effect.lost_promoted && !other->second.lost_promoted);
  return ends_worse || effect.kind == Effect::Kind::kMoved;
}

std::vector<std::string> fenced_only_in(const world::Plan& plan, const world::Plan& other) {
  std::vector<std::string> nodes = plan.fenced_nodes;
  std::erase_if(nodes, [&](const std::string& node) {
    return std::ranges::count(other.fenced_nodes, node) > 0;
  });
  return nodes;
}

bool unsettled_only_in(const world::Plan& plan, const world::Plan& other) {
  return plan.ending != world::Ending::kQuiet && plan.ending != other.ending;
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

bool runs_in(const Effects& effects, const std::string& resource) {
  const auto found = effects.find(resource);
  return found != effects.end() && !(found->second.before.empty() && found->second.after.empty());
}

}  // namespace forebeat::analysis
