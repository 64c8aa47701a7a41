#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/time/time.h"
#include "engine/cib/document.h"
#include "engine/model/environment.h"
#include "engine/outcome/cluster_status.h"
#include "engine/scheduler/scheduler.h"
#include "engine/world/agents/memory.h"
#include "engine/world/assumptions.h"
#include "engine/world/truth.h"

namespace forebeat::world {

// What the DC's controller remembers between transitions.
struct ControllerState {
  // Something has happened since the scheduler last ran. A CIB does not say, so it starts true.
  bool must_schedule = true;
  EpochSeconds scheduled_at = 0;  // When it last ran.
  // When the scheduler runs next if nothing happens. Absent if it never does.
  std::optional<EpochSeconds> recheck_at;
  // Why the last transition was given up with work undone, or empty.
  std::string gave_up_because;
};

// A simulated cluster between two transitions. It is a value, and cheap to copy; any number of
// threads may settle scenarios from one.
struct Situation {
  EpochSeconds now() const { return environment.now.epoch; }

  Document cib;
  Environment environment;
  std::optional<absl::TimeZone> time_zone;      // The DC's. UTC is assumed without one.
  std::shared_ptr<const ClusterStatus> status;  // What a load of `cib` finds.
  Truth truth;
  agents::Memory agents;
  ControllerState controller;
  // All that were made on the way here.
  Assumptions assumptions;
};

// Loads the situation's CIB. These two throw a Refusal.
Run load_run(const Situation& situation);
// Call it after editing the configuration. It also makes changed passwords count, and finds the
// agents' models. Returns the load that it made.
Run refresh_status(Situation& situation);

}  // namespace forebeat::world
