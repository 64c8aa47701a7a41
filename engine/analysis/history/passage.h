#pragma once

// What must have happened between two inputs that follow each other on one side of a cluster.

#include <string_view>
#include <vector>

#include "engine/analysis/history/sighting.h"

namespace forebeat::history {

// Whether every node has been down in between, which loses the whole status.
bool has_restarted(const Sighting& before, const Sighting& after);
// A cluster that starts saves an input before it starts anything, so this is not its first.
bool has_started_anything(const Sighting& sighting);

// It points into its sightings.
struct Passage {
  // `others` are the latest inputs of the other sides of a partition that ends with `after`.
  Passage(const Sighting& before, const Sighting& after, bool has_gap,
          std::span<const Sighting* const> others = {});

  // The result of that step, if it came in between.
  const Operation* result_of(const Step& step) const;
  // Whether the node has shut down and joined again, with no input in between.
  bool has_come_back(std::string_view node) const;
  // Whether the node is up again, and knows nothing of what it had run.
  bool has_rebooted(std::string_view node) const;
  // Whether anything was done that had waited for it.
  bool went_on_after(const Plan& fencing) const;
  bool shows_fenced(std::string_view node) const;
  // A record of each resource whose history a cleanup has erased from a node that stayed up.
  std::vector<const Operation*> erased() const;

  const Sighting& before;
  const Sighting& after;
  bool has_gap;  // Inputs are missing in between.
  bool restarted;
  bool keeps_all = false;  // `after` has every record of `before`.
  EpochSeconds since;  // The time of `before`, or of another side's last input if that is earlier.
  // The results that are new, each once, in the order in which they ended.
  std::vector<const Operation*> results;
  // The operations that none of the sides had planned.
  std::vector<const Operation*> unplanned;
};

// Says in the entry of `passage.before` what came of each of its plans, and of them all. An idle
// input shares the entry of the one before.
void judge_plans(const Passage& passage, Entry& entry);

}  // namespace forebeat::history
