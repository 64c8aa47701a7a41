#include "service/methods/diff.h"

#include <algorithm>
#include <set>

#include "engine/analysis/diff/commands_diff.h"
#include "engine/analysis/diff/diff.h"
#include "engine/analysis/validate/waivers.h"
#include "engine/base/words.h"
#include "engine/cib/release_of.h"
#include "engine/shells/configuration.h"
#include "service/frame/threads.h"
#include "service/methods/cluster.h"
#include "service/methods/convert.h"
#include "service/methods/effects.h"
#include "service/methods/inputs.h"
#include "service/methods/scenarios.h"
#include "service/methods/upgrade.h"
#include "service/methods/validate.h"
#include "service/render/analysis_text.h"
#include "service/render/headlines.h"

namespace forebeat::service {
namespace {

void collect_sources(const Element& element, std::set<std::pair<std::string_view, int>>& sources) {
  sources.emplace(element.id(), element.line());
  for (const Element* child : element.children()) collect_sources(*child, sources);
}

// Settling also remarks on the status, which is not the proposal's and has the other CIB's lines.
void add_proposals_own(const std::vector<Diagnostic>& found, const Document& proposal,
                       std::vector<Diagnostic>& out) {
  std::set<std::pair<std::string_view, int>> sources;
  collect_sources(*proposal.root().child("configuration"), sources);
  for (const Diagnostic& diagnostic : found) {
    // It doubts the restart, but a mask that is pushed does cause one.
    if (diagnostic.code == "masked-password") continue;
    if (sources.contains({diagnostic.xml_id, diagnostic.line}))
      out.push_back(in_proposal(diagnostic));
  }
}

v1::ChangeKind kind_of(analysis::ConfigurationChange::Kind value) {
  switch (value) {
    case analysis::ConfigurationChange::Kind::kAdded:
      return v1::CHANGE_KIND_ADDED;
    case analysis::ConfigurationChange::Kind::kRemoved:
      return v1::CHANGE_KIND_REMOVED;
    case analysis::ConfigurationChange::Kind::kModified:
      return v1::CHANGE_KIND_MODIFIED;
  }
  return v1::CHANGE_KIND_UNSPECIFIED;
}

void describe(const analysis::ConfigurationChange& change, v1::ConfigurationChange& out) {
  out.set_kind(kind_of(change.kind));
  out.set_element(change.element);
  out.set_xml_id(change.xml_id);
  out.set_line(change.line);
  out.set_description(change.description);
  out.set_writes_mask(change.writes_mask);
  add_values(change.values, *out.mutable_values());
}

void describe(const analysis::CausedEffect& caused, v1::CausedEffect& out) {
  to_proto(caused.effect, *out.mutable_effect());
  for (const std::size_t change : caused.changes) out.add_changes(static_cast<int>(change));
}

void describe_safety(const analysis::Diff& diff, v1::DiffResponse& response) {
  response.set_unsafe(diff.unsafe());
  response.set_disables_fencing(diff.disables_fencing);
  for (const auto& loss : diff.resilience.changes) to_proto(loss, *response.add_node_losses());
  response.set_uncompared_nodes(static_cast<int>(diff.resilience.uncompared_nodes));
  for (const auto& finding : diff.new_findings) to_proto(finding, *response.add_new_findings());
  for (const auto& finding : diff.mended_findings)
    to_proto(finding, *response.add_mended_findings());
  add_all(diff.never_started, response.mutable_never_started());
}

void describe(analysis::Diff diff, const v1::DiffRequest& request, v1::DiffResponse& response) {
  analysis::drop_waived(diff.new_findings, analysis::parse_waivers(request.ignore()),
                        diff.plan.end.cib);
  response.set_summary(headline_of(diff));
  response.set_disruptive(diff.disruptive());
  describe_safety(diff, response);
  for (const auto& change : diff.changes) describe(change, *response.add_changes());
  for (const auto& caused : diff.effects) describe(caused, *response.add_effects());
  for (const auto& harm : diff.later) to_proto(harm, *response.add_later());
  for (const analysis::Effect& effect : diff.pending) to_proto(effect, *response.add_pending());
  to_proto(*diff.plan.before, *response.mutable_before());
  to_proto(*diff.plan.end.status, *response.mutable_after());
  response.mutable_fenced_nodes()->Add(diff.fenced_nodes.begin(), diff.fenced_nodes.end());
  response.set_ending(to_proto(diff.plan.ending));
  response.set_ending_reason(diff.plan.ending_reason);
  add_assumptions(diff.plan.end.assumptions, *response.mutable_assumptions());
}

// Says whether the request has no proposal but its scenario's pcs and crm text.
bool describe_commands(const CallContext& context, const v1::DiffRequest& request, const Cib& cib,
                       v1::DiffResponse& response) {
  if (!request.proposed().empty() || !request.proposed_bytes().empty()) return false;
  scenario::Scenario first = from_proto(request.scenario());
  const std::vector<scenario::Change> texts = analysis::take_commands(first);
  if (texts.empty()) return false;
  world::Situation start = open_cluster(context, cib, cluster_fields(request));
  std::vector<Diagnostic> diagnostics = cib.diagnostics;
  if (!first.empty()) {
    world::Plan plan = world::settle(start, first);
    diagnostics.insert(diagnostics.end(), plan.diagnostics.begin(), plan.diagnostics.end());
    start = std::move(plan.end);
  }
  describe(
      analysis::diff_of_commands(start, cib.diagnostics, texts, executor_for(context), diagnostics),
      request, response);
  add_diagnostics(diagnostics, *response.mutable_diagnostics());
  if (request.format() == v1::FORMAT_TEXT)
    response.set_output(text_of(response, {request.color()}));
  return true;
}

void describe_proposal(const CallContext& context, const v1::DiffRequest& request, const Cib& cib,
                       const Document& opened, world::Situation start,
                       std::vector<Diagnostic>& diagnostics, v1::DiffResponse& response) {
  Cib proposal =
      read_proposal(context, request.proposed(), request.proposed_bytes(), cib.document.release());
  proposal.document =
      shells::with_notes_of_cold_start(shells::lay_over(proposal, start.cib), cib, opened);
  for (const Diagnostic& each : proposal.assumptions)
    start.assumptions.add(each.code, each.message);
  analysis::Diff found = analysis::diff(start, cib.diagnostics, proposal, executor_for(context));
  const std::size_t first_own = diagnostics.size();
  for (const Diagnostic& diagnostic : proposal.diagnostics) {
    // It is laid over the status of the cluster, so it needs none.
    if (!is_one_of(diagnostic.code, {"configuration-only", "no-status"}))
      diagnostics.push_back(in_proposal(diagnostic));
  }
  add_proposals_own(found.plan.diagnostics, proposal.document, diagnostics);
  for (std::size_t place = first_own; place < diagnostics.size(); ++place)
    response.add_proposal_diagnostics(static_cast<int>(place));
  describe(std::move(found), request, response);
}

}  // namespace

void add_values(std::span<const analysis::ValueChange> values,
                google::protobuf::RepeatedPtrField<v1::ValueChange>& out) {
  for (const analysis::ValueChange& value : values) {
    v1::ValueChange& added = *out.Add();
    added.set_name(value.name);
    if (value.old_value) added.set_old_value(*value.old_value);
    if (value.new_value) added.set_new_value(*value.new_value);
  }
}

void to_proto(const analysis::NodeLossChange& loss, v1::NodeLossChange& out) {
  out.set_node(loss.node);
  out.set_worse(loss.worse());
  out.set_was_fatal(loss.was_fatal);
  out.set_is_fatal(loss.is_fatal);
  add_all(loss.now_lost, out.mutable_now_lost());
  add_all(loss.now_safe, out.mutable_now_safe());
  add_all(loss.now_split, out.mutable_now_split());
  out.set_description(service::describe(loss));
  for (const std::size_t change : loss.changes) out.add_changes(static_cast<int>(change));
}

void to_proto(const analysis::LaterHarm& harm, v1::LaterHarm& out) {
  out.set_occasion(occasion_of(harm));
  out.set_after_maintenance(harm.course.ends_maintenance);
  add_all(harm.course.returning_nodes, out.mutable_returning_nodes());
  if (!harm.course.rechecks.empty())
    out.set_seconds(static_cast<int>(std::min<EpochSeconds>(harm.seconds, INT32_MAX)));
  for (const auto& caused : harm.effects) describe(caused, *out.add_effects());
  add_all(harm.fenced_nodes, out.mutable_fenced_nodes());
  add_all(harm.left_down, out.mutable_left_down());
  out.set_unsettles(harm.unsettles);
  for (const auto& loss : harm.losses) to_proto(loss, *out.add_node_losses());
}

void handle_diff(const CallContext& context, const v1::DiffRequest& request,
                 v1::DiffResponse& response) {
  const Cib cib = read_request_cib(context, request);
  response.set_pacemaker_release(release_text(cib.document.release()));
  if (request.upgrade_to().empty() && describe_commands(context, request, cib, response)) return;
  world::Situation start = open_cluster(context, cib, cluster_fields(request));
  std::vector<Diagnostic> diagnostics = cib.diagnostics;
  const Document opened = start.cib;
  if (request.scenario().steps_size() > 0) {
    world::Plan plan = world::settle(start, from_proto(request.scenario()));
    diagnostics.insert(diagnostics.end(), plan.diagnostics.begin(), plan.diagnostics.end());
    start = std::move(plan.end);
  }
  if (request.upgrade_to().empty()) {
    describe_proposal(context, request, cib, opened, std::move(start), diagnostics, response);
  } else {
    describe_upgrade(context, request, cib, start, response);
  }

  add_diagnostics(diagnostics, *response.mutable_diagnostics());
  if (request.format() == v1::FORMAT_TEXT)
    response.set_output(text_of(response, {request.color()}));
}

}  // namespace forebeat::service
