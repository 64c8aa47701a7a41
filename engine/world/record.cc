#include "engine/world/record.h"

#include <algorithm>

#include "engine/base/refusal.h"
#include "engine/model/working_set.h"

namespace forebeat::world {

void Record::count_transition() {
  if (++transitions_ <= kMaxTransitions) return;
  refuse_over_limit(
      "scenario-too-long", {},
      concat({"the scenario takes more than the limit of ", std::to_string(kMaxTransitions),
              " transitions; shorten its waits, or split it"}));
}

void Record::add_round(const Document& input, const Environment& environment,
                       const Outcome& outcome, TransitionReport& report) {
  // Fencing that fails again as it did before is no news.
  const auto is_known = [&](const std::string& failure) {
    return std::ranges::count(last_failures_, failure) > 0;
  };
  if (!report.changed && std::ranges::all_of(report.failures, is_known)) return;
  last_failures_ = report.failures;
  if (observe_) {
    std::vector<std::string> failures = report.failures;
    if (is_cut_short()) failures.push_back(turn_->cut_short);
    observe_({step_, input, environment, outcome, failures, report.interruption, report.tried,
              turn_ ? turn_->members : std::span<const std::string>(), is_cut_short()});
  }
  if (!is_cut_short()) {
    for (PathAction& action : longest_chain(outcome.graph, report.tried))
      add_to_path(std::move(action));
  }
  for (const std::string& node : report.fenced_nodes) list_as_fenced(node);
  add_activities(std::exchange(report.activities, {}));
  add_double_activity(report.double_activity);
  ++plan_.rounds;
}

void Record::add_rounds_of(const Plan& sequel) {
  for (const PathAction& action : sequel.critical_path.actions) add_to_path(action);
  for (const std::string& node : sequel.fenced_nodes) list_as_fenced(node);
  add_activities(sequel.activities);
  add_double_activity(sequel.split_brain);
  for (const Diagnostic& diagnostic : sequel.diagnostics) diagnostics_.add(diagnostic);
  plan_.rounds += sequel.rounds;
}

// Its round counts on from those so far.
void Record::add_to_path(PathAction action) {
  action.round += plan_.rounds;
  plan_.critical_path.total_ms += action.timeout;
  plan_.critical_path.actions.push_back(std::move(action));
}

void Record::add_activities(Activities latest) {
  // That leaves those of the resources that have some already.
  plan_.activities.merge(latest);
  for (auto& [resource, more] : latest) {
    Activity& activity = plan_.activities[resource];
    activity.interrupted_on.merge(more.interrupted_on);
    activity.migrated_from.merge(more.migrated_from);
    activity.started_on.merge(more.started_on);
    activity.reloaded |= more.reloaded;
  }
}

void Record::add_double_activity(std::span<const DoubleActivity> latest) {
  for (const DoubleActivity& each : latest) {
    if (std::ranges::count(plan_.split_brain, each.resource, &DoubleActivity::resource) == 0)
      plan_.split_brain.push_back(each);
  }
}

void Record::list_as_fenced(const std::string& node) {
  if (std::ranges::count(plan_.fenced_nodes, node) == 0) plan_.fenced_nodes.push_back(node);
}

void Record::add_fenced(std::span<const std::string> nodes, const WorkingSet& loaded) {
  for (const std::string& node : nodes) {
    list_as_fenced(node);
    for (const Resource* resource : loaded.nodes.named(node)->running) {
      plan_.activities[std::string(reported_id(*resource))].interrupted_on.insert(node);
    }
  }
}

void Record::note_rest(const Situation& situation) {
  if (observe_rest_ && !turn_) observe_rest_(step_, situation, plan_.activities);
}

}  // namespace forebeat::world
