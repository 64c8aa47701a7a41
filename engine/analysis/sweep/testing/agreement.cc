#include "engine/analysis/sweep/testing/agreement.h"

#include <sstream>

#include "engine/analysis/sweep/trials.h"

namespace forebeat::analysis {
namespace {

void print(std::ostream& out, std::string_view label, const std::vector<std::string>& names) {
  out << " " << label << ":";
  for (const std::string& name : names) out << " " << name;
}

void print(std::ostream& out, std::string_view label, const std::vector<Instance>& instances) {
  out << " " << label << ":";
  for (const Instance& each : instances) {
    out << " " << each.id << "/" << each.number << "@" << each.node << "/" << each.host << "/"
        << static_cast<int>(each.role) << each.bundled << each.working << each.failure_ignored
        << each.unnoticed;
  }
}

// Every field. The assumptions are as a sweep gathers them.
std::string text_of(const Baseline& baseline, const Damage& damage) {
  std::ostringstream out;
  out << static_cast<int>(damage.impact) << static_cast<int>(damage.ending) << damage.unnoticed
      << " " << damage.total_timeout_ms << " ms " << damage.race_outcome << damage.ending_reason;
  print(out, "lost", damage.lost);
  print(out, "lost promoted", damage.lost_promoted);
  print(out, "collateral", damage.collateral);
  print(out, "degraded", damage.degraded);
  print(out, "fenced", damage.fenced_nodes);
  print(out, "split", damage.split_brain);
  for (const Effect& effect : damage.effects) {
    out << "\n  " << effect.resource << " in " << effect.parent << " " << effect_name(effect.kind)
        << " " << effect.lost << effect.lost_promoted << effect.rests_on_promotion_scores
        << effect.fence_device;
    print(out, "before", effect.before);
    print(out, "after", effect.after);
    print(out, "interrupted", effect.interruptions);
    print(out, "held", effect.held_on);
  }
  world::Assumptions assumptions = baseline.situation.assumptions;
  assumptions.merge(damage.assumptions);
  for (const world::Assumption& each : assumptions.list()) out << "\n  " << each.message;
  return out.str();
}

}  // namespace

Agreement compare_trials(const Baseline& baseline, std::size_t most) {
  using enum Failure::Kind;
  const std::vector<Failure> failures =
      list_failures(baseline.snapshot, {{kResource, kStop, kStart}}, SIZE_MAX);
  const std::vector<std::span<const Failure>> families = families_in(failures);
  const std::size_t stride = 1 + (failures.size() / most);
  Trials trials(baseline, Trials::Excerpts::kWheneverPossible);
  // So that witnesses are at hand below, even for the first of its kind.
  for (std::size_t place = 0; place < families.size(); place += stride) {
    trials.damages_of(families[place]);
  }
  const std::size_t shortened_before = trials.shortened();
  const std::size_t shared_before = trials.shared();
  Agreement agreement;
  for (std::size_t place = 0; place < families.size(); place += stride) {
    const Failure* failure = families[place].data();
    for (const Damage& damage : trials.damages_of(families[place])) {
      const std::string expected = text_of(baseline, try_failure(baseline, *failure));
      const std::string found = text_of(baseline, damage);
      if (found != expected) {
        agreement.differences.push_back(
            concat({failure->name, "\nin full: ", expected, "\nshortened: ", found}));
      }
      ++agreement.trials;
      ++failure;
    }
  }
  agreement.shortened = trials.shortened() - shortened_before;
  agreement.shared = trials.shared() - shared_before;
  return agreement;
}

}  // namespace forebeat::analysis
