#include "engine/analysis/diff/diff.h"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "engine/analysis/diff/blame.h"
#include "engine/analysis/diff/comparing.h"
#include "engine/base/pacemaker_words.h"
#include "engine/scenario/edits.h"

namespace forebeat::analysis {
namespace {

// A trial of these settles the loss of each of them as well.
constexpr std::size_t kMostLossesBlamed = 3;
constexpr std::size_t kMostTrialsForLosses = 32;

class Comparison {
 public:
  Comparison(const world::Situation& start, const Cib& proposal, const Executor& executor)
      : start_(start),
        proposal_(proposal),
        executor_(executor),
        snapshot_(snapshot_of(start)),
        unchanged_(settle_unchanged(start)),
        without_(by_resource(effects_of(unchanged_, snapshot_))),
        diff_{.changes = list_changes(start.cib, proposal.document),
              .plan = world::settle(start, {scenario::Step{.proposal = proposal.document}},
                                    [this](const world::Round& round) { note_redefined(round); })} {
  }

  Diff run(std::span<const Diagnostic> current) {
    compare_effects();
    compare_findings(current);
    if (diff_.changes.empty()) return std::move(diff_);
    const Suspects suspects(start_, proposal_.document, diff_.changes);
    for (CausedEffect& caused : diff_.effects)
      caused.changes = evident_cause(suspects, caused.effect);
    blame_effects(suspects, {}, without_, diff_.effects);
    compare_readiness(suspects);
    look_ahead(suspects);
    return std::move(diff_);
  }

 private:
  // The scheduler says which resources it restarts or reloads for their own parameters.
  void note_redefined(const world::Round& round) {
    for (const Decision& decision : round.outcome.decisions) {
      const bool reloads = decision.kind == Decision::Kind::kReload;
      if (!reloads && decision.reason != pacemaker::kDefinitionChange) continue;
      redefined_.emplace(decision.resource.substr(0, decision.resource.find(':')),
                         reloads ? Effect::Kind::kReloaded : Effect::Kind::kRestarted);
    }
  }

  void compare_effects() {
    for (Effect& effect : effects_of(diff_.plan, snapshot_)) {
      if (!also_happens(effect, without_)) {
        if (disturbs(effect, without_)) told_.add(effect);
        diff_.effects.push_back({std::move(effect)});
      } else if (effect.kind != Effect::Kind::kUntouched) {
        diff_.pending.push_back(std::move(effect));
      }
    }
    diff_.fenced_nodes = fenced_only_in(diff_.plan, unchanged_);
    diff_.disrupts_at_once = !told_.disturbed.empty() || !diff_.fenced_nodes.empty() ||
                             unsettled_only_in(diff_.plan, unchanged_);
  }

  // Both configurations are held against the same status.
  void compare_findings(std::span<const Diagnostic> current) {
    Cib pushed{start_.cib, proposal_.diagnostics};
    scenario::replace_configuration(pushed.document, proposal_.document);
    const std::vector<Finding> before = validate(Cib{start_.cib, {current.begin(), current.end()}},
                                                 start_.environment, {}, start_.quorum);
    const std::vector<Finding> after = validate(pushed, start_.environment, {}, start_.quorum);
    diff_.new_findings = only_in(after, before);
    diff_.mended_findings = only_in(before, after);
  }

  // What needs no trial: the one change that adds, removes or redefines the resource.
  std::vector<std::size_t> evident_cause(const Suspects& suspects, const Effect& effect) const {
    const auto usual = without_.find(effect.resource);
    if (usual == without_.end() || effect.kind == Effect::Kind::kStopped) {
      return suspects.adding_or_removing(effect.resource);
    }
    const bool for_itself = usual->second.kind == Effect::Kind::kUntouched &&
                            redefined_.contains({effect.resource, effect.kind});
    return for_itself ? suspects.redefining(effect.resource) : std::vector<std::size_t>();
  }

