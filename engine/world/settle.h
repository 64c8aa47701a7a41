#pragma once

// Plays a scenario on a simulated cluster: each step, and then transitions until the cluster is
// idle.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/cib/reader.h"
#include "engine/outcome/outcome.h"
#include "engine/scenario/scenario.h"
#include "engine/world/activity.h"
#include "engine/world/critical_path.h"
#include "engine/world/situation.h"

namespace forebeat::world {

// Runs of the scheduler in a row after which a cluster is given up on, if it has neither gone idle
// nor fenced a member.
inline constexpr std::size_t kMaxRounds = 2000;
// Transitions that one scenario may take in all. A longer one is refused.
inline constexpr std::size_t kMaxTransitions = 20'000;

enum class Ending : std::uint8_t {
  kQuiet,       // It is idle, though the next recheck may find work.
  kLoop,        // It repeats the same transitions. Later steps are not applied.
  kStuck,       // It waits for something that will not happen, such as fencing.
  kRoundLimit,  // Later steps are not applied.
};

// The reasons of a stuck cluster that say least: what holds its actions up is the real one.
inline constexpr std::string_view kStalled =
    "some actions wait for each other, or for one that cannot run";
inline constexpr std::string_view kShutdownHangs = " cannot finish shutting down";

inline bool is_only_a_symptom(std::string_view ending_reason) {
  return ending_reason == kStalled || ending_reason.ends_with(kShutdownHangs);
}

// One transition in which something happened. It is valid only during the call that it is given to.
struct Round {
  std::size_t step = 0;  // The step that it follows, counted from 1; 0 if there is none.
  // Scheduling `input` in `environment` gives `outcome`. Both may be copied and kept.
  const Document& input;
  const Environment& environment;
  const Outcome& outcome;
  std::span<const std::string> failures;  // As in "the stop of db fails on node1".
  std::string_view interruption;  // What else cut it short, if anything did: "remote1 connects".
  std::span<const TriedAction> tried;  // The actions that ran, in order.
  // During a partition, the cluster nodes of the side that it runs on, and whether that side is
  // about to be fenced. `failures` then ends by saying so.
  std::span<const std::string> side;
  bool cut_short = false;
};

struct Plan {
  bool settles() const { return ending == Ending::kQuiet || ending == Ending::kStuck; }

  std::shared_ptr<const ClusterStatus> before;
  Situation end;  // With the status after, and the assumptions.
  Ending ending = Ending::kQuiet;
  std::string ending_reason;  // Empty if it is quiet.
  std::size_t rounds = 0;     // 0 if no action ran at all.
  bool has_work_left =
      false;  // A run of the scheduler at the end would still find something to do.
  std::optional<EpochSeconds> recheck_by;  // When that run would ask to run again.
  Activities activities;
  Followers followers;  // Of promotable clones.
  std::vector<std::string> fenced_nodes;
  std::vector<Decision> blocked;  // Its text lives as long as `end.status`.
  std::vector<PartitionReport> partitions;
  std::vector<FenceRace> races;  // The plan follows one outcome of each. See for_each_outcome.
  std::vector<DoubleActivity> split_brain;
  CriticalPath critical_path;
  std::vector<Diagnostic> diagnostics;
};

// The cluster that a CIB describes. One without a status is settled from a cold start.
Situation begin_situation(const Cib& cib, const Environment& environment);
// Likewise, from a situation that has only its CIB, its environment and what else describes it.
Situation begin_situation(Situation situation);

using RoundObserver = std::function<void(const Round&)>;
// Called each time that the cluster has settled or is given up on, with the step counted as in a
// Round, and with what has been done so far. The situation's status and time are up to date.
using RestObserver = std::function<void(std::size_t step, const Situation&, const Activities&)>;

// Applies each step and lets the cluster settle after it. Without steps, it only settles. A change
// that is malformed or names something unknown is an invalid argument.
Plan settle(const Situation& start, const scenario::Scenario& scenario,
            const RoundObserver& observe = {}, const RestObserver& observe_rest = {});

// What the next recheck would do to an idle cluster if nothing happened until then, which is at its
// controller's `recheck_at`. Nothing if there is to be none.
std::optional<Plan> settle_next_recheck(const Situation& idle);
// Likewise for a recheck at `time`, if those before it find nothing to do.
Plan settle_recheck_at(const Situation& idle, EpochSeconds time);

// The first recheck after a quiet plan that may find something to do: work that is left, a date or
// timeout that has come, or a date_spec that gives another answer within kDateSpecOutlook.
inline constexpr EpochSeconds kDateSpecOutlook = EpochSeconds{35} * 24 * 3600;
std::optional<EpochSeconds> next_busy_recheck(const Plan& plan);

}  // namespace forebeat::world
