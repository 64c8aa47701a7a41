#include "engine/scheduler/scheduler.h"

#include <iterator>

#include "engine/model/working_set.h"
#include "engine/outcome/describe.h"
#include "engine/scheduler/watched.h"
#include "engine/stages/actions/actions.h"
#include "engine/stages/constraints/constraints.h"
#include "engine/stages/graph/graph.h"
#include "engine/stages/ordering/ordering.h"
#include "engine/stages/placement/placement.h"
#include "engine/stages/state/state.h"

namespace forebeat {
namespace {

// Each stage sees what the earlier ones left. `timed` is given each stage's name and work.
template <typename Timed>
void run_stages(WorkingSet& cluster, PlacementWatcher* watcher, const Timed& timed,
                const std::function<void()>& describe, Outcome& outcome) {
  timed("constraints", [&] { apply_constraints(cluster); });
  timed("implied_constraints", [&] { add_implied_constraints(cluster); });
  timed("history", [&] { check_history(cluster); });
  timed("placement", [&] { assign_resources(cluster, watcher); });
  timed("deferred_history", [&] { run_deferred_checks(cluster); });
  timed("actions", [&] { plan_actions(cluster); });
  timed("ordering", [&] { order_actions(cluster); });
  std::optional<EpochSeconds> recheck_by;
  timed("graph", [&] { recheck_by = choose_graph(cluster); });
  timed("outcome", describe);
  outcome.graph.recheck_by = recheck_by;
  outcome.listing = std::exchange(cluster.listing, {});
  outcome.diagnostics = cluster.diagnostics.list();
}

void describe_outcome(const std::shared_ptr<WorkingSet>& cluster, const OutcomeOptions& options,
                      Outcome& outcome) {
  using Drawing = OutcomeOptions::Drawing;
  if (options.graph) outcome.graph = describe_graph(cluster, options.parameters);
  if (options.diagram != Drawing::kNone) {
    outcome.diagram = describe_diagram(*cluster, options.diagram == Drawing::kAllActions);
  }
  if (options.placements) outcome.placements = describe_placements(*cluster);
  if (options.decisions) outcome.decisions = describe_decisions(*cluster);
}

// All that a run's views refer to. A status holds this in place of the far larger working set.
class KeptText {
 public:
  void take_over(std::unique_ptr<WorkingSet> ending) {
    cib_ = ending->document;
    generated_ = std::move(ending->generated);
    arena_ = std::move(ending->text);
  }

 private:
  std::optional<Document> cib_;
  std::optional<Document> generated_;
  TextArena arena_;
};

}  // namespace

Run Run::load(Document cib, Environment environment, StageClock clock) {
  Run run(std::move(clock));
  run.timed("load", [&] {
    auto text = std::make_shared<KeptText>();
    run.text_ = text;
    run.cluster_ = std::shared_ptr<WorkingSet>(
        new WorkingSet(std::move(cib), std::move(environment)),
        [text](WorkingSet* cluster) { text->take_over(std::unique_ptr<WorkingSet>(cluster)); });
    load_cluster(*run.cluster_);
  });
  for (ListingLine& line : std::exchange(run.cluster_->listing, {})) {
    if (auto* notice = std::get_if<NoticeLine>(&line)) run.notices_.push_back(std::move(*notice));
  }
  return run;
}

Outcome Run::schedule(const OutcomeOptions& options) {
  Outcome outcome;
  if (options.status) outcome.before = status(*options.status);
  const auto time = [&](std::string_view stage, const auto& work) { timed(stage, work); };
  run_stages(*cluster_, nullptr, time, [&] { describe(options, outcome); }, outcome);
  outcome.stage_times = stage_times_;
  outcome.storage = cluster_;
  return outcome;
}

const std::vector<Diagnostic>& Run::diagnostics() const { return cluster_->diagnostics.list(); }

void Run::timed(std::string_view stage, const std::function<void()>& work) {
  if (!clock_) return work();
  const std::chrono::nanoseconds start = clock_();
  work();
  stage_times_.push_back({stage, clock_() - start});
}

ClusterStatus Run::status(const StatusOptions& options) {
  ClusterStatus status{.has_quorum = cluster_->options.has_quorum,
                       .maintenance_mode = cluster_->options.maintenance_mode,
                       .notices = notices_,
                       .storage = text_};
  describe_nodes(*cluster_, options.node_attributes, status);
  describe_resources(*cluster_, status);
  if (options.failures) describe_failures(*cluster_, status);
  return status;
}

void Run::describe(const OutcomeOptions& options, Outcome& outcome) {
  describe_outcome(cluster_, options, outcome);
}

Outcome schedule_watched(Run& run, const OutcomeOptions& options, PlacementWatcher& watcher) {
  Outcome outcome;
  if (options.status) outcome.before = run.status(*options.status);
  const std::shared_ptr<WorkingSet> borrowed(&run.cluster(), [](WorkingSet* /*the run's*/) {});
  const auto untimed = [](std::string_view /*stage*/, const auto& work) { work(); };
  run_stages(
      *borrowed, &watcher, untimed, [&] { describe_outcome(borrowed, options, outcome); }, outcome);
  return outcome;
}

ClusterStatus load_status(Document cib, Environment environment, const StatusOptions& options) {
  return Run::load(std::move(cib), std::move(environment)).status(options);
}

Outcome schedule(Document cib, Environment environment, const OutcomeOptions& options,
                 StageClock clock) {
  return Run::load(std::move(cib), std::move(environment), std::move(clock)).schedule(options);
}

}  // namespace forebeat
