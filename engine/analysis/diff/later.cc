#include "engine/analysis/diff/later.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "engine/base/words.h"
#include "engine/world/clock.h"

namespace forebeat::analysis {
namespace {

using Time = std::optional<EpochSeconds>;

bool is_lost(const Effect& effect) { return effect.lost || effect.lost_promoted; }

// An effect that the unchanged cluster alone has had excuses the same in the other, once.
void note_difference(const Effect& effect, const Effects& usual, Effects& put_off) {
  if (effect.changed()) put_off.erase(effect.resource);
  const auto missed = usual.find(effect.resource);
  if (missed != usual.end() && missed->second.changed())
    put_off.insert_or_assign(missed->first, missed->second);
}

Time earlier(Time one, Time other) {
  return one && other ? std::min(one, other) : std::max(one, other);
}

// Two clusters on one course.
struct Pair {
  void recheck_at(EpochSeconds time) {
    course.rechecks.push_back(time);
    unchanged = world::settle_recheck_at(unchanged.end, time);
    changed = world::settle_recheck_at(changed.end, time);
  }

  world::Plan unchanged;
  world::Plan changed;
  Course course;
  Effects put_off;  // What has happened only to the unchanged cluster so far.
};

// Which ways the date rules of two clusters have answered so far. It points into their situations.
class Seasons {
 public:
  Seasons(const world::Situation& unchanged, const world::Situation& changed)
      : unchanged_(unchanged, world::Calendar::Scope::kAll),
        changed_(changed, world::Calendar::Scope::kAll),
        start_(changed.now()),
        has_date_specs_(unchanged_.has_date_specs() || changed_.has_date_specs()) {
    visit(changed.now());
  }

  enum class News : std::uint8_t { kNone, kCombination, kAnswer };

  News visit(EpochSeconds time) {
    Answers answers = answers_at(time);
    const std::size_t known = given_.size();
    for (std::size_t place = 0; place < answers.size(); ++place)
      given_.emplace(place, answers[place]);
    if (!seen_.insert(std::move(answers)).second) return News::kNone;
    return given_.size() > known ? News::kAnswer : News::kCombination;
  }

  // The scheduler itself announces when any other date expression turns.
  Time next_new_between(EpochSeconds time, Time end) {
    const EpochSeconds horizon = std::min(start_ + kSeasonsOutlook, end.value_or(INT64_MAX));
    while (has_date_specs_ && time < horizon) {
      time += time < start_ + world::kDateSpecOutlook ? 900 : 3600;
      if (time <= horizon && !seen_.contains(answers_at(time))) return time;
    }
    return std::nullopt;
  }

 private:
  using Answers = world::DateAnswers;

  Answers answers_at(EpochSeconds time) {
    Answers answers = unchanged_.answers_at(time);
    const Answers more = changed_.answers_at(time);
    answers.insert(answers.end(), more.begin(), more.end());
    return answers;
  }

  world::Calendar unchanged_;
  world::Calendar changed_;
  EpochSeconds start_;
  bool has_date_specs_;
  std::set<Answers> seen_;
  std::set<std::pair<std::size_t, bool>> given_;  // By the place of an expression.
};

// Chooses the rechecks at which the loss of each node is compared again.
class LossSampler {
 public:
  explicit LossSampler(const Snapshot& cluster)
      : combinations_left_(std::max(
            kFewestCombinations,
            kCombinationsWork /
                std::max<std::size_t>(1, cluster.nodes.size() * cluster.resources.size()))) {}

  // `is_own` if only the change brings the recheck.
  bool takes(Seasons::News news, bool is_own) {
    if (news == Seasons::News::kAnswer) return true;
    if (news == Seasons::News::kNone) return is_own && take_one(own_rechecks_left_);
    has_skipped_ |= combinations_left_ == 0;
    return take_one(combinations_left_);
  }

  bool has_skipped_a_combination() const { return has_skipped_; }

 private:
  static bool take_one(std::size_t& left) {
    if (left == 0) return false;
    --left;
    return true;
  }

  std::size_t combinations_left_;
  std::size_t own_rechecks_left_ = kOwnRechecksWithLosses;
  bool has_skipped_ = false;
};

struct Recheck {
  EpochSeconds time = 0;
  bool is_own = false;  // The unchanged cluster would not have it.
};

std::optional<Recheck> next_recheck(const Pair& pair, Seasons& seasons) {
  if (pair.changed.ending != world::Ending::kQuiet) return std::nullopt;
  const bool takes_all = pair.course.rechecks.size() < kRechecksInFull;
  const auto next_of = [&](const world::Plan& plan) {
    return takes_all ? world::next_busy_recheck(plan) : plan.recheck_by;
  };
  const Time usual = next_of(pair.unchanged);
  Time time = earlier(usual, next_of(pair.changed));
  if (!takes_all || !time)
    time = earlier(time, seasons.next_new_between(pair.changed.end.now(), time));
  if (!time) return std::nullopt;
  return Recheck{*time, time != usual};
}

class Lookout {
 public:
  Lookout(ToldHarm told, EpochSeconds now, const ChangeScope& scope, const Executor& executor)
      : told_(std::move(told)), now_(now), scope_(scope), executor_(executor) {}

