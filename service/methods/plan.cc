#include "service/methods/plan.h"

#include <algorithm>

#include "engine/analysis/plan/forecast.h"
#include "engine/analysis/plan/handovers.h"
#include "engine/analysis/validate/hazards.h"
#include "engine/cib/release_of.h"
#include "engine/cib/writer.h"
#include "engine/world/agents/models_in_use.h"
#include "engine/world/provisos.h"
#include "service/frame/errors.h"
#include "service/frame/threads.h"
#include "service/methods/cluster.h"
#include "service/methods/convert.h"
#include "service/methods/effects.h"
#include "service/methods/inputs.h"
#include "service/methods/partitions.h"
#include "service/methods/runbook.h"
#include "service/methods/scenarios.h"
#include "service/render/analysis_text.h"
#include "service/render/headlines.h"
#include "service/render/runbook_text.h"

namespace forebeat::service {
namespace {

std::string iso_text(EpochSeconds time) {
  std::string text = utc_text(time);
  std::ranges::replace(text, ' ', 'T');
  return text;
}

void add_round(const v1::PlanRequest& request, const world::Round& round, v1::Round& out) {
  out.set_step(static_cast<int>(round.step));
  out.set_time(iso_text(round.environment.now.epoch));
  out.set_has_quorum(round.outcome.before.has_quorum);
  add_decisions(round.outcome.decisions, *out.mutable_decisions());
  out.mutable_failures()->Add(round.failures.begin(), round.failures.end());
  out.mutable_side()->Add(round.side.begin(), round.side.end());
  if (!round.interruption.empty())
    out.add_failures(concat({"it is cut short, as ", round.interruption}));
  add_all(analysis::handovers_in(round), out.mutable_handovers());
  out.set_action_count(static_cast<int>(round.outcome.graph.actions.size()));
  if (request.show_graphs()) to_proto(round.outcome.graph, *out.mutable_graph());
  if (request.show_round_cibs()) out.set_input_cib(to_xml(round.input));
}

void set_critical_path(const world::CriticalPath& path, v1::CriticalPath& out) {
  for (const world::PathAction& action : path.actions) {
    v1::PathAction& added = *out.add_actions();
    added.set_round(static_cast<int>(action.round));
    added.set_action_id(static_cast<int>(action.action_id));
    added.set_key(action.key);
    added.set_node(action.node);
    added.set_timeout_ms(action.timeout);
  }
  out.set_total_timeout_seconds(static_cast<double>(path.total_ms) / 1000);
  out.set_caveat("This leaves out the time to detect a failure, elections and throttling.");
}

void describe_outage(const analysis::Outage& outage, v1::Outage& out) {
  add_all(outage.resources, out.mutable_resources());
  out.set_of_promoted_role(outage.of_promoted_role);
  out.set_first_step(static_cast<int>(outage.first_step));
  if (outage.last_step) out.set_last_step(static_cast<int>(*outage.last_step));
  out.set_seconds(static_cast<double>(outage.seconds));
  out.set_description(service::describe(outage));
}

void describe_aim(const analysis::MissedAim& aim, v1::MissedAim& out) {
  out.set_step(static_cast<int>(aim.step));
  out.set_change(aim.change);
  out.set_outcome(aim.outcome);
  out.set_reason(aim.reason);
}

void describe_recheck(const analysis::NextRecheck& recheck, v1::NextRecheck& out) {
  out.set_time(iso_text(recheck.time));
  out.set_seconds(static_cast<double>(recheck.seconds));
  out.set_description(service::describe(recheck));
  for (const analysis::Effect& effect : recheck.effects) to_proto(effect, *out.add_effects());
  add_all(recheck.fenced_nodes, out.mutable_fenced_nodes());
}

// What a client needs to know in order to offer the next question.
void describe_choices(const world::Situation& end, v1::PlanResponse& response) {
  for (const ReleaseRow& row : release_table())
    response.add_known_versions(std::string(row.version));
  for (const world::agents::ModelInUse& model : world::agents::models_in_use(end.agents)) {
    v1::AgentModel& added = *response.add_agent_models();
    added.set_resource(model.resource);
    added.set_agent(model.agent);
    added.set_release(model.release);
    added.set_in_use(model.steers);
  }
  const Element& constraints = *end.cib.root().child("configuration")->child("constraints");
  for (const Element* constraint : constraints.children()) {
    v1::Constraint& added = *response.add_constraints();
    added.set_id(std::string(constraint->id()));
    if (constraint->name() == "rsc_location" && constraint->id().starts_with("cli-"))
      added.set_moved_resource(std::string(constraint->attribute("rsc").value_or("")));
  }
}

void describe(const analysis::Forecast& forecast, v1::PlanResponse& response) {
  const world::Plan& plan = forecast.plan;
  response.set_summary(headline_of(forecast));
  response.set_ending(to_proto(plan.ending));
  response.set_ending_reason(plan.ending_reason);
  to_proto(*plan.before, *response.mutable_before());
  to_proto(*plan.end.status, *response.mutable_after());
  for (const analysis::Effect& effect : forecast.effects) to_proto(effect, *response.add_effects());
  for (const analysis::Outage& outage : forecast.outages)
    describe_outage(outage, *response.add_outages());
  for (const auto& aim : forecast.missed_aims) describe_aim(aim, *response.add_missed_aims());
  response.mutable_fenced_nodes()->Add(plan.fenced_nodes.begin(), plan.fenced_nodes.end());
  if (forecast.next_recheck)
    describe_recheck(*forecast.next_recheck, *response.mutable_next_recheck());
  add_decisions(plan.blocked, *response.mutable_blocked());
  set_critical_path(plan.critical_path, *response.mutable_critical_path());
  add_assumptions(plan.end.assumptions, *response.mutable_assumptions());
  add_diagnostics(plan.diagnostics, *response.mutable_diagnostics());
}

void add_hazards(const std::vector<std::string>& hazards, v1::PlanResponse& response) {
  add_all(hazards, response.mutable_hazards());
  if (!hazards.empty())
    *response.mutable_summary() += concat({" It may not go so: ", hazards.front(), "."});
}

void add_commands(const std::vector<analysis::Commands>& by_step, v1::PlanResponse& response) {
  for (const analysis::Commands& commands : by_step) {
    v1::StepCommands& added = *response.add_commands();
    added.set_step(response.commands_size());
    add_all(commands, added.mutable_commands());
  }
}

}  // namespace

void handle_plan(const CallContext& context, const v1::PlanRequest& request,
                 v1::PlanResponse& response) {
  const Cib cib = read_request_cib(context, request);
  const world::Situation saved = open_cluster(context, cib, cluster_fields(request));
  world::Situation start = saved;
  scenario::Scenario scenario = from_proto(request.scenario());
  const std::optional<shells::Language> language = language_named(request.commands());
  const analysis::ExecutionTimes times(cib.document);
  if (request.rolling()) {
    const world::Plan settled = world::settle(start, scenario);
    const analysis::Runbook runbook = analysis::rolling_runbook(
        settled, times, language.value_or(shells::Language::kPcs), executor_for(context));
    to_proto(runbook, settled.end, *response.mutable_runbook());
    add_diagnostics(settled.diagnostics, *response.mutable_diagnostics());
    start = settled.end;
    start.assumptions.merge(runbook.assumptions);
    scenario = scenario_of(runbook);
  }
  analysis::Estimate estimate;
  std::size_t bytes = 0;
  const analysis::Forecast forecast =
      analysis::forecast(start, scenario, [&](const world::Round& round) {
        v1::Round& added = *response.add_rounds();
        add_round(request, round, added);
        estimate += times.estimate(round);
        bytes += added.ByteSizeLong();
        if (bytes > context.limits.response_bytes)
          throw response_too_large(context.limits.response_bytes);
        if (context.observer != nullptr)
          context.observer->graph_built(round.outcome.graph.actions.size());
      });
  add_diagnostics(cib.diagnostics, *response.mutable_diagnostics());
  response.set_pacemaker_release(release_text(cib.document.release()));
  describe(forecast, response);
  describe_choices(forecast.plan.end, response);
  describe_partitions(start, scenario, forecast.plan, response);
  if (estimate.has_basis()) to_proto(estimate, *response.mutable_estimate());
  if (language) add_commands(analysis::commands_by_step(scenario, *language, start), response);
  if (request.rolling()) response.set_summary(headline_of(response.runbook()));
  // Without a scenario, the answer is what the cluster is about to try.
  if (request.rolling() || !scenario.empty())
    response.mutable_summary()->append(world::provisos_text(forecast.plan.end.assumptions));
  add_hazards(analysis::hazards_among(analysis::hazards_of(saved, forecast.plan.end)), response);
  if (request.show_resulting_cib()) response.set_resulting_cib(to_xml(forecast.plan.end.cib));
  if (request.format() == v1::FORMAT_MARKDOWN) response.set_output(markdown_of(response));
  if (request.format() == v1::FORMAT_TEXT)
    response.set_output(text_of(response, {request.color()}));
}

}  // namespace forebeat::service
