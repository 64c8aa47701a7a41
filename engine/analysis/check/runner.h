#pragma once

// Runs a suite on any number of CIBs.

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/check/judge.h"
#include "engine/base/parallel_for.h"
#include "engine/base/share.h"

namespace forebeat::analysis {

// A CIB that has been read, and the cluster that it describes.
struct Cluster {
  Cib cib;
  world::Situation situation;
};

// One check on one CIB.
struct CheckResult {
  bool passed() const;

  std::size_t cib = 0;  // Its place among the CIBs.
  std::string name;     // Empty if the CIB could not be read.
  int line = 0;
  std::string node;  // If the check is repeated for each.
  std::vector<Judgement> judgements;
  std::optional<Diagnostic> error;
  world::Assumptions assumptions;
  // The CIB's own, with the first of its results, and then those that the scenario drew.
  std::vector<Diagnostic> diagnostics;
};

struct SuiteRun {
  std::span<const Check> checks;
  std::span<const Waiver> waivers;
  std::size_t cibs = 0;
  // Called once for each CIB, on any thread.
  std::function<Cluster(std::size_t)> open;
  // If not null, its configuration is pushed first. A check with `when` starts from where that
  // settles, and one without looks at the push itself.
  const Cib* proposed = nullptr;

  Executor executor = run_serially;
  std::size_t cibs_at_once = 1;  // Bounds the memory that parsed CIBs take.
  std::size_t most_scenarios = 0;
  Share share;
};

// Delivers results by CIB and then in the suite's order; the calls do not overlap. A CIB or check
// that has no answer gives a result that says so. Only a deadline, cancellation or too many
// scenarios fail the whole run.
void run_suite(const SuiteRun& run, const std::function<void(CheckResult&)>& deliver);

// The nodes that `for_each_node: true` stands for: cluster and remote nodes that are online.
std::vector<std::string> each_node(const ClusterStatus& status);

}  // namespace forebeat::analysis
