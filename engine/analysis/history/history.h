#pragma once

// Tells what happened to a cluster, from the inputs that its DCs saved.
//
// Each input is replayed alone (sighting.h) and compared with the one before it on its side of the
// cluster (passage.h). Only the latest of each side is kept, so memory follows what is told and not
// the number of inputs.

#include <cstddef>
#include <functional>

#include "engine/analysis/history/sighting.h"
#include "engine/analysis/history/timeline.h"
#include "engine/archive/report.h"
#include "engine/base/parallel_for.h"

namespace forebeat::history {

// Is told how many inputs have been replayed, and of how many.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

// A file that cannot be read becomes an entry. Throws a Refusal if none can, or at the deadline.
Timeline tell(const reports::Report& report, const ReplayTerms& terms,
              const Executor& executor = run_serially, const Progress& progress = {});

}  // namespace forebeat::history
