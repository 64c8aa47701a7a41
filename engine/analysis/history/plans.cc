#include "engine/analysis/history/plans.h"

#include <algorithm>
#include <unordered_map>

#include "engine/analysis/explain/explainer.h"
#include "engine/analysis/explain/summary.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"

namespace forebeat::history {
namespace {

using Kind = Decision::Kind;
using Actions = std::vector<const GraphAction*>;

// Where it comes among the operations of one primitive. Nothing for monitors and notifications.
std::optional<int> turn_of(const GraphAction& action) {
  if (action.kind != GraphAction::Kind::kResource || action.resource == nullptr || !action.node) {
    return std::nullopt;
  }
  static constexpr std::array<std::string_view, 8> kTurns = {
      "migrate_to", "migrate_from", "demote", "stop", "reload", "reload-agent", "start", "promote"};
  const auto* const found = std::ranges::find(kTurns, action.operation);
  return found != kTurns.end() ? std::optional<int>(found - kTurns.begin()) : std::nullopt;
}

// The history records a reload as a start.
Step step_of(const GraphAction& action) {
  return {std::string(base_name(action.resource->id)), std::string(*action.node),
          std::string(action.operation.starts_with("reload") ? "start" : action.operation)};
}

std::vector<Step> steps_after_fencing(const TransitionGraph& graph, std::string_view node) {
  std::vector<std::vector<ActionIndex>> waiters(graph.actions.size() + graph.missing.size());
  std::vector<ActionIndex> open;
  for (ActionIndex index = 0; index < graph.actions.size(); ++index) {
    const GraphAction& action = graph.actions[index];
    for (const ActionIndex trigger : action.triggers) waiters[trigger].push_back(index);
    if (action.task == Task::kStonith && action.node == node) open.push_back(index);
  }
  std::vector<Step> steps;
  std::vector<bool> seen(graph.actions.size());
  while (!open.empty()) {
    const ActionIndex index = open.back();
    open.pop_back();
    if (seen[index]) continue;
    seen[index] = true;
    if (turn_of(graph.actions[index])) steps.push_back(step_of(graph.actions[index]));
    open.insert(open.end(), waiters[index].begin(), waiters[index].end());
  }
  return steps;
}

void give_reasons(std::string_view subject, std::span<const analysis::Reason> reasons,
                  Intent& intent) {
  intent.why = analysis::summarize(subject, "", reasons);
  for (const analysis::Reason& reason : reasons)
    intent.weight = std::max(intent.weight, reason.weight);
}

Intent fencing_of(const Decision& decision, const analysis::Explainer& explainer) {
  const bool unfences = decision.fence_action == "on";
  Intent intent{.action = unfences ? "unfence" : "fence",
                .resource = std::string(decision.launcher.value_or("")),
                .nodes = {std::string(decision.node)}};
  intent.description = concat({intent.action, " ", decision.node});
  if (!unfences)
    give_reasons(decision.node, explainer.explain({.node = decision.node}).reasons, intent);
  return intent;
}

void note_obstacle(std::string_view resource, std::span<const analysis::Reason> reasons,
                   bool is_stopped, Sighting& sighting) {
  const auto found = std::ranges::find_if(reasons, [&](const analysis::Reason& each) {
    const bool is_ban = each.code == "location" && each.xml_id.starts_with("cli-ban-");
    return !each.nodes.empty() && (each.code == "fail-count" || (is_ban && is_stopped));
  });
  if (found == reasons.end()) return;
  sighting.obstacles.push_back(
      {std::string(resource), found->nodes.front(), found->xml_id, found->message, is_stopped});
}

// No decision tells of what is stopped already and stays so.
void note_what_stays_stopped(const analysis::Explainer& explainer, Sighting& sighting) {
  constexpr std::size_t kMostExplained = 16;
  std::size_t explained = 0;
  for (const Resource* top_level : explainer.cluster().resources) {
    if (is_clone_or_bundle(*top_level)) continue;
    for_each_primitive(*top_level, [&](const Resource& each) {
      if (each.assigned_node != nullptr || each.orphan || each.fence_device ||
          each.target_role == Role::kStopped || ++explained > kMostExplained)
        return;
      note_obstacle(each.id, explainer.explain({.resource = each.id, .tables = false}).reasons,
                    /*is_stopped=*/true, sighting);
    });
  }
}

Intent intent_of(const Decision& decision, const analysis::Explainer& explainer,
                 Sighting& sighting) {
  Intent intent{.action = lower_case(verb_of(decision.kind)),
                .resource = std::string(base_name(decision.resource))};
  if (decision.from) intent.nodes.emplace_back(*decision.from);
  if (decision.to && decision.to != decision.from) intent.nodes.emplace_back(*decision.to);
  intent.description = concat({intent.action, " ", intent.resource});
  if (intent.nodes.size() == 2) {
    intent.description += concat({" from ", intent.nodes[0], " to ", intent.nodes[1]});
  } else if (intent.nodes.size() == 1) {
    intent.description += " on " + intent.nodes[0];
  }
  // The causes of such an instance are those of its role, which is not what a start is about.
  if (decision.kind == Kind::kStart && decision.next_role == Role::kUnpromoted) {
    intent.why = "its clone is short of an instance, and the node can take one";
  } else {
    const std::vector<analysis::Reason> reasons =
        explainer.explain({.resource = decision.resource, .tables = false}).reasons;
    give_reasons(intent.resource, reasons, intent);
    if (intent.nodes.size() == 2)
      note_obstacle(intent.resource, reasons, /*is_stopped=*/false, sighting);
  }
  return intent;
}

std::vector<Step> steps_of(Actions actions) {
  std::ranges::stable_sort(actions, {}, [](const GraphAction* each) { return turn_of(*each); });
  std::vector<Step> steps;
  for (const GraphAction* action : actions) steps.push_back(step_of(*action));
  return steps;
}

void note_clearing(const GraphAction& action, const WorkingSet& cluster, Sighting& sighting) {
  Clearing clearing{std::string(base_name(action.resource->id)), std::string(*action.node)};
  if (sighting.clears(clearing.node, clearing.resource)) return;
  const IntervalMs timeout = cluster.resources.with_id(action.resource->id)->failure_timeout;
  const auto is_due = [&](const Operation& each) {
    return each.failed && each.recorded_at + to_seconds(timeout) <= sighting.time;
  };
  if (std::ranges::any_of(sighting.history_of(clearing.node, clearing.resource), is_due))
    clearing.expired_after = timeout;
  sighting.clearings.push_back(std::move(clearing));
}

}  // namespace

void add_plans(Run run, Sighting& sighting) {
  const Outcome outcome =
      run.schedule({.status = std::nullopt, .placements = false, .parameters = false});
  std::unordered_map<std::string_view, Actions> actions;
  for (const GraphAction& action : outcome.graph.actions) {
    if (action.kind == GraphAction::Kind::kResource)
      sighting.longest_transition += to_seconds(action.timeout());
    if (action.task == Task::kClearFailcount) note_clearing(action, run.cluster(), sighting);
    if (!turn_of(action)) continue;
    actions[action.resource->id].push_back(&action);
    sighting.planned.insert(step_of(action));
  }
  if (outcome.decisions.empty()) return;
  const analysis::Explainer explainer(std::move(run), {.decisions = outcome.decisions});
  for (const Decision& decision : outcome.decisions) {
    Plan& plan = sighting.plans.emplace_back(
        decision.kind == Kind::kFence
            ? Plan{fencing_of(decision, explainer),
                   steps_after_fencing(outcome.graph, decision.node)}
            : Plan{intent_of(decision, explainer, sighting), steps_of(actions[decision.resource])});
    if (decision.blocked) plan.intent.result = Result::kBlocked;
  }
  note_what_stays_stopped(explainer, sighting);
}

}  // namespace forebeat::history
