#pragma once

// Keeps a situation's quorum as corosync would. All may throw a Refusal.

#include <string>
#include <vector>

#include "engine/model/working_set.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {

// Sets the quorum after one cluster node has joined the keeper's members, or has left them.
void recount_quorum(StatusKeeper& keeper, bool joined);

// In a partition, a quorum device's vote depends on which nodes of the other side are up. The
// side's status must be up to date.
void recount_against(Situation& side, NodeNames rivals);

// The present membership has lasted, as for Quorum::remember. The situation's status must be up to
// date.
void remember_membership(Situation& situation, EpochSeconds coming_wait);

// Why the situation has quorum or not. Empty if the scenario says so, or no cluster node is up.
std::string votes_text(const Situation& situation);

// If sbd has stopped feeding the watchdogs, resets the members and returns them. `loaded` is a load
// of the situation.
std::vector<std::string> reset_by_watchdog(Situation& situation, const WorkingSet& loaded);

}  // namespace forebeat::world
