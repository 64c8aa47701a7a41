#include "engine/world/sequels.h"

namespace forebeat::world {
namespace {

// Each holds a CIB's edits and a status. Two serve for the two roles of promotable clones.
constexpr std::size_t kMostForANode = 2;

bool go_on_alike(const Situation& a, const Situation& b) {
  // It names every member, so that a new one cannot be overlooked.
  const auto& [cib, environment, time_zone, status, truth, agents, controller, quorum,
               watchdog_expired, reach, other_side, race_winners, is_from_scheduler_input,
               assumptions] = a;
  return environment.now.epoch == b.now() && time_zone == b.time_zone && truth == b.truth &&
         controller == b.controller && quorum == b.quorum &&
         watchdog_expired == b.watchdog_expired && reach == b.reach && other_side == b.other_side &&
         race_winners == b.race_winners && agents == b.agents &&
         same_tree(cib.root(), b.cib.root());
}

}  // namespace

std::shared_ptr<const Plan> Sequels::after(const std::string& node, const Situation& fenced,
                                           const Play& play) {
  for (const std::shared_ptr<const Sequel>& known : latest_of(node)) {
    if (!go_on_alike(known->start, fenced)) continue;
    const std::lock_guard lock(mutex_);
    ++shared_;
    return {known, &known->plan};
  }
  const auto sequel = std::make_shared<const Sequel>(Sequel{fenced, play(fenced)});
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<const Sequel>>& latest = latest_[node];
  if (latest.size() == kMostForANode) latest.pop_back();
  latest.insert(latest.begin(), sequel);
  return {sequel, &sequel->plan};
}

std::size_t Sequels::shared() const {
  const std::lock_guard lock(mutex_);
  return shared_;
}

// A copy, so that they are compared without the lock.
std::vector<std::shared_ptr<const Sequels::Sequel>> Sequels::latest_of(
    const std::string& node) const {
  const std::lock_guard lock(mutex_);
  const auto found = latest_.find(node);
  return found != latest_.end() ? found->second : std::vector<std::shared_ptr<const Sequel>>();
}

}  // namespace forebeat::world
