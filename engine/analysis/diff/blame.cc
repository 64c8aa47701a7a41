#include "engine/analysis/diff/blame.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include "engine/base/refusal.h"

namespace forebeat::analysis {
namespace {

// Among this many changes at most, the search goes on to other sets that would each be enough.
constexpr std::size_t kFewChanges = 16;
constexpr std::size_t kMostAlternatives = 3;

}  // namespace

Suspects::Suspects(const world::Situation& start, const Document& proposal,
                   std::span<const ConfigurationChange> changes)
    : start_(start), proposal_(proposal), changes_(changes) {
  for (std::size_t place = 0; place < changes.size(); ++place) {
    const ConfigurationChange& change = changes[place];
    for (const std::string& id : change.defines) changes_defining_[id].push_back(place);
    if (!change.redefines) continue;
    changes_redefining_[*change.redefines].push_back(place);
    shared_parameters_change_ |= change.redefines->empty();
  }
  form_units();
  for (std::size_t unit = 0; unit < units_.size(); ++unit) {
    for (const std::size_t place : units_[unit]) {
      for (const std::string& id : changes[place].resources) units_naming_[id].push_back(unit);
    }
  }
}

// A resource that moves in the tree is removed and added, and neither makes sense alone.
void Suspects::form_units() {
  std::vector<std::size_t> leaders(changes_.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  for (const auto& [id, places] : changes_defining_) {
    for (const std::size_t place : places) {
      const std::size_t from = leaders[place];
      const std::size_t to = leaders[places.front()];
      if (from != to) std::ranges::replace(leaders, from, to);
    }
  }
  std::map<std::size_t, Subset> units;
  for (std::size_t place = 0; place < leaders.size(); ++place)
    units[leaders[place]].push_back(place);
  for (auto& [leader, members] : units) units_.push_back(std::move(members));
}

std::vector<std::size_t> Suspects::adding_or_removing(std::string_view resource) const {
  const auto found = changes_defining_.find(resource);
  return found != changes_defining_.end() && found->second.size() == 1 ? found->second : Subset();
}

std::vector<std::size_t> Suspects::redefining(std::string_view resource) const {
  if (shared_parameters_change_ || changes_defining_.contains(resource)) return {};
  const auto found = changes_redefining_.find(resource);
  return found != changes_redefining_.end() && found->second.size() == 1 ? found->second : Subset();
}

std::vector<bool> Suspects::try_units(const Subset& units, const BlameQuery& query) const {
  std::vector<bool> occurs(query.subjects.size(), units.size() == units_.size());
  if (units.empty() || units.size() == units_.size()) return occurs;
  std::vector<bool> taken(changes_.size());
  for (const std::size_t unit : units) {
    for (const std::size_t change : units_[unit]) taken[change] = true;
  }
  const std::optional<Refusal> refusal = refusal_of([&] {
    const scenario::Step push{.proposal = take_changes(start_.cib, proposal_, taken)};
    occurs = query.occurs(world::settle(start_, {push}));
  });
  // Part of a proposal may be no valid configuration, and then brings nothing about.
  if (refusal && refusal->kind() != Refusal::Kind::kInvalidInput) throw Refusal(*refusal);
  return occurs;
}

std::vector<std::vector<std::size_t>> Suspects::blame(const BlameQuery& query,
                                                      const Executor& executor) const {
  Search search{.candidates = units_.size(),
                .trial = [&](const Subset& units) { return try_units(units, query); },
                .most_answers = units_.size() <= kFewChanges ? kMostAlternatives : 1,
                .most_trials = query.most_trials};
  search.goals.clear();
  for (const std::vector<std::string>& subjects : query.subjects) {
    std::set<std::size_t> likely;
    for (const std::string& id : subjects) {
      const auto found = units_naming_.find(id);
      if (found != units_naming_.end()) likely.insert(found->second.begin(), found->second.end());
    }
    search.goals.push_back({.likely = {Subset(likely.begin(), likely.end())}});
  }
  std::vector<std::vector<std::size_t>> causes;
  for (const std::vector<Subset>& answers : smallest_subsets(search, executor)) {
    std::set<std::size_t> blamed;
    for (const Subset& answer : answers) {
      for (const std::size_t unit : answer) blamed.insert(units_[unit].begin(), units_[unit].end());
    }
    causes.emplace_back(blamed.begin(), blamed.end());
  }
  return causes;
}

}  // namespace forebeat::analysis
