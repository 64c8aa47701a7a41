#include "service/methods/partitions.h"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/world/outcomes.h"
#include "service/methods/effects.h"
#include "service/methods/scenarios.h"
#include "service/render/effect_summary.h"
#include "service/render/headlines.h"

namespace forebeat::service {
namespace {

void to_proto(const world::SideReport& side, v1::PartitionSide& out) {
  out.mutable_nodes()->Add(side.nodes.begin(), side.nodes.end());
  out.set_has_quorum(side.has_quorum);
  out.set_votes(side.votes);
  out.set_shoots(side.delay.has_value());
  const world::FenceDelay delay = side.delay.value_or(world::FenceDelay{});
  out.set_least_delay_seconds(static_cast<double>(delay.least_ms) / 1000);
  out.set_most_delay_seconds(static_cast<double>(delay.most_ms) / 1000);
  out.mutable_fences()->Add(side.fences.begin(), side.fences.end());
  out.set_survives(side.survives);
}

void to_proto(const world::PartitionReport& report, v1::Partition& out) {
  out.set_step(static_cast<int>(report.step));
  to_proto(report.rest, *out.mutable_rest());
  to_proto(report.cut_off, *out.mutable_cut_off());
  out.set_healed(report.healed);
}

// Leaves out the resources that `out` has already.
void add_split_brain(std::span<const world::DoubleActivity> activities,
                     google::protobuf::RepeatedPtrField<v1::DoubleActivity>& out) {
  std::set<std::string> known;
  for (const v1::DoubleActivity& each : out) known.insert(each.resource());
  for (const world::DoubleActivity& activity : activities) {
    if (known.contains(activity.resource)) continue;
    v1::DoubleActivity& added = *out.Add();
    added.set_resource(activity.resource);
    added.mutable_nodes()->Add(activity.nodes.begin(), activity.nodes.end());
    added.set_promoted(activity.promoted);
    added.set_lasting(activity.lasting);
    added.set_overlooked_on(activity.overlooked_on);
    added.set_description(describe(activity));
  }
}

std::string split_brain_sentence(
    const google::protobuf::RepeatedPtrField<v1::DoubleActivity>& activities) {
  std::vector<std::string> clauses;
  const auto add = [&](bool lasting, bool promoted, std::string_view one,
                       std::string_view several) {
    std::vector<std::string> names;
    for (const v1::DoubleActivity& each : activities) {
      if (each.overlooked_on().empty() && each.lasting() == lasting && each.promoted() == promoted)
        names.push_back(each.resource());
    }
    if (!names.empty()) clauses.push_back(clause_about(names, one, several) + " on both sides");
  };
  add(true, true, "is promoted", "are promoted");
  add(true, false, "runs", "run");
  add(false, true, "may briefly be promoted", "may briefly be promoted");
  add(false, false, "may briefly run", "may briefly run");
  std::vector<std::string> overlooked;
  for (const v1::DoubleActivity& each : activities) {
    if (!each.overlooked_on().empty()) overlooked.push_back(each.resource());
  }
  if (!overlooked.empty())
    clauses.push_back(clause_about(overlooked, "is", "are") + " active twice");
  return clauses.empty() ? "" : "Split brain: " + sentence_of(clauses) + " ";
}

void describe_outcome(const analysis::Forecast& forecast, v1::RaceOutcome& out) {
  const world::Plan& plan = forecast.plan;
  out.set_condition(world::outcome_text(plan.races));
  add_split_brain(plan.split_brain, *out.mutable_split_brain());
  out.set_summary(split_brain_sentence(out.split_brain()) + headline_of(forecast));
  out.set_ending(service::to_proto(plan.ending));
  out.mutable_fenced_nodes()->Add(plan.fenced_nodes.begin(), plan.fenced_nodes.end());
  for (const analysis::Effect& effect : forecast.effects) {
    if (effect.changed()) service::to_proto(effect, *out.add_effects());
  }
}

std::string race_opening(const std::vector<world::FenceRace>& races) {
  const bool may_kill_both = std::ranges::any_of(races, [](const world::FenceRace& race) {
    return std::ranges::count(race.possible, world::RaceWinner::kNeither) > 0;
  });
  return concat({"Fence race: either side may win",
                 may_kill_both ? ", or both may be fenced at once" : "", ". If ",
                 world::outcome_text(races), ": "});
}

}  // namespace

void describe_partitions(const world::Situation& start, const scenario::Scenario& scenario,
                         const world::Plan& plan, v1::PlanResponse& response) {
  for (const world::PartitionReport& report : plan.partitions)
    to_proto(report, *response.add_partitions());
  add_split_brain(plan.split_brain, *response.mutable_split_brain());
  if (!plan.races.empty()) {
    world::for_each_outcome(start, [&](const world::Situation& decided) {
      const analysis::Forecast outcome = analysis::forecast(decided, scenario);
      describe_outcome(outcome, *response.add_race_outcomes());
      add_split_brain(outcome.plan.split_brain, *response.mutable_split_brain());
      return outcome.plan.races;
    });
    response.set_summary(race_opening(plan.races) + response.summary());
  }
  response.set_summary(split_brain_sentence(response.split_brain()) + response.summary());
}

}  // namespace forebeat::service
