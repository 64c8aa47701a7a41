#pragma once

// Each member of a group or chain weighs the preferences of all that follow it, its tail. Walking
// the tail anew for each would take quadratic time. So what a tail does to a score is summed up
// once, from the sum of the next tail, and holds until one of its score tables changes.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/model/working_set.h"

namespace forebeat {

struct PlacementContext;

// A run of additions to one score. They saturate, so the total alone does not tell their result.
class Additions {
 public:
  void append(Score step);
  void append(const Additions& later);

  // Nothing if that depends on which of the two infinities is reached first.
  std::optional<Score> applied_to(Score score) const;
  // Whether the score is at least 0 before and after each of them.
  bool keep_usable(Score score) const {
    return !bans_ && (score >= kInfinity || score + lowest_ >= 0);
  }

 private:
  std::int64_t total_ = 0;
  std::int64_t lowest_ = 0;  // Of the running totals.
  std::int64_t highest_ = 0;
  bool bans_ = false;
};

// What folding in a resource's dependents at full weight does, provided that some node stays usable
// throughout.
struct Tail {
  std::vector<Additions> by_node;        // By NodeId. Unused if `kept` is 0.
  std::size_t kept = 0;                  // How many resources that folds in.
  std::uint64_t steps = 0;               // What a walk would have cost.
  const MergeSource* sources = nullptr;  // Only if a journal is kept.
};

class Tails {
 public:
  explicit Tails(PlacementContext& context);

  // The tail of `source`, which is on the merge chain of `target`. Null if it has to be walked: it
  // has a cycle, or a part whose say can change with no change to a table. Valid until the next
  // call.
  const Tail* of(const Resource& source, const Resource& target);

 private:
  enum class State : std::uint8_t { kStale, kSummed, kUnfit };

  struct Slot {
    State state = State::kStale;
    Tail tail;
    std::vector<ResourceId> users;  // Those whose tails rest on this one's table or tail.
  };

  // A tail while it is being summed.
  struct Draft {
    const Resource& owner;
    Tail& tail;
    std::vector<MergeSource> chains;  // Each a source, followed by those of its own tail.
    std::size_t visits = 0;
  };

  void forget_what_changed();
  void forget_users_of(ResourceId id);
  const Tail* summed(const Resource& resource);
  bool append_dependents(const Resource& primary, float factor, Draft& draft);
  bool append(Resource& source, const Colocation& colocation, float factor, Draft& draft);
  const MergeSource* join(const std::vector<MergeSource>& chains);

  PlacementContext& context_;
  WorkingSet& cluster_;
  bool enabled_;
  std::vector<Slot> slots_;      // By ResourceId.
  std::vector<bool> available_;  // By NodeId, as the tails assume it.
};

}  // namespace forebeat
