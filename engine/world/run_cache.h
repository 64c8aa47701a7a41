#pragma once

#include <memory>
#include <utility>

#include "engine/world/situation.h"

namespace forebeat::world {

// A run of the scheduler, with what it found and what it decided.
struct Decided {
  std::shared_ptr<Run> run;
  std::shared_ptr<const ClusterStatus> status;
  std::shared_ptr<Outcome> outcome;
};

// Lets scenarios that begin alike share their first runs. Their situations must have the same
// environment apart from the time. It is for one thread at a time, and may pass to another only
// after `forget_decisions`. A run outlives the edited CIB of each scenario that uses it, so
// whatever it caches on demand must be its own text.
class RunCache {
 public:
  // A run that has been loaded, and must not be scheduled. May throw a Refusal.
  std::shared_ptr<Run> load(const Situation& situation);

  // Null unless the latest that was kept had the same input.
  const Decided* find(const Situation& situation) const;
  void keep(Decided decided) { decided_ = std::move(decided); }
  void forget_decisions() { decided_ = {}; }

 private:
  std::shared_ptr<Run> loaded_;
  Decided decided_;
};

}  // namespace forebeat::world
