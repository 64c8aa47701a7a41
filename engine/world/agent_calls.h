#pragma once

// Where the simulated cluster calls its resource agents, and carries out what they answer. Whatever
// they change in the CIB calls for scheduling, and so interrupts a transition. All may throw a
// Refusal.

#include <functional>
#include <string>
#include <string_view>

#include "engine/model/working_set.h"
#include "engine/outcome/transition_graph.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {

// Finds the models of the resources in a configuration that is new or has changed.
void adopt_agents(Situation& situation, WorkingSet& loaded);

// An operation of a transition. Probes, first monitors and notifications are among them; one that
// the scenario makes fail is not.
struct AgentCall {
  const GraphAction& action;
  const Resource& resource;
  const Node& node;
  int expected_exit_code = 0;
  int plain_exit_code = 0;  // What the resource's condition alone would answer.
};

struct AgentResult {
  int exit_code = 0;
  std::string reason;  // Of a failure, if a model gives one.
};

// `cluster` has been scheduled.
AgentResult ask_agent(StatusKeeper& keeper, WorkingSet& cluster, const AgentCall& call);

// Lets the recurring monitors run, each time that the cluster is about to go idle. It stays busy if
// they change an attribute or report a failure. `cluster` is a load of the situation's CIB.
void run_recurring_monitors(StatusKeeper& keeper, WorkingSet& cluster);

// An instance dies. Returns what its monitor answers, if the monitor is not switched off.
int tell_agent_of_death(StatusKeeper& keeper, WorkingSet& cluster, const Resource& primitive,
                        const Node& node);

// A node crashes or is fenced. `cluster` is called only if a model acts on that.
void tell_agents_of_loss(StatusKeeper& keeper, const std::function<WorkingSet&()>& cluster,
                         std::string_view node);

// Does what a person must do for the primitive on a node, or without one on all. Says whether
// there was anything to do.
bool repair_instances(StatusKeeper& keeper, WorkingSet& cluster, const Resource& primitive,
                      std::string_view node);

// Sets the score of a primitive of a promotable clone on a node, now and for every later start.
void give_promotion_score(StatusKeeper& keeper, WorkingSet& cluster, const Resource& primitive,
                          const Node& node, Score score);

}  // namespace forebeat::world
