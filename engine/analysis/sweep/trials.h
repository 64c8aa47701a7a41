#pragma once

// Tries many failures on one baseline, each on no more of the cluster than it reaches.
//
// The failure of a resource is settled on an excerpt of the CIB, with the parts (parts.h) that are
// left out standing in only as load on their nodes. That is exact as long as those parts would have
// stayed as they are, which is seen and not assumed. Each run of the scheduler has surroundings
// (conduct.h), and counts only if a run of the whole cluster, a witness, has found every part that
// is left out at rest in the same surroundings. If some part was not, or might now lack room, the
// trial starts again with it. If there is no witness yet, the trial runs in full and becomes one.
//
// So all the failed stops on one node cost one full trial, and after that the size of what the node
// runs, up to the fencing. From there on they mostly share a sequel (world/sequels.h). Whatever is
// not understood runs in full: failures of nodes, or an agent that edits the configuration.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "engine/analysis/sweep/damage.h"
#include "engine/world/scheduling.h"

namespace forebeat::analysis {

class Trials {
 public:
  // When to take an excerpt. The results are the same.
  enum class Excerpts : std::uint8_t { kWhenSmall, kWheneverPossible };

  // The baseline must outlive it.
  explicit Trials(const Baseline& baseline, Excerpts excerpts = Excerpts::kWhenSmall);
  ~Trials();

  // What try_failure gives for each of a family (failures.h). They share their first run of the
  // scheduler. Any number of threads may call it.
  std::vector<Damage> damages_of(std::span<const Failure> failures);
  // How many trials have ended on an excerpt.
  std::size_t shortened() const;
  // How many have taken what follows a fencing from another.
  std::size_t shared() const { return sequels_.shared(); }

 private:
  class Shortcut;

  Shortcut* shortcut();
  world::RunCache take_cache();
  void put_back(world::RunCache runs);

  const Baseline& baseline_;
  Excerpts excerpts_;
  world::Sequels sequels_;
  std::mutex mutex_;  // For the rest.
  bool prepared_ = false;
  std::unique_ptr<Shortcut> shortcut_;         // Null if there is none for this cluster.
  std::vector<world::RunCache> spare_caches_;  // Most have the baseline loaded.
};

// As try_failure, with another way to run the scheduler.
Damage try_failure_with(const world::Scheduling& scheduling, const Baseline& baseline,
                        const Failure& failure);

}  // namespace forebeat::analysis
