#include "engine/analysis/fix/mender.h"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include "engine/analysis/explain/replay.h"
#include "engine/analysis/fix/candidates.h"
#include "engine/base/refusal.h"
#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

// For one goal: measures added, sets followed further, and measures tried on each of those.
constexpr std::size_t kDeepest = 5;
constexpr std::size_t kWidest = 5;
constexpr std::size_t kMostCandidates = 16;
// How many more edits it is worth to leave the design as it is.
constexpr std::size_t kWorthOfDesign = 2;

// What works nowhere is not promoted either.
bool suffers(std::span<const Absence> absences, const Absence& absence) {
  return std::ranges::any_of(absences, [&](const Absence& each) {
    return each.resource == absence.resource && each.role <= absence.role;
  });
}

Subset joined(Subset measures, std::size_t more) {
  const auto place = std::ranges::lower_bound(measures, more);
  if (place == measures.end() || *place != more) measures.insert(place, more);
  return measures;
}

// Somebody may be at work on a node that has not failed.
std::vector<std::string> fenced_needlessly(const world::Situation& start, const world::Plan& plan) {
  std::vector<std::string> names;
  for (const NodeStatus& node : start.status->nodes) {
    const bool has_failed = node.unclean || start.truth.dead_remotes.contains(node.name);
    if (!node.is_launched() && !has_failed && std::ranges::count(plan.fenced_nodes, node.name) > 0)
      names.emplace_back(node.name);
  }
  return names;
}

enum class Stage : bool { kUnderWay, kSolved };

// Fewest chores for a person, the design kept, fewest edits, most mended, least disruptive, least
// demanding. While they are under way, a redesign may be the only road.
void keep_best(Attempts& attempts, Stage stage) {
  std::ranges::sort(attempts, {}, [&](const Attempt* each) {
    return std::tuple(each->by_person, stage == Stage::kSolved && each->redesigns,
                      each->measures.size(), each->absences.size(), each->disruption, each->demand,
                      each->measures);
  });
  attempts.erase(std::ranges::unique(attempts).begin(), attempts.end());
  attempts.resize(std::min(attempts.size(), kWidest));
}

std::size_t working_instances(const Snapshot& cluster, std::string_view id) {
  for (const Snapshot::Resource& each : cluster.resources) {
    if (each.id == id) return std::ranges::count_if(each.instances, &Instance::working);
  }
  return 0;
}

}  // namespace

Mender::Mender(world::Plan rest) {
  Attempt& start = attempts_[{}];
  start.absences = absences_of(snapshot_of(rest.end));
  start.plan = std::make_shared<const world::Plan>(std::move(rest));
}

const Attempt* Mender::attempt(const Subset& measures) {
  if (const auto known = attempts_.find(measures); known != attempts_.end()) {
    return known->second.plan ? &known->second : nullptr;
  }
  if (exhausted()) return nullptr;
  Attempt& tried = attempts_[measures] = {.measures = measures};
  scenario::Step step;
  for (const std::size_t number : measures) {
    const Measure& each = measures_[number];
    step.changes.insert(step.changes.end(), each.changes.begin(), each.changes.end());
    tried.by_person += each.kind == Measure::Kind::kPerson ? 1 : 0;
    tried.redesigns |= each.kind == Measure::Kind::kRedesign || each.kind == Measure::Kind::kCut;
    tried.demand += static_cast<std::size_t>(each.kind);
  }
  try {
    tried.plan = std::make_shared<const world::Plan>(world::settle(untouched().plan->end, {step}));
  } catch (const Refusal& refusal) {
    // Two measures can exclude each other, as two edits of one constraint do.
    if (refusal.kind() != Refusal::Kind::kInvalidInput) throw;
    return nullptr;
  }
  // A cluster that never rests shows whatever it was doing when it was left.
  const bool is_restless = !tried.plan->settles() && untouched().plan->settles();
  if (is_restless || !tried.plan->split_brain.empty()) {
    tried.plan.reset();
    return nullptr;
  }
  tried.fences_needlessly = fenced_needlessly(untouched().plan->end, *tried.plan);
  tried.absences = absences_of(snapshot_of(tried.plan->end));
  std::ranges::copy_if(tried.absences, std::back_inserter(tried.losses),
                       [&](const Absence& each) { return !suffers(untouched().absences, each); });
  tried.disruption = tried.plan->fenced_nodes.size();
  tried.disruption += std::ranges::count_if(effects_of(*tried.plan), &Effect::interrupts_service);
  return &tried;
}

