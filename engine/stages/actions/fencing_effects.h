#pragma once

#include <optional>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

// What the fencing of a node means for managed primitives: starts wait for it, and whatever had to
// stop on the node counts as stopped by it.
class FencingEffects {
 public:
  explicit FencingEffects(WorkingSet& cluster) : cluster_(cluster) {}

  void apply(Action& fencing);

 private:
  struct Affected {
    Resource* primitive;
    std::vector<Action*> with_prerequisite;  // Newest first.
  };

  const std::vector<Affected>& managed_primitives();
  void hold_back(Action& action, Action& fencing);
  void imply_stop(Action& stop, Action& fencing);
  void imply_demote(Action& demote, Action& fencing);

  WorkingSet& cluster_;
  std::optional<std::vector<Affected>> managed_primitives_;
};

}  // namespace forebeat