  // One recheck that does harm is enough to tell.
  void follow_rechecks(const Pair& start) {
    Seasons seasons(start.unchanged.end, start.changed.end);
    LossSampler sampler(snapshot_of(start.changed.end));
    Pair pair = start;
    while (const std::optional<Recheck> recheck = next_recheck(pair, seasons)) {
      if (pair.course.rechecks.size() == kMostRechecksAhead) {
        outlook_.ends_after = earlier(outlook_.ends_after, pair.changed.end.now() - now_);
        break;
      }
      pair.recheck_at(recheck->time);
      LaterHarm harm = harm_in(pair);
      harm.seconds = recheck->time - now_;
      if (sampler.takes(seasons.visit(recheck->time), recheck->is_own)) compare_losses(pair, harm);
      if (keep(std::move(harm))) break;
    }
    outlook_.skips_combinations |= sampler.has_skipped_a_combination();
  }

  void resume(Pair pair) {
    pair.unchanged = resume_service(pair.course, pair.unchanged.end);
    pair.changed = resume_service(pair.course, pair.changed.end);
    LaterHarm harm = harm_in(pair);
    compare_losses(pair, harm);
    keep(std::move(harm));
    follow_rechecks(pair);
  }

  Outlook take() { return std::move(outlook_); }

 private:
  LaterHarm harm_in(Pair& pair) {
    LaterHarm harm{.course = pair.course,
                   .fenced_nodes = fenced_only_in(pair.changed, pair.unchanged),
                   .unsettles = unsettled_only_in(pair.changed, pair.unchanged)};
    if (pair.changed.rounds == 0 && pair.unchanged.rounds == 0) return harm;
    harm.usual = by_resource(effects_of(pair.unchanged));
    const std::vector<Effect> effects = effects_of(pair.changed);
    for (const Effect& effect : effects) {
      const bool is_told =
          (is_lost(effect) ? told_.lost : told_.disturbed).contains(effect.resource);
      if (also_happens(effect, harm.usual)) continue;
      const bool is_belated = effect.changed() && also_happens(effect, pair.put_off);
      note_difference(effect, harm.usual, pair.put_off);
      if (is_told || is_belated || !effect.changed() || !runs_in(harm.usual, effect.resource) ||
          !disturbs(effect, harm.usual))
        continue;
      told_.add(effect);
      harm.effects.push_back({effect});
    }
    find_left_down(pair, effects, harm);
    return harm;
  }

  void find_left_down(const Pair& pair, std::span<const Effect> effects, LaterHarm& harm) {
    std::optional<Readiness> readiness;
    for (const Effect& effect : effects) {
      const auto usual = harm.usual.find(effect.resource);
      if (usual == harm.usual.end() || usual->second.kind != Effect::Kind::kStarted ||
          effect.kind == Effect::Kind::kStarted)
        continue;
      if (!readiness) readiness = baseline_after(pair.changed).readiness;
      if (std::ranges::count(readiness->down, effect.resource) > 0 &&
          told_.lost.insert(effect.resource).second)
        harm.left_down.push_back(effect.resource);
    }
  }

  void compare_losses(const Pair& pair, LaterHarm& harm) {
    harm.losses = compare_resilience(baseline_after(pair.unchanged), baseline_after(pair.changed),
                                     scope_.resources, executor_)
                      .changes;
    std::erase_if(harm.losses, [&](const NodeLossChange& loss) {
      return !loss.worse() || !told_.nodes.insert(loss.node).second;
    });
  }

  // Returns whether there is any harm.
  bool keep(LaterHarm harm) {
    if (!harm.disruptive() && harm.losses.empty()) return false;
    outlook_.harm.push_back(std::move(harm));
    return true;
  }

  ToldHarm told_;
  EpochSeconds now_;
  const ChangeScope& scope_;
  const Executor& executor_;
  Outlook outlook_;
};

}  // namespace

void ToldHarm::add(const Effect& effect) {
  disturbed.insert(effect.resource);
  if (is_lost(effect)) lost.insert(effect.resource);
}

void ToldHarm::add(const Resilience& resilience) {
  for (const NodeLossChange& loss : resilience.changes) {
    if (loss.worse()) nodes.insert(loss.node);
  }
}

void Outlook::list_limits(world::Assumptions& assumptions) const {
  if (ends_after) {
    assumptions.add(
        "look-ahead-cut",
        concat({"The change does no harm after the next ", count_text(*ends_after / 3600, "hour"),
                ". The cluster has too many rechecks to look further."}));
  }
  if (skips_combinations) {
    assumptions.add("losses-not-compared",
                    "Losing a node is no worse when several date rules apply at once. The "
                    "cluster has too many to try every combination.");
  }
}

Outlook look_ahead(const world::Plan& unchanged, const world::Plan& changed, ToldHarm told,
                   const ChangeScope& scope, const Executor& executor) {
  if (!changed.settles() || unsettled_only_in(changed, unchanged)) return {};
  Lookout lookout(std::move(told), changed.end.now(), scope, executor);
  lookout.follow_rechecks({unchanged, changed});
  Course course{.ends_maintenance = has_maintenance(unchanged.end) || has_maintenance(changed.end)};
  if (course.ends_maintenance) lookout.resume({unchanged, changed, course});
  // A node that the change itself takes out of service stays so.
  course.returning_nodes = nodes_out_of_service(unchanged.end);
  std::erase_if(course.returning_nodes,
                [&](const std::string& node) { return scope.retired_nodes.contains(node); });
  if (!course.returning_nodes.empty()) lookout.resume({unchanged, changed, course});
  return lookout.take();
}

}  // namespace forebeat::analysis
