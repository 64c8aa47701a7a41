#pragma once

// Which model stands in for the agent of each resource.

#include <string>
#include <vector>

#include "engine/world/agents/memory.h"

namespace forebeat::world::agents {

struct ModelInUse {
  std::string resource;
  std::string agent;    // Its type.
  std::string release;  // Of the agent that the model follows. It may be empty.
  bool steers = false;  // If not, there is no model, or the CIB contradicts it.
};

// For each resource that has a model or is promotable, in order of their ids.
std::vector<ModelInUse> models_in_use(const Memory& memory);

}  // namespace forebeat::world::agents
