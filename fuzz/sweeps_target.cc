#include <cstdlib>
#include <iostream>

#include "engine/analysis/sweep/testing/agreement.h"
#include "engine/base/refusal.h"
#include "fuzz/environment.h"
#include "fuzz/targets.h"

namespace forebeat {

bool fuzz_sweeps(std::string_view bytes) {
  constexpr std::size_t kMostTrials = 9;
  return !refusal_of([&] {
    const world::Situation start =
        world::begin_situation(read_cib(bytes, kSmallReadLimits), small_environment());
    const analysis::Agreement agreement =
        analysis::compare_trials(analysis::baseline_after(world::settle(start, {})), kMostTrials);
    if (agreement.differences.empty()) return;
    std::cerr << agreement.differences.front() << "\n";
    std::abort();
  });
}

}  // namespace forebeat
