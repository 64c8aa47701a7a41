#pragma once

#include <string_view>

#include "engine/world/agents/model.h"

namespace forebeat::world::agents {

// Reads one model's YAML. Throws a Refusal, with the line, for one that is faulty. A model that
// has been read cannot recurse without end, and touches nothing but the simulated cluster.
Model read_model(std::string_view yaml);
// Without the guards that a user's YAML needs, which take as long as parsing it does.
Model read_built_in_model(std::string_view yaml);

}  // namespace forebeat::world::agents
