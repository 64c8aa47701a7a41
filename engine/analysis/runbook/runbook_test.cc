#include "engine/analysis/runbook/runbook.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TestCib shop(const std::vector<std::string>& nodes = {"node1", "node2", "node3"}) {
  return TestCib(nodes)
      .fencing()
      .resources(world::monitored("db"))
      .configuration("<rsc_defaults>" +
                     world::pair_set("meta_attributes", "resource-stickiness", "100") +
                     "</rsc_defaults>")
      .running("db", "node1")
      .with("exec-time", "4000");
}

Runbook runbook_of(const TestCib& cib, shells::Language language = shells::Language::kPcs) {
  const world::Situation start = world::situation_of(cib.xml());
  return rolling_runbook(world::settle(start, {}), ExecutionTimes(start.cib), language,
                         run_serially);
}

std::size_t interruptions_in(const Runbook& runbook) {
  std::size_t count = 0;
  for (const RunbookStep& step : runbook.steps) count += step.move.interrupted.size();
  return count;
}

TEST(Runbook, MovesAServiceOnlyOnce) {
  const Runbook runbook = runbook_of(shop());
  EXPECT_TRUE(runbook.keeps_services_up());
  EXPECT_TRUE(runbook.tried_every_order);
  EXPECT_EQ(runbook.order.size(), 3);
  EXPECT_EQ(interruptions_in(runbook), 1);
}

TEST(Runbook, CountsWhatMovesBackWhenANodeReturns) {
  const TestCib cib = shop({"node1", "node2", "node3", "node4", "node5"})
                          .constraints(R"(<rsc_location rsc="db" node="node1" score="500"/>)");
  EXPECT_EQ(interruptions_in(runbook_of(cib)), 2);
}

TEST(Runbook, TriesFewerOrdersOnALargeClusterUnlessThatTakesAServiceDown) {
  TestCib cib = shop({"node1", "node2", "node3", "node4"});
  for (int count = 0; count < 750; ++count)
    cib.primitive("spare" + std::to_string(count), {{"target-role", "Stopped"}});
  EXPECT_FALSE(runbook_of(cib).tried_every_order);
  cib.constraints(R"(<rsc_location rsc="db"><rule score="-INFINITY">
      <expression attribute="#uname" operation="ne" value="node1"/></rule></rsc_location>)");
  const Runbook hopeless = runbook_of(cib);
  EXPECT_FALSE(hopeless.keeps_services_up());
  EXPECT_TRUE(hopeless.tried_every_order);
}

TEST(Runbook, LeavesOutANodeThatHasNotJoined) {
  const TestCib cib =
      shop().membership("node3", R"(in_ccm="true" crmd="offline" join="down" expected="down")");
  EXPECT_THAT(runbook_of(cib).skipped, ElementsAre("node3"));
}

TEST(Runbook, GivesEachStepItsCommandsAndTheWayBack) {
  const Runbook runbook = runbook_of(shop({"node1", "node2"}), shells::Language::kCrm);
  ASSERT_THAT(runbook.order, ElementsAre("node2", "node1"));
  EXPECT_THAT(runbook.steps[0].commands, ElementsAre("crm node standby node2"));
  EXPECT_THAT(runbook.steps[0].way_back, ElementsAre("crm node online node2"));
  EXPECT_THAT(runbook.steps[1].commands, ElementsAre("crm cluster stop node2"));
}

TEST(Runbook, SaysWhatOneMoreFailureWouldCost) {
  const Runbook runbook = runbook_of(shop());
  const RunbookStep& while_out = runbook.steps[1];
  ASSERT_EQ(while_out.exposures.size(), 2);
  EXPECT_TRUE(while_out.exposures[0].damage.fatal());
  EXPECT_FALSE(runbook.steps[3].exposures[0].damage.fatal());
}

TEST(Runbook, FailsIfAServiceHasNowhereToGo) {
  const Runbook runbook =
      runbook_of(shop({"node1", "node2"})
                     .constraints(R"(<rsc_location rsc="db" node="node2" score="-INFINITY"/>)"));
  EXPECT_FALSE(runbook.keeps_services_up());
}

TEST(Runbook, DoesNotCountOnWhatTheClusterLeavesRunning) {
  EXPECT_FALSE(runbook_of(shop().option("maintenance-mode", "true")).keeps_services_up());
}

TEST(Runbook, FailsIfQuorumIsLost) {
  const Runbook runbook = runbook_of(shop().offline("node3"));
  EXPECT_THAT(runbook.skipped, ElementsAre("node3"));
  EXPECT_FALSE(runbook.keeps_services_up());
}

TEST(Runbook, LeavesANodeInStandby) {
  for (const RunbookStep& step :
       runbook_of(shop().node_attribute("node3", "standby", "on")).steps) {
    EXPECT_FALSE(step.move.node == "node3" && step.move.kind == Move::Kind::kUnstandby);
  }
}

TEST(Estimate, TakesAStopToLastAsLongAsTheStartOnRecord) {
  const world::Situation start = world::settled(shop().probed());
  const ExecutionTimes times(shop().document());
  Estimate total;
  world::settle(start, world::scenario_of({"move db@node3"}),
                [&](const world::Round& round) { total += times.estimate(round); });
  EXPECT_EQ(total.milliseconds, 8000);
  EXPECT_EQ(total.recorded, 1);
  EXPECT_EQ(total.inferred, 1);
}

TEST(Commands, FollowWhatEarlierChangesAdd) {
  const scenario::Scenario scenario =
      world::scenario_of({"ban x@node1", R"(add <primitive id="x" class="lsb" type="x"/>)", "then",
                          "node_fail node2"});
  EXPECT_THAT(commands_by_step(scenario, shells::Language::kPcs, world::settled(shop())),
              ElementsAre(ElementsAre(::testing::StartsWith("cibadmin --create"),
                                      "pcs resource ban x node1"),
                          IsEmpty()));
}

TEST(Runbook, WaitsForEachReplicaThatItStarts) {
  const Runbook runbook = runbook_of(TestCib({"node1", "node2", "node3"})
                                         .fencing()
                                         .resources(world::promotable("data"))
                                         .node_attribute("node1", "master-data", "10")
                                         .node_attribute("node2", "master-data", "5")
                                         .node_attribute("node3", "master-data", "5"));
  for (const RunbookStep& step : runbook.steps) {
    if (step.move.kind != Move::Kind::kUnstandby) continue;
    EXPECT_EQ(step.catching_up.at(0).resource, "data");
  }
  EXPECT_THAT(runbook.steps.at(1).catching_up, IsEmpty());
}

}  // namespace
}  // namespace forebeat::analysis
