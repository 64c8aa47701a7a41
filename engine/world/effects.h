#pragma once

// The net effect of any number of transitions on each resource.

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/base/role.h"
#include "engine/outcome/cluster_status.h"
#include "engine/outcome/decision.h"

namespace forebeat {
struct Resource;
struct WorkingSet;
}  // namespace forebeat

namespace forebeat::world {

struct Instance {
  // What a move changes. A bundle node travels with its container, so there it is the host.
  std::string_view place() const { return bundled ? host : node; }

  std::string node;
  std::string host;  // Of a guest or bundle node.
  Role role = Role::kStarted;
  bool bundled = false;
  bool working = true;       // It has not failed, and its node is not lost.
  bool interrupted = false;  // Only in `before`: it was stopped, demoted or lost on the way.

  bool operator==(const Instance&) const = default;
};

// Of one configured primitive, over all its instances. A bundle's containers count as one resource
// that goes by the bundle's id; its addresses and the connections to guests are left out.
struct Effect {
  // A resource that was blocked and still is has a kind, though nothing happened to it.
  bool changed() const {
    return kind != Kind::kUntouched && (interrupted || before != after || kind != Kind::kBlocked);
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
  bool interrupted = false;    // Some instance was. A live migration is no interruption.
  bool lost = false;           // It worked, or was waiting for recovery, and now works nowhere.
  bool lost_promoted = false;  // Likewise of the promoted role.
  bool rests_on_promotion_scores = false;
  bool fence_device = false;
};

// "restarted".
std::string_view effect_name(Effect::Kind kind);
// "moved from node1 to node2".
std::string describe(const Effect& effect);

// The Effect::resource that a primitive counts towards. Empty if it is left out.
std::string_view effect_id(const Resource& primitive);

// What was done to one resource. The sets hold the names of nodes.
struct Treatment {
  std::set<std::string, std::less<>> interrupted_on;
  std::set<std::string, std::less<>> migrated_from;
  bool reloaded = false;
};
// By Effect::resource.
using Treatments = std::unordered_map<std::string, Treatment>;

// In the order of `after`, then those that are gone. `blocked` is what cannot be done at the end.
std::vector<Effect> net_effects(const ClusterStatus& before, const ClusterStatus& after,
                                const Treatments& treatments, std::span<const Decision> blocked);

// Marks the changes of promoted instances, and what constraints make follow from them.
void mark_promotion_dependents(const WorkingSet& scheduled, std::vector<Effect>& effects);

}  // namespace forebeat::world
