#include "service/methods/history.h"

#include "engine/analysis/history/history.h"
#include "engine/analysis/history/narrow.h"
#include "service/frame/threads.h"
#include "service/frame/utf8.h"
#include "service/methods/clock.h"
#include "service/methods/diff.h"
#include "service/methods/inputs.h"
#include "service/methods/reports.h"
#include "service/render/history_text.h"

namespace forebeat::service {
namespace {

using history::Entry;
using history::Result;

reports::Report report_in(const CallContext& context, const v1::HistoryRequest& request) {
  const std::string_view bytes = given_cib(request.cib(), request.cib_bytes());
  if (bytes.empty() == request.files().empty()) {
    refuse_input(bytes.empty() ? "no-cib" : "two-cibs-given", {},
                 "send either an archive or its files in the request; the service opens no path");
  }
  reports::Report report(report_limits(context));
  if (!bytes.empty()) report.add_bytes("the input", "", bytes);
  for (const v1::SavedFile& file : request.files()) {
    report.count_member();
    if (file.unreadable().empty()) {
      report.add_bytes(file.name(), request.files_size() > 1 ? file.name() + "/" : "",
                       file.content());
    } else {
      report.add_unreadable(file.name(), file.unreadable());
    }
  }
  return report;
}

v1::HistoryOutcome outcome_of(Result result) {
  // clang-format off
  switch (result) {
    case Result::kNone:        break;
    case Result::kDone:        return v1::HISTORY_OUTCOME_DONE;
    case Result::kInterrupted: return v1::HISTORY_OUTCOME_INTERRUPTED;
    case Result::kUnknown:     return v1::HISTORY_OUTCOME_UNKNOWN;
    case Result::kFailed:      return v1::HISTORY_OUTCOME_FAILED;
    case Result::kBlocked:     return v1::HISTORY_OUTCOME_BLOCKED;
  }
  // clang-format on
  return v1::HISTORY_OUTCOME_UNSPECIFIED;
}

v1::HistoryEntryKind kind_of(Entry::Kind kind) {
  // clang-format off
  switch (kind) {
    case Entry::Kind::kTransition: break;
    case Entry::Kind::kGap:        return v1::HISTORY_ENTRY_KIND_GAP;
    case Entry::Kind::kDamaged:    return v1::HISTORY_ENTRY_KIND_DAMAGED;
    case Entry::Kind::kFinalState: return v1::HISTORY_ENTRY_KIND_FINAL_STATE;
  }
  // clang-format on
  return v1::HISTORY_ENTRY_KIND_TRANSITION;
}

void set_names(const history::Names& names, google::protobuf::RepeatedPtrField<std::string>* out) {
  out->Assign(names.begin(), names.end());
}

void to_proto(const history::Change& change, v1::HistoryChange& out) {
  out.set_code(std::string(change.code));
  out.set_description(change.description);
  set_names(change.resources, out.mutable_resources());
  set_names(change.nodes, out.mutable_nodes());
  add_values(change.values, *out.mutable_values());
  out.set_operation(change.operation);
  out.set_meaning(change.meaning);
  out.set_exit_reason(change.exit_reason);
  out.set_xml_id(change.xml_id);
  out.set_user(change.user);
  out.set_tool(change.tool);
  out.set_origin(change.origin);
  out.set_description(sentence_of(out));
}

void to_proto(const history::Intent& intent, v1::HistoryDecision& out) {
  out.set_action(intent.action);
  out.set_resource(intent.resource);
  set_names(intent.nodes, out.mutable_nodes());
  out.set_description(intent.description);
  out.set_why(intent.why);
  out.set_outcome(outcome_of(intent.result));
  out.set_outcome_detail(intent.detail);
}

// Writes the parts of a timeline that hold times.
class Writer {
 public:
  explicit Writer(absl::TimeZone zone) : zone_(zone) {}

  void write(const history::Timeline& timeline, v1::HistoryResponse& out) const {
    out.set_summary(headline_of(timeline));
    out.set_from(time_text(timeline.from));
    out.set_to(time_text(timeline.to));
    for (const auto& incident : timeline.incidents) write(incident, *out.add_incidents());
    for (const Entry& entry : timeline.entries) write(entry, *out.add_entries());
    for (const auto& lane : timeline.services) write(lane, timeline.to, *out.add_services());
    for (const auto& lane : timeline.nodes) write(lane, timeline.to, *out.add_nodes());
    out.set_copies(static_cast<int>(timeline.copies));
    set_names(timeline.releases, out.mutable_pacemaker_releases());
  }

