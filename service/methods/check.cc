#include "service/methods/check.h"

#include <set>
#include <tuple>

#include "engine/analysis/check/starting_suite.h"
#include "engine/cib/release_of.h"
#include "service/files/suite_file.h"
#include "service/frame/threads.h"
#include "service/frame/utf8.h"
#include "service/methods/clock.h"
#include "service/methods/cluster.h"
#include "service/methods/convert.h"
#include "service/methods/explain.h"
#include "service/methods/inputs.h"
#include "service/methods/scenarios.h"
#include "service/render/check_reports.h"

namespace forebeat::service {
namespace {

// Parsed CIBs that may be in memory for each thread.
constexpr std::size_t kCibsPerThread = 2;

// A CIB of the request, however it was given.
struct Input {
  std::string_view name;
  std::string_view text;
  std::string_view bytes;
  std::string_view unreadable;
  std::string_view corosync;
};

std::vector<Input> inputs_of(const v1::CheckRequest& request) {
  const bool single = !request.cib().empty() || !request.cib_bytes().empty();
  if (single && !request.cibs().empty()) {
    refuse_input("two-cibs-given", {}, "give either cib, cib_bytes or cibs");
  }
  if (single) return {{"", request.cib(), request.cib_bytes()}};
  if (request.cibs().empty()) {
    refuse_input("no-cib", {}, "send the CIBs in the request; the service opens no path");
  }
  std::vector<Input> inputs;
  for (const v1::NamedCib& cib : request.cibs()) {
    inputs.push_back({cib.name(), cib.cib(), cib.cib_bytes(), cib.unreadable(), cib.corosync()});
  }
  return inputs;
}

analysis::Cluster open_input(const CallContext& context, const v1::CheckRequest& request,
                             const Input& input, const ReleaseChoice& release,
                             std::string_view suites_zone = {}) {
  if (!input.unreadable.empty()) {
    refuse_input({.code = "unreadable-file", .message = std::string(input.unreadable)});
  }
  Cib cib = read_request_cib(context, input.text, input.bytes, release);
  ClusterFields fields = cluster_fields(request);
  if (fields.corosync.empty()) fields.corosync = input.corosync;
  if (fields.time_zone.empty()) fields.time_zone = suites_zone;
  world::Situation situation = open_cluster(context, cib, fields);
  return analysis::Cluster{std::move(cib), std::move(situation)};
}

analysis::Suite suite_of(const v1::CheckRequest& request) {
  if (request.suite().empty() == request.suite_bytes().empty()) {
    refuse_input("no-suite", {}, "give one of suite and suite_bytes");
  }
  analysis::Suite suite =
      read_suite_file(request.suite().empty() ? request.suite_bytes() : request.suite());
  if (!suite.agents.empty() && request.agents().empty()) {
    refuse_input("no-agents", {.line = suite.agents.front().line},
                 "the suite names models of agents, but none was sent");
  }
  return suite;
}

std::optional<Cib> proposal_of(const CallContext& context, const v1::CheckRequest& request,
                               const analysis::Suite& suite, const Input& first,
                               ReleaseChoice release) {
  if (request.proposed().empty() && request.proposed_bytes().empty()) {
    if (!suite.proposed) return std::nullopt;
    refuse_input("no-proposal", {.line = suite.proposed->line},
                 "the suite names a proposed configuration, but none was sent or it is empty");
  }
  // It is read once, as the first CIB's release. A flaw in that CIB is reported with its checks.
  if (!release) {
    refusal_of([&] {
      release =
          read_request_cib(context, first.text, first.bytes, kReleaseOfCib).document.release();
    });
  }
  return read_proposal(context, request.proposed(), request.proposed_bytes(), release);
}

void to_proto(const Diagnostic& diagnostic, v1::Diagnostic& out) {
  google::protobuf::RepeatedPtrField<v1::Diagnostic> one;
  add_diagnostics({&diagnostic, 1}, one);
  out = one[0];
}

void to_proto(const analysis::CheckResult& result, v1::CheckResult& out) {
  out.set_name(as_utf8(result.name));
  out.set_line(result.line);
  out.set_node(as_utf8(result.node));
  out.set_status(result.error      ? v1::CHECK_STATUS_ERROR
                 : result.passed() ? v1::CHECK_STATUS_PASSED
                                   : v1::CHECK_STATUS_FAILED);
  for (const analysis::Judgement& judgement : result.judgements) {
    v1::ExpectationResult& expectation = *out.add_expectations();
    expectation.set_kind(std::string(judgement.kind));
    expectation.set_line(judgement.line);
    expectation.set_passed(judgement.holds());
    expectation.set_expected(judgement.expected);
    expectation.set_actual(judgement.actual);
    add_reasons(judgement.reasons, *expectation.mutable_reasons());
  }
  if (result.error) to_proto(*result.error, *out.mutable_error());
  add_assumptions(result.assumptions, *out.mutable_assumptions());
}

void count(v1::CheckStatus status, v1::CheckSummary& summary) {
  if (status == v1::CHECK_STATUS_PASSED) summary.set_passed(summary.passed() + 1);
  if (status == v1::CHECK_STATUS_FAILED) summary.set_failed(summary.failed() + 1);
  if (status == v1::CHECK_STATUS_ERROR) summary.set_errors(summary.errors() + 1);
  summary.set_status(std::max(summary.status(), status));
}

// Sends results as they come, unless the format needs them all.
class Responder {
 public:
  Responder(const v1::CheckRequest& request, const Emit<v1::CheckResponse>& emit)
      : request_(&request), emit_(&emit) {}

