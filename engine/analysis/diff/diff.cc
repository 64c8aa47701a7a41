#include "engine/analysis/diff/diff.h"

#include <algorithm>
#include <map>

namespace forebeat::analysis {
namespace {

// Each trial settles the whole cluster. Past this many, changes are blamed by what they name.
constexpr std::size_t kMaxTrials = 128;

using Effects = std::map<std::string, world::Effect, std::less<>>;
using Suspects = std::vector<std::size_t>;  // Places among the changes.

Effects by_resource(const std::vector<world::Effect>& effects) {
  Effects all;
  for (const world::Effect& effect : effects) all.emplace(effect.resource, effect);
  return all;
}

// A resource that one configuration lacks is as good as stopped in it.
bool also_happens(const world::Effect& effect, const Effects& others) {
  const auto other = others.find(effect.resource);
  if (other == others.end()) return effect.kind == world::Effect::Kind::kUntouched;
  return effect.kind == other->second.kind && effect.before == other->second.before &&
         effect.after == other->second.after;
}

bool disturbs(const world::Effect& effect, const Effects& without) {
  const auto other = without.find(effect.resource);
  if (other == without.end()) return false;
  for (std::size_t place = 0; place < effect.before.size(); ++place) {
    if (effect.before[place].interrupted && !other->second.before[place].interrupted) return true;
  }
  const bool ends_worse = (effect.lost && !other->second.lost) ||
                          (effect.lost_promoted && !other->second.lost_promoted);
  return ends_worse || effect.kind == world::Effect::Kind::kMoved;
}

absl::StatusOr<world::Plan> settle_with(const world::Situation& start, const Document& proposal) {
  return world::settle(start, {scenario::Step{.proposal = proposal}});
}

// Finds the changes behind each effect by bisection: a set of changes is cleared of an effect if
// leaving it out makes no difference to that effect or, failing that, if it alone does not cause
// it.
class Inquiry {
 public:
  Inquiry(const world::Situation& start, const Document& proposal, const Executor& executor,
          Diff& diff)
      : start_(start), proposal_(proposal), executor_(executor), diff_(diff) {}

  void run() {
    const std::vector<Suspects> all = units();
    // Where either of two changes would be enough, neither is necessary.
    for (const Test test : {Test::kNecessary, Test::kSufficient}) {
      std::vector<Case> open = {{all, unexplained(), test}};
      while (!open.empty()) open = narrow(open);
    }
    for (const std::size_t effect : unexplained()) blame(all, diff_.effects[effect]);
    for (CausedEffect& caused : diff_.effects) std::ranges::sort(caused.changes);
  }

 private:
  enum class Test : std::uint8_t { kNecessary, kSufficient };

  // Changes that are not cleared of some effects.
  struct Case {
    std::vector<Suspects> units;
    Suspects effects;
    Test test = Test::kNecessary;
  };

  Suspects unexplained() const {
    Suspects effects;
    for (std::size_t place = 0; place < diff_.effects.size(); ++place) {
      if (diff_.effects[place].changes.empty()) effects.push_back(place);
    }
    return effects;
  }

  // A resource that moves in the tree is removed and added, and neither makes sense alone.
  std::vector<Suspects> units() const {
    std::vector<Suspects> units;
    std::map<std::string_view, std::size_t> unit_of;
    for (std::size_t place = 0; place < diff_.changes.size(); ++place) {
      const ConfigurationChange& change = diff_.changes[place];
      Suspects joined = {place};
      for (const std::string& id : change.defines) {
        const auto [other, is_new] = unit_of.emplace(id, units.size());
        if (is_new || other->second == units.size()) continue;
        const Suspects taken = std::exchange(units[other->second], {});
        joined.insert(joined.end(), taken.begin(), taken.end());
        for (const std::size_t member : taken) {
          for (const std::string& moved : diff_.changes[member].defines)
            unit_of[moved] = units.size();
        }
      }
      units.push_back(std::move(joined));
    }
    std::erase(units, Suspects());
    return units;
  }

