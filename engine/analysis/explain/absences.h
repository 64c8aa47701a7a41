#pragma once

#include <string>
#include <vector>

#include "engine/analysis/snapshot/snapshot.h"
#include "engine/base/role.h"

namespace forebeat::analysis {

// A resource that is down.
struct Absence {
  bool operator==(const Absence&) const = default;

  std::string resource;  // As a snapshot names it.
  // kStarted if it works nowhere; kPromoted if it is promotable and works nowhere in that role.
  Role role = Role::kStarted;
};

// One for each resource that is down, in the order of the snapshot. Orphans are not wanted up.
std::vector<Absence> absences_of(const Snapshot& snapshot);

}  // namespace forebeat::analysis
