#include "engine/analysis/explain/absences.h"

namespace forebeat::analysis {

std::vector<Absence> absences_of(const Snapshot& snapshot) {
  std::vector<Absence> absences;
  for (const Snapshot::Resource& resource : snapshot.resources) {
    if (resource.orphan) continue;
    if (!resource.works()) {
      absences.push_back({resource.id, Role::kStarted});
    } else if (resource.promotable && !resource.works_promoted()) {
      absences.push_back({resource.id, Role::kPromoted});
    }
  }
  return absences;
}

}  // namespace forebeat::analysis
