#include "engine/world/fence_attempt.h"

#include "engine/world/fencer/fencing.h"

namespace forebeat::world {

FenceAttempt attempt_fencing(StatusKeeper& keeper, WorkingSet& cluster, const GraphAction& action,
                             const Node& target) {
  if (action.meta("stonith_action") == "on") return {};
  Situation& situation = keeper.situation();
  FenceVerdict verdict = Fencer(cluster).judge({target, "reboot", joined_nodes(cluster)});
  if (situation.truth.unfenceable_nodes.contains(target.name)) {
    verdict = {Fenceability::kNotFenceable, "the scenario says so"};
  }
  if (verdict.fenceability == Fenceability::kNotFenceable) {
    return {.failure = concat({target.name, " cannot be fenced: ", verdict.reason})};
  }
  if (verdict.fenceability == Fenceability::kUnknown) {
    situation.assumptions.add(
        "fencing-unknown",
        "Fencing % succeeds, though the devices do not say which nodes they can fence.",
        target.name);
  }
  return {};
}

}  // namespace forebeat::world
