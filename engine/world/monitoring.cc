#include "engine/world/monitoring.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <set>

#include "engine/model/resource_queries.h"
#include "engine/planning/operation_settings.h"
#include "engine/scenario/vocabulary.h"
#include "engine/world/agent_calls.h"
#include "engine/world/history_keeping.h"

namespace forebeat::world {
namespace {

constexpr int kGenericError = 1;

// Nothing if the operation went as expected.
std::optional<Condition> condition_shown(const HistoryEntry& entry) {
  if (entry.status == op_status::kDone && entry.exit_code == entry.expected_exit_code)
    return std::nullopt;
  if (entry.exit_code == rc::kNotRunning) return Condition::kStopped;
  if (entry.exit_code == rc::kPromoted || entry.exit_code == rc::kDegradedPromoted ||
      entry.operation == "demote") {
    return Condition::kPromoted;
  }
  const bool left_running =
      entry.operation == "stop" || entry.operation == "promote" || entry.operation == "migrate_to";
  const bool found_running = entry.exit_code == rc::kOk || entry.exit_code == rc::kDegraded;
  return left_running || found_running ? Condition::kRunning : Condition::kFaulty;
}

// The latest entry of its history on the node that passes the test, or null.
template <typename Test>
const HistoryEntry* latest_entry(WorkingSet& cluster, const Resource& primitive, const Node& node,
                                 const Test& test) {
  const HistoryEntry* latest = nullptr;
  for (NodeHistory* history : cluster.histories_of(node.name)) {
    for (const HistoryBlock* block :
         history->blocks_named(primitive.history_name.value_or(primitive.id))) {
      for (const HistoryEntry& entry : block->entries) {
        if (test(entry)) latest = &entry;
      }
    }
  }
  return latest;
}

bool is_result(const HistoryEntry& entry) {
  return entry.status != op_status::kInFlight && entry.operation != "notify";
}

// Its death closes a connection, which takes no monitor to see. A machine that loses power closes
// nothing.
bool is_seen_to_die(const Resource& primitive, const Truth& truth) {
  if (primitive.connection) return !truth.dead_remotes.contains(primitive.id);
  return std::ranges::any_of(primitive.launched,
                             [](const Resource* each) { return each->connection; });
}

// An interrupted transition can leave a monitor cancelled, until the scheduler next runs.
bool is_watching(StatusKeeper& keeper, WorkingSet& cluster, const Resource& primitive,
                 const Node& node, const Operation& monitor) {
  const HistoryEntry* latest =
      latest_entry(cluster, primitive, node, [&](const HistoryEntry& entry) {
        return entry.interval == monitor.interval || entry.operation == "stop";
      });
  return keeper.situation().controller.must_schedule || (latest != nullptr && latest->interval > 0);
}

bool watches_present_role(const Operation& operation, const Resource& primitive) {
  if (operation.name != "monitor" || operation.interval == 0 || !operation.enabled) return false;
  const Role role = parse_role(operation.element->attribute("role").value_or("Started"));
  return role != Role::kStopped && (role == Role::kPromoted) == (primitive.role == Role::kPromoted);
}

// Any of them may be the first to look, and all go on until the stop begins. So the most severe
// on-fail cannot be ruled out, and one monitor reports for each.
std::vector<const Operation*> reporting_monitors(StatusKeeper& keeper, WorkingSet& cluster,
                                                 const Resource& primitive, const Node& node) {
  std::vector<const Operation*> monitors;
  for (const Operation& each : primitive.definition->operations) {
    if (watches_present_role(each, primitive)) monitors.push_back(&each);
  }
  if (monitors.size() == 1) return monitors;
  keeper.situation().assumptions.add("several-monitors",
                                     "Of the monitors of %, one for each on-fail sees a failure. "
                                     "If more do, each adds to the fail count.",
                                     primitive.configured_id());
  std::set<std::string> policies;
  std::erase_if(monitors, [&](const Operation* each) {
    const NameValues& settings =
        *operation_settings(cluster, primitive, each->name, each->interval, &node).values;
    return !policies.insert(lower_case(effective_on_fail(settings).value_or("restart"))).second;
  });
  return monitors;
}

// The scheduler takes it to have stopped, until it is managed again.
void note_unmanaged_death(const WorkingSet& cluster, const Node& node, const HistoryBlock& block,
                          Conditions& conditions) {
  if (block.entries.empty() || block.entries.back().interval == 0) return;
  const auto is_death = [&](const HistoryEntry& entry) {
    return entry.call_id == block.entries.back().call_id &&
           condition_shown(entry) == Condition::kStopped;
  };
  if (std::ranges::none_of(block.entries, is_death)) return;
  const Resource* primitive = cluster.resources.named(block.id);
  if (primitive != nullptr && !primitive->managed &&
      std::ranges::count(node.running, primitive->definition, &Resource::definition) == 0)
    conditions.set(node.name, local_name(*primitive), Condition::kStopped);
}

void note_missing_installation(const Node& node, const HistoryBlock& block,
                               std::set<MissingInstallation>& missing) {
  for (const HistoryEntry& entry : std::views::reverse(block.entries)) {
    const bool is_missing =
        entry.exit_code == rc::kNotInstalled || entry.status == op_status::kNotInstalled;
    if (!is_missing && entry.exit_code == rc::kNotRunning) continue;
    if (!is_missing && entry.operation != "stop") return;
    if (!is_missing || !(entry.is_probe() || entry.operation == "start")) continue;
    missing.insert(
        {std::string(node.name), std::string(base_name(block.id)),
         entry.is_probe() ? scenario::AgentAction::kProbe : scenario::AgentAction::kStart});
  }
}

}  // namespace

void infer_truth(WorkingSet& loaded, Truth& truth) {
  for (const Node* node : loaded.nodes) {
    for (const Resource* primitive : node->running) {
      if (!primitive->failed && !primitive->failure_ignored) continue;
      const HistoryEntry* latest = latest_entry(loaded, *primitive, *node, is_result);
      if (const auto condition = latest != nullptr ? condition_shown(*latest) : std::nullopt) {
        truth.conditions.set(node->name, local_name(*primitive), *condition);
      }
    }
  }
  std::set<MissingInstallation> missing;
  for (const Node* node : loaded.nodes) {
    for (const NodeHistory* history : loaded.histories_of(node->name)) {
      for (const HistoryBlock& block : history->blocks()) {
        if (node->online) note_unmanaged_death(loaded, *node, block, truth.conditions);
        note_missing_installation(*node, block, missing);
      }
    }
  }
  if (!missing.empty())
    truth.missing_installations =
        std::make_shared<std::set<MissingInstallation>>(std::move(missing));
}

void remember_condition(Conditions& conditions, const Resource& primitive, const Node& node) {
  if (conditions.find(node.name, local_name(primitive))) return;
  conditions.set(node.name, local_name(primitive),
                 primitive.role == Role::kPromoted ? Condition::kPromoted : Condition::kRunning);
}

const Operation* monitor_of(const Resource& primitive) {
  const auto& operations = primitive.definition->operations;
  const auto found = std::ranges::find_if(
      operations, [&](const Operation& each) { return watches_present_role(each, primitive); });
  return found != operations.end() ? &*found : nullptr;
}

bool report_failure(StatusKeeper& keeper, WorkingSet& cluster, Resource& primitive, Node& node,
                    int exit_code) {
  remember_condition(keeper.situation().truth.conditions, primitive, node);
  const Operation* monitor = monitor_of(primitive);
  if (primitive.maintenance) return false;
  const bool is_unwatched =
      monitor == nullptr && !is_seen_to_die(primitive, keeper.situation().truth);
  if (is_unwatched && !keeper.situation().truth.deaths_are_reported) {
    keeper.situation().assumptions.add("unmonitored",
                                       "No monitor watches %, so a failure goes unnoticed.",
                                       primitive.configured_id());
    return false;
  }
  if (monitor != nullptr && !is_watching(keeper, cluster, primitive, node, *monitor)) return false;
  keeper.call_for_scheduling();
  HistoryKeeper history(keeper, cluster, primitive, node);
  if (monitor != nullptr) {
    for (const Operation* each : reporting_monitors(keeper, cluster, primitive, node)) {
      history.record(
          {.task = "monitor",
           .interval = each->interval,
           .expected_exit_code = primitive.role == Role::kPromoted ? rc::kPromoted : rc::kOk,
           .exit_code = exit_code});
    }
    return true;
  }
  history.record({.task = "asyncmon", .exit_code = kGenericError});
  if (is_unwatched) {
    keeper.situation().assumptions.add(
        kFailureReported,
        "No monitor watches %, so the cluster would not notice a failure. It is taken to be told.",
        primitive.configured_id());
  }
  return true;
}

bool kill_primitive(StatusKeeper& keeper, WorkingSet& cluster, Resource& primitive, Node& node) {
  keeper.situation().truth.conditions.set(node.name, local_name(primitive), Condition::kStopped);
  return report_failure(
      keeper, cluster, primitive, node,
      primitive.connection ? kGenericError : tell_agent_of_death(keeper, cluster, primitive, node));
}

void warn_unnoticed(const scenario::Change& change, const Resource& primitive,
                    Diagnostics& diagnostics) {
  diagnostics.warning(
      "not-noticed", {},
      concat({change_text(change),
              primitive.maintenance              ? ": in maintenance,"
              : monitor_of(primitive) == nullptr ? ": it has no monitor, so"
                                                 : ": its monitor is not running, so",
              " the cluster does not notice"}));
}

std::vector<UnnoticedFailure> unnoticed_failures(const Situation& situation) {
  std::vector<UnnoticedFailure> found;
  const Conditions& conditions = situation.truth.conditions;
  if (conditions.by_node().empty()) return found;
  const auto check = [&](const ResourceStatus& resource, const ResourceStatus* /*parent*/) {
    if (resource.kind != ResourceStatus::Kind::kPrimitive || resource.failed) return;
    for (const NodeIndex index : resource.active_nodes) {
      const std::string_view node = situation.status->nodes[index].name;
      if (!is_dead(conditions.find(node, resource.display_id()))) continue;
      found.push_back({std::string(resource.configured_id), std::string(node),
                       std::string(resource.display_id())});
    }
  };
  for (const ResourceStatus& resource : situation.status->resources)
    for_each_status(resource, check);
  return found;
}

}  // namespace forebeat::world
