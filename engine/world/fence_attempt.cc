#include "engine/world/fence_attempt.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "engine/world/remote_nodes.h"

namespace forebeat::world {
namespace {

std::string_view verb_of(const GraphAction& action) {
  return action.meta("stonith_action").value_or("reboot");
}

// The node goes off, though the cluster has been told that fencing failed. Returns whether the
// cluster sees it go.
bool cut_power(StatusKeeper& keeper, WorkingSet& cluster, const Node& target) {
  if (target.remote) {
    const bool was_on = keeper.situation().truth.dead_remotes.emplace(target.name).second;
    return was_on && break_connection(keeper, cluster, target);
  }
  if (!keeper.members().contains(target.xml_id)) return false;
  keeper.lose(keeper.state_of(target));
  return true;
}

void count_failure(Situation& situation, WorkingSet& cluster, const Node& target,
                   const FenceVerdict& verdict, FenceAttempt& attempt) {
  if (!verdict.device_failed || verdict.by_levels) return;
  const std::size_t most = Fencer(cluster).max_attempts();
  std::size_t& failures = situation.controller.fencing_failures[std::string(target.name)];
  failures = std::min(failures + 1, most);
  attempt.failures_in_a_row = failures;
  attempt.try_again = failures < most;
}

}  // namespace

FenceVerdict judge_action(const Situation& situation, WorkingSet& cluster,
                          const GraphAction& action, std::span<const Node* const> members) {
  const Node& target = *cluster.nodes.named(action.node.value_or(""));
  const std::uint64_t priority_delay =
      parse_bounded_integer(action.meta("priority-fencing-delay"), 0);
  FenceVerdict verdict = Fencer(cluster, situation.truth.fencers)
                             .judge({target, verb_of(action), members, priority_delay * 1000});
  if (!situation.truth.unfenceable_nodes.contains(target.name)) return verdict;
  verdict.cuts_power = false;
  if (verdict.succeeds()) {
    verdict.fenceability = Fenceability::kNotFenceable;
    verdict.reason = "the scenario says so";
    verdict.device_failed = true;
  }
  return verdict;
}

FenceAttempt attempt_fencing(StatusKeeper& keeper, WorkingSet& cluster, const GraphAction& action,
                             const Node& target) {
  Situation& situation = keeper.situation();
  const bool unfences = verb_of(action) == "on";
  const bool is_beyond = situation.reach.beyond.contains(target.name);
  if (is_beyond && situation.reach.outdrawn) {
    return {.failure = concat({"the shot at ", target.name, " comes too late"})};
  }
  std::vector<const Node*> members = cluster_nodes(cluster);
  std::erase_if(members,
                [&](const Node* node) { return !keeper.members().contains(node->xml_id); });
  const FenceVerdict verdict = judge_action(situation, cluster, action, members);
  constexpr std::uint64_t kLongest = std::numeric_limits<IntervalMs>::max();
  FenceAttempt attempt{.longest =
                           static_cast<IntervalMs>(std::min(verdict.longest_ms(), kLongest))};
  // sbd resets a remote node that has lost its connection.
  if (is_beyond && !unfences && (turns_off(verdict) || (verdict.succeeds() && target.remote))) {
    situation.reach.shot.emplace_back(target.name);
  }
  if (!verdict.succeeds()) {
    attempt.failure = concat(
        {target.name, unfences ? " cannot be unfenced: " : " cannot be fenced: ", verdict.reason});
    attempt.is_slow = verdict.device_failed;
    attempt.changed_status = verdict.cuts_power && cut_power(keeper, cluster, target);
    count_failure(situation, cluster, target, verdict, attempt);
    return attempt;
  }
  situation.controller.fencing_failures.erase(std::string(target.name));
  if (verdict.fenceability == Fenceability::kUnknown && !unfences) {
    situation.assumptions.add(
        "fencing-unknown",
        verdict.by_watchdog
            ? "sbd runs on %, so that its watchdog fences it."
            : "Fencing % succeeds, though the devices do not say which nodes they can fence.",
        target.name);
  }
  return attempt;
}

}  // namespace forebeat::world
