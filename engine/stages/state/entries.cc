#include "engine/stages/state/entries.h"

#include <algorithm>
#include <array>

#include "engine/base/rules.h"
#include "engine/model/assignment.h"
#include "engine/model/recovery.h"
#include "engine/model/resource_queries.h"
#include "engine/model/scores.h"
#include "engine/planning/fencing.h"
#include "engine/planning/operation_settings.h"
#include "engine/stages/state/activity.h"
#include "engine/stages/state/expiry.h"
#include "engine/stages/state/migrations.h"

namespace forebeat {
namespace {

constexpr int kHighestExitCode = 255;
constexpr int kGenericError = 1;

bool affects_state(std::string_view operation, const Release& release) {
  if (release.has(Rule::kAnyOperationCounts))
    return operation != "notify" && operation != "meta-data";
  static constexpr auto kOperations = std::to_array<std::string_view>(
      {"monitor", "start", "stop", "promote", "demote", "migrate_to", "migrate_from", "asyncmon"});
  return std::ranges::any_of(kOperations, [&](auto each) { return same_name(operation, each); });
}

bool is_in_range(const HistoryEntry& entry) {
  return entry.exit_code >= 0 && entry.exit_code <= kHighestExitCode;
}

// A probe that could not run at all, and is taken to show that the resource is not there.
bool is_masked_probe(const Resource& resource, const HistoryEntry& entry) {
  return entry.is_probe() &&
         (entry.exit_code == rc::kInvalidParameter || entry.exit_code == rc::kNotInstalled ||
          entry.status == op_status::kNotInstalled) &&
         !is_bundled(resource) && !resource.release.has(Rule::kNoMaskedProbes);
}

// Whether a failure is the outcome of what the other entry still shows as being in flight.
bool has_ended(const HistoryEntry& in_flight, const HistoryEntry& failure) {
  const auto time_of = [](const HistoryEntry& entry) {
    return entry.element->attribute("last-rc-change") ? entry.changed_at : 0;
  };
  return failure.operation == in_flight.operation && failure.element->attribute("interval") &&
         failure.interval == in_flight.interval && time_of(in_flight) &&
         time_of(failure) >= time_of(in_flight);
}

}  // namespace

void EntryReader::read(HistoryEntry& entry) {
  if (!is_usable(entry)) return;
  Result result = interpret(entry);
  const bool expiry_first = cluster_.release.has(Rule::kExpiryFirst);
  if (!expiry_first) settle_status(entry, result);
  if (result.expired && forget_expired(entry, result)) return;
  if (expiry_first) settle_status(entry, result);
  if (result.masked_probe) {
    resource_.role = Role::kStopped;
    list_failure(entry);
    ban(ban_target(resource_), node_, ban_cause(entry));
  } else if (result.status == op_status::kInFlight) {
    read_in_flight(entry);
  } else if (result.status == op_status::kDone) {
    read_success(entry, result.exit_code);
  } else if (result.status == op_status::kNotInstalled) {
    read_missing_agent(entry, result.exit_code);
  } else {
    read_failure(entry, result);
  }
}

bool EntryReader::is_usable(const HistoryEntry& entry) {
  if (!entry.id.empty() && !entry.operation.empty()) {
    if (!affects_state(entry.operation, cluster_.release)) return false;
    const bool known_status = entry.status >= op_status::kInFlight &&
                              entry.status <= op_status::kNoSecrets &&
                              entry.status != op_status::kCancelled;
    const bool known_code =
        is_in_range(entry) || (entry.exit_code && cluster_.release.has(Rule::kAnyResultCounts));
    if (known_status && known_code) return true;
  }
  cluster_.diagnostics.error("invalid-history", entry.element->source(),
                             concat({"a history entry of ", resource_.id, " on ", node_.name,
                                     " lacks a valid id, operation, op-status or rc-code"}));
  return false;
}

EntryReader::Result EntryReader::interpret(const HistoryEntry& entry) {
  Result result{.status = entry.status.value_or(0),
                .exit_code = is_in_range(entry) ? entry.exit_code.value_or(0) : kGenericError,
                .expired = check_expiry(cluster_, resource_, node_, entry),
                .masked_probe = is_masked_probe(resource_, entry)};
  const Release& release = cluster_.release;
  result.disarmed =
      result.expired && !release.has(Rule::kExpiredResultsAct) && !release.has(Rule::kExpiryFirst);
  if (entry.operation != "monitor" && release.has(Rule::kDegradedMonitorsOnly)) {
    if (result.exit_code == rc::kDegradedPromoted) result.exit_code = rc::kFailedPromoted;
  } else if (result.exit_code == rc::kDegraded || result.exit_code == rc::kDegradedPromoted) {
    result.exit_code = result.exit_code == rc::kDegraded ? rc::kOk : rc::kPromoted;
    if (!result.disarmed) list_failure(entry);
  }
  if (result.masked_probe) {
    result.status = op_status::kDone;
    result.exit_code = rc::kNotRunning;
  }
  return result;
}

void EntryReader::settle_status(const HistoryEntry& entry, Result& result) {
  if (result.status == op_status::kNoFenceDevice || result.status == op_status::kNoSecrets) {
    result.status = op_status::kHardError;
  } else if (result.status == op_status::kDone || result.status == op_status::kError) {
    result.status = status_for_exit_code(entry, result);
  }
}

int EntryReader::status_for_exit_code(const HistoryEntry& entry, const Result& result) {
  const bool expected = result.exit_code == entry.expected_exit_code;
  const auto done_if = [](bool fine) { return fine ? op_status::kDone : op_status::kError; };
  switch (result.exit_code) {
    case rc::kOk:
      return done_if(expected || (entry.is_probe() && entry.expected_exit_code == rc::kNotRunning));
    case rc::kNotRunning:
      return note_not_running(entry);
    case rc::kPromoted:
      if (expected || !result.disarmed) resource_.role = Role::kPromoted;
      return done_if(expected || entry.is_probe());
    case rc::kFailedPromoted:
      if (!result.disarmed) resource_.role = Role::kPromoted;
      return op_status::kError;
    case rc::kNotConfigured:
      return op_status::kFatalError;
    case rc::kUnimplemented:
      if (entry.interval > 0) return op_status::kError;
      [[fallthrough]];
    case rc::kInvalidParameter:
    case rc::kInsufficientPrivileges:
    case rc::kNotInstalled:
      if (entry.operation == "stop" && !result.disarmed && !can_be_fenced(cluster_, node_)) {
        block(resource_, failure_cause(entry));
      }
      return op_status::kHardError;
    default:
      return op_status::kError;
  }
}

int EntryReader::note_not_running(const HistoryEntry& entry) {
  if (!entry.is_probe() && entry.expected_exit_code != rc::kNotRunning && resource_.managed) {
    return op_status::kError;
  }
  resource_.role = Role::kStopped;
  resource_.next_role = Role::kUnknown;
  policy_ = FailurePolicy::kIgnore;
  return op_status::kDone;
}

// Returns false if the entry counts in spite of its age.
bool EntryReader::forget_expired(HistoryEntry& entry, const Result& result) {
  if (result.masked_probe && entry.exit_code != entry.expected_exit_code) {
    if (resource_.role <= Role::kStopped) resource_.role = Role::kUnknown;
    return true;
  }
  if (result.exit_code == entry.expected_exit_code) return false;
  if (entry.interval == 0) return true;
  if (!node_.online || node_.unclean) return false;
  entry.timed_out_failure = true;
  return true;
}

void EntryReader::read_in_flight(const HistoryEntry& entry) {
  if (latest_failure_ != nullptr && has_ended(entry, *latest_failure_) &&
      !cluster_.release.has(Rule::kPendingOutlivesFailure)) {
    return;
  }
  if (entry.operation == "start") {
    resource_.start_pending = true;
    make_active();
  } else if (entry.operation == "promote") {
    resource_.role = Role::kPromoted;
  } else if (entry.operation == "migrate_to" && node_.unclean) {
    const MaybeText name = entry.element->attribute("migrate_target");
    if (Node* target = name ? cluster_.nodes.named(*name) : nullptr) {
      request(cluster_, resource_, Task::kStop, target, Need::kRequired);
      note_restart(resource_, {StateCause::Kind::kNodeLost, nullptr, &node_});
    }
  }
  if (!entry.is_probe() && !resource_.pending_operation) {
    resource_.pending_operation = entry.operation;
    resource_.pending_node = &node_;
  }
}

void EntryReader::read_success(const HistoryEntry& entry, int exit_code) {
  const std::string_view operation = entry.operation;
  if (exit_code == rc::kNotInstalled) {
    resource_.role = Role::kStopped;
  } else if (exit_code == rc::kNotRunning) {
    wipe_failure();
  } else if (!is_one_of(operation,
                        {"start", "stop", "promote", "demote", "migrate_to", "migrate_from"})) {
    if (resource_.role < Role::kStarted) make_active();
    const bool same_operation = latest_failure_ != nullptr && latest_failure_->key() == entry.key();
    if (operation == "monitor" && same_operation) wipe_failure();
  } else if (operation == "migrate_to") {
    read_successful_migrate_to(cluster_, resource_, node_, entry);
  } else if (operation == "demote") {
    resource_.role = Role::kUnpromoted;
    if (policy_ == FailurePolicy::kDemote) wipe_failure();
  } else {
    resource_.role = Role::kStarted;
    if (operation == "stop") resource_.role = Role::kStopped;
    if (operation == "promote") resource_.role = Role::kPromoted;
    wipe_failure();
  }
}

void EntryReader::read_missing_agent(const HistoryEntry& entry, int exit_code) {
  const FailurePolicy configured = configured_policy(cluster_, resource_, node_, entry);
  if (configured == FailurePolicy::kIgnore) {
    policy_ = FailurePolicy::kMigrate;
    policy_cause_ = failure_cause(entry);
  }
  ban(ban_target(resource_), node_, ban_cause(entry));
  apply_failure(entry, exit_code, configured);
}

void EntryReader::read_failure(const HistoryEntry& entry, const Result& result) {
  Resource* connection = node_.remote ? node_.connection : nullptr;
  if (result.status == op_status::kNotConnected && connection != nullptr && connection->managed) {
    mark_for_recovery(*connection, failure_cause(entry));
  }
  const FailurePolicy configured = configured_policy(cluster_, resource_, node_, entry);
  const bool container_stops_it =
      configured == FailurePolicy::kRestartContainer && entry.operation == "stop";
  if (configured == FailurePolicy::kIgnore || container_stops_it) {
    read_success(entry, entry.expected_exit_code);
    resource_.failure_ignored = true;
    list_failure(entry);
    if (container_stops_it && policy_ <= FailurePolicy::kRestart) raise_policy(configured, entry);
    return;
  }
  apply_failure(entry, result.exit_code, configured);
  if (result.status == op_status::kHardError) {
    ban(ban_target(resource_), node_, ban_cause(entry));
  } else if (result.status == op_status::kFatalError) {
    ban_everywhere(cluster_, ban_target(resource_), ban_cause(entry));
  }
}

void EntryReader::apply_failure(const HistoryEntry& entry, int exit_code,
                                FailurePolicy configured) {
  latest_failure_ = &entry;
  if (exit_code != rc::kNotInstalled || cluster_.options.symmetric) list_failure(entry);
  raise_policy(configured, entry);
  if (entry.operation == "stop") ban(resource_, node_, ban_cause(entry));
  set_role_after_failure(entry, exit_code, configured);
  set_next_role_after_failure(entry, configured);
}

void EntryReader::set_role_after_failure(const HistoryEntry& entry, int exit_code,
                                         FailurePolicy configured) {
  if (entry.operation == "migrate_to") {
    read_failed_migrate_to(cluster_, resource_, node_, entry);
  } else if (entry.operation == "migrate_from") {
    read_failed_migrate_from(cluster_, resource_, node_, entry);
  } else if (entry.operation == "promote") {
    resource_.role = Role::kPromoted;
  } else if (entry.operation == "demote" && configured == FailurePolicy::kBlock) {
    resource_.role = Role::kPromoted;
    plan_to_stop(resource_, failure_cause(entry));
  } else if (entry.operation == "demote") {
    resource_.role = exit_code == rc::kNotRunning ? Role::kStopped : Role::kUnpromoted;
  }
  if (entry.is_probe() && exit_code == rc::kNotInstalled) {
    resource_.role = Role::kStopped;
  } else if (resource_.role < Role::kStarted) {
    make_active();
  }
}

Role EntryReader::role_after_failure(const HistoryEntry& entry, FailurePolicy configured) {
  const bool waits_to_reconnect =
      configured == FailurePolicy::kResetRemote && resource_.reconnect_interval > 0;
  if (configured == FailurePolicy::kStop || waits_to_reconnect) return Role::kStopped;
  if (cluster_.release.has(Rule::kRoleAfterFailure)) {
    const NameValues& settings =
        *operation_settings(cluster_, resource_, entry.operation, entry.interval, &node_).values;
    const Role role = parse_role(settings.find("role_after_failure").value_or(""));
    if (role != Role::kUnknown) return role;
  }
  return entry.operation == "promote" ? Role::kUnpromoted : Role::kStarted;
}

void EntryReader::set_next_role_after_failure(const HistoryEntry& entry, FailurePolicy configured) {
  const Role role = role_after_failure(entry, configured);
  if (role == Role::kStopped) {
    if (resource_.next_role == Role::kUnknown) plan_to_stop(resource_, failure_cause(entry));
    Resource& banned = is_anonymous_clone(top(resource_)) ? top(resource_) : resource_;
    replace_table_with_bans(cluster_, banned, ban_cause(entry));
  } else if (role != Role::kStarted) {
    resource_.next_role = std::max(resource_.next_role, role);
    resource_.demote_cause = failure_cause(entry);
  }
}

// As in Pacemaker, this also erases a next role that a failure on another node has set.
void EntryReader::wipe_failure() {
  const bool lasts = policy_ == FailurePolicy::kMigrate || policy_ >= FailurePolicy::kStop ||
                     (policy_ == FailurePolicy::kResetRemote && resource_.reconnect_interval > 0);
  if (lasts) return;
  policy_ = FailurePolicy::kIgnore;
  resource_.next_role = Role::kUnknown;
}

void EntryReader::make_active() {
  resource_.role = top(resource_).promotable ? Role::kUnpromoted : Role::kStarted;
}

void EntryReader::list_failure(const HistoryEntry& entry) {
  if (node_.online && findings_.listed_failures.emplace(node_.id, entry.key()).second) {
    cluster_.failures.push_back({&entry, &node_, &resource_});
  }
}

void EntryReader::raise_policy(FailurePolicy policy, const HistoryEntry& entry) {
  if (policy < policy_) return;
  policy_ = policy;
  policy_cause_ = failure_cause(entry);
}

StateCause EntryReader::failure_cause(const HistoryEntry& entry) const {
  return {StateCause::Kind::kFailure, entry.element, &node_, &resource_};
}

Cause EntryReader::ban_cause(const HistoryEntry& entry) const {
  return {Cause::Kind::kFailure, entry.element, &resource_};
}

}  // namespace forebeat
