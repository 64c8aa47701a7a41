#include "engine/stages/state/expiry.h"

#include "engine/model/fail_counts.h"
#include "engine/model/parameters.h"
#include "engine/planning/digests.h"
#include "engine/planning/fencing.h"
#include "engine/planning/requests.h"

namespace forebeat {
namespace {

// The node of a connection that may be tried again only after fencing.
Node* node_to_fence_before_reconnecting(const WorkingSet& cluster, const Resource& resource) {
  if (resource.reconnect_interval == 0 || !cluster.options.fencing_enabled) return nullptr;
  return cluster.nodes.named(resource.id);
}

bool is_old(WorkingSet& cluster, Resource& resource, const Node& node, const HistoryEntry& entry) {
  if (resource.failure_timeout == 0 || !entry.changed_at) return false;
  const std::int64_t timeout = to_seconds(resource.failure_timeout);
  const FailCount failures = effective_fail_count(cluster, resource, node, &entry);
  if (failures.count != 0) {
    cluster.evaluator.propose_recheck(seconds_after(failures.last_failure, timeout + 1));
  }
  if (cluster.now() - timeout < *entry.changed_at) return false;
  const Node* remote = node_to_fence_before_reconnecting(cluster, resource);
  return remote == nullptr || remote->was_fenced || entry.operation != "monitor" ||
         entry.interval == 0;
}

void clear_failures(WorkingSet& cluster, Resource& resource, Node& node) {
  Action& clear = request_failcount_clearing(cluster, resource, node);
  if (Node* remote = node_to_fence_before_reconnecting(cluster, resource)) {
    Action& fence =
        ask_for_fencing(cluster, *remote, cluster.options.fencing_action, Need::kOptional);
    cluster.transition.attach(fence, clear, Trait::kFirstRequiresThen);
  }
}

void clear_if_parameters_changed(WorkingSet& cluster, Resource& resource, Node& node,
                                 const HistoryEntry& entry) {
  if (entry.operation != "start" && entry.operation != "monitor") return;
  if (is_host_addressed(cluster, resource)) {
    cluster.deferred_checks.push_back({&resource, &node, &entry, true});
  } else if (failed_with_other_parameters(cluster, resource, node, entry)) {
    clear_failures(cluster, resource, node);
  }
}

bool is_informative_probe(const HistoryEntry& entry) {
  const int code = entry.exit_code.value_or(-1);
  return entry.is_probe() && (code == rc::kOk || code == rc::kNotRunning || code == rc::kPromoted ||
                              code == rc::kDegraded || code == rc::kDegradedPromoted);
}

}  // namespace

bool check_expiry(WorkingSet& cluster, Resource& resource, Node& node, const HistoryEntry& entry) {
  if (entry.status == op_status::kNotInstalled) return false;
  bool expired = is_old(cluster, resource, node, entry);
  if (expired && raw_fail_count(cluster, resource, node, &entry).count != 0) {
    // A later failure keeps the whole count, and with it this entry, alive.
    expired = effective_fail_count(cluster, resource, node, &entry).count == 0;
    if (expired) clear_failures(cluster, resource, node);
  } else if (expired && entry.is_last_failure() && resource.reconnect_interval > 0) {
    clear_failures(cluster, resource, node);
  }
  if (!expired && entry.is_last_failure())
    clear_if_parameters_changed(cluster, resource, node, entry);
  return expired && !is_informative_probe(entry);
}

bool failed_with_other_parameters(WorkingSet& cluster, Resource& resource, Node& node,
                                  const HistoryEntry& entry) {
  const DigestVerdict verdict = compare_digests(cluster, resource, node, entry);
  return verdict == DigestVerdict::kRestart || verdict == DigestVerdict::kChanged;
}

}  // namespace forebeat
