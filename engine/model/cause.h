#pragma once

#include <cstdint>

#include "engine/base/score.h"

namespace forebeat {

class Element;
struct Colocation;
struct MergeSource;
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
    kRoleLimited,         // The next role of `resource` was settled, and is not Promoted.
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
  const Colocation* colocation = nullptr;  // For kPrimary and kDependent.
  const MergeSource* sources = nullptr;    // For kDependent, if a journal is kept.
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

// A resource whose scores went into a merge, and its journal as it stood then. The sources of one
// merge form a chain, in the order in which they were first folded in.
struct MergeSource {
  const Resource* resource = nullptr;
  const ScoreStep* last_step = nullptr;
  const MergeSource* next = nullptr;
};

// Why a primitive has to stop, restart or be left alone, or a node is given up, when that is not a
// matter of scores.
struct StateCause {
  enum class Kind : std::uint8_t {
    kNone,
    kTargetRole,           //
    kFailure,              // `element` is the history entry of `resource` on `node`.
    kNodeLost,             // It runs on `node`, or `node` runs inside it.
    kMultiplyActive,       //
    kUnfinishedMigration,  //
    kTicket,               // `element` is the constraint, on which `resource` depends.
    kNoQuorum,             //
    kNoFenceDevice,        //
    kParametersChanged,    // `element` is the history entry.
    kAgentChanged,         //
    kMaintenanceMode,      // The cluster option.
    kMaintenance,          // The meta-attribute.
    kNotManaged,           // is-managed.
    kOrphanKept,           //
    kNodeMaintenance,      //
    kNodeShutdown,         // Of a connection, whose node is shutting down.
    kPlacement,            // See Resource::placement.
  };

  explicit operator bool() const { return kind != Kind::kNone; }

  Kind kind = Kind::kNone;
  const Element* element = nullptr;
  const Node* node = nullptr;
  const Resource* resource = nullptr;
};

}  // namespace forebeat
