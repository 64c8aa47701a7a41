#pragma once

#include <span>

#include "engine/model/resource.h"
#include "engine/stages/placement/claim.h"

namespace forebeat {

// Follows the placement of one run. Resources that no constraint joins meet only in the load on the
// nodes: Node::assigned_count, which breaks ties, and under a placement strategy Node::capacity.
// This shows who adds to the load and who reads it.
class PlacementWatcher {
 public:
  virtual ~PlacementWatcher() = default;

  // Called under a placement strategy, just before the top-level resources are sorted by their
  // claims, which are by Resource::rank.
  virtual void before_sorting(std::span<const Claim> claims, const ClaimOrder& order) = 0;
  // Called before each top-level resource but a connection has its turn, and with null after the
  // last. It may change the load.
  virtual void before_turn(const Resource* top_level) = 0;
  // With another load, something else might have been chosen for this resource.
  virtual void note_tie(const Resource& resource) = 0;
  // A node on which the primitive had this score is ruled out for lack of capacity.
  virtual void note_lack_of_room(const Resource& primitive, Score score) = 0;
};

}  // namespace forebeat
