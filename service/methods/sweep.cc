#include "service/methods/sweep.h"

#include <algorithm>

#include "engine/analysis/sweep/sites.h"
#include "engine/analysis/sweep/sweep.h"
#include "engine/analysis/validate/hazards.h"
#include "engine/base/words.h"
#include "engine/cib/release_of.h"
#include "service/frame/threads.h"
#include "service/methods/cluster.h"
#include "service/methods/convert.h"
#include "service/methods/effects.h"
#include "service/methods/inputs.h"
#include "service/methods/scenarios.h"
#include "service/methods/tallies.h"
#include "service/render/analysis_text.h"
#include "service/render/headlines.h"

namespace forebeat::service {
namespace {

analysis::SweepScope scope_of(const v1::SweepRequest& request) {
  if (request.depth() < 0 || request.depth() > 2) {
    refuse_input("invalid-depth", {}, "the depth must be 1 or 2");
  }
  const std::vector<std::string> only(request.only().begin(), request.only().end());
  analysis::SweepScope scope = analysis::scope_named(only);
  if (request.depth() == 2) scope.kinds.insert(analysis::Failure::Kind::kNodePair);
  return scope;
}

v1::FailureKind to_proto(analysis::Failure::Kind value) {
  switch (value) {
    case analysis::Failure::Kind::kNode:
      return v1::FAILURE_KIND_NODE;
    case analysis::Failure::Kind::kResource:
      return v1::FAILURE_KIND_RESOURCE;
    case analysis::Failure::Kind::kStop:
      return v1::FAILURE_KIND_STOP;
    case analysis::Failure::Kind::kStart:
      return v1::FAILURE_KIND_START;
    case analysis::Failure::Kind::kNodePair:
      return v1::FAILURE_KIND_NODE_PAIR;
    case analysis::Failure::Kind::kPartition:
      return v1::FAILURE_KIND_PARTITION;
    case analysis::Failure::Kind::kSite:
      return v1::FAILURE_KIND_SITE;
    case analysis::Failure::Kind::kSitePartition:
      return v1::FAILURE_KIND_SITE_PARTITION;
  }
  return v1::FAILURE_KIND_UNSPECIFIED;
}

v1::Impact to_proto(analysis::Impact value) {
  switch (value) {
    case analysis::Impact::kRecovered:
      return v1::IMPACT_RECOVERED;
    case analysis::Impact::kDegraded:
      return v1::IMPACT_DEGRADED;
    case analysis::Impact::kCollateral:
      return v1::IMPACT_COLLATERAL;
    case analysis::Impact::kLostPromoted:
      return v1::IMPACT_LOST_PROMOTED;
    case analysis::Impact::kLost:
      return v1::IMPACT_LOST;
    case analysis::Impact::kSplitBrain:
      return v1::IMPACT_SPLIT_BRAIN;
  }
  return v1::IMPACT_UNSPECIFIED;
}

void describe(const analysis::Failure& failure, const analysis::Damage& damage,
              v1::SweepResult& out) {
  out.set_kind(to_proto(failure.kind));
  out.set_name(failure.name);
  add_all(failure.nodes, out.mutable_nodes());
  out.set_resource(failure.resource);
  service::to_proto(failure.step, *out.mutable_step());
  out.set_impact(to_proto(damage.impact));
  out.set_ending(service::to_proto(damage.ending));
  add_all(damage.lost, out.mutable_lost());
  add_all(damage.lost_promoted, out.mutable_lost_promoted());
  add_all(damage.collateral, out.mutable_collateral());
  add_all(damage.degraded, out.mutable_degraded());
  add_all(damage.fenced_nodes, out.mutable_fenced_nodes());
  add_all(damage.split_brain, out.mutable_split_brain());
  out.set_race_outcome(damage.race_outcome);
  out.set_unnoticed(damage.unnoticed);
  out.set_total_timeout_seconds(static_cast<double>(damage.total_timeout_ms) / 1000);
}

void describe(const analysis::SweepVerdict& verdict, v1::SweepVerdict& out) {
  out.set_summary(headline_of(verdict));
  out.set_survives_any_node(verdict.survives_any_node());
  for (const std::size_t index : verdict.ranking) out.add_ranking(static_cast<int>(index));
  for (const auto& [failure, damage] : verdict.fatal) {
    if (failure.kind == analysis::Failure::Kind::kNode) {
      out.add_fatal_nodes(failure.nodes.front());
    } else {
      out.add_fatal_failures(failure.name);
    }
  }
  add_all(verdict.hazards, out.mutable_hazards());
  const analysis::Readiness& readiness = verdict.readiness;
  out.set_has_quorum(readiness.has_quorum);
  out.set_fencing_enabled(readiness.fencing_enabled);
  out.set_ending(service::to_proto(readiness.ending));
  add_all(readiness.down, out.mutable_down());
  add_all(readiness.unpromoted, out.mutable_not_promoted());
  add_all(readiness.active_twice, out.mutable_active_twice());
  add_all(readiness.about_to_stop, out.mutable_about_to_stop());
  add_all(readiness.unproven.unfenced, out.mutable_unfenced());
  add_all(readiness.unproven.failed, out.mutable_not_recovered());
  add_all(readiness.disabled, out.mutable_disabled());
  add_all(readiness.in_maintenance, out.mutable_in_maintenance());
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
  for (const auto& resource : analysis::snapshot_of(baseline.end).resources) {
    if (resource.works()) message.add_resources(resource.id);
  }
  add_diagnostics(cib.diagnostics, *message.mutable_diagnostics());
  // An operation that is told to fail may well be waiting for one of the failures.
  std::vector<Diagnostic> diagnostics = baseline.diagnostics;
  // The CIB's own diagnostics have named the masked passwords, all in one.
  std::erase_if(diagnostics, [](const Diagnostic& each) {
    return is_one_of(each.code, {"never-tried", "masked-password"});
  });
  add_diagnostics(diagnostics, *message.mutable_diagnostics());
  return message;
}

world::Plan settle_baseline(const world::Situation& start, const v1::SweepRequest& request) {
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
  analysis::SweepScope scope = scope_of(request);
  const std::vector<analysis::Waiver> waivers = analysis::parse_waivers(request.ignore());
  const Share share(request.share(), request.shares());
  const analysis::Tallies known = parse_tallies(request.tallies());
  if (request.format() == v1::FORMAT_TEXT && (request.shares() != 0 || !known.empty())) {
    refuse_input("invalid-share", {}, "a part of a sweep has no text; ask for JSON");
  }
  const Cib cib = read_request_cib(context, request);
  const world::Situation start = open_cluster(context, cib, cluster_fields(request));
  const world::Plan settled = settle_baseline(start, request);
  const analysis::Baseline baseline = analysis::baseline_after(settled);
  if (!request.by_attribute().empty())
    analysis::add_sites(settled.end, request.by_attribute(), scope);
  analysis::drop_cuts_if_partitioned(settled.end, scope);
  const std::vector<analysis::Failure> failures =
      analysis::list_failures(baseline.snapshot, scope, context.limits.scenarios);
  SweepStream stream(request, emit);
  v1::SweepResponse message = opening(cib, settled, failures.size());
  message.set_pacemaker_release(release_text(cib.document.release()));

  stream.send(message);

  const auto report = [&](std::size_t index, const analysis::Damage& damage) {
    message.Clear();
    message.set_done(static_cast<int>(index + 1));
    message.add_results()->set_index(static_cast<int>(index));
    v1::SweepResult& result = *message.mutable_results(0);
    describe(failures[index], damage, result);
    // Text does not show them, and would have to hold those of every failure.
    if (!request.omit_effects() && request.format() != v1::FORMAT_TEXT) {
      for (const analysis::Effect& effect : damage.effects)
        service::to_proto(effect, *result.add_effects());
    }
    stream.send(message);
  };
  if (request.shares() != 0) {
    const analysis::Tallies tallies =
        analysis::sweep_share(baseline, failures, share, executor_for(context), report);
    message.Clear();
    message.set_tallies(serialized(tallies));
    return stream.send(message);
  }
  analysis::SweepVerdict verdict =
      analysis::sweep(baseline, failures, executor_for(context), report, known);
  verdict.hazards = analysis::hazards_among(analysis::hazards_of(start, settled.end, waivers));

  message.Clear();
  describe(verdict, *message.mutable_verdict());
  add_assumptions(verdict.assumptions, *message.mutable_assumptions());
  stream.send(message);
}

}  // namespace forebeat::service
