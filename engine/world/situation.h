#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "engine/cib/document.h"
#include "engine/model/environment.h"
#include "engine/outcome/cluster_status.h"
#include "engine/scheduler/scheduler.h"
#include "engine/world/agents/memory.h"
#include "engine/world/assumptions.h"
#include "engine/world/partition_report.h"
#include "engine/world/quorum/quorum.h"
#include "engine/world/reach.h"
#include "engine/world/truth.h"

namespace forebeat::world {

// What the DC's controller remembers between transitions.
struct ControllerState {
  bool operator==(const ControllerState&) const = default;

  // Something has happened since the scheduler last ran. A CIB does not say, so it starts true.
  bool must_schedule = true;
  EpochSeconds scheduled_at = 0;  // When it last ran.
  // When the scheduler runs next if nothing happens. Absent if it never does.
  std::optional<EpochSeconds> recheck_at;
  // Why the last transition was given up with work undone, or empty.
  std::string gave_up_because;
  // By node, how often in a row a device has failed to fence it.
  std::map<std::string, std::size_t, std::less<>> fencing_failures;
};

struct OtherSide;

// A simulated cluster between two transitions. It is a value, and cheap to copy; any number of
// threads may settle scenarios from one.
struct Situation {
  EpochSeconds now() const { return environment.now.epoch; }
  // What runs where. During a partition `status` is one side's view, and this is that of both.
  const ClusterStatus& whole_status() const;

  Document cib;
  Environment environment;
  std::optional<absl::TimeZone> time_zone;      // The DC's. UTC is assumed without one.
  std::shared_ptr<const ClusterStatus> status;  // What a load of `cib` finds.
  Truth truth;
  agents::Memory agents;
  ControllerState controller;
  Quorum quorum;
  bool watchdog_expired = false;  // sbd is about to reset the members.
  Reach reach;
  std::shared_ptr<const OtherSide> other_side;  // Null unless there is a partition.
  std::vector<RaceWinner> race_winners;         // Of the next scenario. See for_each_outcome.
  // If not, someone has saved it at a moment of their own, as with cibadmin. See provisos.h.
  bool is_from_scheduler_input = true;
  // All that were made on the way here.
  Assumptions assumptions;
};

struct OtherSide {
  Situation situation;
  bool is_cut_off = true;  // If not, it is the rest.
  std::shared_ptr<const ClusterStatus> whole_status;
};

// Loads the situation's CIB. These two throw a Refusal.
Run load_run(const Situation& situation);
// Call it after editing the configuration. It also makes changed passwords count, and finds the
// agents' models. Returns the load that it made.
Run refresh_status(Situation& situation);

}  // namespace forebeat::world