const Mender::Aftermath& Mender::aftermath(const Attempt& attempt, const Ordeal* ordeal) {
  Aftermath& after = aftermaths_[{&attempt, ordeal}];
  if (after.plan) return after;
  if (ordeal == nullptr) return after = {attempt.plan, attempt.absences};
  after.plan =
      std::make_shared<const world::Plan>(world::settle(attempt.plan->end, {ordeal->step}));
  after.absences = absences_of(snapshot_of(after.plan->end));
  return after;
}

const Explainer& Mender::explainer(const world::Plan& plan) {
  for (const auto& [explained, kept] : explainers_) {
    if (explained == &plan) return *kept;
  }
  if (explainers_.size() > kWidest) explainers_.pop_front();
  explainers_.emplace_back(&plan, std::make_unique<Explainer>(plan.end.cib, plan.end.environment,
                                                              surroundings_at_end(plan)));
  return *explainers_.back().second;
}

bool Mender::reaches(const Attempt& attempt, const Goal& goal) {
  if (!attempt.fences_needlessly.empty()) return false;
  const Aftermath& after = aftermath(attempt, goal.ordeal);
  return after.plan->settles() && !suffers(after.absences, goal.absence) &&
         (goal.instances == 1 ||
          working_instances(snapshot_of(after.plan->end), goal.absence.resource) >= goal.instances);
}

std::string Mender::pitfall(const Attempt& attempt, const Goal& goal) {
  for (const std::size_t number : candidates(attempt, goal)) {
    if (measures_[number].kind == Measure::Kind::kPerson) continue;
    const auto tried = attempts_.find(joined(attempt.measures, number));
    if (tried == attempts_.end() || tried->second.fences_needlessly.empty()) continue;
    return concat({"Do not just ", measures_[number].text, ": that gets ",
                   list_text(tried->second.fences_needlessly), " fenced."});
  }
  return "";
}

Explanation Mender::explain(const Attempt& attempt, const Goal& goal) {
  return explainer(*aftermath(attempt, goal.ordeal).plan).explain_absences({&goal.absence, 1});
}

const Subset& Mender::candidates(const Attempt& attempt, const Goal& goal) {
  const Aftermath& after = aftermath(attempt, goal.ordeal);
  // To be promoted, it first has to run.
  const auto actual = std::ranges::find(after.absences, goal.absence.resource, &Absence::resource);
  const Absence& absence = actual != after.absences.end() ? *actual : goal.absence;
  const auto [place, is_new] =
      candidates_.try_emplace({after.plan.get(), absence.resource, absence.role});
  if (!is_new) return place->second;
  for (Measure& each : candidates_for(absence, explainer(*after.plan), after.plan->end, lore())) {
    const scenario::Change& change = each.changes.front();
    const bool undoes_ordeal =
        goal.ordeal != nullptr && each.kind == Measure::Kind::kPerson &&
        std::ranges::count(goal.ordeal->step.changes, change.node, &scenario::Change::node) > 0;
    if (undoes_ordeal || place->second.size() >= kMostCandidates) continue;
    const auto same = std::ranges::find(measures_, each.changes, &Measure::changes);
    const auto number = static_cast<std::size_t>(same - measures_.begin());
    if (same == measures_.end()) measures_.push_back(std::move(each));
    if (!std::ranges::binary_search(attempt.measures, number)) place->second.push_back(number);
  }
  return place->second;
}

// The newest goal comes first, since it is the likeliest to be unmet. Of the goals after ordeals,
// which each take a settling to judge, the earlier ones are looked at only once it is met.
std::optional<Goal> Mender::shortfall(const Attempt& attempt, std::span<const Goal> goals) {
  for (const Goal& goal : goals | std::views::reverse) {
    if (!reaches(attempt, goal)) return goal;
  }
  if (!attempt.losses.empty()) return Goal{attempt.losses.front()};
  return std::nullopt;
}

// Where many goals have just one candidate each, one attempt does for all of them.
const Attempt& Mender::take_forced_measures(const Attempt& start, std::span<const Goal> goals) {
  constexpr std::size_t kFewestWorthIt = 4;
  if (goals.size() < kFewestWorthIt) return start;
  std::vector<std::pair<const Goal*, std::size_t>> forced;
  Subset all = start.measures;
  for (const Goal& goal : goals) {
    if (goal.ordeal != nullptr) continue;
    const Subset& own = candidates(start, goal);
    if (own.size() != 1 || measures_[own.front()].kind != Measure::Kind::kUndo) continue;
    forced.emplace_back(&goal, own.front());
    all = joined(std::move(all), own.front());
  }
  const Attempt* together = all.size() >= kFewestWorthIt ? attempt(all) : nullptr;
  if (together == nullptr) return start;
  Subset useful = start.measures;
  for (const auto& [goal, number] : forced) {
    if (reaches(*together, *goal)) useful = joined(std::move(useful), number);
  }
  const Attempt* kept = attempt(useful);
  return kept != nullptr && kept->is_harmless() ? *kept : start;
}

