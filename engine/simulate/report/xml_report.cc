#include "engine/simulate/report/xml_report.h"

#include <array>

#include "engine/base/xml_name.h"
#include "engine/simulate/report/status_xml.h"

namespace forebeat::simulate {
namespace {

using Words = std::array<std::string_view, 4>;

void write_element(const ScoreLine& line, XmlOutput& xml) {
  xml.open("node_weight")
      .set("function", score_label_text(line.label))
      .set("node", line.node)
      .set("score", score_text(line.score))
      .set("id", line.resource)
      .close();
}

void write_element(const PromotionLine& line, XmlOutput& xml) {
  xml.open("promotion_score")
      .set("id", line.resource)
      .set("score", score_text(line.score))
      .set("node", line.node)
      .close();
}

void write_element(const UtilizationLine& line, XmlOutput& xml) {
  if (line.kind == UtilizationLine::Kind::kAssigned) {
    xml.open("utilization").set("resource", line.resource).set("node", line.node);
    xml.set("function", kAssignmentLabel);
  } else {
    xml.open("capacity").set("node", line.node);
    xml.set("comment", line.kind == UtilizationLine::Kind::kOriginal ? "Original" : "Remaining");
  }
  for (const auto& [name, amount] : line.amounts) xml.text_element(to_xml_name(name), amount);
  xml.close();
}

// Notices have no XML form, and these two settings are attributes of <modifications>.
void write_element(const NoticeLine& /*line*/, XmlOutput& /*xml*/) {}
void write_element(const QuorumSet& /*event*/, XmlOutput& /*xml*/) {}
void write_element(const WatchdogSet& /*event*/, XmlOutput& /*xml*/) {}

void write_element(const NodeChanged& event, XmlOutput& xml) {
  constexpr Words kActions = {"Online", "Offline", "Failing"};
  xml.open("modify_node").set("action", kActions[static_cast<std::size_t>(event.change)]);
  xml.set("node", event.node).close();
}

void write_element(const TicketChanged& event, XmlOutput& xml) {
  constexpr Words kActions = {"Granting", "Revoking", "Standby", "Activating"};
  xml.open("modify_ticket").set("action", kActions[static_cast<std::size_t>(event.change)]);
  xml.set("ticket", event.ticket).close();
}

void write_element(const ResultInjected& event, XmlOutput& xml) {
  xml.open("inject_spec").set("spec", event.spec).close();
}

void write_element(const execution::InjectedAttribute& attribute, XmlOutput& xml) {
  xml.open("inject_attr")
      .set("name", attribute.name)
      .set("value", attribute.value)
      .set("node_path", "/node_state")
      .set("cib_node", attribute.node_id)
      .close();
}

void write_element(const Decision& decision, XmlOutput& xml) {
  if (decision.kind == Decision::Kind::kFence) {
    xml.open("node_action").set("task", concat({"Fence (", decision.fence_action, ")"}));
    xml.set("node", fence_target_text(decision));
  } else {
    xml.open("rsc_action").set("action", lower_case(verb_of(decision.kind)));
    xml.set("resource", decision.resource);
    for (const DecisionDetail& detail : details_of(decision))
      xml.set(detail.xml_name, detail.value);
  }
  xml.set("reason", decision.reason);
  if (decision.blocked) xml.set("blocked", true);
  xml.close();
}

void write_element(const GraphAction& action, XmlOutput& xml) {
  if (action.kind == GraphAction::Kind::kPseudo) {
    xml.open("pseudo_action").set("task", action.key).set("node", action.node);
  } else if (action.kind == GraphAction::Kind::kResource) {
    xml.open("rsc_action").set("resource", action.resource->known_as);
    xml.set("op", action.operation).set("node", action.node);
    if (action.interval > 0) xml.set("interval", action.interval);
  } else if (action.task == Task::kStonith) {
    xml.open("fencing_action").set("target", action.node).set("op", action.meta("stonith_action"));
  } else {
    xml.open("cluster_action").set("task", action.operation).set("node", action.node);
    if (action.resource != nullptr) xml.set("id", action.resource->short_id);
  }
  xml.close();
}

// As in Pacemaker, the events follow <modifications> instead of being inside it.
void write_modifications(std::span<const Modification> modifications, XmlOutput& xml) {
  xml.open("modifications");
  for (const Modification& modification : modifications) {
    if (const auto* set = std::get_if<QuorumSet>(&modification)) xml.set("quorum", set->value);
    if (const auto* set = std::get_if<WatchdogSet>(&modification)) xml.set("watchdog", set->value);
  }
  xml.close();
  for (const Modification& modification : modifications) {
    std::visit([&](const auto& event) { write_element(event, xml); }, modification);
  }
}

void write_outcome(const Outcome& outcome, const ReportOptions& options, XmlOutput& xml) {
  if (options.scores || options.utilization) {
    const std::string_view with_scores =
        options.utilization ? "allocations_utilizations" : "allocations";
    xml.open(options.scores ? with_scores : "utilizations");
    write_listing(outcome.listing, xml);
    xml.close();
  }
  xml.open("actions");
  for (const Decision& decision : outcome.decisions) write_element(decision, xml);
  xml.close();
}

void write_execution(const TransitionGraph& graph, const Execution& execution, XmlOutput& xml) {
  xml.open("transition");
  for (const ExecutedAction& executed : execution.actions) {
    write_element(graph.actions[executed.action], xml);
    for (const auto& attribute : executed.injected_attributes) write_element(attribute, xml);
  }
  xml.close();
}

}  // namespace

void open_result(std::string_view command_line, XmlOutput& xml) {
  xml.open("pacemaker-result").set("api-version", "2.38").set("request", command_line);
}

void close_result(int exit_code, std::span<const std::string> errors, XmlOutput& xml) {
  xml.open("status").set("code", exit_code).set("message", exit_code_text(exit_code));
  if (!errors.empty()) {
    xml.open("errors");
    for (const std::string& error : errors) xml.text_element("error", error);
    xml.close();
  }
  xml.close();
  xml.close();
}

void write_xml_report(const Simulation& simulation, const ReportOptions& options, XmlOutput& xml) {
  write_status_xml(simulation.before, StatusKind::kCurrent, options.utc_offset, xml);
  if (!simulation.modifications.empty()) write_modifications(simulation.modifications, xml);
  if (!simulation.outcome) return;
  write_outcome(*simulation.outcome, options, xml);
  if (!simulation.execution) return;
  write_execution(simulation.outcome->graph, *simulation.execution, xml);
  write_status_xml(simulation.after, StatusKind::kRevised, options.utc_offset, xml);
}

void write_listing(std::span<const ListingLine> listing, XmlOutput& xml) {
  for (const ListingLine& line : listing) {
    std::visit([&](const auto& each) { write_element(each, xml); }, line);
  }
}

}  // namespace forebeat::simulate
