#pragma once

#include <optional>
#include <vector>

#include "engine/cib/document.h"
#include "engine/scenario/change.h"

namespace forebeat::scenario {

// What happens together. The cluster settles after each step.
struct Step {
  // The sum of its waits.
  EpochSeconds wait() const {
    EpochSeconds sum = 0;
    for (const Change& each : changes) sum += each.kind == Change::Kind::kWait ? each.duration : 0;
    return sum;
  }

  std::vector<Change> changes;
  // A CIB whose configuration replaces the cluster's, before the changes.
  std::optional<Document> proposal;
};

using Scenario = std::vector<Step>;

}  // namespace forebeat::scenario
