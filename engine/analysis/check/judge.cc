#include "engine/analysis/check/judge.h"

#include <algorithm>
#include <optional>
#include <set>

#include "engine/analysis/check/doubts.h"
#include "engine/analysis/check/wording.h"
#include "engine/analysis/validate/validate.h"
#include "engine/base/refusal.h"
#include "engine/base/words.h"
#include "engine/world/outcomes.h"

namespace forebeat::analysis {
namespace {

using Kind = Expectation::Kind;

// A failed expectation explains this many of the resources or nodes that it is about.
constexpr std::size_t kMostExplained = 3;

void append(std::vector<Reason>& reasons, const std::vector<Reason>& more) {
  reasons.insert(reasons.end(), more.begin(), more.end());
}

std::string ending_text(const world::Plan& plan) {
  return concat({plan.ending == world::Ending::kStuck ? "the cluster is stuck: "
                                                      : "the cluster does not settle: ",
                 plan.ending_reason});
}

std::vector<const Effect*> touched(const std::vector<Effect>& all) {
  std::vector<const Effect*> effects;
  for (const Effect& effect : all) {
    if (effect.kind != Effect::Kind::kUntouched || effect.interrupted()) effects.push_back(&effect);
  }
  return effects;
}

std::string effects_text(const std::vector<const Effect*>& effects) {
  std::vector<std::string> texts;
  texts.reserve(effects.size());
  for (const Effect* effect : effects) {
    texts.push_back(concat({effect->resource, " is ", describe(*effect)}));
  }
  return list_text(texts);
}

}  // namespace

Judge::Judge(Replay& replay, const Background& background, std::vector<Outage> outages)
    : replay_(&replay),
      plan_(&replay.plan()),
      background_(&background),
      before_(snapshot_of(*plan_->before)),
      after_(snapshot_of(plan_->end)),
      effects_(effects_of(*plan_)),
      outages_(std::move(outages)) {}

Judgement Judge::judge(const Expectation& expectation, bool explain) {
  Finding finding = examine(expectation);
  return {.kind = key_of(expectation.kind),
          .line = expectation.line,
          .expected = expectation_text(expectation),
          .actual = std::move(finding.actual),
          .reasons = explain && finding.causes ? finding.causes() : std::vector<Reason>()};
}

std::set<std::string_view> Judge::parts_of(std::string_view resource) const {
  std::set<std::string_view> parts;
  for (const Roster* roster : {&before_, &after_}) {
    for (const std::string_view part : roster->effect_names(resource)) parts.insert(part);
  }
  return parts;
}

void Judge::check_names(const Expectation& expectation) const {
  for (const auto& [name, role] : expectation.targets) {
    if (!after_.has(name.text) && !before_.has(name.text)) {
      refuse_unknown("resource", name.text, after_.names(), name.line);
    }
    if (role != Role::kUnknown && !after_.is_promotable(name.text) &&
        !before_.is_promotable(name.text)) {
      refuse_input("not-promotable", {.line = name.line},
                   concat({name.text, " is not promotable, so it has no such role"}));
    }
  }
  for (const Mention& node : expectation.nodes) after_.node(node);
}

std::vector<Copy> Judge::on_its_nodes(const Expectation& expectation,
                                      std::vector<Copy> copies) const {
  if (expectation.nodes.empty()) return copies;
  std::set<std::string_view> wanted;
  for (const Mention& node : expectation.nodes) wanted.insert(after_.node(node));
  std::erase_if(copies, [&](const Copy& copy) {
    return !std::ranges::all_of(copy, [&](const Instance* each) {
      return wanted.contains(each->node) || wanted.contains(each->place());
    });
  });
  return copies;
}

std::string Judge::state_of(const Target& target) const {
  const std::string& name = target.resource.text;
  if (!after_.has(name)) return concat({name, " is no longer configured"});
  const std::vector<Copy> copies = after_.working(target);
  const bool promoted = target.role == Role::kPromoted;
  if (copies.size() > places_of(copies).size()) {
    return concat({target_text(target), " has ", count_text(copies.size(), "instance"), " on ",
                   after_.names_of(copies)});
  }
  if (!copies.empty()) {
    return promoted ? concat({name, " is promoted on ", after_.names_of(copies)})
                    : concat({target_text(target), " runs on ", after_.names_of(copies)});
  }
  if (!after_.working({target.resource}).empty()) {
    return concat({name, promoted ? " is not promoted anywhere" : " has no unpromoted instance"});
  }
  const std::vector<Copy> active = after_.active(name);
  if (active.empty()) return concat({name, " is stopped"});
  const auto is_lost = [&](std::string_view node) {
    return after_.snapshot().find_node(node)->unclean;
  };
  if (std::ranges::all_of(places_of(active), is_lost)) {
    return concat({name, " is lost with ", after_.names_of(active)});
  }
  return concat({name, " has failed or is partly stopped on ", after_.names_of(active)});
}

std::vector<Reason> Judge::causes_in(std::size_t transition, std::string_view resource,
                                     std::string_view node) {
  if (transition == replay_->end() && !after_.has(resource)) return {};
  return replay_->explain(transition, {resource, node, /*tables=*/false}).reasons;
}

Judge::Finding Judge::examine(const Expectation& expectation) {
  check_names(expectation);
  if (expectation.kind == Kind::kNoValidationErrors) return examine_validity();
  // A cluster that never comes to rest has no end state to ask about.
  if (!plan_->settles()) return {ending_text(*plan_)};
  switch (expectation.kind) {
    case Kind::kRunning:
    case Kind::kPromoted:
      return examine_count(expectation);
    case Kind::kStopped:
      return examine_stopped(expectation);
    case Kind::kTogether:
      return examine_together(expectation);
    case Kind::kApart:
      return examine_apart(expectation);
    case Kind::kUntouched:
      return examine_untouched(expectation);
    case Kind::kNothingFenced:
      return examine_fencing();
    case Kind::kNoActions:
      return examine_actions();
    case Kind::kTimeoutsUnder:
      return examine_timeouts(expectation);
    case Kind::kFenced:
      return examine_fenced(expectation);
    case Kind::kBlocked:
      return examine_blocked(expectation);
    case Kind::kNothingLost:
      return examine_losses();
    case Kind::kNeverActiveTwice:
      return examine_double_activity(expectation);
    case Kind::kNoOutage:
      return examine_outages(expectation);
    case Kind::kSettles:
    case Kind::kNoValidationErrors:
      break;
  }
  return plan_->ending == world::Ending::kQuiet ? Finding{} : Finding{ending_text(*plan_)};
}

Judge::Finding Judge::examine_count(const Expectation& expectation) {
  const Target& target = expectation.targets.front();
  const std::size_t found = on_its_nodes(expectation, after_.working(target)).size();
  if (expectation.count ? found == *expectation.count : found >= expectation.at_least.value_or(1)) {
    return {};
  }
  return {state_of(target), [this, &expectation, &target] {
            const bool one_node = expectation.nodes.size() == 1;
            return causes_in(replay_->end(), target.resource.text,
                             one_node ? expectation.nodes.front().text : std::string());
          }};
}

Judge::Finding Judge::examine_stopped(const Expectation& expectation) {
  const std::string& name = expectation.targets.front().resource.text;
  const std::vector<Copy> active = on_its_nodes(expectation, after_.active(name));
  if (active.empty()) return {};
  return {concat({name, " is active on ", after_.names_of(active)}),
          [this, &name] { return causes_in(replay_->end(), name); }};
}

Judge::Finding Judge::examine_together(const Expectation& expectation) {
  const std::vector<Target>& targets = expectation.targets;
  std::vector<std::set<std::string_view>> places;
  places.reserve(targets.size());
  for (const Target& target : targets) places.push_back(places_of(after_.working(target)));
  // The one on the fewest nodes has to have the others beside it on each.
  const auto rarest = std::ranges::min_element(places, {}, &std::set<std::string_view>::size);
  const Target& anchor = targets[rarest - places.begin()];
  if (rarest->empty()) {
    return {state_of(anchor),
            [this, &anchor] { return causes_in(replay_->end(), anchor.resource.text); }};
  }
  for (std::size_t index = 0; index < targets.size(); ++index) {
    for (const std::string_view node : *rarest) {
      if (places[index].contains(node)) continue;
      return {concat({state_of(anchor), ", and ", state_of(targets[index])}),
              [this, &anchor, &absent = targets[index], node, other = *places[index].begin()] {
                auto reasons = causes_in(replay_->end(), anchor.resource.text, other);
                append(reasons, causes_in(replay_->end(), absent.resource.text, node));
                return reasons;
              }};
    }
  }
  return {};
}

Judge::Finding Judge::examine_apart(const Expectation& expectation) {
  std::map<std::string_view, const Target*> occupants;
  for (const Target& target : expectation.targets) {
    // Part of a group is enough to be in the other's way.
    const bool any_role = target.role == Role::kUnknown;
    const auto copies = any_role ? after_.active(target.resource.text) : after_.working(target);
    for (const std::string_view node : places_of(copies)) {
      const auto [occupant, is_first] = occupants.emplace(node, &target);
      if (is_first) continue;
      const std::string_view name = node;
      return {concat({target_text(*occupant->second), " and ", target_text(target), " both run on ",
                      name}),
              [this, first = occupant->second, &target, name] {
                auto reasons = causes_in(replay_->end(), first->resource.text, name);
                append(reasons, causes_in(replay_->end(), target.resource.text, name));
                return reasons;
              }};
    }
  }
  return {};
}

Judge::Finding Judge::examine_untouched(const Expectation& expectation) {
  const std::set<std::string_view> parts = parts_of(expectation.targets.front().resource.text);
  std::vector<const Effect*> effects = touched(effects_);
  std::erase_if(effects, [&](const Effect* each) { return !parts.contains(each->resource); });
  if (effects.empty()) return {};
  return {effects_text(effects), [this, &first = effects.front()->resource] {
            return causes_in(replay_->first_acting_on(first), first);
          }};
}

Judge::Finding Judge::examine_blocked(const Expectation& expectation) const {
  const Target& target = expectation.targets.front();
  const std::set<std::string_view> parts = parts_of(target.resource.text);
  const bool blocked = std::ranges::any_of(effects_, [&](const Effect& effect) {
    return effect.kind == Effect::Kind::kBlocked && parts.contains(effect.resource);
  });
  return blocked ? Finding{} : Finding{state_of(target)};
}

// The connection to a remote node is none.
bool Judge::is_service(std::string_view resource) const {
  const Snapshot::Node* node = after_.snapshot().find_node(resource);
  return node == nullptr || node->kind != NodeStatus::Kind::kRemote;
}

bool Judge::is_made_good(const Effect& loss) const {
  const auto now = std::ranges::find(effects_, loss.resource, &Effect::resource);
  if (now == effects_.end()) return true;
  return std::ranges::any_of(now->after, [&](const Instance& each) {
    return loss.lost ? each.working : each.works_promoted();
  });
}

Judge::Finding Judge::examine_losses() {
  std::vector<std::string> texts;
  std::vector<std::string_view> lost;
  const auto note = [&](const Effect& effect, std::string_view when) {
    if (effect.fence_device || !is_service(effect.resource)) return;
    texts.push_back(
        concat({effect.resource, effect.lost ? " is lost" : " is promoted nowhere", when}));
    if (lost.size() < kMostExplained) lost.emplace_back(effect.resource);
  };
  for (const Effect& effect : background_->lost_by_push) {
    if (!is_made_good(effect)) note(effect, " since the push");
  }
  for (const Effect& effect : effects_) {
    if (effect.lost || effect.lost_promoted) note(effect, "");
  }
  if (lost.empty()) return {};
  return {list_text(texts), [this, lost] {
            std::vector<Reason> reasons;
            for (const std::string_view name : lost)
              append(reasons, causes_in(replay_->end(), name));
            return reasons;
          }};
}

Judge::Finding Judge::examine_outages(const Expectation& expectation) const {
  const bool of_all = expectation.targets.empty();
  const std::set<std::string_view> parts =
      of_all ? std::set<std::string_view>() : parts_of(expectation.targets.front().resource.text);
  std::vector<std::string> texts;
  const auto note = [&](const std::string& resource, bool of_role, std::string_view when) {
    if (of_all ? is_service(resource) : parts.contains(resource))
      texts.push_back(concat({resource, of_role ? " is promoted nowhere" : " is down", when}));
  };
  for (const Effect& effect : background_->lost_by_push)
    note(effect.resource, !effect.lost, " after the push");
  for (const Outage& outage : outages_) {
    const std::string when =
        outage.first_step > 0 ? " after step " + std::to_string(outage.first_step) : "";
    for (const std::string& resource : outage.resources)
      note(resource, outage.of_promoted_role, when);
  }
  for (const Effect& effect : effects_) {
    if (effect.lost && !effect.fence_device && !after_.has(effect.resource))
      note(effect.resource, false, ", and no longer configured");
  }
  // What never works has no outage, and must not pass for that.
  if (texts.empty() && !of_all && after_.working(expectation.targets.front()).empty())
    return {state_of(expectation.targets.front())};
  return {list_text(texts)};
}

Judge::Finding Judge::examine_double_activity(const Expectation& expectation) const {
  const bool of_all = expectation.targets.empty();
  const std::string_view wanted =
      of_all ? std::string_view() : expectation.targets.front().resource.text;
  const std::set<std::string_view> parts = of_all ? std::set<std::string_view>() : parts_of(wanted);
  std::vector<std::string> texts;
  for (const world::DoubleActivity& activity : plan_->split_brain) {
    if (of_all || parts.contains(activity.reported_as)) texts.push_back(describe(activity));
  }
  // Within one side, the scheduler says so. A fence device may start before fencing.
  std::vector<std::string> found;
  for (const Diagnostic& diagnostic : plan_->diagnostics) {
    if (diagnostic.code != "multiply-active" || !(of_all || parts.contains(diagnostic.xml_id)))
      continue;
    const auto effect = std::ranges::find(effects_, diagnostic.xml_id, &Effect::resource);
    if (effect != effects_.end() && effect->fence_device) continue;
    found.push_back(concat({diagnostic.xml_id, " is found active on several nodes"}));
  }
  return {list_text(texts.empty() ? found : texts)};
}

Judge::Finding Judge::examine_fenced(const Expectation& expectation) const {
  const std::string_view node = after_.node(expectation.nodes.front());
  if (std::ranges::count(plan_->fenced_nodes, node) > 0) return {};
  if (plan_->ending == world::Ending::kStuck) return {ending_text(*plan_)};
  const bool disabled = std::ranges::count(plan_->end.assumptions.list(), "fencing-disabled",
                                           &world::Assumption::code) > 0;
  return {concat({node, " is not fenced", disabled ? ", since fencing is disabled" : ""})};
}

Judge::Finding Judge::examine_fencing() {
  const std::vector<std::string>& fenced = plan_->fenced_nodes;
  if (fenced.empty()) return {};
  return {concat({list_text(fenced), fenced.size() == 1 ? " is fenced" : " are fenced"}),
          [this] { return replay_->explain_fencing(); }};
}

Judge::Finding Judge::examine_actions() {
  if (plan_->rounds == 0 && plan_->ending == world::Ending::kQuiet) return {};
  if (plan_->rounds == 0) return {ending_text(*plan_)};
  std::vector<const Effect*> effects = touched(effects_);
  if (effects.empty() && !plan_->fenced_nodes.empty()) return examine_fencing();
  if (effects.empty()) return {"it runs probes, monitors or other actions that move nothing"};
  const std::string actual = effects_text(effects);
  effects.resize(std::min(effects.size(), kMostExplained));
  return {actual, [this, effects] {
            std::vector<Reason> reasons;
            for (const Effect* effect : effects) {
              const std::string& name = effect->resource;
              append(reasons, causes_in(replay_->first_acting_on(name), name));
            }
            return reasons;
          }};
}

Judge::Finding Judge::examine_timeouts(const Expectation& expectation) const {
  if (plan_->ending != world::Ending::kQuiet) return {ending_text(*plan_)};
  const world::CriticalPath& path = plan_->critical_path;
  if (path.total_ms < expectation.limit_ms) return {};
  return {concat({"they total ", duration_text(path.total_ms)}), [&path] {
            std::vector<Reason> reasons;
            for (const world::PathAction& action : path.actions) {
              if (action.timeout == 0 || reasons.size() >= kMostReasons) continue;
              reasons.push_back({.code = "critical-path",
                                 .message = concat({action.key, " on ", action.node, " may take ",
                                                    duration_text(action.timeout)}),
                                 .nodes = {action.node}});
            }
            return reasons;
          }};
}

Judge::Finding Judge::examine_validity() const {
  const Cib configured{plan_->end.cib, background_->configuration.diagnostics};
  std::vector<Reason> errors;
  auto findings = validate(configured, plan_->end.environment, plan_->end.agents.catalogue());
  waive(findings, background_->waivers, configured.document);
  for (const auto& finding : findings) {
    if (finding.severity != Severity::kError) continue;
    errors.push_back({.code = "validation-error",
                      .message = finding.message,
                      .xml_id = finding.xml_id,
                      .line = finding.line});
  }
  if (errors.empty()) return {};
  const std::string actual = concat({"it has ", count_text(errors.size(), "error")});
  errors.resize(std::min(errors.size(), kMostReasons));
  return {actual, [errors] { return errors; }};
}

ScenarioJudgement judge_scenario(world::Situation start, const scenario::Scenario& scenario,
                                 const Background& background,
                                 std::span<const Expectation> expectations, bool explain) {
  ScenarioJudgement result{.judgements = std::vector<Judgement>(expectations.size())};
  std::optional<Judgement> doubt;
  start.truth.deaths_are_reported = false;
  world::for_each_outcome(start, [&](const world::Situation& decided) {
    std::optional<OutageLog> log;
    world::RestObserver observe_rest;
    if (std::ranges::count(expectations, Kind::kNoOutage, &Expectation::kind) > 0) {
      log.emplace(snapshot_of(decided));
      observe_rest = [&](std::size_t step, const world::Situation& now, const world::Activities&) {
        log->note_rest(snapshot_of(now), step, 0);
      };
    }
    Replay replay(decided, scenario, observe_rest);
    const world::Plan& plan = replay.plan();
    Judge judge(replay, background, log ? log->outages(0) : std::vector<Outage>());
    for (std::size_t index = 0; index < expectations.size(); ++index) {
      Judgement& judgement = result.judgements[index];
      if (!judgement.holds()) continue;
      judgement = judge.judge(expectations[index], explain);
      if (judgement.holds() || plan.races.empty()) continue;
      judgement.actual = concat({"if ", world::outcome_text(plan.races), ", ", judgement.actual});
    }
    if (!doubt) doubt = judge_doubts(plan, scenario, background, expectations);
    result.assumptions.merge(plan.end.assumptions);
    result.diagnostics.insert(result.diagnostics.end(), plan.diagnostics.begin(),
                              plan.diagnostics.end());
    return plan.races;
  });
  if (doubt) result.judgements.push_back(*std::move(doubt));
  return result;
}

}  // namespace forebeat::analysis
