#include "engine/analysis/sweep/sweep.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/analysis/sweep/trials.h"

namespace forebeat::analysis {
namespace {

bool spoils_verdict(const Failure& failure, const Damage& damage) {
  return failure.resource.empty() && failure.kind != Failure::Kind::kNodePair && damage.fatal();
}

Tally tally_of(const Damage& damage) {
  return {damage.gravity(), damage.costs_a_service(), damage.assumptions};
}

}  // namespace

bool SweepVerdict::survives_any_node() const {
  return readiness.ready() && std::ranges::none_of(fatal, [](const FatalFailure& each) {
           return each.failure.kind == Failure::Kind::kNode;
         });
}

SweepVerdict sweep(const Baseline& baseline, std::span<const Failure> failures,
                   const Executor& executor, const DamageReport& report, const Tallies& known) {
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
  const auto count = [&](std::size_t index, const Tally& tally) {
    verdict.assumptions.merge(tally.assumptions);
    if (index >= failures.size()) return;
    gravities.push_back(tally.gravity);
    verdict.costly += tally.costly ? 1 : 0;
  };
  run_in_order<std::optional<Damage>>(
      executor, failures.size() + unreported.size(),
      [&](std::size_t index) -> std::optional<Damage> {
        if (index < failures.size() && known.contains(index)) return std::nullopt;
        return trials.damage_of(failure_at(index));
      },
      [&](std::size_t index, std::optional<Damage>& damage) {
        if (!damage) return count(index, known.at(index));
        count(index, tally_of(*damage));
        if (index < failures.size()) report(index, *damage);
        if (!spoils_verdict(failure_at(index), *damage)) return;
        const bool advisory = failure_at(index).advisory && damage->split_brain.empty();
        (advisory ? verdict.advisory : verdict.fatal)
            .push_back({failure_at(index), *std::move(damage)});
      });
  verdict.ranking.resize(failures.size());
  std::iota(verdict.ranking.begin(), verdict.ranking.end(), 0);
  std::ranges::stable_sort(verdict.ranking, std::greater(),
                           [&](std::size_t index) { return gravities[index]; });
  return verdict;
}

Tallies sweep_share(const Baseline& baseline, std::span<const Failure> failures, Share share,
                    const Executor& executor, const DamageReport& report) {
  std::vector<std::size_t> own;
  for (std::size_t index = 0; index < failures.size(); ++index) {
    if (share.has(index)) own.push_back(index);
  }
  Tallies tallies;
  world::Assumptions made;
  Trials trials(baseline);
  run_in_order<Damage>(
      executor, own.size(),
      [&](std::size_t place) { return trials.damage_of(failures[own[place]]); },
      [&](std::size_t place, const Damage& damage) {
        report(own[place], damage);
        if (spoils_verdict(failures[own[place]], damage)) return;
        Tally& tally = tallies[own[place]] = tally_of(damage);
        // Nearly all repeat the assumptions of an earlier one.
        const world::Assumptions before = made;
        made.merge(tally.assumptions);
        if (made.entries() == before.entries()) tally.assumptions = {};
      });
  return tallies;
}

}  // namespace forebeat::analysis
