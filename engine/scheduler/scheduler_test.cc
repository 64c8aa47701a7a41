#include "engine/scheduler/scheduler.h"

#include <gtest/gtest.h>

#include "engine/testing/refused.h"
#include "engine/testing/test_cib.h"

namespace forebeat {
namespace {

const Environment kEnvironment{.now = {TestCib::kNow}};

Document web_in_standby() {
  return TestCib()
      .primitive("web")
      .running("web", "node1")
      .probed()
      .node_attribute("node1", "standby", "on")
      .document();
}

TEST(Scheduler, GivesTheStateBeforeAndWhatToDo) {
  const Outcome outcome = schedule(web_in_standby(), kEnvironment);
  EXPECT_TRUE(outcome.before.nodes.at(0).standby);
  EXPECT_EQ(outcome.placements.at(0).node, "node1");
  EXPECT_EQ(outcome.placements.at(0).next_node, "node2");
  EXPECT_EQ(outcome.decisions.at(0).kind, Decision::Kind::kMove);
  ASSERT_EQ(outcome.graph.actions.size(), 2);
  EXPECT_EQ(outcome.graph.actions[0].timeout(), 20'000);
}

TEST(Scheduler, LeavesOutThePartsThatAreNotWanted) {
  const OutcomeOptions nothing{std::nullopt, false, false, false};
  const Outcome outcome = schedule(web_in_standby(), kEnvironment, nothing);
  EXPECT_TRUE(outcome.before.nodes.empty());
  EXPECT_TRUE(outcome.placements.empty());
  EXPECT_TRUE(outcome.decisions.empty());
  EXPECT_TRUE(outcome.graph.actions.empty());
  EXPECT_TRUE(outcome.stage_times.empty());
}

TEST(Scheduler, APartOutlivesItsOutcome) {
  const TransitionGraph graph = schedule(web_in_standby(), kEnvironment).graph;
  const ClusterStatus status = load_status(web_in_standby(), kEnvironment);
  EXPECT_EQ(graph.actions.at(0).resource->id, "web");
  EXPECT_EQ(status.resources.at(0).id, "web");
}

TEST(Scheduler, TimesEachStageByTheCallersClock) {
  std::chrono::nanoseconds now{};
  const Outcome outcome = schedule(web_in_standby(), kEnvironment, {}, [&] { return ++now; });
  EXPECT_EQ(outcome.stage_times.at(0).stage, "load");
  EXPECT_EQ(outcome.stage_times.back().stage, "outcome");
  for (const StageTime& time : outcome.stage_times) EXPECT_EQ(time.duration.count(), 1);
}

TEST(Scheduler, ReturnsARefusalAsAStatus) {
  Environment environment = kEnvironment;
  environment.limits.instances = 1;
  const Document cib =
      TestCib().resources(R"(<clone id="c"><primitive id="p"/></clone>)").document();
  EXPECT_EQ(refused([&] { schedule(cib, environment); }).kind(), Refusal::Kind::kOverLimit);
  EXPECT_EQ(refused([&] { load_status(cib, environment); }).kind(), Refusal::Kind::kOverLimit);
}

}  // namespace
}  // namespace forebeat
