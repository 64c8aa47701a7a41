// A fix in words, and as a step.

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "engine/analysis/fix/fix.h"
#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

std::string places_of(const std::vector<Instance>& instances, bool only_promoted) {
  std::vector<std::string> places;
  for (const Instance& instance : instances) {
    if (!only_promoted || instance.works_promoted()) places.push_back(instance.place());
  }
  return list_text(places);
}

bool gains_promotion(const Effect& effect) {
  return std::ranges::any_of(effect.after, &Instance::works_promoted) &&
         std::ranges::none_of(effect.before, &Instance::works_promoted);
}

bool comes_up(const Effect& effect) {
  return gains_promotion(effect) || (std::ranges::none_of(effect.before, &Instance::working) &&
                                     std::ranges::any_of(effect.after, &Instance::working));
}

bool is_wholly_interrupted(const Effect* effect) {
  return effect->interrupted() && !effect->fence_device && !comes_up(*effect) &&
         (effect->interruptions.size() >= effect->before.size() ||
          std::ranges::any_of(effect->interruptions, &Instance::works_promoted));
}

std::string clause_of(const Effect& effect) {
  if (gains_promotion(effect)) {
    return concat({effect.resource, " is promoted on ", places_of(effect.after, true)});
  }
  if (comes_up(effect)) {
    return concat({effect.resource, effect.before.empty() ? " starts on " : " works again on ",
                   places_of(effect.after, false)});
  }
  return concat({effect.resource, " is ", describe(effect)});
}

void append_some(std::vector<std::string>& clauses, std::vector<std::string> more,
                 std::string_view rest) {
  constexpr std::size_t kMostNamed = 4;
  if (more.size() > kMostNamed + 1) {
    more[kMostNamed] = concat({std::to_string(more.size() - kMostNamed), " more ", rest});
    more.resize(kMostNamed + 1);
  }
  clauses.insert(clauses.end(), more.begin(), more.end());
}

}  // namespace

bool Fix::needs_person() const {
  return std::ranges::count(measures, Measure::Kind::kPerson, &Measure::kind) > 0;
}

scenario::Step Fix::step() const {
  scenario::Step step;
  for (const Measure& each : measures) {
    step.changes.insert(step.changes.end(), each.changes.begin(), each.changes.end());
  }
  return step;
}

std::string Fix::summary() const {
  std::vector<std::string> gains;
  std::vector<std::string> side_effects;
  std::vector<const Effect*> gravest_first;
  gravest_first.reserve(effects.size());
  for (const Effect& effect : effects) gravest_first.push_back(&effect);
  std::ranges::stable_partition(gravest_first, is_wholly_interrupted);
  for (const Effect* effect : gravest_first)
    (comes_up(*effect) ? gains : side_effects).push_back(clause_of(*effect));
  const std::vector<std::string>& fenced = plan->fenced_nodes;
  std::vector<std::string> clauses;
  if (!fenced.empty())
    clauses.push_back(list_text(fenced) + (fenced.size() == 1 ? " is fenced" : " are fenced"));
  append_some(clauses, gains, "come up");
  if (!survives.empty())
    clauses.push_back("the cluster survives if " +
                      absl::StrReplaceAll(list_text(survives), {{" and ", " or "}}));
  append_some(clauses, side_effects, "are touched");
  if (side_effects.empty() && fenced.empty())
    clauses.emplace_back(gains.empty() ? "nothing moves" : "nothing else moves");

  std::string text;
  for (const Measure& each : measures) text += concat({text.empty() ? "" : "; ", each.text});
  for (const std::string& clause : clauses) {
    text += concat({&clause == &clauses.front() ? ": " : ", ", clause});
  }
  return text;
}

}  // namespace forebeat::analysis
