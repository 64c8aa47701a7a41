#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "engine/model/working_set.h"
#include "engine/stages/state/failure_policy.h"

namespace forebeat {

// What reading the history carries from one block to the next.
struct HistoryFindings {
  absl::flat_hash_set<std::pair<NodeId, std::string_view>> listed_failures;
  std::vector<Resource*> containers_to_stop;
};

// Replays the entries of one resource on one node. They set the resource's role, and leave the
// policy for whatever failure they have not made up for.
class EntryReader {
 public:
  EntryReader(WorkingSet& cluster, Resource& resource, Node& node, HistoryFindings& findings)
      : cluster_(cluster), resource_(resource), node_(node), findings_(findings) {}

  void read(HistoryEntry& entry);

  FailurePolicy policy() const { return policy_; }
  // The failure that calls for that policy.
  const StateCause& policy_cause() const { return policy_cause_; }

 private:
  struct Result {
    int status = op_status::kDone;
    int exit_code = rc::kOk;
    bool expired = false;
    bool masked_probe = false;
    bool disarmed = false;  // Being expired keeps it from having side effects.
  };

  bool is_usable(const HistoryEntry& entry);
  Result interpret(const HistoryEntry& entry);
  void settle_status(const HistoryEntry& entry, Result& result);
  int status_for_exit_code(const HistoryEntry& entry, const Result& result);
  int note_not_running(const HistoryEntry& entry);
  bool forget_expired(HistoryEntry& entry, const Result& result);
  void read_in_flight(const HistoryEntry& entry);
  void read_success(const HistoryEntry& entry, int exit_code);
  void read_missing_agent(const HistoryEntry& entry, int exit_code);
  void read_failure(const HistoryEntry& entry, const Result& result);
  void apply_failure(const HistoryEntry& entry, int exit_code, FailurePolicy configured);
  void set_role_after_failure(const HistoryEntry& entry, int exit_code, FailurePolicy configured);
  Role role_after_failure(const HistoryEntry& entry, FailurePolicy configured);
  void set_next_role_after_failure(const HistoryEntry& entry, FailurePolicy configured);
  void wipe_failure();
  void make_active();
  void list_failure(const HistoryEntry& entry);
  void raise_policy(FailurePolicy policy, const HistoryEntry& entry);
  StateCause failure_cause(const HistoryEntry& entry) const;
  Cause ban_cause(const HistoryEntry& entry) const;

  WorkingSet& cluster_;
  Resource& resource_;
  Node& node_;
  HistoryFindings& findings_;
  FailurePolicy policy_ = FailurePolicy::kIgnore;
  StateCause policy_cause_;
  const HistoryEntry* latest_failure_ = nullptr;
};

}  // namespace forebeat
