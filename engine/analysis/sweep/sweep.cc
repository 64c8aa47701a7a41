#include "engine/analysis/sweep/sweep.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <tuple>
#include <utility>

#include "engine/analysis/sweep/trials.h"

namespace forebeat::analysis {
namespace {

using Family = std::span<const Failure>;

bool spoils_verdict(const Failure& failure, const Damage& damage) {
  return failure.resource.empty() && failure.kind != Failure::Kind::kNodePair && damage.fatal();
}

Tally tally_of(const Damage& damage) {
  return {damage.gravity(), damage.costs_a_service(), damage.assumptions};
}

// Delivers each result in order, as soon as it and those before it are done.
void try_families(const Baseline& baseline, const std::vector<Family>& families,
                  const Executor& executor,
                  const std::function<void(const Failure&, Damage&)>& deliver) {
  Trials trials(baseline);
  run_in_order<std::vector<Damage>>(
      executor, families.size(),
      [&](std::size_t place) { return trials.damages_of(families[place]); },
      [&](std::size_t place, std::vector<Damage>& damages) {
        for (std::size_t member = 0; member < damages.size(); ++member) {
          deliver(families[place][member], damages[member]);
        }
      });
}

std::vector<Family> unknown_families(std::span<const Failure> failures, const Tallies& known) {
  std::vector<Family> families;
  std::size_t first = 0;
  for (std::size_t end = 0; end <= failures.size(); ++end) {
    if (end < failures.size() && !known.contains(end)) continue;
    std::ranges::copy(families_in(failures.subspan(first, end - first)),
                      std::back_inserter(families));
    first = end + 1;
  }
  return families;
}

// Those that are equally grave stand together by their kind.
std::vector<std::size_t> rank(std::span<const Failure> failures,
                              const std::vector<Damage::Gravity>& gravities) {
  std::vector<std::size_t> ranking(failures.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, [&](std::size_t a, std::size_t b) {
    return std::tie(gravities[b], failures[a].kind) < std::tie(gravities[a], failures[b].kind);
  });
  return ranking;
}

}  // namespace

bool SweepVerdict::survives_any_node() const {
  return readiness.ready() && hazards.empty() &&
         std::ranges::none_of(fatal, [](const FatalFailure& each) {
           return each.failure.kind == Failure::Kind::kNode;
         });
}

SweepVerdict sweep(const Baseline& baseline, std::span<const Failure> failures,
                   const Executor& executor, const DamageReport& report, const Tallies& known) {
  SweepVerdict verdict{.readiness = baseline.readiness,
                       .assumptions = baseline.situation.assumptions};
  std::vector<Damage::Gravity> gravities;
  const auto count = [&](const Tally& tally) {
    verdict.assumptions.merge(tally.assumptions);
    gravities.push_back(tally.gravity);
    verdict.costly += tally.costly ? 1 : 0;
  };
  const auto count_known_until = [&](std::size_t index) {
    while (gravities.size() < index) count(known.at(gravities.size()));
  };
  const auto judge = [&](const Failure& failure, Damage& damage) {
    if (!spoils_verdict(failure, damage)) return;
    const bool advisory = failure.advisory && damage.split_brain.empty();
    (advisory ? verdict.advisory : verdict.fatal).push_back({failure, std::move(damage)});
  };

  try_families(baseline, unknown_families(failures, known), executor,
               [&](const Failure& failure, Damage& damage) {
                 const std::size_t index = &failure - failures.data();
                 count_known_until(index);
                 count(tally_of(damage));
                 report(index, damage);
                 judge(failure, damage);
               });
  count_known_until(failures.size());
  verdict.ranking = rank(failures, gravities);

  if (std::ranges::count(failures, Failure::Kind::kNode, &Failure::kind) > 0) return verdict;
  const std::vector<Failure> losses =
      list_failures(baseline.snapshot, {{Failure::Kind::kNode}}, baseline.snapshot.nodes.size());
  try_families(baseline, families_in(losses), executor,
               [&](const Failure& failure, Damage& damage) {
                 verdict.assumptions.merge(damage.assumptions);
                 judge(failure, damage);
               });
  return verdict;
}

Tallies sweep_share(const Baseline& baseline, std::span<const Failure> failures, Share share,
                    const Executor& executor, const DamageReport& report) {
  const std::vector<Family> families = families_in(failures);
  std::vector<Family> own;
  for (std::size_t place = 0; place < families.size(); ++place) {
    if (share.has(place)) own.push_back(families[place]);
  }
  Tallies tallies;
  world::Assumptions made;
  try_families(baseline, own, executor, [&](const Failure& failure, const Damage& damage) {
    const std::size_t index = &failure - failures.data();
    report(index, damage);
    if (spoils_verdict(failure, damage)) return;
    Tally& tally = tallies[index] = tally_of(damage);
    // Nearly all repeat the assumptions of an earlier one.
    const world::Assumptions before = made;
    made.merge(tally.assumptions);
    if (made.entries() == before.entries()) tally.assumptions = {};
  });
  return tallies;
}

}  // namespace forebeat::analysis
