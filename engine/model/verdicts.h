#pragma once

// Records of decisions that no score shows.

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/model/cause.h"
#include "engine/model/score_table.h"

namespace forebeat {

// How a primitive's node was decided.
struct PlacementVerdict {
  enum class Kind : std::uint8_t {
    kUndecided,
    kHighestScore,
    // Tie-breaks among nodes with the highest score, in the order in which they are tried.
    kPreferredNode,  // An instance stays, a migration continues, or the node is the roomiest.
    kRoomier,
    kFewerResources,
    kCurrentNode,
    kNodeName,
    // The scores did not count.
    kUnmanaged,
    kStopAllResources,
    // No node.
    kNoUsableNode,
    kInstanceLimit,
    kNoPartner,  // Interleaved with `cause.resource`, which has no instance for it.
    kNameTaken,  // A connection whose name is a cluster node's.
  };

  Kind kind = Kind::kUndecided;
  Cause cause;
  // The table as it was when the node was chosen. Only if a journal is kept.
  std::optional<ScoreTable> table;
};

// How an instance of a promotable clone fared.
struct PromotionVerdict {
  enum class Kind : std::uint8_t {
    kUndecided,
    kChosen,
    kNotPlaced,
    kNoPromotionScore,
    kRoleLimited,   // By target-role or a failure.
    kNegativeRank,  // See `steps`, and the journal of the clone's table.
    kPromotedMax,
    kPromotedNodeMax,
    kUnmanaged,
    kNodeUnavailable,
    kQuorumFreeze,
  };

  struct Step {
    Cause cause;
    Score amount = 0;
  };

  Kind kind = Kind::kUndecided;
  Score rank = 0;
  // What made up its own merit. Only if a journal is kept.
  std::vector<Step> steps;
};

}  // namespace forebeat
