#include "engine/analysis/sweep/sweep.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/analysis/sweep/trials.h"

namespace forebeat::analysis {
namespace {

bool decides_verdict(const Failure& failure) {
  return failure.resource.empty() && failure.kind != Failure::Kind::kNodePair;
}

}  // namespace

bool SweepVerdict::survives_any_node() const {
  return readiness.ready() && std::ranges::none_of(fatal, [](const FatalFailure& each) {
           return each.failure.kind == Failure::Kind::kNode;
         });
}

SweepVerdict sweep(const Baseline& baseline, std::span<const Failure> failures,
                   const Executor& executor,
                   const std::function<void(std::size_t, const Damage&)>& report) {
  std::vector<Failure> unreported;
  if (std::ranges::count(failures, Failure::Kind::kNode, &Failure::kind) == 0) {
    unreported =
        list_failures(baseline.snapshot, {{Failure::Kind::kNode}}, baseline.snapshot.nodes.size());
  }
  const auto failure_at = [&](std::size_t index) -> const Failure& {
    return index < failures.size() ? failures[index] : unreported[index - failures.size()];
  };

  SweepVerdict verdict{.readiness = baseline.readiness,
                       .assumptions = baseline.situation.assumptions};
  std::vector<Damage::Gravity> gravities;
  Trials trials(baseline);
  run_in_order<Damage>(
      executor, failures.size() + unreported.size(),
      [&](std::size_t index) { return trials.damage_of(failure_at(index)); },
      [&](std::size_t index, Damage& damage) {
        verdict.assumptions.merge(damage.assumptions);
        if (index < failures.size()) {
          gravities.push_back(damage.gravity());
          verdict.costly += damage.costs_a_service() ? 1 : 0;
          report(index, damage);
        }
        if (decides_verdict(failure_at(index)) && damage.fatal()) {
          const bool advisory = failure_at(index).advisory && damage.split_brain.empty();
          (advisory ? verdict.advisory : verdict.fatal)
              .push_back({failure_at(index), std::move(damage)});
        }
      });
  verdict.ranking.resize(failures.size());
  std::iota(verdict.ranking.begin(), verdict.ranking.end(), 0);
  std::ranges::stable_sort(verdict.ranking, std::greater(),
                           [&](std::size_t index) { return gravities[index]; });
  return verdict;
}

}  // namespace forebeat::analysis
