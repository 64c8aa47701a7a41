#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/cib/document.h"
#include "engine/model/environment.h"
#include "engine/outcome/outcome.h"

namespace forebeat {

struct WorkingSet;

// Any monotonic time. Without one, stages are not timed.
using StageClock = std::function<std::chrono::nanoseconds()>;

struct StatusOptions {
  bool node_attributes = false;
  bool failures = false;  // Fail counts and failed actions.
};

// The parts of an Outcome to fill. Scores and utilization are asked for in the Environment.
struct OutcomeOptions {
  enum class Drawing : std::uint8_t { kNone, kRelevantActions, kAllActions };

  std::optional<StatusOptions> status = StatusOptions{};
  bool placements = true;
  bool decisions = true;
  bool graph = true;
  // The resources' parameters among the graph's attributes, which digests need too.
  bool parameters = true;
  Drawing diagram = Drawing::kNone;
};

// For callers that read the working set instead.
inline constexpr OutcomeOptions kNoOutcome = {.status = std::nullopt,
                                              .placements = false,
                                              .decisions = false,
                                              .graph = false,
                                              .parameters = false};

// One pass of the scheduler over one CIB, for callers that stop after loading or that read the
// working set. It is used on the thread that created it.
class Run {
 public:
  static Run load(Document cib, Environment environment, StageClock clock = {});

  // Call it before `schedule`, which changes roles and node states.
  ClusterStatus status(const StatusOptions& options = {});

  // Runs the remaining stages. Call it at most once.
  Outcome schedule(const OutcomeOptions& options = {});

  // As the latest stage left it.
  WorkingSet& cluster() const { return *cluster_; }
  const std::vector<Diagnostic>& diagnostics() const;
  // What crm_simulate remarks while it loads.
  const std::vector<NoticeLine>& notices() const { return notices_; }
  const std::vector<StageTime>& stage_times() const { return stage_times_; }

 private:
  explicit Run(StageClock clock) : clock_(std::move(clock)) {}

  void timed(std::string_view stage, const std::function<void()>& work);
  void describe(const OutcomeOptions& options, Outcome& outcome);

  std::shared_ptr<WorkingSet> cluster_;
  Storage text_;  // Inherits the text of `cluster_` when that is destroyed.
  StageClock clock_;
  std::vector<NoticeLine> notices_;
  std::vector<StageTime> stage_times_;
};

ClusterStatus load_status(Document cib, Environment environment, const StatusOptions& options = {});

Outcome schedule(Document cib, Environment environment, const OutcomeOptions& options = {},
                 StageClock clock = {});

}  // namespace forebeat
