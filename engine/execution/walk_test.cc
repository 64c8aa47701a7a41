#include "engine/execution/walk.h"

#include <gtest/gtest.h>

#include <map>
#include <string>

namespace forebeat::execution {
namespace {

constexpr WalkPolicy kController{WalkPolicy::Kind::kController};

// Two chains, a -> b -> c and d -> e -> f, and g after c with top priority.
TransitionGraph two_chains() {
  TransitionGraph graph;
  graph.actions.resize(7);
  for (const ActionIndex index : {1, 2, 4, 5}) graph.actions[index].triggers = {index - 1};
  graph.actions[6].triggers = {2};
  graph.actions[6].priority = kInfinity;
  return graph;
}

// The actions that run, in order.
std::string walked(const TransitionGraph& graph, const WalkPolicy& policy,
                   std::map<char, ActionResult> results = {}) {
  std::string order;
  walk_graph(graph, policy, [&](ActionIndex index) {
    order += static_cast<char>('a' + index);
    return results[order.back()];
  });
  return order;
}

TEST(Simulation, GoesFromTopToBottomAndHaltsAtOnce) {
  EXPECT_EQ(walked(two_chains(), {}), "abcdefg");
  EXPECT_EQ(walked(two_chains(), {}, {{'c', ActionResult::kFailed}}), "abcg");
  EXPECT_EQ(walked(two_chains(), {}, {{'c', ActionResult::kNotRun}}), "abc");
}

TEST(Controller, FinishesWhatHasBegunAndBeginsNothingElse) {
  EXPECT_EQ(walked(two_chains(), kController), "adbecfg");
  EXPECT_EQ(walked(two_chains(), kController, {{'b', ActionResult::kFailed}}), "adbe");
  EXPECT_EQ(walked(two_chains(), kController, {{'a', ActionResult::kInterrupting}}), "ad");
}

TEST(Controller, CanHurryTheChainThatLeadsToAFailure) {
  EXPECT_EQ(walked(two_chains(), {kController.kind, 2}, {{'c', ActionResult::kFailed}}), "abcdg");
}

TEST(Controller, BeginsWhatFollowsAnActionThatTakesNoTime) {
  EXPECT_EQ(walked(two_chains(), kController,
                   {{'a', ActionResult::kInterrupting}, {'d', ActionResult::kDoneAtOnce}}),
            "ade");
}

TEST(Controller, HaltsEvenWhatOutranksAFailure) {
  TransitionGraph graph = two_chains();
  graph.actions[4].priority = 5;
  EXPECT_EQ(walked(graph, kController, {{'a', ActionResult::kFailed}}), "ad");
  EXPECT_EQ(walked(graph, kController, {{'a', ActionResult::kInterrupting}}), "ad");
}

TEST(Controller, FinishesOtherWorkBeforeASlowFailure) {
  EXPECT_EQ(walked(two_chains(), kController, {{'a', ActionResult::kFailedSlowly}}), "adef");
}

TEST(Walk, IsStuckOnACycle) {
  TransitionGraph graph = two_chains();
  graph.actions[0].triggers = {2};
  EXPECT_EQ(walk_graph(graph, kController, [](ActionIndex) { return ActionResult::kDone; }),
            TransitionEnd::kStuck);
}

}  // namespace
}  // namespace forebeat::execution