 private:
  std::string time_text(EpochSeconds time) const {
    return time > 0 ? absl::FormatTime(absl::RFC3339_sec, absl::FromUnixSeconds(time), zone_) : "";
  }

  void write(const Entry& entry, v1::HistoryEntry& out) const {
    out.set_kind(kind_of(entry.kind));
    out.set_time(time_text(entry.time));
    out.set_input(as_utf8(entry.input));
    out.set_dc(entry.dc);
    out.set_incident(entry.incident);
    for (const history::Change& change : entry.changes) to_proto(change, *out.add_changes());
    for (const history::Intent& intent : entry.intents) to_proto(intent, *out.add_decisions());
    out.set_outcome(outcome_of(entry.result));
    set_names(entry.unplanned, out.mutable_unplanned());
    out.set_idle_inputs(entry.idle_inputs);
    out.set_problem(as_utf8(entry.problem));
    set_names(entry.side, out.mutable_side());
  }

  void write(const history::Outage& outage, v1::HistoryOutage& out) const {
    const auto seconds = [](EpochSeconds length) {
      return static_cast<int>(std::clamp<EpochSeconds>(length, 0, INT32_MAX));
    };
    out.set_resource(outage.resource);
    out.set_promoted_role(outage.promoted_role);
    out.set_from(time_text(outage.from));
    out.set_to(time_text(outage.to));
    out.set_ended(outage.ended);
    out.set_min_seconds(seconds(outage.min_seconds()));
    if (const auto most = outage.max_seconds()) out.set_max_seconds(seconds(*most));
  }

  void write(const history::Incident& incident, v1::HistoryIncident& out) const {
    out.set_number(incident.number);
    out.set_from(time_text(incident.from));
    out.set_to(time_text(incident.to));
    to_proto(incident.cause, *out.mutable_cause());
    set_names(incident.fenced, out.mutable_fenced_nodes());
    set_names(incident.unconfirmed, out.mutable_unconfirmed_fenced_nodes());
    set_names(incident.unfenced, out.mutable_unfenced_nodes());
    for (const history::Outage& outage : incident.outages) write(outage, *out.add_outages());
    out.set_partition(incident.partition);
    out.set_one_sided(incident.is_one_sided);
    out.set_input(as_utf8(incident.input));
    out.set_summary(summary_of(out, incident.setbacks));
  }

  void write(const history::Lane& lane, EpochSeconds end, v1::HistoryLane& out) const {
    out.set_name(lane.name);
    if (!lane.holders.empty()) out.set_parent(lane.holders.front());
    for (const history::Span& span : lane.spans) {
      v1::HistorySpan& added = *out.add_spans();
      added.set_from(time_text(span.from));
      added.set_to(time_text(&span == &lane.spans.back() ? end : (&span + 1)->from));
      added.set_state(std::string(span.state));
      set_names(span.nodes, added.mutable_nodes());
      set_names(span.promoted_nodes, added.mutable_promoted_nodes());
    }
  }

  absl::TimeZone zone_;
};

}  // namespace

void handle_history(const CallContext& context, const v1::HistoryRequest& request,
                    const Emit<v1::HistoryResponse>& emit) {
  const absl::TimeZone zone =
      ClusterClock("", request.time_zone()).zone.value_or(absl::UTCTimeZone());
  const history::Focus focus{.from = read_instant("the time", request.from(), zone),
                             .to = read_instant("the time", request.to(), zone),
                             .resources = {request.resource().begin(), request.resource().end()},
                             .nodes = {request.node().begin(), request.node().end()}};
  if (focus.from && focus.to && *focus.from > *focus.to) {
    refuse_input("invalid-time", {}, "the time to end at lies before the one to begin at");
  }
  const history::ReplayTerms terms{.release = analysis_release(request.pacemaker_version()),
                                   .zone = zone,
                                   .read = context.limits.read,
                                   .work = context.limits.work};
  history::Timeline timeline =
      history::tell(report_in(context, request), terms, executor_for(context),
                    [&](std::size_t done, std::size_t total) {
                      v1::HistoryResponse progress;
                      progress.set_done(static_cast<int>(done));
                      progress.set_total(static_cast<int>(total));
                      emit(progress);
                    });
  history::narrow(timeline, focus);

  v1::HistoryResponse response;
  Writer(zone).write(timeline, response);
  if (request.format() == v1::FORMAT_TEXT || request.format() == v1::FORMAT_MARKDOWN) {
    std::string output = request.format() == v1::FORMAT_TEXT ? text_of(response, {request.color()})
                                                             : markdown_of(response);
    response.clear_entries();
    response.clear_services();
    response.clear_nodes();
    response.set_output(std::move(output));
  }
  emit(response);
}

}  // namespace forebeat::service
