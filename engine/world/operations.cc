#include "engine/world/operations.h"

#include "engine/model/resource_queries.h"
#include "engine/outcome/attribute_merger.h"
#include "engine/world/agent_calls.h"
#include "engine/world/history_keeping.h"

namespace forebeat::world {
namespace {

using scenario::AgentAction;

constexpr int kGenericError = 1;

// Nothing for a notification or a custom operation, which a scenario cannot make fail.
std::optional<AgentAction> agent_action(const GraphAction& action) {
  switch (action.task) {
    case Task::kStart:
      return AgentAction::kStart;
    case Task::kStop:
      return AgentAction::kStop;
    case Task::kPromote:
      return AgentAction::kPromote;
    case Task::kDemote:
      return AgentAction::kDemote;
    case Task::kMonitor:
      return is_probe(action) ? AgentAction::kProbe : AgentAction::kMonitor;
    case Task::kMigrateTo:
      return AgentAction::kMigrateTo;
    case Task::kMigrateFrom:
      return AgentAction::kMigrateFrom;
    case Task::kReloadAgent:
      return AgentAction::kReload;
    default:
      return std::nullopt;
  }
}

bool puts_it_somewhere(Task task) { return task == Task::kStart || task == Task::kMigrateFrom; }

AgentResult answer_of(StatusKeeper& keeper, WorkingSet& cluster, const AgentCall& call) {
  Truth& truth = keeper.situation().truth;
  if (call.resource.connection && puts_it_somewhere(call.action.task) &&
      truth.dead_remotes.contains(call.resource.id)) {
    return {kGenericError};
  }
  const std::optional<AgentAction> action = agent_action(call.action);
  const std::optional<int> forced =
      action ? truth.forced_exit_code(call.resource, call.node, *action) : std::nullopt;
  if (forced) return {*forced};
  if (!action || !truth.is_missing(call.resource, call.node, *action))
    return ask_agent(keeper, cluster, call);
  keeper.situation().assumptions.add(
      "still-not-installed", "What the CIB shows as not installed on % stays so.", call.node.name);
  return {rc::kNotInstalled};
}

void update_condition(Conditions& conditions, const AgentCall& call, int exit_code) {
  const Task task = call.action.task;
  const std::string_view name = local_name(call.resource);
  const bool as_expected = exit_code == call.expected_exit_code;
  const std::optional<Condition> known = conditions.find(call.node.name, name);
  // The scheduler can leave a promotion out and still expect it, so roles are followed until a
  // monitor has confirmed them.
  const bool has_roles = top(call.resource).promotable;
  const bool is_plain_start = puts_it_somewhere(task) && !has_roles;
  if (as_expected && (is_plain_start || task == Task::kStop || task == Task::kMonitor)) {
    conditions.erase(call.node.name, name);
  } else if (known || !as_expected || task == Task::kMigrateTo ||
             (has_roles && changes_role(task))) {
    const Condition before = known.value_or(condition_before(task, call.expected_exit_code));
    conditions.set(call.node.name, name, condition_after(before, task, exit_code));
  }
}

}  // namespace

bool is_probe(const GraphAction& action) {
  return action.task == Task::kMonitor && action.interval == 0;
}

std::string_view operation_name(const GraphAction& action) {
  return is_probe(action) ? "probe" : action.operation;
}

bool ignores_failure(const GraphAction& action) {
  return equals_ignoring_case(action.meta("on-fail"), "ignore");
}

std::optional<std::string> run_operation(StatusKeeper& keeper, WorkingSet& cluster,
                                         const GraphAction& action, Resource& resource,
                                         Node& node) {
  Conditions& conditions = keeper.situation().truth.conditions;
  const int expected = parse_bounded_integer(action.meta("op_target_rc"), 0);
  const std::optional<Condition> condition = conditions.find(node.name, local_name(resource));
  const AgentCall call{action, resource, node, expected,
                       exit_code_in(condition, action.task, expected)};
  const auto [exit_code, reason] = answer_of(keeper, cluster, call);
  if (action.task == Task::kNotify) return std::nullopt;
  update_condition(conditions, call, exit_code);

  HistoryKeeper history(keeper, cluster, resource, node);
  const std::string_view digest = digest_of(action, cluster.parameter_digests);
  // The model forgets its reason at the next start, and the history does not.
  const std::string exit_reason =
      reason.empty() ? "" : keeper.situation().agents.refusal(resource.configured_id(), node.name);
  history.record({.task = action.operation,
                  .interval = action.interval,
                  .expected_exit_code = expected,
                  .exit_code = exit_code,
                  .exit_reason = exit_reason,
                  .digest = digest,
                  .migrate_source = action.meta("migrate_source"),
                  .migrate_target = action.meta("migrate_target")},
                 ignores_failure(action) ? Counting::kTimeOnly : Counting::kInFull);
  if (action.task == Task::kStop || action.task == Task::kStart) {
    history.set_shutdown_lock(action.task == Task::kStop ? action.shutdown_lock : std::nullopt);
  }
  if (exit_code == expected) return std::nullopt;
  const bool found = is_probe(action) && (exit_code == rc::kOk || exit_code == rc::kPromoted);
  return concat({"the ", operation_name(action), " of ", resource.configured_id(),
                 found ? " finds it running on " : " fails on ", node.name,
                 reason.empty() ? "" : ", because ", reason});
}

}  // namespace forebeat::world
