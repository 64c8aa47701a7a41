#pragma once

// What still runs where the cluster counts it as stopped: its stop has failed and that is ignored,
// or its node has shut down without stopping it and is not fenced.

#include <string>
#include <vector>

#include "engine/world/situation.h"

namespace forebeat::world {

struct Leftover {
  std::string resource;  // A configured id.
  std::string node;
  bool promoted = false;
  // Where the cluster runs it as well, if it allows for only one such instance.
  std::vector<std::string> rivals;
};

// The situation's status must be up to date.
std::vector<Leftover> leftovers_of(const Situation& situation);

// Adds those that have rivals, unless `found` has their resource already.
void find_double_activity(const Situation& situation, std::vector<DoubleActivity>& found);

}  // namespace forebeat::world
