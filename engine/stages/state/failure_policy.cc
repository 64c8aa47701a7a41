#include "engine/stages/state/failure_policy.h"

#include <array>
#include <optional>
#include <utility>

#include "engine/model/resource_queries.h"
#include "engine/planning/operation_settings.h"

namespace forebeat {
namespace {

std::optional<FailurePolicy> parse_policy(std::string_view text) {
  static constexpr auto kPolicies = std::to_array<std::pair<std::string_view, FailurePolicy>>({
      {"ignore", FailurePolicy::kIgnore},
      {"nothing", FailurePolicy::kIgnore},
      {"demote", FailurePolicy::kDemote},
      {"restart", FailurePolicy::kRestart},
      {"restart-container", FailurePolicy::kRestartContainer},
      {"migrate", FailurePolicy::kMigrate},
      {"block", FailurePolicy::kBlock},
      {"stop", FailurePolicy::kStop},
      {"standby", FailurePolicy::kStandby},
      {"fence", FailurePolicy::kFence},
  });
  for (const auto& [word, policy] : kPolicies) {
    if (equals_ignoring_case(text, word)) return policy;
  }
  return std::nullopt;
}

std::optional<FailurePolicy> explicit_policy(WorkingSet& cluster, const Resource& resource,
                                             const Node& node, const HistoryEntry& entry) {
  const MaybeText text = effective_on_fail(
      *operation_settings(cluster, resource, entry.operation, entry.interval, &node).values);
  if (!text) return std::nullopt;
  const std::optional<FailurePolicy> policy = parse_policy(*text);
  const auto report = [&](std::string_view problem) {
    cluster.diagnostics.error("invalid-on-fail", resource.source(),
                              concat({"on-fail=\"", *text, "\" for the ", entry.operation, " of ",
                                      resource.configured_id(), " ", problem}));
  };
  if (!policy) report("is unknown, so the default applies");
  if (policy == FailurePolicy::kFence && !cluster.options.fencing_enabled) {
    report("counts as stop, because fencing is disabled");
    return FailurePolicy::kStop;
  }
  if (policy == FailurePolicy::kRestartContainer && resource.launcher == nullptr)
    return std::nullopt;
  return policy;
}

// Whether its failure means that an established link to a remote node broke.
bool is_link_operation(const WorkingSet& cluster, const Resource& resource,
                       const HistoryEntry& entry) {
  if (!resource.connection || entry.is_probe() || entry.operation == "start") return false;
  const Node* node = cluster.nodes.named(resource.id);
  return node != nullptr && is_plain_remote(*node);
}

}  // namespace

FailurePolicy configured_policy(WorkingSet& cluster, const Resource& resource, const Node& node,
                                const HistoryEntry& entry) {
  const std::optional<FailurePolicy> policy = explicit_policy(cluster, resource, node, entry);
  const bool link = is_link_operation(cluster, resource, entry);
  if (policy && (!link || resource.managed)) return *policy;
  if (resource.launcher != nullptr) return FailurePolicy::kRestartContainer;
  if (link) return resource.managed ? FailurePolicy::kResetRemote : FailurePolicy::kStop;
  if (entry.operation != "stop") return FailurePolicy::kRestart;
  return cluster.options.fencing_enabled ? FailurePolicy::kFence : FailurePolicy::kBlock;
}

}  // namespace forebeat
