#include "service/methods/explain.h"

#include "engine/analysis/explain/replay.h"
#include "engine/cib/release_of.h"
#include "engine/world/provisos.h"
#include "service/methods/cluster.h"
#include "service/methods/convert.h"
#include "service/methods/inputs.h"
#include "service/methods/scenarios.h"
#include "service/render/explain_text.h"

namespace forebeat::service {
namespace {

v1::Fate to_proto(analysis::Fate fate) {
  using enum analysis::Fate;
  // clang-format off
  switch (fate) {
    case kStays:        return v1::FATE_STAYS;
    case kStaysStopped: return v1::FATE_STAYS_STOPPED;
    case kStarts:       return v1::FATE_STARTS;
    case kStops:        return v1::FATE_STOPS;
    case kMoves:        return v1::FATE_MOVES;
    case kRestarts:     return v1::FATE_RESTARTS;
    case kReloads:      return v1::FATE_RELOADS;
    case kPromoted:     return v1::FATE_PROMOTED;
    case kDemoted:      return v1::FATE_DEMOTED;
    case kBlocked:      return v1::FATE_BLOCKED;
  }
  // clang-format on
  return v1::FATE_UNSPECIFIED;
}

void add_steps(std::span<const analysis::ExplainedStep> steps,
               google::protobuf::RepeatedPtrField<v1::ScoreStep>& all) {
  for (const analysis::ExplainedStep& step : steps) {
    v1::ScoreStep& out = *all.Add();
    out.set_code(std::string(step.code));
    out.set_label(step.label);
    out.set_xml_id(step.xml_id);
    out.set_line(step.line);
    out.set_amount(step.amount);
    out.set_overwrites(step.overwrites);
    out.set_total(step.total);
  }
}

void to_proto(const analysis::ExplainedPlacement& placement, v1::PlacementExplanation& out) {
  out.set_resource(placement.resource);
  out.set_fate(to_proto(placement.fate));
  out.set_node(placement.node);
  out.set_role(forebeat::service::to_proto(placement.role));
  out.set_tie_break(std::string(placement.tie_break));
  out.set_headline(placement.headline);
  for (const analysis::ExplainedScore& score : placement.scores) {
    v1::NodeScore& row = *out.add_scores();
    row.set_node(score.node);
    row.set_score(score.score);
    row.set_chosen(score.chosen);
    row.set_unavailable(std::string(score.unavailable));
    add_steps(score.steps, *row.mutable_steps());
  }
  if (!placement.promotion) return;
  out.mutable_promotion()->set_rank(placement.promotion->rank);
  out.mutable_promotion()->set_chosen(placement.promotion->chosen);
  add_steps(placement.promotion->steps, *out.mutable_promotion()->mutable_steps());
}

std::size_t choose_transition(const v1::ExplainRequest& request, analysis::Replay& replay) {
  if (request.round() == 0) return replay.deciding({request.resource(), request.node()});
  if (request.round() < 0 || static_cast<std::size_t>(request.round()) > replay.size()) {
    refuse_input("unknown-round", {},
                 concat({"there is no round ", std::to_string(request.round()), "; the last is ",
                         std::to_string(replay.size())}));
  }
  return request.round() - 1;
}

}  // namespace

void handle_explain(const CallContext& context, const v1::ExplainRequest& request,
                    v1::ExplainResponse& response) {
  const Cib cib = read_request_cib(context, request);
  analysis::Replay replay(open_cluster(context, cib, cluster_fields(request)),
                          from_proto(request.scenario()));
  const std::size_t transition = choose_transition(request, replay);
  const analysis::Explanation explanation =
      replay.explain(transition, {request.resource(), request.node()});

  response.set_headline(explanation.headline);
  const bool is_at_end = transition + 1 == replay.size();
  response.set_summary(is_at_end ? world::with_provisos(explanation.summary, replay.plan())
                                 : explanation.summary);
  add_reasons(explanation.reasons, *response.mutable_reasons());
  response.set_truncated(explanation.truncated);
  for (const analysis::ExplainedPlacement& each : explanation.placements) {
    to_proto(each, *response.add_placements());
  }
  response.set_round(static_cast<int>(transition) + 1);
  response.set_rounds(static_cast<int>(replay.size()));
  add_assumptions(replay.plan().end.assumptions, *response.mutable_assumptions());
  response.set_pacemaker_release(release_text(cib.document.release()));
  add_diagnostics(cib.diagnostics, *response.mutable_diagnostics());
  add_diagnostics(replay.plan().diagnostics, *response.mutable_diagnostics());
  if (request.format() == v1::FORMAT_TEXT)
    response.set_output(text_of(response, {request.color()}));
}

void add_reasons(std::span<const analysis::Reason> reasons,
                 google::protobuf::RepeatedPtrField<v1::Reason>& out) {
  for (const analysis::Reason& reason : reasons) {
    v1::Reason& link = *out.Add();
    link.set_depth(reason.depth);
    link.set_code(std::string(reason.code));
    link.set_message(reason.message);
    link.set_resource(reason.resource);
    link.mutable_nodes()->Add(reason.nodes.begin(), reason.nodes.end());
    link.set_xml_id(reason.xml_id);
    link.set_line(reason.line);
  }
}

}  // namespace forebeat::service
