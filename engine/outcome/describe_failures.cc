#include <algorithm>

#include "engine/model/fail_counts.h"
#include "engine/outcome/describe.h"
#include "engine/outcome/operation_key.h"
#include "engine/outcome/probe_failures.h"

namespace forebeat {
namespace {

NodeFailCounts fail_counts_on(const WorkingSet& cluster, const Node& node,
                              const NodeHistory& history) {
  NodeFailCounts found{.node = static_cast<NodeIndex>(node.rank)};
  for (const HistoryBlock& block : history.blocks()) {
    const Resource* resource = cluster.resources.named(block.id);
    if (resource == nullptr) continue;
    const FailCount failures = recorded_fail_count(*resource, node);
    if (failures.count <= 0) continue;
    found.counts.push_back(
        {block.id, resource->migration_threshold, failures.count, failures.last_failure});
  }
  return found;
}

FailedAction failed_action(const HistoryEntry& entry, const Node& node) {
  const Element& element = *entry.element;
  return {.key = entry.key(),
          .has_operation_key = element.attribute("operation_key").has_value(),
          .node = node.name,
          .task = entry.operation,
          .interval = entry.interval,
          .exit_code = std::max(entry.exit_code.value_or(0), 0),
          .status = std::max(entry.status.value_or(0), 0),
          .call_id = element.attribute("call-id"),
          .exit_reason = element.attribute("exit-reason"),
          .queue_time = element.attribute("queue-time"),
          .exec_time = element.attribute("exec-time"),
          .changed_at = entry.changed_at};
}

}  // namespace

void describe_failures(const WorkingSet& cluster, ClusterStatus& status) {
  for (const NodeHistory& history : cluster.histories) {
    const Node* node = cluster.nodes.with_id(history.node_state().id());
    if (node == nullptr || !node->online) continue;
    status.fail_counts.push_back(fail_counts_on(cluster, *node, history));
  }
  for (const ListedFailure& failure : cluster.failures) {
    const HistoryEntry& entry = *failure.entry;
    if (is_masked_probe_failure(entry) || !split_operation_key(entry.key())) continue;
    status.failed_actions.push_back(failed_action(entry, *failure.node));
  }
}

}  // namespace forebeat
