#pragma once

#include <string>
#include <vector>

#include "engine/base/values.h"
#include "engine/world/quorum/quorum.h"

namespace forebeat::world {

// A primitive that really runs on one side of a partition.
struct Running {
  bool operator==(const Running&) const = default;

  std::string resource;  // These two are as in a DoubleActivity.
  std::string reported_as;
  std::string node;
  bool on_remote = false;  // It outlives the side's cluster nodes.
  bool promoted = false;
  bool needs_fencing = false;  // It starts elsewhere only once this node has been fenced.
  int most_instances = 1;
};

// What a partition means for one side. Without a partition it is all empty.
struct Reach {
  bool operator==(const Reach&) const = default;

  NodeNames beyond;  // The cluster and remote nodes of the other side, up or not.
  NodeNames rivals;  // The cluster nodes among them that are up.
  // The other side shoots first, so that this one's shots come to nothing.
  bool outdrawn = false;
  // Nodes beyond that it has turned off, and that have yet to be taken from the other side.
  std::vector<std::string> shot;
  std::vector<Running> running;
  EpochSeconds edited_at = 0;  // When its configuration was last edited. The later copy wins.
};

}  // namespace forebeat::world
