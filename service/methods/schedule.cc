#include "service/methods/schedule.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "engine/cib/writer.h"
#include "engine/outcome/operation_key.h"
#include "engine/simulate/report/dot.h"
#include "engine/simulate/report/graph_xml.h"
#include "engine/simulate/report/text_report.h"
#include "engine/simulate/result_spec.h"
#include "engine/simulate/simulate.h"
#include "service/frame/errors.h"
#include "service/frame/fields.h"
#include "service/frame/method.h"
#include "service/methods/convert.h"
#include "service/methods/events.h"
#include "service/methods/inputs.h"

namespace forebeat::service {
namespace {

simulate::Events events_of(const v1::ScheduleRequest& request) {
  simulate::Events events = listed_events(request);
  events.may_add_nodes = request.add_nodes();
  if (request.has_quorum()) events.quorum = request.quorum() ? "true" : "false";
  if (request.has_watchdog()) events.watchdog = request.watchdog() ? "true" : "false";
  return events;
}

bool shows_parameters(const v1::ScheduleRequest& request) {
  return request.show_parameters() || request.reveal_secrets();
}

// Asks the engine for no more than the format shows.
simulate::SimulationRequest simulation_for(const CallContext& context,
                                           const v1::ScheduleRequest& request) {
  const v1::Format format = format_of(request);
  const bool is_json = format == v1::FORMAT_JSON;
  const bool is_text = format == v1::FORMAT_TEXT;

  simulate::SimulationRequest wanted;
  wanted.environment = {.wall_clock = context.wall_clock,
                        .secrets_may_be_masked = !request.secrets_intact(),
                        .list_scores = request.show_scores(),
                        .list_utilization = request.show_utilization(),
                        .limits = context.limits.work};
  if (!request.effective_time().empty()) wanted.datetime = request.effective_time();
  wanted.events = events_of(request);
  wanted.op_fail.assign(request.op_fail().begin(), request.op_fail().end());
  // An operation can only be seen to fail in the execution.
  wanted.execute = is_json || (is_text && request.show_execution()) || !wanted.op_fail.empty();
  wanted.keep_resulting_cib = is_json && request.show_resulting_cib();
  if (!wanted.execute && !is_text) wanted.parts.status.reset();
  wanted.parts.placements = false;
  wanted.parts.decisions = is_json || is_text;
  wanted.parts.parameters =
      format == v1::FORMAT_XML || shows_parameters(request) || wanted.keep_resulting_cib;
  if (format == v1::FORMAT_DOT) wanted.parts.diagram = OutcomeOptions::Drawing::kRelevantActions;
  if (context.observer != nullptr) {
    wanted.clock = [] { return std::chrono::steady_clock::now().time_since_epoch(); };
  }
  return wanted;
}

// crm_simulate lets a failure that can match no action pass in silence.
void check_op_fail(const std::string& text, const ClusterStatus& cluster) {
  const simulate::ResultSpec spec(text);
  const std::optional<OperationKey> key = split_operation_key(spec.key);
  if (!key || !spec.exit_code) {
    refuse_input(
        {.code = "invalid-operation",
         .message = fmt::format("'{}' is not RESOURCE_OPERATION_INTERVALMS@NODE=RC", text)});
  }
  std::vector<std::string_view> nodes;
  nodes.reserve(cluster.nodes.size());
  for (const NodeStatus& node : cluster.nodes) nodes.push_back(node.name);
  std::vector<std::string_view> resources;
  for (const ResourceStatus& top : cluster.resources) {
    for_each_status(top, [&](const ResourceStatus& resource, const ResourceStatus*) {
      resources.insert(resources.end(), {resource.configured_id, resource.id});
    });
  }
  if (std::ranges::find(resources, key->resource) == resources.end()) {
    refuse_input(unknown_name("unknown-event-resource", "resource", key->resource, resources));
  }
  if (std::ranges::find(nodes, spec.node) == nodes.end()) {
    refuse_input(unknown_name("unknown-node", "node", spec.node, nodes));
  }
}

// crm_simulate skips an event that it cannot read. An answer to half the question would mislead.
void check_events(const v1::ScheduleRequest& request, const simulate::Simulation& simulation) {
  for (const std::string& spec : request.op_fail()) {
    check_op_fail(spec, simulation.after);
  }
  const auto skipped = std::ranges::find_if(simulation.diagnostics, [](const Diagnostic& found) {
    return found.code == "invalid-operation" || found.code == "unknown-event-resource";
  });
  if (skipped != simulation.diagnostics.end()) refuse_input(*skipped);
}

void report_measurements(const simulate::Simulation& simulation, Observer& observer) {
  for (const StageTime& time : simulation.stage_times) {
    observer.stage_took(time.stage, time.duration);
  }
  observer.graph_built(simulation.outcome->graph.actions.size());
}

void describe(const CallContext& context, const v1::ScheduleRequest& request, const Document& cib,
              const simulate::Simulation& simulation, v1::ScheduleResponse& response) {
  std::optional<SecretFilter> filter;
  if (request.show_parameters() && !request.reveal_secrets()) filter.emplace(cib);
  const Outcome& outcome = *simulation.outcome;
  to_proto(simulation.before, *response.mutable_before());
  to_proto(simulation.after, *response.mutable_after());
  add_decisions(outcome.decisions, *response.mutable_decisions());
  to_proto(outcome.graph, *response.mutable_graph(),
           {.parameters = shows_parameters(request),
            .filter = filter ? &*filter : nullptr,
            .byte_limit = context.limits.response_bytes});
  if (request.show_scores()) add_scores(outcome.listing, *response.mutable_scores());
  if (request.show_utilization()) add_utilization(outcome.listing, *response.mutable_utilization());
  if (simulation.resulting_cib) response.set_resulting_cib(to_xml(*simulation.resulting_cib));
}

void render(const CallContext& context, const v1::ScheduleRequest& request,
            const simulate::Simulation& simulation, std::string& text) {
  simulate::Output out([&, limit = context.limits.response_bytes](std::string_view piece) {
    if (text.size() + piece.size() > limit) throw response_too_large(limit);
    text += piece;
  });
  if (request.format() == v1::FORMAT_XML) {
    simulate::write_graph_xml(simulation.outcome->graph, out);
  } else if (request.format() == v1::FORMAT_DOT) {
    simulate::write_dot(simulation.outcome->diagram, out);
  } else {
    simulate::write_text_report(
        simulation, {.scores = request.show_scores(), .utilization = request.show_utilization()},
        out);
  }
  out.flush();
}

}  // namespace

void handle_schedule(const CallContext& context, const v1::ScheduleRequest& request,
                     v1::ScheduleResponse& response) {
  read_effective_time(context, request.effective_time());
  const Cib cib = read_request_cib(context, request.cib(), request.cib_bytes(),
                                   simulation_release(request.pacemaker_version()));
  const auto simulation = simulate::simulate(cib.document, simulation_for(context, request));
  check_events(request, simulation);
  if (context.observer != nullptr) report_measurements(simulation, *context.observer);

  add_diagnostics(cib.diagnostics, *response.mutable_diagnostics());
  add_diagnostics(simulation.diagnostics, *response.mutable_diagnostics());
  if (format_of(request) == v1::FORMAT_JSON) {
    describe(context, request, cib.document, simulation, response);
  } else {
    render(context, request, simulation, *response.mutable_output());
  }
}

}  // namespace forebeat::service
