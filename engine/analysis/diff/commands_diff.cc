#include "engine/analysis/diff/commands_diff.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "engine/analysis/diff/comparing.h"
#include "engine/base/words.h"
#include "engine/scenario/vocabulary.h"
#include "engine/world/commands.h"

namespace forebeat::analysis {
namespace {

// Compares stage by stage, each from where the one before has left the cluster.
class StagedDiff {
 public:
  StagedDiff(const world::Situation& start, std::span<const Diagnostic> current,
             const Executor& executor)
      : start_(start), current_(current), executor_(executor), situation_(start) {}

  void add(const scenario::Change& text, bool is_only_text, std::vector<Diagnostic>& remarks) {
    std::optional<shells::Script> script;
    do {
      shells::Stage stage =
          world::next_stage(text, script, situation_, shells::Draft::Lines::kOfText);
      std::ranges::copy(stage.diagnostics, std::back_inserter(remarks));
      stages_.push_back(stage.step);
      add_edits(stage, is_only_text && parts_ == 0 && script->done() && stage.step.changes.empty());
      if (!stage.step.changes.empty()) add_events(stage.step.changes);
    } while (!script->done());
  }

  Diff conclude() && {
    if (parts_ == 1) return std::move(first_);
    // What is left unsafe, or happens later, is a matter of the end alone.
    world::Plan all = world::settle(start_, stages_);
    all.end.assumptions.merge(situation_.assumptions);
    Diff whole =
        diff_of_end(start_, current_, Cib{.document = proposal_}, std::move(all), executor_);
    const auto renumber = [&](auto& items) {
      for (auto& item : items) item.changes = renumbered(item.changes, whole.changes);
    };
    renumber(whole.resilience.changes);
    for (LaterHarm& harm : whole.later) {
      renumber(harm.effects);
      renumber(harm.losses);
    }
    whole.changes = std::move(changes_);
    whole.fenced_nodes.assign(fenced_.begin(), fenced_.end());
    whole.pending = std::move(first_.pending);
    whole.effects.clear();
    for (Effect& effect : effects_of(whole.plan, snapshot_of(start_))) {
      const auto causes = causes_.find(effect.resource);
      if (causes != causes_.end() && !is_left_alone(effect, whole.plan))
        whole.effects.push_back({std::move(effect), std::move(causes->second)});
    }
    // What is in maintenance seems lost while Pacemaker is stopped on its node, and is left alone.
    whole.disrupts_at_once =
        upsets_cluster_ || std::ranges::any_of(whole.effects, [&](const CausedEffect& each) {
          return disrupted_.contains(each.effect.resource);
        });
    return whole;
  }

 private:
  void add_edits(const shells::Stage& stage, bool is_all) {
    proposal_ = *stage.step.proposal;
    const Cib proposal{.document = proposal_};
    Diff part = is_all ? diff(situation_, current_, proposal, executor_)
                       : diff_at_once(situation_, proposal, executor_);
    for (ConfigurationChange& change : part.changes) {
      if (change.kind != ConfigurationChange::Kind::kRemoved) continue;
      const auto removal = stage.removals.find(change.xml_id);
      change.line = removal != stage.removals.end() ? removal->second : 0;
    }
    for (const CausedEffect& caused : part.effects) {
      std::vector<std::size_t>& causes = causes_[caused.effect.resource];
      for (const std::size_t change : caused.changes) causes.push_back(changes_.size() + change);
    }
    std::ranges::copy(part.changes, std::back_inserter(changes_));
    if (part.disrupts_at_once) note_disruption(part);
    fenced_.insert(part.fenced_nodes.begin(), part.fenced_nodes.end());
    situation_ = part.plan.end;
    if (++parts_ == 1) first_ = std::move(part);
  }

