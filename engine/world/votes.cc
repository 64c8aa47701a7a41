#include "engine/world/votes.h"

#include <utility>

namespace forebeat::world {
namespace {

NodeNames members_of(StatusKeeper& keeper) {
  NodeNames names;
  for (const NodeStatus& node : keeper.situation().status->nodes) {
    const bool is_member =
        node.kind == NodeStatus::Kind::kCluster && keeper.members().contains(node.id);
    if (is_member) names.emplace(node.name);
  }
  return names;
}

// Quorum that the scenario grants stands for a device, which grants it to one side only.
bool has_forced_quorum(const Situation& situation, const Membership& membership) {
  return situation.truth.forced_quorum.value_or(false) &&
         (membership.rivals->empty() || situation.quorum.with_device().holds(membership));
}

}  // namespace

// The CIB's own quorum may be more or less than the rules give. So a node that joins never costs
// quorum, and one that leaves never brings it.
void recount_quorum(StatusKeeper& keeper, bool joined) {
  Situation& situation = keeper.situation();
  const NodeNames members = members_of(keeper);
  const Membership membership{members, keeper.has_quorum(), &situation.reach.rivals};
  if (situation.truth.forced_quorum)
    return keeper.set_quorum(has_forced_quorum(situation, membership));
  const bool holds = situation.quorum.holds(membership);
  const bool quorate = joined ? membership.had_quorum || holds : membership.had_quorum && holds;
  keeper.set_quorum(quorate);
  if (!joined) situation.quorum.note_departure(quorate);
  if (!joined && situation.quorum.resets(membership, quorate)) {
    situation.watchdog_expired = true;
    keeper.call_for_scheduling();
  }
  if (const std::string assumption = situation.quorum.assumption(); !assumption.empty()) {
    situation.assumptions.add("quorum", assumption);
  }
  if ((!joined || !quorate) && situation.quorum.rules().last_man_standing) {
    situation.assumptions.add(
        "last-man-standing",
        "last_man_standing lowers the expected votes only where the scenario waits for its window "
        "after a node has left. If corosync-quorumtool already expects fewer than all, give that "
        "number as expected_votes.");
  }
}

void recount_against(Situation& side, NodeNames rivals) {
  const bool fewer = rivals.size() < side.reach.rivals.size();
  const bool changed = std::exchange(side.reach.rivals, std::move(rivals)) != side.reach.rivals;
  if (!side.truth.forced_quorum && !(changed && side.quorum.rules().device)) return;
  StatusKeeper keeper(side);
  recount_quorum(keeper, fewer);
}

void remember_membership(Situation& situation, EpochSeconds coming_wait) {
  situation.quorum.remember(members_of(*situation.status), situation.status->has_quorum,
                            coming_wait);
}

std::string votes_text(const Situation& situation) {
  const NodeNames members = members_of(*situation.status);
  if (situation.truth.forced_quorum || members.empty()) return "";
  return situation.quorum.tally_text({members, true, &situation.reach.rivals});
}

std::vector<std::string> reset_by_watchdog(Situation& situation, const WorkingSet& loaded) {
  std::vector<std::string> reset;
  if (!std::exchange(situation.watchdog_expired, false)) return reset;
  if (loaded.options.quorum_policy == QuorumPolicy::kIgnore) {
    situation.assumptions.add(
        "watchdog-resets",
        "Under no-quorum-policy=ignore, sbd leaves a node without quorum running.");
    return reset;
  }
  StatusKeeper keeper(situation);
  for (const Node* node : loaded.nodes) {
    if (node->remote || !node->online || node->shutting_down) continue;
    keeper.record_fenced(keeper.state_of(*node));
    reset.emplace_back(node->name);
    situation.assumptions.add("watchdog-resets",
                              "sbd has no disk, so it resets % for want of quorum.", node->name);
  }
  situation.watchdog_expired = false;
  return reset;
}

}  // namespace forebeat::world