  std::vector<Case> narrow(const std::vector<Case>& open) {
    std::vector<Case> halves;
    for (const Case& each : open) {
      if (each.effects.empty()) continue;
      if (each.units.size() <= 1 || trials_ + 2 > kMaxTrials) {
        for (const std::size_t effect : each.effects) blame(each.units, diff_.effects[effect]);
        continue;
      }
      trials_ += 2;
      const auto middle = each.units.begin() + static_cast<std::ptrdiff_t>(each.units.size() / 2);
      halves.push_back({{each.units.begin(), middle}, each.effects, each.test});
      halves.push_back({{middle, each.units.end()}, each.effects, each.test});
    }
    const absl::Status status = run_in_order<Suspects>(
        executor_, halves.size(), [&](std::size_t index) { return try_case(halves[index]); },
        [&](std::size_t index, Suspects& effects) { halves[index].effects = std::move(effects); });
    if (!status.ok()) refuse_with(status);
    return halves;
  }

  // The effects that the case's changes are not cleared of.
  absl::StatusOr<Suspects> try_case(const Case& suspected) const {
    const bool left_out = suspected.test == Test::kNecessary;
    std::vector<bool> taken(diff_.changes.size(), left_out);
    for (const Suspects& unit : suspected.units) {
      for (const std::size_t change : unit) taken[change] = !left_out;
    }
    const absl::StatusOr<world::Plan> plan =
        settle_with(start_, take_changes(start_.cib, proposal_, taken));
    // Part of a proposal may be no valid configuration, which clears nothing.
    if (absl::IsInvalidArgument(plan.status())) return suspected.effects;
    if (!plan.ok()) return plan.status();
    const Effects others = by_resource(plan->effects);
    Suspects effects = suspected.effects;
    std::erase_if(effects, [&](std::size_t place) {
      return also_happens(diff_.effects[place].effect, others) == left_out;
    });
    return effects;
  }

  // Among several changes, those that name the resource are the likelier.
  void blame(const std::vector<Suspects>& units, CausedEffect& caused) const {
    Suspects all;
    for (const Suspects& unit : units) all.insert(all.end(), unit.begin(), unit.end());
    Suspects naming = all;
    std::erase_if(naming, [&](std::size_t place) {
      return std::ranges::none_of(diff_.changes[place].resources, [&](const std::string& id) {
        return id == caused.effect.resource || id == caused.effect.parent;
      });
    });
    const Suspects& blamed = naming.empty() ? all : naming;
    caused.changes.insert(caused.changes.end(), blamed.begin(), blamed.end());
  }

  const world::Situation& start_;
  const Document& proposal_;
  const Executor& executor_;
  Diff& diff_;
  std::size_t trials_ = 0;
};

}  // namespace

absl::StatusOr<Diff> diff(const world::Situation& start, const Document& proposal,
                          const Executor& executor) {
  return catch_refusal([&] {
    const world::Plan unchanged = value_or_refuse(world::settle(start, {}));
    const Effects without = by_resource(unchanged.effects);
    Diff result{.changes = list_changes(start.cib, proposal),
                .plan = value_or_refuse(settle_with(start, proposal))};
    for (const world::Effect& effect : result.plan.effects) {
      if (!also_happens(effect, without)) {
        result.effects.push_back({effect});
        result.disruptive |= disturbs(effect, without);
      } else if (effect.kind != world::Effect::Kind::kUntouched) {
        result.pending.push_back(effect);
      }
    }
    for (const std::string& node : result.plan.fenced_nodes) {
      if (std::ranges::count(unchanged.fenced_nodes, node) == 0)
        result.fenced_nodes.push_back(node);
    }
    Inquiry(start, proposal, executor, result).run();
    return result;
  });
}

}  // namespace forebeat::analysis
