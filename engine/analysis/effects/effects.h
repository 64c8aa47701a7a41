#pragma once

// The net effect of any number of transitions on each resource.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/snapshot/snapshot.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

// Of one configured primitive, over all its instances. A bundle's containers count as one resource
// that goes by the bundle's id; its addresses and the connections to guests are left out.
struct Effect {
  bool interrupted() const { return !interruptions.empty(); }
  // A resource that was blocked and still is has a kind, though nothing happened to it.
  bool changed() const {
    return kind != Kind::kUntouched && (interrupted() || before != after || kind != Kind::kBlocked);
  }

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
    kBlocked,
  };

  std::string resource;
  std::string parent;  // The outermost group, clone or bundle, if any.
  Kind kind = Kind::kUntouched;
  std::vector<Instance> before;  // In node order.
  std::vector<Instance> after;
  // Those of `before` that were stopped, demoted or lost on the way. A live migration is not.
  std::vector<Instance> interruptions;
  bool lost = false;           // It worked, or was waiting for recovery, and now works nowhere.
  bool lost_promoted = false;  // Likewise of the promoted role.
  bool rests_on_promotion_scores = false;
  bool fence_device = false;
};

// "restarted".
std::string_view effect_name(Effect::Kind kind);
// "moved from node1 to node2".
std::string describe(const Effect& effect);

// In the order of `after`, then those that are gone. Without `activities`, an instance that is
// where it was counts as untouched, and one that has left as interrupted.
std::vector<Effect> effects_between(Snapshot before, Snapshot after,
                                    const world::Activities& activities = {});

// From the start of a plan to its end. It also knows what is blocked, and what rests on promotion
// scores.
std::vector<Effect> effects_of(const world::Plan& plan);

}  // namespace forebeat::analysis
