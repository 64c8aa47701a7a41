#pragma once

// Keeps operation history and fail counts as a real cluster would. All may throw a Refusal.

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/execution/history_edits.h"
#include "engine/model/working_set.h"
#include "engine/planning/digests.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {

// What a failure does to the attributes that count failures, for the operations that count at all.
enum class Counting : std::uint8_t {
  kInFull,
  kTimeOnly,  // As for an action of a transition that has on-fail=ignore.
};

// The history of one primitive on one node.
class HistoryKeeper {
 public:
  HistoryKeeper(StatusKeeper& keeper, WorkingSet& cluster, Resource& resource, Node& node);

  // Fills in the result's names and time. Without a digest, it gets that of today's parameters. A
  // failure adds to the fail count, unless it is of a probe or a migration.
  void record(execution::OperationResult result, Counting counting = Counting::kInFull);
  void cancel(std::string_view operation, IntervalMs interval);
  // These two say whether there was anything to drop. The second also drops the latest failure.
  bool clear_fail_counts();
  bool clear_failures();
  // After this the resource is probed again.
  void erase();
  // With no time, the lock is released.
  void set_shutdown_lock(std::optional<EpochSeconds> since);

 private:
  Element* find_block();
  std::vector<Element*> numbered_blocks();
  Element& block();
  std::string_view name() const;
  void forget_arrival(const Element& history);
  void count_failure(const execution::OperationResult& result, Counting counting);

  StatusKeeper& keeper_;
  Document& cib_;
  WorkingSet& cluster_;
  Resource& resource_;
  Node& node_;
  Element& state_;
};

// Lets the operations that are in flight on online nodes succeed. Says whether there were any.
bool complete_pending_operations(StatusKeeper& keeper, WorkingSet& cluster);
// Only the stops that end a live migration. A controller awaits them before it asks the scheduler,
// which would take the resource to be active twice.
bool complete_migrations(StatusKeeper& keeper, WorkingSet& cluster);

// Leaves each node one history of each name, so that there is one place to record a result.
// `cluster` is a load of `cib`.
void merge_repeated_histories(Document& cib, const WorkingSet& cluster);

// Old clusters kept a history for each number of an anonymous clone. Beside that of the instance
// that runs, the others would be compared with today's parameters for ever.
void drop_spare_histories(StatusKeeper& keeper, const WorkingSet& cluster);

// The element of an entry that a load found, or null if it has gone since.
Element* edit_entry(StatusKeeper& keeper, const Node& node, const HistoryBlock& block,
                    const HistoryEntry& entry);

// Only an agent knows which parameters these digests cover, so an entry that lacks one gets none.
void refresh_partial_digests(Document& cib, Element& entry, const FreshDigests& fresh);

}  // namespace forebeat::world
