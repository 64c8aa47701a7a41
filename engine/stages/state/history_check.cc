// Compares the history with today's configuration.

#include <algorithm>
#include <ranges>

#include "engine/base/pacemaker_words.h"
#include "engine/base/rules.h"
#include "engine/cib/secrets.h"
#include "engine/model/fail_counts.h"
#include "engine/model/parameters.h"
#include "engine/model/recovery.h"
#include "engine/model/resource_queries.h"
#include "engine/planning/action_meta.h"
#include "engine/planning/digests.h"
#include "engine/planning/fencing.h"
#include "engine/planning/requests.h"
#include "engine/stages/state/expiry.h"
#include "engine/stages/state/state.h"

namespace forebeat {
namespace {

bool is_checked(const HistoryEntry& entry) {
  const std::string_view task = entry.operation;
  return entry.interval > 0 || task == "monitor" || task == "start" || task == "promote" ||
         task == "migrate_from";
}

// Checks one primitive's history on one node.
class HistoryCheck {
 public:
  HistoryCheck(WorkingSet& cluster, Resource& resource, Node& node)
      : cluster_(cluster), resource_(resource), node_(node) {}

  void check_block(const HistoryBlock& block) {
    if (resource_.orphan) {
      if (!is_anonymous_clone(top(resource_))) clean_up();
      return;
    }
    if (block.agent != resource_.definition->agent) handle_changed_agent(block);
    if (!is_active_on(resource_, node_)) return;
    for (const HistoryEntry& entry : block.since_start().value_or(std::span<HistoryEntry>())) {
      if (entry.operation.empty()) continue;
      if (entry.interval > 0 && (resource_.maintenance || node_.maintenance)) {
        cancel(entry);
      } else if (is_checked(entry) && is_host_addressed(cluster_, resource_)) {
        cluster_.deferred_checks.push_back({&resource_, &node_, &entry});
      } else if (is_checked(entry)) {
        check_entry(entry);
      }
    }
  }

  void check_entry(const HistoryEntry& entry) {
    if (act_on_changes(entry) && effective_fail_count(cluster_, resource_, node_).count != 0) {
      request_failcount_clearing(cluster_, resource_, node_);
    }
  }

 private:
  void handle_changed_agent(const HistoryBlock& block) {
    trigger_unfencing(pacemaker::kDeviceRedefined);
    if (is_active_on(resource_, node_)) {
      request(cluster_, resource_, Task::kStop, &node_, Need::kRequired);
      resource_.start_pending = true;
      note_restart(resource_, {StateCause::Kind::kAgentChanged, block.element, &node_});
    }
    clean_up();
  }

  bool is_configured(const HistoryEntry& entry) const {
    return std::ranges::any_of(resource_.definition->operations, [&](const Operation& operation) {
      return operation.enabled && operation.interval == entry.interval &&
             same_name(operation.name, entry.operation);
    });
  }

  // Returns whether anything has changed.
  bool act_on_changes(const HistoryEntry& entry) {
    if (entry.interval > 0 && !is_configured(entry)) {
      if (cluster_.options.cancel_orphan_operations) cancel(entry);
      return true;
    }
    const DigestVerdict verdict = compare_digests(cluster_, resource_, node_, entry);
    if (verdict == DigestVerdict::kSame || only_secrets_changed(entry)) return false;
    if (entry.interval == 0) {
      note_restart(resource_, {StateCause::Kind::kParametersChanged, entry.element, &node_});
    }
    if (entry.interval == 0 && verdict != DigestVerdict::kUnknown) blame_masked_parameters();

    if (verdict != DigestVerdict::kRestart && entry.interval > 0) {
      reschedule(entry);
    } else if (verdict != DigestVerdict::kRestart &&
               entry.element->attribute("op-restart-digest")) {
      reload();
    } else {
      force(entry);
    }
    return true;
  }

  static std::string_view task_of(const HistoryEntry& entry) {
    return entry.interval == 0 ? "start" : entry.operation;
  }

  bool only_secrets_changed(const HistoryEntry& entry) {
    if (!cluster_.environment.secrets_may_be_masked ||
        !secure_digest_matches(cluster_, resource_, node_, entry)) {
      return false;
    }
    cluster_.listing.emplace_back(NoticeLine{pacemaker::private_change_notice(
        interval_text(entry.interval), task_of(entry), resource_.id, node_.name,
        entry.element->attribute("transition-magic"))});
    return true;
  }

  void blame_masked_parameters() {
    for (const auto& [name, value] : parameters_of(cluster_, resource_, &node_)) {
      if (!is_masked(name, value)) continue;
      cluster_.diagnostics.warning(
          "masked-password", resource_.source(),
          concat({"the parameter ", name, " of ", resource_.configured_id(), " is masked (", value,
                  "), which looks like a change and causes a restart that the real cluster ",
                  "may not make"}));
    }
  }

