#pragma once

// The harm that a change does only later: at a recheck, or once the maintenance that hides it ends.

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/analysis/diff/comparing.h"
#include "engine/analysis/diff/course.h"
#include "engine/analysis/diff/resilience.h"

namespace forebeat::analysis {

// How many rechecks that may find work are followed. A daily rule takes two a day, so after them
// only those count that the scheduler asks for by their date, or at which date rules answer in a
// new way within kSeasonsOutlook.
inline constexpr std::size_t kRechecksInFull = 16;
inline constexpr std::size_t kMostRechecksAhead = 256;
inline constexpr EpochSeconds kSeasonsOutlook = EpochSeconds{366} * 24 * 3600;

// The loss of each node is compared wherever a date expression gives a new answer. Besides, it is
// at as many new combinations of answers as kCombinationsWork, in nodes times resources, pays for,
// and at a few rechecks that only the change brings.
inline constexpr std::size_t kCombinationsWork = 32'000;
inline constexpr std::size_t kFewestCombinations = 8;
inline constexpr std::size_t kOwnRechecksWithLosses = 4;

// What the last step of a course does only to the changed cluster.
struct LaterHarm {
  bool disruptive() const {
    return !effects.empty() || !left_down.empty() || !fenced_nodes.empty() || unsettles;
  }

  Course course;
  EpochSeconds seconds = 0;            // From the change to that step, if it is a recheck.
  std::vector<CausedEffect> effects;   // The causes are left for the caller.
  std::vector<std::string> left_down;  // Services that would have started again.
  std::vector<std::string> fenced_nodes;
  bool unsettles = false;
  std::vector<NodeLossChange> losses;  // Only those that are worse.
  Effects usual;                       // What the step does to the other cluster.
};

// What has been reported of the change already, and is not to be again.
struct ToldHarm {
  void add(const Effect& effect);
  void add(const Resilience& resilience);

  std::set<std::string> disturbed;
  std::set<std::string> lost;   // Wholly, or their promoted role.
  std::set<std::string> nodes;  // Whose loss is worse.
};

// What a change is about.
struct ChangeScope {
  std::set<std::string> resources;  // As for compare_resilience.
  std::set<std::string> retired_nodes;
};

struct Outlook {
  bool is_partial() const { return ends_after || skips_combinations; }
  void list_limits(world::Assumptions& assumptions) const;

  std::vector<LaterHarm> harm;
  // How far it has looked, if kMostRechecksAhead has ended that.
  std::optional<EpochSeconds> ends_after;
  bool skips_combinations = false;
};

// Takes both clusters through the coming rechecks, and then again after a return to service. May
// throw a Refusal.
Outlook look_ahead(const world::Plan& unchanged, const world::Plan& changed, ToldHarm told,
                   const ChangeScope& scope, const Executor& executor);

}  // namespace forebeat::analysis
