#include "service/methods/simulate.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "engine/base/refusal.h"
#include "engine/base/rules.h"
#include "service/frame/errors.h"
#include "service/frame/utf8.h"
#include "service/methods/events.h"
#include "service/methods/inputs.h"

namespace forebeat::service {
namespace {

using Request = v1::SimulateRequest;
using Response = v1::SimulateResponse;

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

simulate::Events events_of(const Request& request) {
  simulate::Events events = listed_events(request);
  events.quorum = given(request.has_quorum(), request.quorum());
  events.watchdog = given(request.has_watchdog(), request.watchdog());
  return events;
}

// What --pacemaker-version must have been.
std::string choice_text(const ReleaseChoice& choice) {
  if (!choice) return "auto";
  if (choice->basis() == ReleaseBasis::kDefault) return "";
  const bool of_rhel = choice->has(Rule::kNoLastRewrite) && !choice->has(Rule::kSerialFencing);
  return concat({choice->version(), of_rhel ? "-1.el9" : ""});
}

simulate::SimulateJob job_of(const Request& request) {
  return {.events = events_of(request),
          .op_fail = {request.op_fail().begin(), request.op_fail().end()},
          .datetime = given(request.has_set_datetime(), request.set_datetime()),
          .release = simulation_release(request.pacemaker_version()),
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
      std::string(given_cib(request.cib(), request.cib_bytes())), job_of(request),
      {.wall_clock = {now, offset_at(request, now)}, .limits = context.limits.work},
      {.save = save, .complain = complain}, context.limits.read));
}

Request to_proto(const simulate::SimulateJob& job) {
  Request request;
  if (job.datetime) request.set_set_datetime(as_utf8(*job.datetime));
  if (job.events.quorum) request.set_quorum(as_utf8(*job.events.quorum));
  if (job.events.watchdog) request.set_watchdog(as_utf8(*job.events.watchdog));
  add_listed_events(job.events, request);
  for (const std::string& failure : job.op_fail) request.add_op_fail(as_utf8(failure));
  request.set_pacemaker_version(choice_text(job.release));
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
