#include "engine/simulate/simulate.h"

#include <algorithm>
#include <utility>

#include "engine/base/rules.h"
#include "engine/simulate/loaded_cib.h"

namespace forebeat::simulate {
namespace {

class Simulator {
 public:
  Simulator(Document cib, const SimulationRequest& request)
      : cib_(std::move(cib)), request_(request), environment_(request.environment) {}

  Simulation run() && {
    fix_time();
    Run run = load();
    if (request_.parts.status) result_.before = status_of(run);
    const bool quorum_acts = request_.events.quorum && cib_.release().has(Rule::kQuorumAlone);
    if (request_.events.any() || quorum_acts) {
      result_.modifications = apply_events(cib_, run.cluster(), request_.events,
                                           environment_.wall_clock.epoch, diagnostics_);
      collect(run);
      run = load();
      result_.notices_after_events = run.notices();
    } else if (request_.events.quorum) {
      diagnostics_.warning("event-without-effect", {},
                           "as in crm_simulate, quorum is ignored unless another event is given");
    }
    if (request_.keep_scheduled_cib) result_.scheduled_cib = loaded_cib(run.cluster());
    if (request_.schedule || request_.execute) schedule(run);
    collect(run);
    if (request_.execute) execute_graph();
    if (request_.keep_resulting_cib) result_.resulting_cib = std::move(cib_);
    result_.diagnostics = diagnostics_.list();
    return std::move(result_);
  }

 private:
  void fix_time() {
    result_.time = effective_time(cib_, request_.datetime, environment_.wall_clock);
    environment_.now = result_.time.now;
    if (!result_.time.unreadable) return;
    diagnostics_.warning("invalid-datetime", {},
                         concat({"'", result_.time.requested,
                                 "' is not an ISO 8601 date, so the present time is used"}));
  }

  Run load() const { return Run::load(cib_, environment_, request_.clock); }

  ClusterStatus status_of(Run& run) const {
    ClusterStatus status = run.status(request_.parts.status.value_or(StatusOptions{}));
    if (cib_.release().has(Rule::kNodelessCollectivesHidden)) {
      std::erase_if(status.resources, [](const ResourceStatus& resource) {
        return resource.active && resource.active_nodes.empty();
      });
    }
    return status;
  }

  // Loading compares the digests of failures only, so a run without any can do without them.
  bool needs_digests() const {
    return request_.execute && (request_.keep_resulting_cib || !request_.op_fail.empty());
  }

  void schedule(Run& run) {
    OutcomeOptions parts = request_.parts;
    parts.status.reset();
    parts.graph = parts.graph || request_.execute;
    parts.parameters = parts.parameters || needs_digests();
    result_.outcome = run.schedule(parts);
    result_.outcome->diagnostics.clear();
    result_.outcome->stage_times.clear();
  }

  void execute_graph() {
    const ExecutionOptions options{.time = environment_.wall_clock.epoch,
                                   .op_fail = request_.op_fail,
                                   .configures_nodes = !request_.events.node_up.empty(),
                                   .digests = needs_digests()};
    const auto start = request_.clock ? request_.clock() : std::chrono::nanoseconds();
    result_.execution = execute(result_.outcome->graph, cib_, options, diagnostics_);
    if (request_.clock) add_time({"execution", request_.clock() - start});
    if (!request_.parts.status) return;
    Run revised = load();
    result_.after = status_of(revised);
    for (const StageTime& time : revised.stage_times()) add_time(time);
  }

  void collect(const Run& run) {
    for (const Diagnostic& diagnostic : run.diagnostics()) diagnostics_.add(diagnostic);
    for (const StageTime& time : run.stage_times()) add_time(time);
  }

  void add_time(const StageTime& time) {
    const auto same = std::ranges::find(result_.stage_times, time.stage, &StageTime::stage);
    if (same == result_.stage_times.end()) {
      result_.stage_times.push_back(time);
    } else {
      same->duration += time.duration;
    }
  }

  Document cib_;
  const SimulationRequest& request_;
  Environment environment_;
  Diagnostics diagnostics_;
  Simulation result_;
};

}  // namespace

Simulation simulate(const Document& cib, const SimulationRequest& request) {
  return Simulator(cib, request).run();
}

}  // namespace forebeat::simulate
