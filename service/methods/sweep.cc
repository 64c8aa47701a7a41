#include "service/methods/sweep.h"

#include <algorithm>

#include "engine/analysis/sweep/sweep.h"
#include "engine/base/words.h"
#include "service/frame/threads.h"
#include "service/methods/cluster.h"
#include "service/methods/convert.h"
#include "service/methods/inputs.h"
#include "service/methods/scenarios.h"
#include "service/render/analysis_text.h"

namespace forebeat::service {
namespace {

analysis::SweepScope scope_of(const v1::SweepRequest& request) {
  if (request.depth() < 0 || request.depth() > 2) {
    refuse_input("invalid-depth", {}, "the depth must be 1 or 2");
  }
  const bool all = request.only().empty();
  analysis::SweepScope scope{
      .nodes = all, .resources = all, .stops = all, .node_pairs = request.depth() == 2};
  for (const std::string& kind : request.only()) {
    if (kind != "nodes" && kind != "resources" && kind != "stops") {
      refuse_input("unknown-failure-kind", {},
                   concat({"only takes nodes, resources or stops, not '", kind, "'"}));
    }
    scope.nodes |= kind == "nodes";
    scope.resources |= kind == "resources";
    scope.stops |= kind == "stops";
  }
  return scope;
}

void copy_names(const std::vector<std::string>& names,
                google::protobuf::RepeatedPtrField<std::string>* out) {
  out->Add(names.begin(), names.end());
}

void describe(const analysis::Failure& failure, const analysis::Damage& damage,
              v1::SweepResult& out) {
  out.set_kind(static_cast<v1::FailureKind>(static_cast<int>(failure.kind) + 1));
  out.set_name(failure.name);
  copy_names(failure.nodes, out.mutable_nodes());
  out.set_resource(failure.resource);
  to_proto(failure.step, *out.mutable_step());
  out.set_impact(static_cast<v1::Impact>(static_cast<int>(damage.impact) + 1));
  out.set_ending(to_proto(damage.ending));
  copy_names(damage.lost, out.mutable_lost());
  copy_names(damage.lost_promoted, out.mutable_lost_promoted());
  copy_names(damage.collateral, out.mutable_collateral());
  copy_names(damage.degraded, out.mutable_degraded());
  for (const analysis::Effect& effect : damage.effects) to_proto(effect, *out.add_effects());
  copy_names(damage.fenced_nodes, out.mutable_fenced_nodes());
  out.set_total_timeout_seconds(static_cast<double>(damage.total_timeout_ms) / 1000);
}

std::string summary_of(const analysis::SweepScope& scope, const analysis::SweepVerdict& verdict,
                       std::size_t harmful) {
  std::string summary;
  if (!verdict.fatal_nodes.empty()) {
    summary = concat({"A service is left stopped if the cluster loses ",
                      verdict.fatal_nodes.size() > 1 ? "any one of " : "",
                      list_text(verdict.fatal_nodes), ". "});
  } else if (scope.nodes) {
    summary = "Every service survives the loss of any one node. ";
  }
  const std::string tried = count_text(verdict.ranking.size(), "failure");
  if (harmful == 0) return concat({summary, "Of ", tried, " tried, none costs a service."});
  return concat({summary, "Of ", tried, " tried, ", std::to_string(harmful),
                 harmful == 1 ? " costs" : " cost", " a service or its promoted role."});
}

// Sends the messages of a sweep. For text it holds back the results, to render them at the end.
class SweepStream {
 public:
  SweepStream(const v1::SweepRequest& request, const Emit<v1::SweepResponse>& emit)
      : request_(request), emit_(emit) {}

  void send(v1::SweepResponse& message) {
    if (request_.format() == v1::FORMAT_TEXT) {
      whole_.MergeFrom(message);
      message.clear_results();
      if (message.has_verdict()) message.set_output(text_of(whole_, {request_.color()}));
    }
    emit_(message);
  }

 private:
  const v1::SweepRequest& request_;
  const Emit<v1::SweepResponse>& emit_;
  v1::SweepResponse whole_;
};

v1::SweepResponse opening(const Cib& cib, const world::Plan& baseline, std::size_t total) {
  v1::SweepResponse message;
  message.set_total(static_cast<int>(total));
  for (const auto& resource : analysis::snapshot_of(*baseline.end.status).resources) {
    if (resource.works()) message.add_resources(resource.id);
  }
  add_diagnostics(cib.diagnostics, *message.mutable_diagnostics());
  // An operation that is told to fail may well be waiting for one of the failures.
  std::vector<Diagnostic> diagnostics = baseline.diagnostics;
  std::erase_if(diagnostics, [](const Diagnostic& each) { return each.code == "never-tried"; });
  add_diagnostics(diagnostics, *message.mutable_diagnostics());
  return message;
}

world::Plan settle_baseline(const CallContext& context, const v1::SweepRequest& request,
                            const Cib& cib) {
  const world::Situation start = open_cluster(context, cib, cluster_fields(request));
  world::Plan baseline = world::settle(start, from_proto(request.scenario()));
  world::Assumptions& assumptions = baseline.end.assumptions;
  if (baseline.rounds > 0 && request.scenario().steps().empty()) {
    assumptions.add("settled-first",
                    "What the cluster is about to do is done before anything fails.");
  }
  if (baseline.ending != world::Ending::kQuiet) {
    assumptions.add(
        "unsettled-start",
        concat({"The failures strike a cluster in trouble: ", baseline.ending_reason, "."}));
  }
  return baseline;
}

}  // namespace

void handle_sweep(const CallContext& context, const v1::SweepRequest& request,
                  const Emit<v1::SweepResponse>& emit) {
  const analysis::SweepScope scope = scope_of(request);
  const Cib cib = read_request_cib(context, request.cib(), request.cib_bytes());
  const world::Plan baseline = settle_baseline(context, request, cib);
  const std::vector<analysis::Failure> failures =
      analysis::list_failures(*baseline.end.status, scope, context.limits.scenarios);
  SweepStream stream(request, emit);
  v1::SweepResponse message = opening(cib, baseline, failures.size());
  stream.send(message);

  std::size_t harmful = 0;
  const analysis::SweepVerdict verdict =
      analysis::sweep(baseline.end, failures, executor_for(context),
                      [&](std::size_t index, const analysis::Damage& damage) {
                        harmful += damage.impact >= analysis::Impact::kLostPromoted ? 1 : 0;
                        message.Clear();
                        message.set_done(static_cast<int>(index + 1));
                        message.add_results()->set_index(static_cast<int>(index));
                        describe(failures[index], damage, *message.mutable_results(0));
                        stream.send(message);
                      });

  message.Clear();
  v1::SweepVerdict& conclusion = *message.mutable_verdict();
  conclusion.set_summary(summary_of(scope, verdict, harmful));
  conclusion.set_survives_any_node(verdict.fatal_nodes.empty());
  for (const std::size_t index : verdict.ranking) conclusion.add_ranking(static_cast<int>(index));
  add_assumptions(verdict.assumptions, *message.mutable_assumptions());
  stream.send(message);
}

}  // namespace forebeat::service
