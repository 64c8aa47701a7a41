#pragma once

// Tries every failure on a cluster, and says whether it is fit to lose a node.

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/sweep/baseline.h"
#include "engine/analysis/sweep/damage.h"
#include "engine/analysis/sweep/failures.h"
#include "engine/base/parallel_for.h"
#include "engine/base/share.h"

namespace forebeat::analysis {

struct FatalFailure {
  Failure failure;
  Damage damage;
};

struct SweepVerdict {
  bool passes() const { return readiness.ready() && fatal.empty() && hazards.empty(); }
  bool survives_any_node() const;

  Readiness readiness;
  std::vector<FatalFailure>
      fatal;  // Of those that decide the verdict: the loss or the cutting off of one node or site.
  std::vector<FatalFailure> advisory;  // Cuts that are fatal too, but do not decide it.
  std::size_t costly = 0;  // How many of the failures cost a service or its promoted role.
  std::vector<std::size_t> ranking;  // Places among the failures, worst first.
  std::vector<std::string> hazards;  // Left for the caller: see hazards_of.
  world::Assumptions assumptions;
};

// All that a verdict needs of a failure that does not spoil it.
struct Tally {
  Damage::Gravity gravity{};
  bool costly = false;
  world::Assumptions assumptions;
};

// By place among the failures.
using Tallies = std::map<std::size_t, Tally>;

// Gets each result, in order, as soon as it and those before it are done. Calls do not overlap.
using DamageReport = std::function<void(std::size_t, const Damage&)>;

// Settles each failure from the baseline, apart from those that are `known`. If `failures` has no
// loss of a node, those are tried as well, unreported, since the verdict speaks of them. May throw
// a Refusal.
SweepVerdict sweep(const Baseline& baseline, std::span<const Failure> failures,
                   const Executor& executor, const DamageReport& report, const Tallies& known = {});

// Settles a share of their families. A failure that spoils the verdict gets no tally, and so is
// tried again.
Tallies sweep_share(const Baseline& baseline, std::span<const Failure> failures, Share share,
                    const Executor& executor, const DamageReport& report);

}  // namespace forebeat::analysis
