#include "engine/analysis/diff/diff.h"

#include <algorithm>
#include <map>

#include "engine/analysis/search/search.h"

namespace forebeat::analysis {
namespace {

using Effects = std::map<std::string, Effect, std::less<>>;

Effects by_resource(const std::vector<Effect>& effects) {
  Effects all;
  for (const Effect& effect : effects) all.emplace(effect.resource, effect);
  return all;
}

// A resource that one configuration lacks is as good as stopped in it.
bool also_happens(const Effect& effect, const Effects& others) {
  const auto other = others.find(effect.resource);
  if (other == others.end()) return effect.kind == Effect::Kind::kUntouched;
  return effect.kind == other->second.kind && effect.before == other->second.before &&
         effect.after == other->second.after && effect.interruptions == other->second.interruptions;
}

bool disturbs(const Effect& effect, const Effects& without) {
  const auto other = without.find(effect.resource);
  if (other == without.end()) return false;
  for (const Instance& instance : effect.interruptions) {
    if (std::ranges::count(other->second.interruptions, instance) == 0) return true;
  }
  const bool ends_worse = (effect.lost && !other->second.lost) ||
                          (effect.lost_promoted && !other->second.lost_promoted);
  return ends_worse || effect.kind == Effect::Kind::kMoved;
}

world::Plan settle_with(const world::Situation& start, const Document& proposal) {
  return world::settle(start, {scenario::Step{.proposal = proposal}});
}

// A resource that moves in the tree is removed and added, and neither makes sense alone.
std::vector<Subset> units_of(const std::vector<ConfigurationChange>& changes) {
  std::vector<Subset> units;
  std::map<std::string_view, std::size_t> unit_of;
  for (std::size_t place = 0; place < changes.size(); ++place) {
    Subset joined = {place};
    for (const std::string& id : changes[place].defines) {
      const auto [other, is_new] = unit_of.emplace(id, units.size());
      if (is_new || other->second == units.size()) continue;
      const Subset taken = std::exchange(units[other->second], {});
      joined.insert(joined.end(), taken.begin(), taken.end());
      for (const std::size_t member : taken) {
        for (const std::string& moved : changes[member].defines) unit_of[moved] = units.size();
      }
    }
    units.push_back(std::move(joined));
  }
  std::erase(units, Subset());
  return units;
}

void blame(const world::Situation& start, const Document& proposal, const Executor& executor,
           Diff& diff) {
  const std::vector<Subset> units = units_of(diff.changes);
  Search search{.candidates = units.size(), .most_answers = 3};
  search.goals.resize(diff.effects.size());
  search.trial = [&](const Subset& chosen) -> std::vector<bool> {
    std::vector<bool> taken(diff.changes.size());
    for (const std::size_t unit : chosen) {
      for (const std::size_t change : units[unit]) taken[change] = true;
    }
    std::optional<world::Plan> plan;
    try {
      plan = settle_with(start, take_changes(start.cib, proposal, taken));
    } catch (const Refusal& refusal) {
      // Part of a proposal may be no valid configuration.
      if (refusal.kind() == Refusal::Kind::kInvalidInput)
        return std::vector<bool>(diff.effects.size());
      throw;
    }
    const Effects others = by_resource(effects_of(*plan));
    std::vector<bool> reached;
    for (const CausedEffect& each : diff.effects)
      reached.push_back(also_happens(each.effect, others));
    return reached;
  };
  const auto answers = smallest_subsets(search, executor);
  for (std::size_t place = 0; place < answers.size(); ++place) {
    std::vector<std::size_t>& blamed = diff.effects[place].changes;
    for (const Subset& answer : answers[place]) {
      for (const std::size_t unit : answer)
        blamed.insert(blamed.end(), units[unit].begin(), units[unit].end());
    }
    std::ranges::sort(blamed);
  }
}

}  // namespace

Diff diff(const world::Situation& start, const Document& proposal, const Executor& executor) {
  const world::Plan unchanged = world::settle(start, {});
  const Effects without = by_resource(effects_of(unchanged));
  Diff result{.changes = list_changes(start.cib, proposal), .plan = settle_with(start, proposal)};
  for (const Effect& effect : effects_of(result.plan)) {
    if (!also_happens(effect, without)) {
      result.effects.push_back({effect});
      result.disruptive |= disturbs(effect, without);
    } else if (effect.kind != Effect::Kind::kUntouched) {
      result.pending.push_back(effect);
    }
  }
  for (const std::string& node : result.plan.fenced_nodes) {
    if (std::ranges::count(unchanged.fenced_nodes, node) == 0) result.fenced_nodes.push_back(node);
  }
  blame(start, proposal, executor, result);
  return result;
}

}  // namespace forebeat::analysis
