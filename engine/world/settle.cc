#include "engine/world/settle.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/base/words.h"
#include "engine/model/working_set.h"
#include "engine/scenario/vocabulary.h"
#include "engine/world/clock.h"
#include "engine/world/provisos.h"
#include "engine/world/record.h"
#include "engine/world/sides.h"

namespace forebeat::world {
namespace {

using scenario::Change;

// Nobody acts in the very second in which the cluster goes idle.
constexpr EpochSeconds kPauseAfterStep = 5;

// The time that passes once the step has settled.
EpochSeconds time_after(const scenario::Step& step, bool is_last) {
  const EpochSeconds wait = step.wait();
  const bool acts = step.proposal || std::ranges::any_of(step.changes, [](const Change& change) {
                      return change.kind != Change::Kind::kWait;
                    });
  return acts && (wait > 0 || !is_last) ? wait + kPauseAfterStep : wait;
}

void warn_of_absent_remotes(const scenario::Scenario& scenario, const Situation& end,
                            Diagnostics& diagnostics) {
  for (const scenario::Step& step : scenario) {
    for (const Change& change : step.changes) {
      if (change.kind != Change::Kind::kNodeUp) continue;
      for (const NodeStatus& node : end.status->nodes) {
        if (node.kind != NodeStatus::Kind::kRemote || node.online ||
            !equals_ignoring_case(node.name, change.node) ||
            end.truth.dead_remotes.contains(node.name)) {
          continue;
        }
        diagnostics.warning("remote-not-connected", {},
                            concat({change_text(change),
                                    ": the node is on, but it joins only when its connection is "
                                    "started, as after its reconnect_interval or a cleanup of ",
                                    node.name}));
      }
    }
  }
}

void warn_of_untried_failures(const Situation& end, Diagnostics& diagnostics) {
  for (const DoomedOperation& doomed : end.truth.doomed_operations) {
    if (doomed.tried) continue;
    diagnostics.warning(
        "never-tried", {},
        concat({change_text(doomed.change), " has no effect: the operation is never tried"}));
  }
}

void list_assumptions(Situation& end, const WorkingSet& cluster) {
  Assumptions& assumptions = end.assumptions;
  for (const ResourceStatus& resource : end.status->resources) {
    for_each_status(resource, [&](const ResourceStatus& part, const ResourceStatus* /*parent*/) {
      if (!part.children.empty() || part.active_nodes.empty() || part.role <= Role::kStarted)
        return;
      if (end.agents.is_modelled(part.display_id())) return;
      assumptions.add("promotion-scores",
                      "The promotion scores of % stay as they are, though agents can change them.",
                      part.configured_id);
    });
  }
  const auto is_missing = [](const NodeStatus& node) { return node.expected_up && !node.online; };
  if (!cluster.options.fencing_enabled && std::ranges::any_of(end.status->nodes, is_missing)) {
    assumptions.add(
        "fencing-disabled",
        "Fencing is disabled, so a lost node is trusted to have stopped its resources.");
  }
  assume_time_zone(end);
  assumptions.add("operations-succeed", "Operations succeed unless the scenario says otherwise.");
}

void conclude(const Settler& settler, Plan& plan) {
  plan.ending = settler.ending();
  plan.ending_reason = settler.ending_reason();
  for (const Decision& decision : settler.outcome().decisions) {
    if (decision.blocked || plan.ending == Ending::kStuck) {
      plan.blocked.emplace_back(decision).blocked = true;
    }
  }
  plan.has_work_left = std::ranges::any_of(
      settler.outcome().graph.actions,
      [](const GraphAction& action) { return action.kind != GraphAction::Kind::kPseudo; });
  plan.recheck_by = settler.outcome().graph.recheck_by;
  plan.followers = followers_of_promotables(settler.cluster());
  list_assumptions(plan.end, settler.cluster());
}

void add_diagnostics(const scenario::Scenario& scenario, Record& record, Plan& plan) {
  warn_of_untried_failures(plan.end, record.diagnostics());
  warn_of_absent_remotes(scenario, plan.end, record.diagnostics());
  plan.diagnostics = record.diagnostics().list();
}

// Whether the operations that the scenario dooms are all on cluster nodes that have been fenced.
bool has_outlived_its_faults(const Plan& plan) {
  const NodeNames members = members_of(*plan.before);
  return std::ranges::all_of(plan.end.truth.doomed_operations, [&](const DoomedOperation& doomed) {
    const std::string& node = doomed.change.node;
    return members.contains(node) && std::ranges::count(plan.fenced_nodes, node) > 0;
  });
}

Plan play_sequel(const Scheduling& scheduling, const Situation& fenced) {
  Plan plan{.end = fenced};
  Record record(plan, {.schedule = scheduling.schedule});
  Settler settler(plan.end, record);
  settler.settle();
  settler.pass_time(0);
  conclude(settler, plan);
  plan.diagnostics = record.diagnostics().list();
  return plan;
}

// What only this scenario has brought along is set aside meanwhile.
void end_with_sequel(const Scheduling& scheduling, Record& record, Plan& plan) {
  std::vector<DoomedOperation> doomed = std::exchange(plan.end.truth.doomed_operations, {});
  Assumptions assumptions = std::exchange(plan.end.assumptions, {});
  const std::shared_ptr<const Plan> sequel = scheduling.sequels->after(
      plan.fenced_nodes.back(), plan.end, std::bind_front(play_sequel, std::cref(scheduling)));
  record.add_rounds_of(*sequel);
  assumptions.merge(sequel->end.assumptions);
  plan.end = sequel->end;
  plan.end.truth.doomed_operations = std::move(doomed);
  plan.end.assumptions = std::move(assumptions);
  plan.ending = sequel->ending;
  plan.ending_reason = sequel->ending_reason;
  plan.blocked = sequel->blocked;
  plan.has_work_left = sequel->has_work_left;
  plan.recheck_by = sequel->recheck_by;
  plan.followers = sequel->followers;
}

// Returns whether it has stopped where a sequel can take over, which is then the plan's end.
bool settle_up_to_sequel(Sides& sides, const Record& record, Plan& plan) {
  while (sides.settle_until_fencing()) {
    plan.end = sides.situation();
    if (!record.last_round_had_failures() && has_outlived_its_faults(plan)) return true;
  }
  return false;
}

}  // namespace

Plan settle(const Situation& start, const scenario::Scenario& scenario,
            const RoundObserver& observe, const RestObserver& observe_rest) {
  Plan plan{.before = start.status, .end = start};
  Record record(plan, observe, observe_rest);
  Sides sides(start, plan, record);
  if (scenario.empty()) sides.settle();
  for (const scenario::Step& step : scenario) {
    record.begin_step();
    if (!sides.apply(step)) break;
    sides.settle();
    sides.pass_time(time_after(step, &step == &scenario.back()));
    if (!sides.settler().is_idle()) break;
  }
  plan.end = sides.situation();
  conclude(sides.settler(), plan);
  update_provisos(plan);
  add_diagnostics(scenario, record, plan);
  return plan;
}

Plan settle_with(const Scheduling& scheduling, const Situation& start, const scenario::Step& step) {
  Plan plan{.before = start.status, .end = start};
  Record record(plan, scheduling);
  Sides sides(start, plan, record);
  record.begin_step();
  sides.apply(step);
  if (scheduling.sequels == nullptr) sides.settle();
  if (scheduling.sequels != nullptr && settle_up_to_sequel(sides, record, plan)) {
    end_with_sequel(scheduling, record, plan);
  } else {
    sides.pass_time(0);
    plan.end = sides.situation();
    conclude(sides.settler(), plan);
  }
  add_diagnostics({step}, record, plan);
  return plan;
}

std::optional<Plan> settle_next_recheck(const Situation& idle) {
  if (!idle.controller.recheck_at) return std::nullopt;
  return settle_recheck_at(idle, *idle.controller.recheck_at);
}

Plan settle_recheck_at(const Situation& idle, EpochSeconds time) {
  Situation later = idle;
  set_clock(later, std::max(time, idle.now()));
  later.controller.must_schedule = true;
  return settle(later, {});
}

std::optional<EpochSeconds> next_busy_recheck(const Plan& plan) {
  const std::optional<EpochSeconds> first = plan.end.controller.recheck_at;
  if (!first || plan.ending != Ending::kQuiet) return std::nullopt;
  if (plan.has_work_left) return first;
  const EpochSeconds end =
      std::min(plan.end.now() + kDateSpecOutlook, plan.recheck_by.value_or(INT64_MAX));
  const EpochSeconds stride =
      std::clamp<EpochSeconds>(*first - plan.end.controller.scheduled_at, 60, 900);
  const EpochSeconds turn = skip_idle_rechecks(plan.end, *first, stride, end);
  return turn <= end ? turn : plan.recheck_by;
}

}  // namespace forebeat::world
