#include "engine/analysis/diff/diff.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "engine/analysis/diff/blame.h"
#include "engine/analysis/diff/comparing.h"
#include "engine/analysis/diff/overruling.h"
#include "engine/base/pacemaker_words.h"
#include "engine/scenario/edits.h"

namespace forebeat::analysis {
namespace {

// A trial of these settles the loss of each of them as well.
constexpr std::size_t kMostLossesBlamed = 3;
constexpr std::size_t kMostTrialsForLosses = 32;

bool has_the_like(const Effects& effects, const Effect& effect, const Effects& usual) {
  const auto found = effects.find(effect.resource);
  return found != effects.end() && found->second.kind == effect.kind &&
         !also_happens(found->second, usual);
}

class Comparison {
 public:
  Comparison(const world::Situation& start, const Cib& proposal, const Executor& executor,
             std::optional<world::Plan> reached = std::nullopt)
      : start_(start),
        proposal_(proposal),
        executor_(executor),
        snapshot_(snapshot_of(start)),
        unchanged_(settle_unchanged(start)),
        without_(by_resource(effects_of(unchanged_, snapshot_))),
        is_pushed_(!reached),
        diff_{.changes = list_changes(start.cib, proposal.document),
              .plan = reached ? *std::move(reached) : push()},
        suspects_(start, proposal.document, diff_.changes) {
    compare_effects();
  }

  bool has_changes() const { return !diff_.changes.empty(); }

  void blame_what_happens_at_once() {
    if (!has_changes()) return;
    for (CausedEffect& caused : diff_.effects) caused.changes = evident_cause(caused.effect);
    blame_effects({}, without_, diff_.effects);
  }

  // Both configurations are held against the same status.
  void compare_findings(std::span<const Diagnostic> current) {
    Cib pushed{start_.cib, proposal_.diagnostics};
    scenario::replace_configuration(pushed.document, proposal_.document);
    const std::vector<Finding> before = validate(Cib{start_.cib, {current.begin(), current.end()}},
                                                 start_.environment, {}, start_.quorum);
    const std::vector<Finding> after = validate(pushed, start_.environment, {}, start_.quorum);
    diff_.mended_findings = only_in(before, after);
    diff_.new_findings = overruled_agents(unchanged_, diff_.plan, diff_.mended_findings);
    std::ranges::move(only_in(after, before), std::back_inserter(diff_.new_findings));
  }

  void compare_prospects() {
    compare_readiness();
    told_.add(diff_.resilience);
    Outlook outlook =
        look_ahead(unchanged_, diff_.plan, told_, {named_resources(), retired_nodes()}, executor_);
    outlook.list_limits(diff_.plan.end.assumptions);
    diff_.later_is_partial = outlook.is_partial();
    diff_.later = std::move(outlook.harm);
  }

  void blame_prospects() {
    if (!has_changes()) return;
    blame_losses({}, diff_.resilience.changes);
    for (LaterHarm& harm : diff_.later) {
      blame_effects(harm.course, harm.usual, harm.effects);
      blame_losses(harm.course, harm.losses);
    }
  }

  Diff take() { return std::move(diff_); }

 private:
  world::Plan push() {
    return world::settle(start_, {scenario::Step{.proposal = proposal_.document}},
                         [this](const world::Round& round) { note_redefined(round); });
  }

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

  // What needs no trial: the one change that adds, removes or redefines the resource.
  std::vector<std::size_t> evident_cause(const Effect& effect) const {
    const auto usual = without_.find(effect.resource);
    if (usual == without_.end() || effect.kind == Effect::Kind::kStopped) {
      return suspects_.adding_or_removing(effect.resource);
    }
    const bool for_itself = usual->second.kind == Effect::Kind::kUntouched &&
                            redefined_.contains({effect.resource, effect.kind});
    return for_itself ? suspects_.redefining(effect.resource) : std::vector<std::size_t>();
  }

  // What one push would not bring about is the doing of an event, or of the order of the steps.
  std::vector<std::vector<std::size_t>> causes_of(const BlameQuery& query) {
    std::vector<std::vector<std::size_t>> causes = suspects_.blame(query, executor_);
    if (is_pushed_ || causes.empty()) return causes;
    const std::vector<bool> occurs = query.occurs(push());
    for (std::size_t place = 0; place < causes.size(); ++place) {
      if (!occurs[place]) causes[place].clear();
    }
    return causes;
  }

  // Of those that have no cause yet. They come with the last step of the course.
  void blame_effects(const Course& course, const Effects& usual,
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
      const Effects at_once = by_resource(effects_of(plan, snapshot_));
      const Effects later =
          course.empty() ? Effects() : by_resource(effects_of(follow(course, plan)));
      std::vector<bool> occurs;
      occurs.reserve(open.size());
      // A change that only puts it off is no cause.
      for (const CausedEffect* caused : open)
        occurs.push_back(has_the_like(at_once, caused->effect, without_) ||
                         has_the_like(later, caused->effect, usual));
      return occurs;
    };
    auto causes = causes_of(query);
    for (std::size_t index = 0; index < open.size(); ++index)
      open[index]->changes = std::move(causes[index]);
  }

  void compare_readiness() {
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
  }

  // The cluster nodes that the proposal leaves out, if it lists any.
  std::set<std::string> retired_nodes() const {
    const auto nodes_of = [](const Document& cib) {
      return cib.root().child("configuration")->child("nodes")->children("node");
    };
    std::set<std::string> names;
    if (nodes_of(proposal_.document) == NamedChildren::End()) return names;
    for (const Element* node : nodes_of(start_.cib))
      names.emplace(node->attribute("uname").value_or(""));
    for (const Element* node : nodes_of(proposal_.document))
      names.erase(std::string(node->attribute("uname").value_or("")));
    return names;
  }

  std::set<std::string> named_resources() const {
    std::set<std::string> named;
    for (const ConfigurationChange& change : diff_.changes) {
      named.insert(change.resources.begin(), change.resources.end());
    }
    return named;
  }

  void blame_losses(const Course& course, std::span<NodeLossChange> losses) {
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
    auto causes = causes_of(query);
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
  const bool is_pushed_;  // If not, the plan has taken several steps.
  Diff diff_;
  const Suspects suspects_;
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
         std::ranges::any_of(new_findings, is_hazard) ||
         std::ranges::count(new_findings, Severity::kError, &Finding::severity) > 0;
}

Diff diff(const world::Situation& start, std::span<const Diagnostic> current, const Cib& proposal,
          const Executor& executor) {
  Comparison comparison(start, proposal, executor);
  comparison.blame_what_happens_at_once();
  comparison.compare_findings(current);
  if (comparison.has_changes()) comparison.compare_prospects();
  comparison.blame_prospects();
  return comparison.take();
}

Diff diff_at_once(const world::Situation& start, const Cib& proposal, const Executor& executor) {
  Comparison comparison(start, proposal, executor);
  comparison.blame_what_happens_at_once();
  return comparison.take();
}

Diff diff_of_end(const world::Situation& start, std::span<const Diagnostic> current,
                 const Cib& proposal, world::Plan reached, const Executor& executor) {
  Comparison comparison(start, proposal, executor, std::move(reached));
  comparison.compare_findings(current);
  comparison.compare_prospects();
  comparison.blame_prospects();
  return comparison.take();
}

}  // namespace forebeat::analysis
