#pragma once

// How the cluster learns, or fails to learn, what its resources really do. All may throw a Refusal.

#include <string>
#include <string_view>
#include <vector>

#include "engine/model/working_set.h"
#include "engine/world/status_keeper.h"

namespace forebeat::world {

// The code of the assumption that Truth::deaths_are_reported has mattered.
inline constexpr std::string_view kFailureReported = "failure-reported";

// Notes what a CIB shows as failed or not installed. `loaded` is a load of it.
void infer_truth(WorkingSet& loaded, Truth& truth);

// Notes that a primitive which is active on the node is as the cluster believes, unless more is
// known. Call it before its history is erased or contradicted.
void remember_condition(Conditions& conditions, const Resource& primitive, const Node& node);

// The recurring monitor that is configured for the primitive's present role, or null.
const Operation* monitor_of(const Resource& primitive);

// Records that the monitor of an active primitive has begun to answer `exit_code`. Returns
// false if the cluster does not notice, since no monitor is running.
bool report_failure(StatusKeeper& keeper, WorkingSet& cluster, Resource& primitive, Node& node,
                    int exit_code);

// The primitive dies, and stays dead until it is started. Returns whether the cluster notices.
bool kill_primitive(StatusKeeper& keeper, WorkingSet& cluster, Resource& primitive, Node& node);

// Says that the cluster does not notice what the change did to the primitive.
void warn_unnoticed(const scenario::Change& change, const Resource& primitive,
                    Diagnostics& diagnostics);

struct UnnoticedFailure {
  std::string resource;  // A configured id.
  std::string node;
  std::string name;  // As the node knows it, with the number of an instance that has an identity.
};

// The instances that are dead, though the status shows them working: their monitors are switched
// off, or their failure is ignored.
std::vector<UnnoticedFailure> unnoticed_failures(const Situation& situation);

}  // namespace forebeat::world
