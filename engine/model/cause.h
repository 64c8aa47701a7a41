#pragma once

#include <cstdint>

#include "engine/base/score.h"

namespace forebeat {

class Element;
struct Node;
struct Resource;

// Why a score changed.
struct Cause {
  enum class Kind : std::uint8_t {
    kDefault,             // The entry was created, at the node's own score.
    kLocation,            // `element` is the constraint.
    kNodeHealth,          //
    kStickiness,          //
    kUnmanaged,           // `resource` is held where it runs.
    kFailure,             // `element` is the history entry of `resource`, if one is to blame.
    kFailCount,           // `resource` reached its migration-threshold.
    kMultiplyActive,      // With multiple-active=stop_only.
    kOrphan,              // It is no longer configured.
    kTicket,              // `element` is the constraint.
    kShutdownLock,        //
    kExclusiveDiscovery,  //
    kNotOnRemoteNodes,    // Connections and fence devices run on cluster nodes only.
    kLauncher,            // It runs only inside `resource`.
    kBundleNode,          // A bundle node takes its own replica and nothing else.
    kPrimary,             // It follows `resource`; `element` is the constraint, if it has one.
    kDependent,           // It takes up the preferences of `resource`; `element` likewise.
    kNextRoleStopped,     // See Resource::stop_cause.
    kCapacity,            //
    kPromotionScore,      //
    kNodeUnavailable,     // An instance is kept off a node that is offline, in standby, etc.
    kCollectiveBan,       // The clone or bundle `resource` is itself not allowed there.
    kNodeLimit,           // clone-node-max or replicas-per-host of `resource`.
    kInstanceLimit,       // clone-max or replicas of `resource`.
  };

  Kind kind = Kind::kDefault;
  const Element* element = nullptr;
  const Resource* resource = nullptr;
};

// One change of one entry. A table's steps form a chain from the latest back, so a table that is
// put back takes its journal with it.
struct ScoreStep {
  const ScoreStep* previous = nullptr;
  const Node* node = nullptr;
  Cause cause;
  Score amount = 0;  // What was added, or for an overwrite the new score.
  Score result = 0;
  bool overwrites = false;
};

}  // namespace forebeat
