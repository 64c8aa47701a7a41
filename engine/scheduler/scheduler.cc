#include "engine/scheduler/scheduler.h"

#include <array>
#include <iterator>

#include "engine/model/working_set.h"
#include "engine/outcome/describe.h"
#include "engine/stages/actions/actions.h"
#include "engine/stages/constraints/constraints.h"
#include "engine/stages/graph/graph.h"
#include "engine/stages/ordering/ordering.h"
#include "engine/stages/placement/placement.h"
#include "engine/stages/state/state.h"

namespace forebeat {
namespace {

struct Stage {
  std::string_view name;
  void (*run)(WorkingSet&);
};

// Between loading and choosing the graph. Each sees what the earlier ones left.
constexpr std::array<Stage, 7> kStages = {{
    {"constraints", apply_constraints},
    {"implied_constraints", add_implied_constraints},
    {"history", check_history},
    {"placement", assign_resources},
    {"deferred_history", run_deferred_checks},
    {"actions", plan_actions},
    {"ordering", order_actions},
}};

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
  for (const Stage& stage : kStages) timed(stage.name, [&] { stage.run(*cluster_); });
  std::optional<EpochSeconds> recheck_by;
  timed("graph", [&] { recheck_by = choose_graph(*cluster_); });
  timed("outcome", [&] { describe(options, outcome); });
  outcome.graph.recheck_by = recheck_by;
  outcome.listing = std::exchange(cluster_->listing, {});
  outcome.diagnostics = diagnostics();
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
  using Drawing = OutcomeOptions::Drawing;
  if (options.graph) outcome.graph = describe_graph(cluster_, options.parameters);
  if (options.diagram != Drawing::kNone) {
    outcome.diagram = describe_diagram(*cluster_, options.diagram == Drawing::kAllActions);
  }
  if (options.placements) outcome.placements = describe_placements(*cluster_);
  if (options.decisions) outcome.decisions = describe_decisions(*cluster_);
}

ClusterStatus load_status(Document cib, Environment environment, const StatusOptions& options) {
  return Run::load(std::move(cib), std::move(environment)).status(options);
}

Outcome schedule(Document cib, Environment environment, const OutcomeOptions& options,
                 StageClock clock) {
  return Run::load(std::move(cib), std::move(environment), std::move(clock)).schedule(options);
}

}  // namespace forebeat
