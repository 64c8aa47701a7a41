#include "service/methods/diff.h"

#include <set>

#include "engine/analysis/diff/diff.h"
#include "engine/base/words.h"
#include "engine/shells/configuration.h"
#include "service/frame/threads.h"
#include "service/methods/cluster.h"
#include "service/methods/convert.h"
#include "service/methods/inputs.h"
#include "service/methods/scenarios.h"
#include "service/render/analysis_text.h"
#include "service/render/effect_summary.h"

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
    if (sources.contains({diagnostic.xml_id, diagnostic.line}))
      out.push_back(in_proposal(diagnostic));
  }
}

std::string summary_of(const analysis::Diff& diff) {
  if (diff.changes.empty()) return "The configurations are the same.";
  std::vector<analysis::Effect> effects;
  effects.reserve(diff.effects.size());
  for (const analysis::CausedEffect& caused : diff.effects) effects.push_back(caused.effect);
  std::vector<std::string> clauses = effect_clauses(effects);
  if (!diff.fenced_nodes.empty()) {
    clauses.insert(clauses.begin(), clause_about(diff.fenced_nodes, "is fenced", "are fenced"));
  }
  if (!diff.plan.settles()) clauses.insert(clauses.begin(), "the cluster does not settle");
  if (diff.disruptive) return "Disruptive: " + sentence_of(clauses);
  if (!clauses.empty()) return "Nothing that runs is disturbed: " + sentence_of(clauses);
  return concat(
      {"Nothing that runs is disturbed by the ", count_text(diff.changes.size(), "change"), "."});
}

void describe(const analysis::Diff& diff, v1::DiffResponse& response) {
  response.set_summary(summary_of(diff));
  response.set_disruptive(diff.disruptive);
  for (const analysis::ConfigurationChange& change : diff.changes) {
    v1::ConfigurationChange& added = *response.add_changes();
    added.set_kind(static_cast<v1::ChangeKind>(static_cast<int>(change.kind) + 1));
    added.set_element(change.element);
    added.set_xml_id(change.xml_id);
    added.set_line(change.line);
    added.set_description(change.description);
  }
  for (const analysis::CausedEffect& caused : diff.effects) {
    v1::CausedEffect& added = *response.add_effects();
    to_proto(caused.effect, *added.mutable_effect());
    for (const std::size_t change : caused.changes) added.add_changes(static_cast<int>(change));
  }
  for (const analysis::Effect& effect : diff.pending) to_proto(effect, *response.add_pending());
  to_proto(*diff.plan.before, *response.mutable_before());
  to_proto(*diff.plan.end.status, *response.mutable_after());
  response.mutable_fenced_nodes()->Add(diff.fenced_nodes.begin(), diff.fenced_nodes.end());
  response.set_ending(to_proto(diff.plan.ending));
  response.set_ending_reason(diff.plan.ending_reason);
  add_assumptions(diff.plan.end.assumptions, *response.mutable_assumptions());
}

}  // namespace

void handle_diff(const CallContext& context, const v1::DiffRequest& request,
                 v1::DiffResponse& response) {
  const Cib cib = read_request_cib(context, request.cib(), request.cib_bytes());
  Cib proposal = read_proposal(context, request.proposed(), request.proposed_bytes());
  world::Situation start = open_cluster(context, cib, cluster_fields(request));
  std::vector<Diagnostic> diagnostics = cib.diagnostics;
  if (request.scenario().steps_size() > 0) {
    world::Plan plan = world::settle(start, from_proto(request.scenario()));
    diagnostics.insert(diagnostics.end(), plan.diagnostics.begin(), plan.diagnostics.end());
    start = std::move(plan.end);
  }
  proposal.document = shells::lay_over(proposal, start.cib);
  for (const Diagnostic& each : proposal.assumptions)
    start.assumptions.add(each.code, each.message);
  const analysis::Diff found = analysis::diff(start, proposal.document, executor_for(context));
  for (const Diagnostic& diagnostic : proposal.diagnostics) {
    if (diagnostic.code != "configuration-only") diagnostics.push_back(in_proposal(diagnostic));
  }
  add_proposals_own(found.plan.diagnostics, proposal.document, diagnostics);
  describe(found, response);
  add_diagnostics(diagnostics, *response.mutable_diagnostics());
  if (request.format() == v1::FORMAT_TEXT)
    response.set_output(text_of(response, {request.color()}));
}

}  // namespace forebeat::service
