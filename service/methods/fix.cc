#include "service/methods/fix.h"

#include "engine/analysis/fix/fix.h"
#include "engine/cib/release_of.h"
#include "engine/cib/writer.h"
#include "service/frame/threads.h"
#include "service/methods/cluster.h"
#include "service/methods/convert.h"
#include "service/methods/effects.h"
#include "service/methods/explain.h"
#include "service/methods/inputs.h"
#include "service/methods/runbook.h"
#include "service/methods/scenarios.h"
#include "service/render/fix_text.h"

namespace forebeat::service {
namespace {

// `after_rest` says whether the cluster had anything to do, or to undergo, before the fix.
void describe(const analysis::Fix& fix, bool after_rest, v1::Remedy& out) {
  out.set_summary(fix.summary());
  for (const analysis::Measure& measure : fix.measures) {
    v1::Measure& each = *out.add_measures();
    each.set_description(measure.text);
    each.set_needs_person(measure.kind == analysis::Measure::Kind::kPerson);
  }
  const scenario::Step step = fix.step();
  to_proto(step, *out.mutable_step());
  if (after_rest) out.add_flags("--then");
  add_flags(step.changes, *out.mutable_flags());
  for (const analysis::Effect& effect : fix.effects) to_proto(effect, *out.add_effects());
  out.mutable_fenced_nodes()->Add(fix.plan->fenced_nodes.begin(), fix.plan->fenced_nodes.end());
  out.set_disruption(static_cast<int>(fix.disruption));
  out.mutable_survives()->Add(fix.survives.begin(), fix.survives.end());
  out.set_needs_person(fix.needs_person());
}

void describe(const analysis::Problem& problem, v1::Problem& out) {
  out.set_resource(problem.resource);
  out.set_failure(problem.failure);
  out.set_cause(problem.cause);
  out.set_advice(problem.advice);
  add_reasons(problem.reasons, *out.mutable_reasons());
}

}  // namespace

void handle_fix(const CallContext& context, const v1::FixRequest& request,
                v1::FixResponse& response) {
  const Cib cib = read_request_cib(context, request);
  const scenario::Scenario scenario = from_proto(request.scenario());
  const std::optional<shells::Language> language = language_named(request.commands());
  const world::Plan rest =
      world::settle(open_cluster(context, cib, cluster_fields(request)), scenario);
  const analysis::FixReport report =
      analysis::find_fixes(rest, request.resource(), executor_for(context));

  response.set_summary(report.summary);
  response.set_cause(report.cause);
  response.set_mended(report.mended);
  response.set_pacemaker_release(release_text(cib.document.release()));
  for (const analysis::Fix& fix : report.fixes) {
    describe(fix, !scenario.empty() || rest.rounds > 0, *response.add_fixes());
    if (!language) continue;
    add_all(analysis::commands_of(fix.step().changes, *language, rest.end),
            response.mutable_fixes()->rbegin()->mutable_commands());
  }
  for (const analysis::Problem& problem : report.unmended) {
    describe(problem, *response.add_unmended());
  }
  response.set_unmended_count(static_cast<int>(report.unmended_count));
  response.set_incomplete(report.incomplete);
  const world::Situation& end = report.fixes.empty() ? rest.end : report.fixes.front().plan->end;
  add_assumptions(end.assumptions, *response.mutable_assumptions());
  add_diagnostics(cib.diagnostics, *response.mutable_diagnostics());
  add_diagnostics(rest.diagnostics, *response.mutable_diagnostics());
  if (request.show_resulting_cib()) response.set_resulting_cib(to_xml(end.cib));
  if (request.format() == v1::FORMAT_TEXT) {
    response.set_output(text_of(response, {request.color()}));
  }
}

}  // namespace forebeat::service
