#include "engine/simulate/execution.h"

#include "engine/base/rules.h"
#include "engine/execution/history_edits.h"
#include "engine/outcome/attribute_merger.h"
#include "engine/outcome/operation_key.h"
#include "engine/simulate/result_spec.h"

namespace forebeat::simulate {
namespace {

struct InjectedFailure {
  std::string_view resource;  // The name by which it matched.
  int exit_code = 0;
};

class Executor {
 public:
  Executor(const TransitionGraph& graph, Document& cib, const ExecutionOptions& options,
           Diagnostics& diagnostics)
      : graph_(graph),
        release_(cib.release()),
        editor_(cib, {.folds_repeats = true, .configures_nodes = options.configures_nodes}),
        options_(options),
        diagnostics_(diagnostics),
        spec_matched_(options.op_fail.size()) {}

  Execution run() && {
    execution_.actions.reserve(graph_.actions.size());
    execution_.end =
        execution::walk_graph(graph_, {}, [&](ActionIndex index) { return perform(index); });
    editor_.finish();
    for (std::size_t i = 0; i < spec_matched_.size(); ++i) {
      if (spec_matched_[i]) continue;
      diagnostics_.warning("event-without-effect", {},
                           concat({"no action that ran matches '", options_.op_fail[i], "'"}));
    }
    return std::move(execution_);
  }

 private:
  execution::ActionResult perform(ActionIndex index) {
    const GraphAction& action = graph_.actions[index];
    // A probe_again, which crm_simulate passes over in silence.
    if (action.kind == GraphAction::Kind::kResource && action.resource == nullptr) {
      return execution::ActionResult::kDone;
    }
    ExecutedAction executed{index};
    if (action.kind == GraphAction::Kind::kResource && action.task != Task::kDelete) {
      if (!run_agent(action, executed)) return execution::ActionResult::kNotRun;
    } else if (action.kind == GraphAction::Kind::kCluster && action.task == Task::kStonith) {
      fence(action);
    }
    const bool failed = executed.injected_exit_code.has_value();
    execution_.actions.push_back(std::move(executed));
    if (failed && release_.has(Rule::kCanFail) && is_true(action.meta("can_fail"))) {
      return execution::ActionResult::kInterrupting;
    }
    if (failed) return execution::ActionResult::kFailed;
    if (options_.after_action) options_.after_action(action, editor_);
    return execution::ActionResult::kDone;
  }

  void fence(const GraphAction& action) {
    if (action.meta("stonith_action") == "on") return;
    execution::change_node(editor_, editor_.node_state(*action.node), execution::NodeChange::kDown,
                           "simulate_fencing_action");
  }

  bool run_agent(const GraphAction& action, ExecutedAction& executed) {
    Element& state =
        editor_.node_state(*action.node, action.router_node ? *action.node : action.node_id);
    Element* history = history_of(*action.resource, state);
    if (history == nullptr) return false;

    execution::OperationResult result = expected_result(action);
    const std::string_view digest = options_.digests ? digest_of(action, digests_) : "";
    if (options_.digests) result.digest = digest;
    if (const std::optional<InjectedFailure> failure = injected_failure(action)) {
      result.exit_code = failure->exit_code;
      executed.injected_exit_code = failure->exit_code;
      executed.injected_attributes = execution::count_failure(
          editor_, state,
          {failure->resource, action.operation, action.interval, failure->exit_code, options_.time,
           graph_.start_failure_is_fatal});
    }
    execution::record_result(editor_, *history, result);
    return true;
  }

  Element* history_of(const GraphResource& resource, Element& state) {
    for (const std::string_view name : {resource.known_as, resource.short_id}) {
      if (Element* history = editor_.find_history(state, name)) return history;
    }
    if (auto problem =
            execution::agent_problem(resource.agent, resource.known_as, state.id(), release_)) {
      diagnostics_.error("unusable-agent", {resource.configured_id}, std::move(*problem));
      return nullptr;
    }
    return &editor_.add_history(state, resource.short_id, resource.agent);
  }

  // A probe finds whatever the scheduler already believed.
  execution::OperationResult expected_result(const GraphAction& action) const {
    const int expected = parse_bounded_integer(action.meta("op_target_rc"), 0);
    return {.resource = action.resource->short_id,
            .node = release_.has(Rule::kEntriesWithoutNode) ? "" : *action.node,
            .task = action.operation,
            .interval = action.interval,
            .expected_exit_code = expected,
            .exit_code = expected,
            .exit_reason = "User-injected result",
            .time = options_.time,
            .migrate_source = action.meta("migrate_source"),
            .migrate_target = action.meta("migrate_target"),
            .notify_type = action.meta("notify_type").value_or(""),
            .notify_operation = action.meta("notify_operation").value_or("")};
  }

  std::optional<InjectedFailure> injected_failure(const GraphAction& action) {
    for (std::size_t i = 0; i < options_.op_fail.size(); ++i) {
      const std::string& spec = options_.op_fail[i];
      const MaybeText name = matching_name(action, spec);
      if (!name) continue;
      spec_matched_[i] = true;
      if (const std::optional<int> code = ResultSpec(spec).exit_code) return {{*name, *code}};
      diagnostics_.error("invalid-operation", {},
                         concat({"the exit code in '", spec, "' is not a number"}));
    }
    return std::nullopt;
  }

  static MaybeText matching_name(const GraphAction& action, std::string_view spec) {
    for (const std::string_view name : {action.resource->known_as, action.resource->short_id}) {
      const std::string start = concat(
          {OperationKey{name, action.operation, action.interval}.text(), "@", *action.node, "="});
      if (equals_ignoring_case(spec.substr(0, start.size()), start)) return name;
    }
    return std::nullopt;
  }

  const TransitionGraph& graph_;
  Release release_;
  execution::StatusEditor editor_;
  DigestCache digests_;
  const ExecutionOptions& options_;
  Diagnostics& diagnostics_;
  std::vector<bool> spec_matched_;
  Execution execution_;
};

}  // namespace

Execution execute(const TransitionGraph& graph, Document& cib, const ExecutionOptions& options,
                  Diagnostics& diagnostics) {
  return Executor(graph, cib, options, diagnostics).run();
}

}  // namespace forebeat::simulate
