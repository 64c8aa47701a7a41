#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/release.h"
#include "engine/base/values.h"
#include "engine/cib/evaluator.h"

namespace forebeat {

// Exit codes of resource agents.
namespace rc {
inline constexpr int kOk = 0;
inline constexpr int kInvalidParameter = 2;
inline constexpr int kUnimplemented = 3;
inline constexpr int kInsufficientPrivileges = 4;
inline constexpr int kNotInstalled = 5;
inline constexpr int kNotConfigured = 6;
inline constexpr int kNotRunning = 7;
inline constexpr int kPromoted = 8;
inline constexpr int kFailedPromoted = 9;
inline constexpr int kDegraded = 190;
inline constexpr int kDegradedPromoted = 191;
}  // namespace rc

// Whether and how an operation was executed.
namespace op_status {
inline constexpr int kInFlight = -1;
inline constexpr int kDone = 0;
inline constexpr int kCancelled = 1;
inline constexpr int kError = 4;
inline constexpr int kHardError = 5;
inline constexpr int kFatalError = 6;
inline constexpr int kNotInstalled = 7;
inline constexpr int kNotConnected = 8;
inline constexpr int kNoFenceDevice = 10;
inline constexpr int kNoSecrets = 11;
}  // namespace op_status

// A time from the status section can be anything, so this saturates.
constexpr EpochSeconds seconds_after(EpochSeconds time, std::int64_t seconds) {
  return time > INT64_MAX - seconds ? INT64_MAX : time + seconds;
}

// One <lrm_rsc_op>, as recorded.
struct HistoryEntry {
  explicit HistoryEntry(const Element& element);

  bool is_probe() const { return is_probe_; }
  bool is_last_failure() const { return is_last_failure_; }
  // Its operation_key, or its id failing that.
  std::string_view key() const;

  const Element* element;
  // The <node_state> that it stands under, but only if the release goes by that.
  const Element* node_state = nullptr;
  std::string_view id;         // Empty if absent.
  std::string_view operation;  // Empty if absent.
  std::optional<EpochSeconds> changed_at;
  std::optional<int> status;
  std::optional<int> exit_code;
  int expected_exit_code = -1;
  int call_id = -1;
  IntervalMs interval = 0;
  // An expired failure of a recurring operation, whose restart digest no longer counts as matching.
  bool timed_out_failure = false;
  bool on_node_ignored = false;

 private:
  // Every run asks these of every entry, and would otherwise have to fetch its text.
  bool is_probe_ = false;
  bool is_last_failure_ = false;
};

// Positive if `a` is newer than `b`, negative if older, 0 if that cannot be told. Not transitive.
int compare_age(const HistoryEntry& a, const HistoryEntry& b);

// One <lrm_resource>.
struct HistoryBlock {
  const Element* element = nullptr;
  std::string_view id;
  Agent agent;
  std::span<HistoryEntry> entries;  // Oldest first.

  // The entries from the latest start on. Without a start since the latest stop, nullopt.
  std::optional<std::span<HistoryEntry>> since_start() const;
  // The entries that may describe operations that are still running.
  std::span<HistoryEntry> current() const;
};

// For a loop that looks each block up by its id. A large history outgrows the processor's caches,
// and waiting for the ids would be most of that loop.
inline void prefetch_ids_after(const HistoryBlock& block, std::span<const HistoryBlock> all) {
  constexpr std::size_t kAhead = 8;
  const std::size_t place = (&block - all.data()) + kAhead;
  if (place < all.size()) __builtin_prefetch(all[place].id.data());
}

class KnownHistory;

// The operation history under one <node_state>. It can be moved but not copied.
class NodeHistory {
 public:
  // What is `known` is copied instead of read.
  explicit NodeHistory(const Element& node_state, const Release& release = {},
                       const KnownHistory* known = nullptr);
  NodeHistory(NodeHistory&&) = default;
  NodeHistory& operator=(NodeHistory&&) = default;
  NodeHistory(const NodeHistory&) = delete;
  NodeHistory& operator=(const NodeHistory&) = delete;
  ~NodeHistory() = default;

  const Element& node_state() const { return *node_state_; }
  // Its <lrm_resources>, or null.
  const Element* resources() const;
  const std::vector<HistoryBlock>& blocks() const { return blocks_; }
  // The blocks with exactly this id.
  std::span<const HistoryBlock* const> blocks_named(std::string_view id);

 private:
  void read_block(const Element& element, const Release& release);
  void copy_block(const HistoryBlock& known);

  const Element* node_state_;
  std::vector<HistoryEntry> entries_;
  std::vector<HistoryBlock> blocks_;
  std::vector<const HistoryBlock*> by_id_;  // Built on first use.
};

}  // namespace forebeat