  // Of those that have no cause yet. They come with the last step of the course.
  void blame_effects(const Suspects& suspects, const Course& course, const Effects& usual,
                     std::span<CausedEffect> caused_effects) {
    std::vector<CausedEffect*> open;
    BlameQuery query;
    for (CausedEffect& caused : caused_effects) {
      if (!caused.changes.empty()) continue;
      open.push_back(&caused);
      query.subjects.push_back({caused.effect.resource, caused.effect.parent});
    }
    // Where a resource lands can hang on any number of tie-breaks, so that is not asked.
    query.occurs = [&](const world::Plan& plan) {
      const Effects effects = by_resource(course.empty() ? effects_of(plan, snapshot_)
                                                         : effects_of(follow(course, plan)));
      std::vector<bool> occurs;
      for (const CausedEffect* caused : open) {
        const auto found = effects.find(caused->effect.resource);
        occurs.push_back(found != effects.end() && found->second.kind == caused->effect.kind &&
                         !also_happens(found->second, usual));
      }
      return occurs;
    };
    auto causes = suspects.blame(query, executor_);
    for (std::size_t index = 0; index < open.size(); ++index)
      open[index]->changes = std::move(causes[index]);
  }

  void compare_readiness(const Suspects& suspects) {
    const Baseline before = baseline_after(unchanged_);
    const Baseline after = baseline_after(diff_.plan);
    diff_.disables_fencing = before.readiness.fencing_enabled && !after.readiness.fencing_enabled;
    for (const std::string& id : after.readiness.down) {
      const bool is_new = !without_.contains(id);
      const bool was_off = !is_new && without_.at(id).after.empty() &&
                           std::ranges::count(before.readiness.disabled, id) > 0;
      if (is_new || was_off) diff_.never_started.push_back(id);
    }
    diff_.resilience = compare_resilience(before, after, named_resources(), executor_);
    blame_losses(suspects, {}, diff_.resilience.changes);
  }

  void look_ahead(const Suspects& suspects) {
    for (const NodeLossChange& loss : diff_.resilience.changes) {
      if (loss.worse()) told_.nodes.insert(loss.node);
    }
    diff_.later = later_harm(unchanged_, diff_.plan, told_, named_resources(), executor_);
    for (LaterHarm& harm : diff_.later) {
      blame_effects(suspects, harm.course, harm.usual, harm.effects);
      blame_losses(suspects, harm.course, harm.losses);
    }
  }

  std::set<std::string> named_resources() const {
    std::set<std::string> named;
    for (const ConfigurationChange& change : diff_.changes) {
      named.insert(change.resources.begin(), change.resources.end());
    }
    return named;
  }

  void blame_losses(const Suspects& suspects, const Course& course,
                    std::span<NodeLossChange> losses) {
    std::vector<NodeLossChange*> open;
    BlameQuery query{.most_trials = kMostTrialsForLosses};
    for (NodeLossChange& loss : losses) {
      if (!loss.worse() || open.size() == kMostLossesBlamed) continue;
      open.push_back(&loss);
      query.subjects.push_back(loss.now_lost.empty() ? loss.now_split : loss.now_lost);
    }
    query.occurs = [&](const world::Plan& plan) {
      const Baseline baseline = baseline_after(follow(course, plan));
      std::vector<bool> occurs;
      occurs.reserve(open.size());
      for (const NodeLossChange* loss : open) occurs.push_back(is_as_bad(baseline, *loss));
      return occurs;
    };
    auto causes = suspects.blame(query, executor_);
    for (std::size_t index = 0; index < open.size(); ++index)
      open[index]->changes = std::move(causes[index]);
  }

  const world::Situation& start_;
  const Cib& proposal_;
  const Executor& executor_;
  const Snapshot snapshot_;
  const world::Plan unchanged_;
  const Effects without_;
  std::set<std::pair<std::string, Effect::Kind>> redefined_;
  ToldHarm told_;
  Diff diff_;
};

}  // namespace

bool Diff::disruptive() const {
  return disrupts_at_once || std::ranges::any_of(later, &LaterHarm::disruptive);
}

bool Diff::unsafe() const {
  const auto worsens_losses = [](const LaterHarm& harm) { return !harm.losses.empty(); };
  return std::ranges::any_of(later, worsens_losses) || disables_fencing ||
         std::ranges::any_of(changes, &ConfigurationChange::writes_mask) ||
         std::ranges::any_of(resilience.changes, &NodeLossChange::worse) ||
         std::ranges::count(new_findings, Severity::kError, &Finding::severity) > 0;
}

Diff diff(const world::Situation& start, std::span<const Diagnostic> current, const Cib& proposal,
          const Executor& executor) {
  return Comparison(start, proposal, executor).run(current);
}

}  // namespace forebeat::analysis
