#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/refusal.h"
#include "engine/scheduler/scheduler.h"
#include "engine/simulate/effective_time.h"
#include "engine/simulate/events.h"
#include "engine/simulate/execution.h"

namespace forebeat::simulate {

struct SimulationRequest {
  // Its `now` is ignored: see effective_time(). Its wall clock is stamped on new history.
  Environment environment;
  std::optional<std::string> datetime;
  Events events;
  std::vector<std::string> op_fail;

  bool schedule = true;
  bool execute = true;  // Implies `schedule`.
  // Its `status` describes both `before` and `after`; without it, neither is filled.
  OutcomeOptions parts;
  bool keep_scheduled_cib = false;
  bool keep_resulting_cib = false;
  StageClock clock;
};

struct Simulation {
  EffectiveTime time;
  ClusterStatus before;  // Before any event.
  std::vector<Modification> modifications;
  std::vector<NoticeLine> notices_after_events;
  // Its own status, diagnostics and stage times are empty in favour of the ones here.
  std::optional<Outcome> outcome;
  std::optional<Execution> execution;
  ClusterStatus after;

  std::optional<Document> scheduled_cib;  // After the events, with what loading adds.
  std::optional<Document> resulting_cib;
  // A malformed op_inject or op_fail, or one for an unknown resource, is an error here, as
  // crm_simulate carries on without it. Their codes are invalid-operation and
  // unknown-event-resource.
  std::vector<Diagnostic> diagnostics;
  std::vector<StageTime> stage_times;  // One for each stage, summed over the loads.
};

// Everything that crm_simulate does between reading a CIB and printing: load it, apply the events,
// schedule, execute the graph, and load the result.
Simulation simulate(const Document& cib, const SimulationRequest& request);

}  // namespace forebeat::simulate