Attempts Mender::reach(const Attempts& starts, std::span<const Goal> goals, Measure::Kind utmost) {
  Attempts solved;
  Attempts open = starts;
  std::size_t deepest = kDeepest;
  for (std::size_t depth = 0; !open.empty(); ++depth) {
    const auto done = std::ranges::stable_partition(
        open, [&](const Attempt* each) { return shortfall(*each, goals).has_value(); });
    solved.insert(solved.end(), done.begin(), done.end());
    open.erase(done.begin(), done.end());
    keep_best(solved, Stage::kSolved);
    if (!solved.empty() && solved.front()->by_person <= starts.front()->by_person) {
      const bool redesigns = solved.front()->redesigns && !starts.front()->redesigns;
      deepest = std::min(deepest, depth + (redesigns ? kWorthOfDesign : 0));
    }
    if (depth == deepest) break;
    // To spare a person's help, or the design, is worth more edits of the lighter kinds.
    const Measure::Kind most = solved.empty() ? utmost : Measure::Kind::kSetting;
    const auto asks_too_much = [&](std::size_t number) {
      return measures_[number].kind > most &&
             !std::ranges::binary_search(starts.front()->measures, number);
    };
    std::erase_if(open, [&](const Attempt* each) {
      return std::ranges::any_of(each->measures, asks_too_much);
    });
    keep_best(open, Stage::kUnderWay);
    Attempts next;
    for (const Attempt* each : open) {
      for (const std::size_t number :
           candidates(*each, shortfall(*each, goals).value_or(goals.back()))) {
        const Attempt* tried =
            asks_too_much(number) ? nullptr : attempt(joined(each->measures, number));
        if (tried != nullptr) next.push_back(tried);
      }
    }
    open = std::move(next);
  }
  return solved;
}

// A measure that was taken for an early goal may be made needless by one for a later goal.
const Attempt& Mender::without_spare_measures(const Attempt& found, const Attempt& start,
                                              std::span<const Goal> goals) {
  Subset added;
  std::ranges::set_difference(found.measures, start.measures, std::back_inserter(added));
  if (added.size() < 2) return found;
  const auto attempt_at = [&](const Subset& places) {
    Subset measures = start.measures;
    for (const std::size_t place : places) measures = joined(std::move(measures), added[place]);
    return attempt(measures);
  };
  const Search search{.candidates = added.size(), .trial = [&](const Subset& places) {
                        const Attempt* tried = attempt_at(places);
                        return std::vector<bool>{tried != nullptr && !shortfall(*tried, goals)};
                      }};
  const std::vector<Subset> answers = smallest_subsets(search, run_serially).front();
  return answers.empty() ? found : *attempt_at(answers.front());
}

Attempts Mender::mend(const Attempt& start, std::span<const Goal> goals, Measure::Kind utmost) {
  const Attempt& forced = take_forced_measures(start, goals);
  Attempts best = {&forced};
  std::vector<Goal> reached;
  for (const Goal& goal : goals) {
    reached.push_back(goal);
    Attempts further = reach(best, reached, utmost);
    if (further.empty()) {
      reached.pop_back();
    } else {
      best = std::move(further);
    }
  }
  for (const Attempt*& each : best) each = &without_spare_measures(*each, forced, reached);
  keep_best(best, Stage::kSolved);
  return best;
}

const Attempt& Mender::regain_instances(std::vector<Goal>& goals) {
  const Attempt* best = &untouched();
  while (true) {
    Subset all = best->measures;
    for (const Goal& goal : goals) {
      for (const std::size_t number : candidates(*best, goal)) {
        if (measures_[number].kind == Measure::Kind::kUndo) all = joined(std::move(all), number);
      }
    }
    const Attempt* more = all != best->measures ? attempt(all) : nullptr;
    if (more == nullptr || !more->is_harmless()) break;
    best = more;
  }
  const Snapshot before = snapshot_of(untouched().plan->end);
  const Snapshot after = snapshot_of(best->plan->end);
  for (Goal& goal : goals) goal.instances = working_instances(after, goal.absence.resource);
  std::erase_if(goals, [&](const Goal& goal) {
    return goal.instances <= working_instances(before, goal.absence.resource);
  });
  return goals.empty() ? untouched() : without_spare_measures(*best, untouched(), goals);
}

const Lore& Mender::lore() {
  if (!lore_) lore_ = lore_of(untouched().plan->end);
  return *lore_;
}

}  // namespace forebeat::analysis
