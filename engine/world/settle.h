#pragma once

// Runs transitions until the cluster is quiet, doing between them what a real cluster would.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/cib/reader.h"
#include "engine/outcome/outcome.h"
#include "engine/scenario/scenario.h"
#include "engine/world/activity.h"
#include "engine/world/situation.h"

namespace forebeat::world {

// Runs of the scheduler that one scenario may take.
inline constexpr std::size_t kMaxRounds = 2000;

enum class Ending : std::uint8_t {
  kQuiet,
  kLoop,        // It repeats the same transitions. Later steps are not applied.
  kStuck,       // It waits for something that will not happen, such as fencing.
  kRoundLimit,  // Later steps are not applied.
};

// One transition in which something happened. It is valid only during the call that it is given to.
struct Round {
  std::size_t step = 0;  // The step that it follows, counted from 1; 0 if there is none.
  // Scheduling `input` in `environment` gives `outcome`. Both may be copied and kept.
  const Document& input;
  const Environment& environment;
  const Outcome& outcome;
  std::span<const std::string> failures;  // As in "the stop of db fails on node1".
};

struct PathAction {
  std::size_t round = 0;  // Counted from 0.
  std::uint32_t action_id = 0;
  std::string key;
  std::string node;
  IntervalMs timeout = 0;
};

// The chain of actions whose timeouts add up to most, through all the rounds.
struct CriticalPath {
  std::vector<PathAction> actions;
  std::uint64_t total_ms = 0;
};

struct Plan {
  bool settles() const { return ending == Ending::kQuiet || ending == Ending::kStuck; }

  std::shared_ptr<const ClusterStatus> before;
  Situation end;  // With the status after, and the assumptions.
  Ending ending = Ending::kQuiet;
  std::string ending_reason;  // Empty if it is quiet.
  std::size_t rounds = 0;     // 0 if no action ran at all.
  Activities activities;
  Followers followers;  // Of promotable clones.
  std::vector<std::string> fenced_nodes;
  std::vector<Decision> blocked;  // Its text lives as long as `end.status`.
  CriticalPath critical_path;
  std::vector<Diagnostic> diagnostics;
};

// The cluster that a CIB describes. One without a status is settled from a cold start.
Situation begin_situation(const Cib& cib, const Environment& environment);

using RoundObserver = std::function<void(const Round&)>;
// Called each time that the cluster has settled or is given up on, with the step counted as in a
// Round, and with what has been done so far. The situation's status and time are up to date.
using RestObserver = std::function<void(std::size_t step, const Situation&, const Activities&)>;

// Applies each step and lets the cluster settle after it. Without steps, it only settles. A change
// that is malformed or names something unknown is an invalid argument.
Plan settle(const Situation& start, const scenario::Scenario& scenario,
            const RoundObserver& observe = {}, const RestObserver& observe_rest = {});

}  // namespace forebeat::world
