#include "service/methods/simulate.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "engine/base/refusal.h"
#include "service/frame/errors.h"
#include "service/frame/utf8.h"

namespace forebeat::service {
namespace {

using Request = v1::SimulateRequest;
using Response = v1::SimulateResponse;
using Names = google::protobuf::RepeatedPtrField<std::string>;

constexpr auto kFormatNames = std::to_array<std::string_view>({"text", "xml", "none"});

// Where each artifact travels, in their order.
struct Slot {
  bool (Response::*has)() const;
  const std::string& (Response::*get)() const;
  std::string* (Response::*edit)();
};
constexpr auto kSlots = std::to_array<Slot>({
    {&Response::has_input, &Response::input, &Response::mutable_input},
    {&Response::has_graph, &Response::graph, &Response::mutable_graph},
    {&Response::has_dotfile, &Response::dotfile, &Response::mutable_dotfile},
    {&Response::has_resulting_cib, &Response::resulting_cib, &Response::mutable_resulting_cib},
    {&Response::has_report, &Response::report, &Response::mutable_report},
});

std::vector<std::string> listed(const Names& names) { return {names.begin(), names.end()}; }

void put(const std::vector<std::string>& names, Names& out) {
  for (const std::string& name : names) out.Add(as_utf8(name));
}

std::optional<std::string> given(bool has, const std::string& value) {
  return has ? std::optional(value) : std::nullopt;
}

simulate::ReportFormat report_format(std::string_view name) {
  if (name.empty()) return simulate::ReportFormat::kText;
  const auto* found = std::ranges::find(kFormatNames, name);
  if (found == kFormatNames.end()) {
    refuse_input("invalid-value", {}, "output_as must be text, xml or none");
  }
  return static_cast<simulate::ReportFormat>(found - kFormatNames.begin());
}

int offset_at(const Request& request, EpochSeconds time) {
  constexpr int kFarthest = 24 * 3600;
  const auto& zone = request.time_zone();
  if (zone.empty()) return 0;
  const auto later =
      std::partition_point(zone.begin() + 1, zone.end(),
                           [&](const v1::ZoneOffset& each) { return each.since() <= time; });
  return std::clamp((later - 1)->seconds(), -kFarthest, kFarthest);
}

// Finds each change of offset from 2000 to 2050. No zone changes twice in a week.
void add_time_zone(const simulate::UtcOffset& offset, Request& request) {
  constexpr EpochSeconds kFirst = 946'684'800;
  constexpr EpochSeconds kLast = 2'524'608'000;
  constexpr EpochSeconds kWeek = 7 * 24 * 3600;
  const auto add = [&](EpochSeconds since) {
    v1::ZoneOffset& period = *request.add_time_zone();
    period.set_since(since);
    period.set_seconds(offset(since));
  };
  add(kFirst);
  for (EpochSeconds week = kFirst; week < kLast; week += kWeek) {
    const int old = offset(week);
    if (old == offset(week + kWeek)) continue;
    add(*std::ranges::partition_point(std::views::iota(week, week + kWeek + 1),
                                      [&](EpochSeconds time) { return offset(time) == old; }));
  }
}

simulate::SimulateJob job_of(const Request& request) {
  return {.events = {.quorum = given(request.has_quorum(), request.quorum()),
                     .watchdog = given(request.has_watchdog(), request.watchdog()),
                     .node_up = listed(request.node_up()),
                     .node_down = listed(request.node_down()),
                     .node_fail = listed(request.node_fail()),
                     .ticket_grant = listed(request.ticket_grant()),
                     .ticket_revoke = listed(request.ticket_revoke()),
                     .ticket_standby = listed(request.ticket_standby()),
                     .ticket_activate = listed(request.ticket_activate()),
                     .op_inject = listed(request.op_inject())},
          .op_fail = listed(request.op_fail()),
          .datetime = given(request.has_set_datetime(), request.set_datetime()),
          .run = request.run() || request.show_scores() || request.show_utilization(),
          .execute = request.simulate() || !request.op_fail().empty(),
          .format = report_format(request.output_as()),
          .report = {.scores = request.show_scores(),
                     .utilization = request.show_utilization(),
                     .quiet = request.quiet(),
                     .utc_offset = [&](EpochSeconds time) { return offset_at(request, time); }},
          .node_attributes = request.show_attrs(),
          .failures = request.show_failcounts(),
          .command_line = request.command_line(),
          .save_input = request.save_input(),
          .save_output = request.save_output(),
          .save_graph = request.save_graph(),
          .save_dot = request.save_dotfile(),
          .all_actions = request.all_actions(),
          .action_ids = request.verbose()};
}

}  // namespace

void handle_simulate(const CallContext& context, const Request& request, Response& response) {
  if (!request.cib().empty() && !request.cib_bytes().empty()) {
    refuse_input("two-cibs-given", {}, "give either cib or cib_bytes, not both");
  }
  std::size_t bytes = 0;
  const auto save = [&](simulate::Artifact artifact,
                        const std::function<void(simulate::Output&)>& write) {
    std::string& text = *(response.*kSlots[static_cast<std::size_t>(artifact)].edit)();
    simulate::Output out([&, limit = context.limits.response_bytes](std::string_view piece) {
      if ((bytes += piece.size()) > limit) throw response_too_large(limit);
      text += piece;
    });
    write(out);
    out.flush();
    return std::optional<simulate::JobFailure>();
  };
  const auto complain = [&](std::string_view line) { response.add_complaints(as_utf8(line)); };
  const EpochSeconds now = context.wall_clock.epoch;
  response.set_exit_code(simulate::run_simulate_job(
      request.cib().empty() ? request.cib_bytes() : request.cib(), job_of(request),
      {.wall_clock = {now, offset_at(request, now)}, .limits = context.limits.work},
      {.save = save, .complain = complain}, context.limits.read));
}

Request to_proto(const simulate::SimulateJob& job) {
  Request request;
  if (job.datetime) request.set_set_datetime(as_utf8(*job.datetime));
  if (job.events.quorum) request.set_quorum(as_utf8(*job.events.quorum));
  if (job.events.watchdog) request.set_watchdog(as_utf8(*job.events.watchdog));
  put(job.events.node_up, *request.mutable_node_up());
  put(job.events.node_down, *request.mutable_node_down());
  put(job.events.node_fail, *request.mutable_node_fail());
  put(job.events.ticket_grant, *request.mutable_ticket_grant());
  put(job.events.ticket_revoke, *request.mutable_ticket_revoke());
  put(job.events.ticket_standby, *request.mutable_ticket_standby());
  put(job.events.ticket_activate, *request.mutable_ticket_activate());
  put(job.events.op_inject, *request.mutable_op_inject());
  put(job.op_fail, *request.mutable_op_fail());
  request.set_run(job.run);
  request.set_simulate(job.execute);
  request.set_show_scores(job.report.scores);
  request.set_show_utilization(job.report.utilization);
  request.set_show_attrs(job.node_attributes);
  request.set_show_failcounts(job.failures);
  request.set_quiet(job.report.quiet);
  request.set_output_as(std::string(kFormatNames[static_cast<std::size_t>(job.format)]));
  request.set_command_line(as_utf8(job.command_line));
  request.set_save_input(job.save_input);
  request.set_save_output(job.save_output);
  request.set_save_graph(job.save_graph);
  request.set_save_dotfile(job.save_dot);
  request.set_all_actions(job.all_actions);
  request.set_verbose(job.action_ids);
  if (job.report.utc_offset) add_time_zone(job.report.utc_offset, request);
  return request;
}

int deliver(const Response& response, const simulate::JobSinks& sinks) {
  for (const std::string& line : response.complaints()) sinks.complain(line);
  for (std::size_t index = 0; index < kSlots.size(); ++index) {
    const Slot& slot = kSlots[index];
    if (!(response.*slot.has)()) continue;
    const auto write = [&](simulate::Output& out) { out << (response.*slot.get)(); };
    if (const auto failure = sinks.save(static_cast<simulate::Artifact>(index), write)) {
      return simulate::fail_simulate_job(*failure, {}, sinks);
    }
  }
  return response.exit_code();
}

}  // namespace forebeat::service
