// Failures that no monitor would notice, and timeouts that the history shows to be too short.

#include <algorithm>
#include <map>
#include <unordered_set>

#include "engine/analysis/explain/names.h"
#include "engine/analysis/explain/settings.h"
#include "engine/analysis/validate/checks.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"
#include "engine/planning/operation_settings.h"

namespace forebeat::analysis {
namespace {

bool is_monitor(const Operation& operation) {
  return operation.interval > 0 && operation.enabled &&
         is_one_of(operation.name, {"monitor", "status"});
}

// A monitor that names no role runs in every role but the promoted one.
bool is_monitored(const Resource& primitive, Role role) {
  return std::ranges::any_of(primitive.definition->operations, [&](const Operation& operation) {
    const MaybeText own = operation.element->attribute("role");
    return is_monitor(operation) && (own ? parse_role(*own) == role : role != Role::kPromoted);
  });
}

void check_monitors(const Resource& primitive, Findings& findings) {
  const std::string_view id = primitive.configured_id();
  const bool has_roles = top(primitive).promotable;
  const bool plain = is_monitored(primitive, has_roles ? Role::kUnpromoted : Role::kStarted);
  const bool promoted = has_roles && is_monitored(primitive, Role::kPromoted);
  if (!plain && !promoted) {
    findings.risk("no-monitor", primitive.source(),
                  concat({"no recurring monitor runs for ", id, ", so its failure goes unnoticed"}),
                  {has_roles ? "Add a monitor for each role, with two different intervals."
                             : "Add a monitor, as in <op name=\"monitor\" interval=\"30s\"/>."});
  } else if (has_roles && plain != promoted) {
    const std::string_view role = plain ? "Promoted" : "Unpromoted";
    findings.risk("no-monitor-for-role", primitive.source(),
                  concat({"no monitor runs for ", id, " while it is ", lower_case(role),
                          ", so a failure in that role goes unnoticed"}),
                  {concat({"Add a monitor with role=\"", role, "\" and an interval of its own."})});
  }
}

void check_failure_policy(WorkingSet& cluster, const Resource& primitive, Findings& findings) {
  for (const Operation& operation : primitive.definition->operations) {
    if (!is_monitor(operation)) continue;
    const MaybeText policy =
        operation_settings(cluster, primitive, operation.name, operation.interval)
            .values->find("on-fail");
    if (!equals_ignoring_case(policy, "ignore") && !equals_ignoring_case(policy, "block")) continue;
    findings.risk("failures-not-recovered", operation.element->source(),
                  concat({"the monitor of ", primitive.configured_id(), " has on-fail=", *policy,
                          ", so it is not recovered when it fails"}),
                  {"Remove on-fail, unless a person is meant to step in."});
  }
}

// It can come from op_defaults, where it is meant for monitors.
void check_stop_policy(WorkingSet& cluster, const Resource& primitive, Findings& findings) {
  const Resource& whole = top(primitive);
  if (whole.is<Clone>() && !whole.promotable) return;
  for (const std::string_view name : {"stop", "demote"}) {
    if (name == "demote" && !whole.promotable) continue;
    const OperationSettings settings = operation_settings(cluster, primitive, name, 0);
    if (!equals_ignoring_case(settings.values->find("on-fail"), "ignore")) continue;
    return findings.risk(
        "stop-failure-ignored",
        settings.operation != nullptr ? settings.operation->element->source() : primitive.source(),
        concat({"the ", name, " of ", primitive.configured_id(),
                " has on-fail=ignore, so if it fails, a second copy takes over beside it"}),
        {concat({"Remove on-fail from the ", name, ", or set it to fence or block."})});
  }
}

// The longest that one operation of one resource is recorded to have taken.
struct SlowRun {
  const Resource* primitive = nullptr;
  const HistoryEntry* entry = nullptr;
  std::string_view node;
  std::int64_t took_ms = 0;
};

void check_timeout(WorkingSet& cluster, const SlowRun& run, Findings& findings) {
  constexpr int kTimedOut = 2;
  const HistoryEntry& entry = *run.entry;
  const OperationSettings settings =
      operation_settings(cluster, *run.primitive, entry.operation, entry.interval);
  const std::int64_t timeout = parse_integer(settings.values->find("timeout")).value_or(0);
  // A run that used nine tenths of its time will need more on a worse day.
  if (run.took_ms * 10 < timeout * 9) return;
  const auto text = [](std::int64_t ms) { return interval_text(static_cast<IntervalMs>(ms)); };
  const std::int64_t advised = (std::max(run.took_ms, timeout) * 2 + 9'999) / 10'000 * 10;
  findings.risk(
      entry.status != kTimedOut && run.took_ms > timeout ? "timeout-exceeded" : "timeout-too-short",
      settings.operation != nullptr ? settings.operation->element->source()
                                    : run.primitive->source(),
      concat({"the ", entry.is_probe() ? "probe" : entry.operation, " of ",
              run.primitive->configured_id(),
              entry.status == kTimedOut ? " was cut off after " : " took ", text(run.took_ms),
              " on ", run.node, ", and its timeout is ", text(timeout)}),
      {concat({"Give its ", entry.operation, " a timeout of ", std::to_string(advised),
               "s or more."})});
}

// The default is shorter than many a database's timeout too, but was nobody's choice.
void check_escalation(WorkingSet& cluster, const Resource& primitive, const Element& option,
                      Findings& findings) {
  const std::int64_t escalation = parse_interval(option.attribute("value")).value_or(0);
  const OperationSettings stop = operation_settings(cluster, primitive, "stop", 0);
  if (escalation == 0 || parse_integer(stop.values->find("timeout")) <= escalation) return;
  findings.risk(
      "shutdown-cut-short", primitive.source(),
      concat({"the stop of ", primitive.configured_id(),
              " may outlast shutdown-escalation, and a node that shuts down is then fenced"}),
      "Raise shutdown-escalation above the time that a node needs to stop everything.");
}

}  // namespace

void check_timeouts(WorkingSet& cluster, Findings& findings) {
  // Clocks that were set meanwhile leave times that no operation took.
  constexpr std::int64_t kLongestCredibleMs = std::int64_t{24} * 3600 * 1000;
  std::map<std::tuple<std::string_view, std::string_view, IntervalMs>, SlowRun> slowest;
  for (const NodeHistory& history : cluster.histories) {
    const std::string_view node = history.node_state().attribute("uname").value_or("");
    for (const HistoryBlock& block : history.blocks()) {
      for (const HistoryEntry& entry : block.entries) {
        const std::int64_t took = parse_integer(entry.element->attribute("exec-time")).value_or(0);
        if (took <= 0 || took > kLongestCredibleMs) continue;
        const Resource* primitive = cluster.resources.named(block.id);
        if (primitive == nullptr || !primitive->is<Primitive>() || primitive->orphan ||
            primitive->fence_device || is_implied(*primitive)) {
          continue;
        }
        SlowRun& run = slowest[{primitive->configured_id(), entry.operation, entry.interval}];
        if (took > run.took_ms) run = {primitive, &entry, node, took};
      }
    }
  }
  for (const auto& [key, run] : slowest) check_timeout(cluster, run, findings);
}

void check_operations(WorkingSet& cluster, Findings& findings) {
  const Element* escalation = option_element(cluster, {"shutdown-escalation"});
  std::unordered_set<const Definition*> checked;
  for (const Resource* resource : cluster.resources) {
    for_each_primitive(*resource, [&](const Resource& primitive) {
      // A fence device is used whether or not it is found to work, and vendors leave some
      // unwatched.
      if (primitive.orphan || primitive.fence_device || is_implied(primitive) ||
          !checked.insert(primitive.definition).second) {
        return;
      }
      check_monitors(primitive, findings);
      check_failure_policy(cluster, primitive, findings);
      check_stop_policy(cluster, primitive, findings);
      if (escalation != nullptr && escalation->name() == "nvpair")
        check_escalation(cluster, primitive, *escalation, findings);
    });
  }
  check_timeouts(cluster, findings);
}

}  // namespace forebeat::analysis