  void add(std::string_view cib, const analysis::CheckResult& result) {
    v1::CheckResult& out = *pending_.add_results();
    out.set_cib(std::string(cib));
    to_proto(result, out);
    count(out.status(), summary_);
    for (const Diagnostic& diagnostic : result.diagnostics) {
      const bool is_new = reported_.emplace(result.cib, diagnostic.message, diagnostic.line).second;
      if (is_new) note(cib, diagnostic);
    }
    if (is_rendered()) return;
    (*emit_)(pending_);
    pending_.Clear();
  }

  void note(std::string_view cib, const Diagnostic& diagnostic) {
    v1::CibDiagnostic& noted = *pending_.add_diagnostics();
    noted.set_cib(std::string(cib));
    to_proto(diagnostic, *noted.mutable_diagnostic());
  }

  void finish(const std::vector<std::string>& releases) {
    for (const std::string& release : std::set(releases.begin(), releases.end())) {
      if (!release.empty()) summary_.add_pacemaker_releases(release);
    }
    *pending_.mutable_summary() = summary_;
    if (is_rendered()) {
      pending_.set_output(report_of(pending_, request_->format(), {request_->color()}));
    }
    (*emit_)(pending_);
  }

 private:
  bool is_rendered() const {
    return format_of(*request_) != v1::FORMAT_JSON && request_->format() != v1::FORMAT_JSONL;
  }

  const v1::CheckRequest* request_;
  const Emit<v1::CheckResponse>* emit_;
  v1::CheckResponse pending_;
  v1::CheckSummary summary_;
  std::set<std::tuple<std::size_t, std::string, int>> reported_;
};

v1::CheckResponse starting_suite(const CallContext& context, const v1::CheckRequest& request,
                                 const std::vector<Input>& inputs) {
  if (inputs.size() > 1) refuse_input("two-cibs-given", {}, "init takes a single CIB");
  const analysis::Cluster cluster =
      open_input(context, request, inputs.front(), analysis_release(request.pacemaker_version()));
  const std::string_view name = inputs.front().name;
  v1::CheckResponse response;
  response.set_starting_suite(
      write_suite_file({.cibs = {{std::string(name.empty() ? "cib.xml" : name)}},
                        .checks = analysis::starting_checks(cluster, executor_for(context))}));
  if (request.format() == v1::FORMAT_TEXT) response.set_output(response.starting_suite());
  return response;
}

}  // namespace

void handle_check(const CallContext& context, const v1::CheckRequest& request,
                  const Emit<v1::CheckResponse>& emit) {
  const std::vector<Input> inputs = inputs_of(request);
  // A flaw in these is one error, not one for each CIB.
  const ClusterClock clock(request.effective_time(), request.time_zone());
  if (request.init()) {
    v1::CheckResponse response = starting_suite(context, request, inputs);
    emit(response);
    return;
  }
  const analysis::Suite suite = suite_of(request);
  if (suite.corosync && request.corosync().empty()) {
    refuse_input("no-corosync", {.line = suite.corosync->line},
                 "the suite names a corosync.conf, but none was sent or it is empty");
  }
  quorum_of(cluster_fields(request));  // A flaw in it is one error, not one for each CIB.
  const ReleaseChoice release = analysis_release(
      request.pacemaker_version().empty() ? suite.pacemaker_version : request.pacemaker_version());
  const std::optional<Cib> proposed = proposal_of(context, request, suite, inputs.front(), release);
  std::vector<std::string> releases(inputs.size());
  const auto open = [&](std::size_t index) {
    analysis::Cluster cluster =
        open_input(context, request, inputs[index], release, suite.time_zone);
    releases[index] = release_text(cluster.cib.document.release());
    return cluster;
  };
  Responder responder(request, emit);
  for (const Diagnostic& each : proposed ? proposed->diagnostics : std::vector<Diagnostic>()) {
    if (each.code != "configuration-only") responder.note("", in_proposal(each));
  }
  analysis::run_suite(
      {.checks = suite.checks,
       .waivers = suite.waivers,
       .cibs = inputs.size(),
       .open = open,
       .proposed = proposed ? &*proposed : nullptr,
       .executor = executor_for(context),
       .cibs_at_once = kCibsPerThread * context.threads,
       .most_scenarios = context.limits.scenarios,
       .share = {request.share(), request.shares()}},
      [&](const analysis::CheckResult& result) { responder.add(inputs[result.cib].name, result); });
  responder.finish(releases);
}

}  // namespace forebeat::service