  // They are those of one command.
  void add_events(const std::vector<scenario::Change>& events) {
    ++parts_;
    world::Plan plan = world::settle(situation_, {scenario::Step{.changes = events}});
    for (const Effect& effect : effects_of(plan, snapshot_of(situation_))) {
      if (!effect.changed()) continue;
      causes_[effect.resource].push_back(changes_.size());
      if (ran_at_first(effect) && (effect.interrupted() || effect.kind == Effect::Kind::kMoved))
        disrupted_.insert(effect.resource);
    }
    upsets_cluster_ |= plan.ending != world::Ending::kQuiet || !plan.fenced_nodes.empty();
    fenced_.insert(plan.fenced_nodes.begin(), plan.fenced_nodes.end());
    std::vector<std::string> texts;
    texts.reserve(events.size());
    for (const scenario::Change& event : events) texts.push_back(change_text(event));
    changes_.push_back({.line = events.front().line,
                        .description = clause_about(texts, "is carried out", "are carried out")});
    situation_ = std::move(plan.end);
  }

  const Effects& unchanged() {
    if (!unchanged_) unchanged_ = by_resource(effects_of(settle_unchanged(start_)));
    return *unchanged_;
  }

  // What the commands themselves have started, they may still put in its place.
  bool ran_at_first(const Effect& effect) { return runs_in(unchanged(), effect.resource); }

  // What has migrated away and back ends up untouched too.
  bool is_left_alone(const Effect& effect, const world::Plan& plan) {
    const auto activity = plan.activities.find(effect.resource);
    const bool has_migrated =
        activity != plan.activities.end() && !activity->second.migrated_from.empty();
    return effect.kind == Effect::Kind::kUntouched && !has_migrated &&
           also_happens(effect, unchanged());
  }

  void note_disruption(const Diff& part) {
    upsets_cluster_ |= !part.fenced_nodes.empty() || part.plan.ending != world::Ending::kQuiet;
    for (const CausedEffect& each : part.effects) {
      if (ran_at_first(each.effect)) disrupted_.insert(each.effect.resource);
    }
  }

  // From places among the net changes to those of the last stage that changed each element.
  std::vector<std::size_t> renumbered(std::span<const std::size_t> places,
                                      std::span<const ConfigurationChange> net) const {
    std::vector<std::size_t> found;
    for (const std::size_t place : places) {
      const auto last = std::ranges::find(changes_.rbegin(), changes_.rend(), net[place].xml_id,
                                          &ConfigurationChange::xml_id);
      if (last != changes_.rend())
        found.push_back(static_cast<std::size_t>(changes_.rend() - last - 1));
    }
    return found;
  }

  const world::Situation& start_;
  std::span<const Diagnostic> current_;
  const Executor& executor_;
  world::Situation situation_;
  scenario::Scenario stages_;
  Document proposal_{"cib"};
  std::size_t parts_ = 0;
  Diff first_{.plan = {.end = start_}};
  std::vector<ConfigurationChange> changes_;
  std::map<std::string, std::vector<std::size_t>> causes_;  // By resource.
  std::optional<Effects> unchanged_;  // What happens without the commands, once that is needed.
  std::set<std::string> fenced_;
  std::set<std::string> disrupted_;  // Resources, by some stage.
  bool upsets_cluster_ = false;      // Some stage gets a node fenced, or does not end quietly.
};

}  // namespace

std::vector<scenario::Change> take_commands(scenario::Scenario& scenario) {
  std::vector<scenario::Change> texts;
  scenario::Scenario rest;
  for (scenario::Step& step : scenario) {
    const auto is_text = [](const scenario::Change& each) {
      return shells::language_of(each).has_value();
    };
    std::ranges::copy_if(step.changes, std::back_inserter(texts), is_text);
    if (std::erase_if(step.changes, is_text) == 0 || !step.changes.empty())
      rest.push_back(std::move(step));
  }
  scenario = std::move(rest);
  return texts;
}

Diff diff_of_commands(const world::Situation& start, std::span<const Diagnostic> current,
                      std::span<const scenario::Change> texts, const Executor& executor,
                      std::vector<Diagnostic>& remarks) {
  StagedDiff staged(start, current, executor);
  for (const scenario::Change& text : texts) staged.add(text, texts.size() == 1, remarks);
  return std::move(staged).conclude();
}

}  // namespace forebeat::analysis
