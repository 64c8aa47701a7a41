#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/cib/document.h"
#include "engine/model/environment.h"
#include "engine/outcome/cluster_status.h"
#include "engine/scheduler/scheduler.h"
#include "engine/world/assumptions.h"

namespace forebeat::world {

// An operation that fails whenever it is tried.
struct DoomedOperation {
  std::string resource;  // A configured id. A group, clone or bundle stands for all that it holds.
  std::string operation;
  std::string node;  // Empty for any.
  int exit_code = 1;
  bool tried = false;
};

// What is true of the world and is written in no CIB.
struct Truth {
  std::vector<DoomedOperation> doomed_operations;
  std::set<std::string, std::less<>> unfenceable_nodes;
  // Remote nodes to which no connection can be made.
  std::set<std::string, std::less<>> dead_remotes;
  std::optional<bool> forced_quorum;
  // By node and name: what an agent will set an attribute to when it starts.
  std::map<std::pair<std::string, std::string>, std::string> agent_attributes;
};

// A simulated cluster between two transitions. It is a value, and cheap to copy; any number of
// threads may settle scenarios from one.
struct Situation {
  Document cib;
  Environment environment;
  std::shared_ptr<const ClusterStatus> status;  // What a load of `cib` finds.
  Truth truth;
  // All that were made on the way here.
  Assumptions assumptions;
};

// Loads the situation's CIB. These two throw a Refusal.
Run load_run(const Situation& situation);
// Call it after editing the configuration. It also makes changed passwords count.
void refresh_status(Situation& situation);

}  // namespace forebeat::world
