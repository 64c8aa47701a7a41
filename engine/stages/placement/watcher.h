#pragma once

#include "engine/model/resource.h"

namespace forebeat {

// Follows the placement of one run. Under the default strategy, resources that no constraint joins
// meet only in Node::assigned_count, which breaks ties. This shows who adds to it and who reads it.
class PlacementWatcher {
 public:
  virtual ~PlacementWatcher() = default;

  // Called before each top-level resource but a connection has its turn, and with null after the
  // last. It may change the counts.
  virtual void before_turn(const Resource* top_level) = 0;
  // With other counts, something else might have been chosen for this resource.
  virtual void note_tie(const Resource& resource) = 0;
};

}  // namespace forebeat
