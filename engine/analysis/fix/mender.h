#pragma once

// Searches for small sets of measures that reach goals.
//
// Every set that is tried is settled. Where it falls short, the explanation of what is still down
// gives the measures to add next, so the search never tries an edit that no cause points to. Goals
// are taken one at a time, each from the few best sets that reach those before it. The work thus
// grows with the number of things wrong, not with their combinations.

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/analysis/effects/effects.h"
#include "engine/analysis/explain/absences.h"
#include "engine/analysis/explain/explainer.h"
#include "engine/analysis/fix/candidates.h"
#include "engine/analysis/fix/measure.h"
#include "engine/analysis/search/search.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

// Sets of measures that one question may settle.
inline constexpr std::size_t kMostAttempts = 1000;

// A failure that the cluster is to survive.
struct Ordeal {
  std::string name;  // "node1 fails".
  scenario::Step step;
};

// That a resource works, or works promoted: at rest, or after an ordeal.
struct Goal {
  bool operator==(const Goal&) const = default;

  Absence absence;
  const Ordeal* ordeal = nullptr;
  std::size_t instances = 1;  // How many must work.
};

// What came of one set of measures.
struct Attempt {
  bool is_harmless() const { return losses.empty() && fences_needlessly.empty(); }

  Subset measures;  // By their numbers in Mender::measure.
  std::shared_ptr<const world::Plan> plan;
  std::vector<Absence> absences;
  std::vector<Absence> losses;  // Those of them that the measures brought about.
  std::size_t disruption = 0;   // Services interrupted, and nodes fenced.
  // Nodes that it gets fenced though they have not failed. It then reaches no goal.
  std::vector<std::string> fences_needlessly;
  std::size_t by_person = 0;
  bool redesigns = false;  // It overrules where, or with what, a resource was meant to run.
  std::size_t demand = 0;  // The sum of the measures' kinds.
};

using Attempts = std::vector<const Attempt*>;

// It is used on one thread. What it hands out lives as long as it does.
class Mender {
 public:
  // `rest` is the plan that brought the cluster to where it is.
  explicit Mender(world::Plan rest);

  const Attempt& untouched() const { return attempts_.at({}); }
  const Measure& measure(std::size_t number) const { return measures_[number]; }
  bool exhausted() const { return attempts_.size() >= kMostAttempts; }

  bool reaches(const Attempt& attempt, const Goal& goal);
  Explanation explain(const Attempt& attempt, const Goal& goal);
  // A sentence on a measure that suggests itself, but gets a node fenced. Empty if there is none.
  std::string pitfall(const Attempt& attempt, const Goal& goal);

  // The best sets that extend `start` to reach as many of the goals as can be, and take down
  // nothing that works. There is at least one, and the best is first. No measure asks more
  // than `utmost`.
  Attempts mend(const Attempt& start, std::span<const Goal> goals, Measure::Kind utmost);
  // For clones that serve: undoes whatever has cost them instances. `goals` is left with those that
  // gain any, each at the number that it comes to.
  const Attempt& regain_instances(std::vector<Goal>& goals);
  const Lore& lore();

 private:
  struct Aftermath {
    std::shared_ptr<const world::Plan> plan;
    std::vector<Absence> absences;
  };

  const Attempt* attempt(const Subset& measures);
  const Aftermath& aftermath(const Attempt& attempt, const Ordeal* ordeal);
  const Explainer& explainer(const world::Plan& plan);
  const Subset& candidates(const Attempt& attempt, const Goal& goal);
  std::optional<Goal> shortfall(const Attempt& attempt, std::span<const Goal> goals);

  const Attempt& take_forced_measures(const Attempt& start, std::span<const Goal> goals);
  Attempts reach(const Attempts& starts, std::span<const Goal> goals, Measure::Kind utmost);
  const Attempt& without_spare_measures(const Attempt& found, const Attempt& start,
                                        std::span<const Goal> goals);

  // It is worked out only once something needs mending.
  std::optional<Lore> lore_;
  std::vector<Measure> measures_;
  std::map<Subset, Attempt> attempts_;
  std::map<std::pair<const Attempt*, const Ordeal*>, Aftermath> aftermaths_;
  std::map<std::tuple<const world::Plan*, std::string, Role>, Subset> candidates_;
  // Only the latest few are kept, as each holds a whole run.
  std::deque<std::pair<const world::Plan*, std::unique_ptr<Explainer>>> explainers_;
};

}  // namespace forebeat::analysis
