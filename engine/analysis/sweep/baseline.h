#pragma once

// A cluster before any failure strikes it, and what is wrong with it already.

#include <string>
#include <vector>

#include "engine/analysis/snapshot/snapshot.h"
#include "engine/world/provisos.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

// Its lists hold the ids of resources. Fence devices and orphans are in none.
struct Readiness {
  bool ready() const {
    return has_quorum && fencing_enabled && ending == world::Ending::kQuiet && serves_anything &&
           down.empty() && unpromoted.empty() && about_to_stop.empty() && active_twice.empty() &&
           unproven.empty();
  }

  bool has_quorum = true;
  bool fencing_enabled = true;
  world::Ending ending = world::Ending::kQuiet;
  std::string ending_reason;
  bool serves_anything = false;
  std::vector<std::string> down;  // Meant to run, and works nowhere.
  std::vector<std::string>
      unpromoted;  // Works, but lacks the promoted instance it is meant to have.
  std::vector<std::string> about_to_stop;  // The next recheck takes it, or its primary, down.
  std::vector<std::string> active_twice;   // Whether or not the cluster knows.
  world::Recoveries unproven;

  // What an administrator has switched off. It may be stopped, but if it runs it has to survive.
  std::vector<std::string> disabled;
  std::vector<std::string> in_maintenance;  // Or unmanaged.
};

struct Baseline {
  world::Situation situation;
  Snapshot snapshot;
  Readiness readiness;
  // If not, nothing runs twice, and no side of a partition starts it until the other is really off.
  bool may_split_brain = true;
};

// The cluster as a plan leaves it. May throw a Refusal.
Baseline baseline_after(const world::Plan& plan);

}  // namespace forebeat::analysis
