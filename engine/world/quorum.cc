#include "engine/world/quorum.h"

#include <algorithm>

#include "engine/base/words.h"

namespace forebeat::world {

// A node that joins never costs quorum, and one that leaves never brings it. With two_node, one
// node keeps quorum but cannot gain it alone.
void recount_quorum(StatusKeeper& keeper, bool joined) {
  Situation& situation = keeper.situation();
  if (situation.truth.forced_quorum) return;
  const std::size_t voters =
      std::ranges::count(situation.status->nodes, NodeStatus::Kind::kCluster, &NodeStatus::kind);
  const std::size_t members = keeper.members().size();
  const bool majority = 2 * members > voters;
  const bool two_node = voters == 2;
  keeper.set_quorum(joined ? keeper.has_quorum() || majority
                           : keeper.has_quorum() && (majority || (two_node && members > 0)));
  situation.assumptions.add(
      "quorum", two_node
                    ? "Corosync runs with two_node, so one node keeps quorum."
                    : concat({"Quorum is a majority of the ", count_text(voters, "cluster node"),
                              ", with no quorum device."}));
}

}  // namespace forebeat::world
