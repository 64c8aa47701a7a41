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

// A resource that one configuration lacks is as good as stopped in it.
bool also_happens(const Effect& effect, const Effects& others) {
  const auto other = others.find(effect.resource);
  if (other == others.end()) return effect.kind == Effect::Kind::kUntouched;
  return effect.kind == other->second.kind && effect.after == other->second.after &&
         effect.interruptions == other->second.interruptions;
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
    blame_effects(suspects);
    compare_readiness(suspects);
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
        diff_.disruptive |= disturbs(effect, without_);
        diff_.effects.push_back({std::move(effect)});
      } else if (effect.kind != Effect::Kind::kUntouched) {
        diff_.pending.push_back(std::move(effect));
      }
    }
    for (const std::string& node : diff_.plan.fenced_nodes) {
      if (std::ranges::count(unchanged_.fenced_nodes, node) == 0)
        diff_.fenced_nodes.push_back(node);
    }
    const bool unsettles =
        diff_.plan.ending != world::Ending::kQuiet && diff_.plan.ending != unchanged_.ending;
    diff_.disruptive |= unsettles || !diff_.fenced_nodes.empty();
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

  void blame_effects(const Suspects& suspects) {
    std::vector<CausedEffect*> open;
    BlameQuery query;
    for (CausedEffect& caused : diff_.effects) {
      caused.changes = evident_cause(suspects, caused.effect);
      if (!caused.changes.empty()) continue;
      open.push_back(&caused);
      query.subjects.push_back({caused.effect.resource, caused.effect.parent});
    }
    // Where a resource lands can hang on any number of tie-breaks, so that is not asked.
    query.occurs = [&](const world::Plan& plan) {
      const Effects effects = by_resource(effects_of(plan, snapshot_));
      std::vector<bool> occurs;
      for (const CausedEffect* caused : open) {
        const auto found = effects.find(caused->effect.resource);
        occurs.push_back(found != effects.end() && found->second.kind == caused->effect.kind &&
                         !also_happens(found->second, without_));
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
    std::set<std::string> named;
    for (const ConfigurationChange& change : diff_.changes) {
      named.insert(change.resources.begin(), change.resources.end());
    }
    diff_.resilience = compare_resilience(before, after, named, executor_);
    blame_losses(suspects);
  }

  void blame_losses(const Suspects& suspects) {
    std::vector<NodeLossChange*> open;
    BlameQuery query{.most_trials = kMostTrialsForLosses};
    for (NodeLossChange& loss : diff_.resilience.changes) {
      if (!loss.worse() || open.size() == kMostLossesBlamed) continue;
      open.push_back(&loss);
      query.subjects.push_back(loss.now_lost);
    }
    query.occurs = [&](const world::Plan& plan) {
      const Baseline baseline = baseline_after(plan);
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
  Diff diff_;
};

}  // namespace

bool Diff::unsafe() const {
  return disables_fencing || std::ranges::any_of(changes, &ConfigurationChange::writes_mask) ||
         std::ranges::any_of(resilience.changes, &NodeLossChange::worse) ||
         std::ranges::count(new_findings, Severity::kError, &Finding::severity) > 0;
}

Diff diff(const world::Situation& start, std::span<const Diagnostic> current, const Cib& proposal,
          const Executor& executor) {
  return Comparison(start, proposal, executor).run(current);
}

}  // namespace forebeat::analysis
