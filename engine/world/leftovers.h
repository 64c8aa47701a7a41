#pragma once

// What still runs where the cluster counts it as stopped: its stop or demotion has failed and that
// is ignored, or its node has left without stopping it and is not fenced.

#include <optional>
#include <string>
#include <vector>

#include "engine/model/working_set.h"
#include "engine/world/situation.h"

namespace forebeat::world {

struct Leftover {
  std::string resource;  // A configured id.
  std::string node;
  bool promoted = false;
  bool has_rival = false;  // The cluster runs it elsewhere, and allows for one such instance only.
};

// The situation's status must be up to date.
std::vector<Leftover> leftovers_of(const Situation& situation);

// Notes what a node that leaves cleanly has not been asked to stop.
void leave_unmanaged_behind(const Node& node, Conditions& conditions);

// What comes of a start or a promotion that has succeeded, if a leftover has that role already.
std::optional<DoubleActivity> clash_with_leftover(const Situation& situation, Task task,
                                                  const Resource& primitive, const Node& node);

}  // namespace forebeat::world
