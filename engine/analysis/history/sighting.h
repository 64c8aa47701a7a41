#pragma once

// What one saved input shows of its cluster, and what the scheduler makes of it. Each input is
// replayed alone, so any number can be at once.

#include <array>
#include <compare>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/time/time.h"
#include "engine/analysis/history/timeline.h"
#include "engine/analysis/snapshot/snapshot.h"
#include "engine/archive/series.h"
#include "engine/base/budget.h"
#include "engine/cib/reader.h"

namespace forebeat::history {

// An operation on a resource, which goes by its name without an instance number.
struct Step {
  auto operator<=>(const Step&) const = default;

  std::string resource;
  std::string node;
  std::string operation;
};

// A result in a node's history. Its views point into the sighting's document.
struct Operation {
  Step step() const { return {std::string(resource), std::string(node), std::string(operation)}; }
  bool is_probe() const { return interval == 0 && operation == "monitor"; }
  // With the same result, too.
  bool is_same_execution(const Operation& other) const;

  std::string_view node;
  std::string_view resource;
  std::string_view operation;
  std::string_view transition_key;
  IntervalMs interval = 0;
  int exit_code = 0;
  bool in_flight = false;
  bool failed = false;
  bool got_no_answer = false;  // From its agent, as when it timed out.
  bool found_running = false;  // It is a probe that was expected to find nothing.
  // It failed with the connection to its node, and is recorded under an older time. The
  // input's own time then stands for `began` and `ended`.
  bool is_undated = false;
  EpochSeconds recorded_at = 0;
  EpochSeconds began = 0;
  EpochSeconds ended = 0;
  // Only of a failure.
  std::string meaning;
  std::string exit_reason;
  std::string_view left_because;  // A constant. Why the cluster does nothing about it, if so.
};

// A <node_state>.
struct NodeRecord {
  bool is_shutting_down() const;
  // It is a cluster node that is gone without having been shut down or fenced.
  bool is_lost() const { return !is_remote && is_expected && !is_member && !is_shutting_down(); }
  bool is_to_be_fenced() const;  // Somebody has asked for it.

  bool is_remote = false;
  bool is_present = false;  // Corosync sees it.
  bool is_member = false;   // Its controller is up too.
  bool is_expected = false;
  bool has_history = false;
  EpochSeconds joined_at = 0;  // 0 before Pacemaker 2.1.7.
  EpochSeconds fenced_at = 0;  // Only of a remote node.
  std::map<std::string_view, std::string_view> attributes;
};

// An intent, with the operations that would show it to have been carried out.
struct Plan {
  Intent intent;
  // In order. For fencing, those that wait for it, in any order.
  std::vector<Step> steps;
};

// The scheduler has a fail count cleared.
struct Clearing {
  bool operator==(const Clearing&) const = default;

  std::string resource;
  std::string node;
  IntervalMs expired_after = 0;  // 0 if it has another reason, such as new parameters.
};

struct Sighting {
  // Null if the input has none for the node.
  const NodeRecord* record(std::string_view node) const;
  bool has_member(std::string_view node) const;
  Names members() const;
  bool is_shutting_down() const;  // Every member is.
  bool is_online(std::string_view node) const;
  bool is_unclean(std::string_view node) const;
  // It is a remote node that counts as gone only because its connection has yet to be probed.
  bool is_unprobed(std::string_view node) const;
  bool has_history(std::string_view node, std::string_view resource) const;
  // Its record of the same execution, or null.
  const Operation* find(const Operation& operation) const;
  bool has(const Operation& operation) const { return find(operation) != nullptr; }
  std::span<const Operation> operations_on(std::string_view node) const;
  std::span<const Operation> history_of(std::string_view node, std::string_view resource) const;
  bool fences(std::string_view node) const;
  bool clears(std::string_view node, std::string_view resource) const;

  Document cib{"cib"};
  EpochSeconds time = 0;
  std::array<std::int64_t, 3> counters{};
  std::string dc;
  bool stops_all_resources = false;
  EpochSeconds transition_delay = 0;
  analysis::Snapshot snapshot;
  std::map<std::string_view, NodeRecord> records;
  std::vector<Operation> operations;                     // Sorted by node and resource.
  std::map<std::string_view, std::string_view> tickets;  // "granted", "revoked" or "in standby".
  // The snapshot's name for a resource of the history, where that differs.
  std::map<std::string, std::string, std::less<>> counted_as;
  std::vector<Plan> plans;
  std::vector<Obstacle> obstacles;
  std::vector<Clearing> clearings;
  std::set<Step> planned;               // Everything in the graph that changes a role.
  EpochSeconds longest_transition = 0;  // If each operation ran alone, and until its timeout.
};

struct ReplayTerms {
  ReleaseChoice release = kReleaseOfCib;
  absl::TimeZone zone;
  ReadLimits read;
  WorkLimits work;
};

// Throws a Refusal if the file cannot be read or scheduled. A cib.xml gets no plans.
Sighting replay(const reports::Moment& moment, const ReplayTerms& terms);

}  // namespace forebeat::history
