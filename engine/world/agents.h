#pragma once

// Stands in for the resource agents that set node attributes, and lists what it assumes.

#include "engine/model/working_set.h"
#include "engine/outcome/transition_graph.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {

// An operation of a transition. Probes, first monitors and notifications are among them; one that
// the scenario makes fail is not.
struct AgentCall {
  const GraphAction& action;
  const Resource& resource;
  const Node& node;
  int expected_exit_code = 0;
  int plain_exit_code = 0;  // What the resource's condition alone would answer.
};

// Returns the agent's exit code. An attribute that it changes through the keeper interrupts the
// transition. `cluster` has been scheduled.
int ask_agent(StatusKeeper& keeper, WorkingSet& cluster, const AgentCall& call);

// Lets the recurring monitors run, each time that the cluster is about to go idle. It stays busy if
// they change an attribute or report a failure. `cluster` is a load of the situation's CIB.
void run_recurring_monitors(StatusKeeper& keeper, WorkingSet& cluster);

// Sets the score of a primitive of a promotable clone on a node, now and for every later start.
void give_promotion_score(StatusKeeper& keeper, const Resource& resource, const Node& node,
                          Score score);

}  // namespace forebeat::world
