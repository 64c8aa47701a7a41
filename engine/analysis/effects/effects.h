#pragma once

// The net effect of any number of transitions on each resource, found by comparing two snapshots.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/snapshot/snapshot.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

// Of one resource, as a snapshot counts them.
struct Effect {
  // Where several apply, the last is given.
  enum class Kind : std::uint8_t {
    kUntouched,
    kReloaded,
    kStarted,
    kDegraded,
    kRestarted,
    kMoved,
    kPromoted,
    kDemoted,
    kStopped,
    // The cluster cannot act on it. A clone that serves on with some instances is not blocked by
    // those that it cannot start or recover.
    kBlocked,
  };

  bool interrupted() const { return !interruptions.empty(); }
  // It is no fence device, and an instance that worked is among the interruptions.
  bool interrupts_service() const;
  // A resource that was blocked or degraded and still is has a kind, though nothing happened to it.
  bool changed() const;
  // The places where it ends up promoted and was not.
  std::vector<std::string> promotions() const;

  std::string resource;
  std::string parent;  // The outermost group, clone or bundle, if any.
  Kind kind = Kind::kUntouched;
  std::vector<Instance> before;  // In node order.
  std::vector<Instance> after;
  // Those of `before` that were stopped, demoted or lost on the way. A live migration is not.
  std::vector<Instance> interruptions;
  // The places where it works and the cluster cannot do to it what it wants to.
  std::vector<std::string> held_on;
  bool lost = false;           // It worked, or was waiting for recovery, and now works nowhere.
  bool lost_promoted = false;  // Likewise of the promoted role.
  bool rests_on_promotion_scores = false;
  bool fence_device = false;
};

// In the order of `after`, then those that are gone. Without `activities`, an instance that is
// where it was counts as untouched, and one that has left as interrupted.
std::vector<Effect> effects_between(const Snapshot& before, Snapshot after,
                                    const world::Activities& activities = {});

// From the start of a plan to its end. These also know what is blocked, and what rests on promotion
// scores. Give `before` if the start is at hand, since the plan keeps only what the cluster knew.
std::vector<Effect> effects_of(const world::Plan& plan);
std::vector<Effect> effects_of(const world::Plan& plan, const Snapshot& before);
// Only those that are `changed`, which in a large cluster is far quicker.
std::vector<Effect> changed_effects_of(const world::Plan& plan, const Snapshot& before);

// "restarted".
std::string_view effect_name(Effect::Kind kind);
// "moved from node1 to node2".
std::string describe(const Effect& effect);

// What an effect comes to on one node.
struct NodeChange {
  enum class Kind : std::uint8_t {
    kArrives,
    kLeaves,
    kStarts,
    kStops,
    kPromoted,
    kDemoted,
    kRestarts,
    kReloads,
    kBlocked,
  };

  std::string place;
  Kind kind = Kind::kStarts;
  std::string other_place;  // Where it arrives from or leaves for.
};

// At most one for each place. Departures are paired with arrivals, in node order.
std::vector<NodeChange> changes_by_node(const Effect& effect);

}  // namespace forebeat::analysis
