#pragma once

// Finds each resource its model, and reads the model's first state from the CIB. Nothing here
// changes a CIB. `loaded` is a cluster that has not been scheduled. All may throw a Refusal.

#include <string>
#include <vector>

#include "engine/model/working_set.h"
#include "engine/world/agents/answer.h"
#include "engine/world/agents/memory.h"

namespace forebeat::world::agents {

// Call it for a new cluster, and after each change of its configuration. A resource that still has
// the same model keeps its state. A promotable one whose attributes are missing, or contradict its
// model, keeps its scores instead. That is among the assumptions returned, as are the attributes
// that rules read and no model sets.
std::vector<Assumed> adopt(Memory& memory, WorkingSet& loaded);

struct UnmetNeed {
  const Resource* primitive = nullptr;
  std::string message;  // "the pgsqlms agent refuses to run db, because it needs notify=true".
  std::string fix;      // The meta-attribute that would mend it, as NAME=VALUE, or empty.
  bool fatal = false;   // The agent fails without it.
};

// These two take a memory that has adopted `loaded`.
std::vector<UnmetNeed> unmet_needs(const Memory& memory, WorkingSet& loaded);

// A constraint that an agent or its handler adds and removes by itself.
struct KeptConstraint {
  std::string id;
  std::string resource;
};
std::vector<KeptConstraint> kept_constraints(const Memory& memory, WorkingSet& loaded);

}  // namespace forebeat::world::agents
