#include "engine/analysis/diff/later.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace forebeat::analysis {
namespace {

bool is_lost(const Effect& effect) { return effect.lost || effect.lost_promoted; }

// Two clusters on one course.
struct Pair {
  std::optional<EpochSeconds> next_busy_recheck() const {
    if (changed.ending != world::Ending::kQuiet) return std::nullopt;
    const std::optional<EpochSeconds> one = world::next_busy_recheck(unchanged);
    const std::optional<EpochSeconds> other = world::next_busy_recheck(changed);
    return one && other ? std::min(one, other) : std::max(one, other);
  }

  world::Plan unchanged;
  world::Plan changed;
  Course course;
};

class Lookout {
 public:
  Lookout(ToldHarm told, EpochSeconds now) : told_(std::move(told)), now_(now) {}

  // One recheck that does harm is enough to tell.
  void follow_rechecks(Pair pair) {
    while (pair.course.rechecks.size() < kMostRechecksAhead) {
      const std::optional<EpochSeconds> time = pair.next_busy_recheck();
      if (!time) return;
      pair.course.rechecks.push_back(*time);
      pair.unchanged = world::settle_recheck_at(pair.unchanged.end, *time);
      pair.changed = world::settle_recheck_at(pair.changed.end, *time);
      LaterHarm harm = harm_in(pair);
      harm.seconds = *time - now_;
      if (keep(std::move(harm))) return;
    }
  }

  void resume(Pair pair, const std::set<std::string>& named, const Executor& executor) {
    pair.unchanged = resume_service(pair.course, pair.unchanged.end);
    pair.changed = resume_service(pair.course, pair.changed.end);
    LaterHarm harm = harm_in(pair);
    harm.losses = compare_resilience(baseline_after(pair.unchanged), baseline_after(pair.changed),
                                     named, executor)
                      .changes;
    std::erase_if(harm.losses, [&](const NodeLossChange& loss) {
      return !loss.worse() || told_.nodes.contains(loss.node);
    });
    keep(std::move(harm));
    follow_rechecks(std::move(pair));
  }

  std::vector<LaterHarm> take() { return std::move(found_); }

 private:
  LaterHarm harm_in(const Pair& pair) {
    LaterHarm harm{.course = pair.course,
                   .fenced_nodes = fenced_only_in(pair.changed, pair.unchanged),
                   .unsettles = unsettled_only_in(pair.changed, pair.unchanged)};
    if (pair.changed.rounds == 0) return harm;
    harm.usual = by_resource(effects_of(pair.unchanged));
    for (Effect& effect : effects_of(pair.changed)) {
      const bool is_told =
          (is_lost(effect) ? told_.lost : told_.disturbed).contains(effect.resource);
      if (is_told || !effect.changed() || also_happens(effect, harm.usual) ||
          !disturbs(effect, harm.usual))
        continue;
      told_.add(effect);
      harm.effects.push_back({std::move(effect)});
    }
    return harm;
  }

  // Returns whether there is any harm.
  bool keep(LaterHarm harm) {
    if (!harm.disruptive() && harm.losses.empty()) return false;
    found_.push_back(std::move(harm));
    return true;
  }

  ToldHarm told_;
  EpochSeconds now_;
  std::vector<LaterHarm> found_;
};

}  // namespace

void ToldHarm::add(const Effect& effect) {
  disturbed.insert(effect.resource);
  if (is_lost(effect)) lost.insert(effect.resource);
}

std::vector<LaterHarm> later_harm(const world::Plan& unchanged, const world::Plan& changed,
                                  ToldHarm told, const std::set<std::string>& named,
                                  const Executor& executor) {
  if (!changed.settles() || unsettled_only_in(changed, unchanged)) return {};
  Lookout lookout(std::move(told), changed.end.now());
  lookout.follow_rechecks({unchanged, changed});
  // A node that the change itself takes out of service stays so.
  const Course course{
      .ends_maintenance = has_maintenance(unchanged.end) || has_maintenance(changed.end),
      .returning_nodes = nodes_out_of_service(unchanged.end)};
  if (course.resumes_service()) lookout.resume({unchanged, changed, course}, named, executor);
  return lookout.take();
}

}  // namespace forebeat::analysis