  void force(const HistoryEntry& entry) {
    request_operation(cluster_, resource_, task_of(entry), entry.interval, nullptr, Need::kRequired)
        .reason = pacemaker::kDefinitionChange;
    trigger_unfencing(pacemaker::kDeviceRestarted);
  }

  void reschedule(const HistoryEntry& entry) {
    trigger_unfencing(pacemaker::kDeviceRescheduled);
    request_operation(cluster_, resource_, entry.operation, entry.interval, &node_, Need::kOptional)
        .rescheduled = true;
  }

  void reload() {
    trigger_unfencing(pacemaker::kDeviceReloaded);
    if (!resource_.managed || resource_.failed) return;
    if (resource_.start_pending) {
      request(cluster_, resource_, Task::kStop, &node_, Need::kRequired);
      return;
    }
    resource_.reloading = true;
    Action& reload = request(cluster_, resource_, Task::kReloadAgent, &node_, Need::kRequired);
    if (!reload.reason) reload.reason = pacemaker::kDefinitionChange;
    for (const Task task : {Task::kStop, Task::kDemote}) {
      cluster_.transition.record(reload, {resource_, task},
                                 Trait::kPlain | Trait::kThenMakesFirstOptional);
    }
  }

  void cancel(const HistoryEntry& entry) {
    Action& cancel = request_cancel(cluster_, resource_, entry.operation, entry.interval, node_);
    const MaybeText call_id = entry.element->attribute("call-id");
    const bool is_settled =
        cluster_.release.has(Rule::kFirstCallCancelled) && cancel.has_own_meta("call-id");
    if (call_id && !is_settled) set_meta(cluster_, cancel, {{"call-id", *call_id}});
    cluster_.transition.record({resource_, Task::kStop}, cancel, Trait::kPlain);
  }

  void clean_up() { request_cleanup(cluster_, resource_, node_, Need::kRequired); }

  void trigger_unfencing(std::string_view reason) {
    if (!cluster_.options.unfencing_in_use || !resource_.fence_device) return;
    if (demand_unfencing(cluster_, node_, reason)) return;
    for (Node* node : resource_.table.nodes_in_hash_order())
      demand_unfencing(cluster_, *node, reason);
  }

  WorkingSet& cluster_;
  Resource& resource_;
  Node& node_;
};

// Null unless exactly one <node_state> has history under the node's name.
const NodeHistory* only_history_of(const WorkingSet& cluster, const Node& node) {
  const NodeHistory* only = nullptr;
  for (const NodeHistory* history : cluster.histories_of(node.name)) {
    if (history->resources() == nullptr) continue;
    if (only != nullptr) return nullptr;
    only = history;
  }
  return only;
}

void check_block(WorkingSet& cluster, Node& node, const HistoryBlock& block) {
  const std::span<Resource* const> named = cluster.resources.all_named(block.id);
  cluster.budget.charge(named.size());
  // The instances of an anonymous clone share one history and one definition. Once one has been
  // checked, only those that are active on this node need be.
  const Definition* unchanged = nullptr;
  for (Resource* resource : std::views::reverse(named)) {
    if (resource->definition == unchanged && !is_active_on(*resource, node)) continue;
    if (!resource->is<Primitive>()) continue;
    HistoryCheck(cluster, *resource, node).check_block(block);
    if (named.size() > 1 && is_anonymous_clone(top(*resource)) &&
        block.agent == resource->definition->agent) {
      unchanged = resource->definition;
    }
  }
}

}  // namespace

void check_history(WorkingSet& cluster) {
  cluster.digests.reserve(cluster.resources.created());
  for (Node* node : cluster.nodes) {
    if (!node->maintenance && !node->available()) continue;
    const NodeHistory* history = only_history_of(cluster, *node);
    if (history == nullptr) continue;
    for (const HistoryBlock& block : history->blocks()) {
      prefetch_ids_after(block, history->blocks());
      if (block.entries.empty() && block.element->children().empty()) continue;
      check_block(cluster, *node, block);
    }
  }
}

void run_deferred_checks(WorkingSet& cluster) {
  for (const DeferredCheck& check : std::views::reverse(cluster.deferred_checks)) {
    if (!check.only_clears_failure) {
      HistoryCheck(cluster, *check.resource, *check.node).check_entry(*check.entry);
    } else if (failed_with_other_parameters(cluster, *check.resource, *check.node, *check.entry)) {
      request_failcount_clearing(cluster, *check.resource, *check.node);
    }
  }
}

}  // namespace forebeat
