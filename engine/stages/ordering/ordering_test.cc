#include <gtest/gtest.h>

#include "engine/scheduler/scheduler.h"
#include "engine/testing/test_plan.h"

namespace forebeat {
namespace {

TestCib db_then_web(std::string_view attributes, std::initializer_list<NameValue> db = {}) {
  return TestCib({"node1"}).primitive("db", db).primitive("web").probed().constraints(
      concat({R"(<rsc_order first="db" then="web" )", attributes, "/>"}));
}

TEST(Orders, AMandatoryOneRestartsWhatFollows) {
  EXPECT_EQ(TestPlan(db_then_web("").running("web", "node1")).decisions(),
            "Start db (node1); Restart web (node1) due to required db start");
  EXPECT_EQ(TestPlan(db_then_web(R"(kind="Optional")").running("web", "node1")).decisions(),
            "Start db (node1)");
}

TEST(Orders, ARestartPassesFromSetToSetWithoutAStepForEachTriple) {
  constexpr int kWidth = 100;
  TestCib cib({"node1"});
  std::string sets = R"(<resource_set><resource_ref id="db"/></resource_set>)";
  for (const std::string tier : {"app", "web"}) {
    sets += R"(<resource_set sequential="false">)";
    for (int number = 0; number < kWidth; ++number) {
      const std::string id = tier + std::to_string(number);
      cib.primitive(id).running(id, "node1");
      sets += R"(<resource_ref id=")" + id + R"("/>)";
    }
    sets += "</resource_set>";
  }
  cib.primitive("db").probed().constraints("<rsc_order>" + sets + "</rsc_order>");
  const Outcome outcome = schedule(
      cib.document(), {.now = {TestCib::kNow}, .limits = {.steps = kWidth * kWidth * kWidth / 3}});
  EXPECT_EQ(outcome.decisions.size(), (2 * kWidth) + 1);
}

TEST(Orders, StopsGoInReverse) {
  const TestPlan plan =
      db_then_web("", {{"target-role", "Stopped"}}).running("db", "node1").running("web", "node1");
  EXPECT_TRUE(plan.waits("db_stop_0 node1", "web_stop_0 node1"));
}

TEST(Orders, AnAsymmetricOneBlocksAStartButSparesWhatRuns) {
  TestCib cib = db_then_web(R"(symmetrical="false")", {{"target-role", "Stopped"}});
  EXPECT_EQ(TestPlan(cib).decisions(), "Start web (node1) due to unrunnable db start (blocked)");
  EXPECT_EQ(TestPlan(cib.running("web", "node1")).decisions(), "");
}

TEST(Orders, ALaterOneOnTheSamePairIsLostIfItSharesATrait) {
  const TestPlan plan = db_then_web(R"(kind="Optional")", {{"target-role", "Stopped"}})
                            .constraints(R"(<rsc_order first="db" then="web" kind="Mandatory"/>)");
  EXPECT_EQ(plan.decisions(), "Start web (node1)");
}

TEST(Orders, ABlockedResourceKeepsWhatItNeedsFromStopping) {
  const TestPlan plan = db_then_web("", {{"target-role", "Stopped"}})
                            .running("db", "node1")
                            .result("web", "node1", "stop", 0, 1);
  EXPECT_EQ(plan.decisions(), "Stop db (node1) due to node availability (blocked)");
}

TEST(Orders, WhatCannotStartBlocksItsColocatedDependents) {
  const TestPlan plan =
      db_then_web("", {{"target-role", "Stopped"}})
          .primitive("ip")
          .constraints(R"(<rsc_colocation rsc="ip" with-rsc="web" score="INFINITY"/>)");
  EXPECT_PRED2(contains, plan.decisions(), "Start ip (node1) due to colocation with web (blocked)");
}

TestCib group_then_web(std::string_view id, const std::string& settings = "") {
  return TestCib({"node1"})
      .primitive("web")
      .probed()
      .resources(concat({"<group id=\"", id, "\">", settings,
                         R"(<primitive id="a"/><primitive id="b"/></group>)"}))
      .constraints(concat({"<rsc_order first=\"", id, R"(" then="web"/>)"}));
}

TEST(Groups, AreWaitedForAsAWhole) {
  const TestPlan plan = group_then_web("g");
  EXPECT_TRUE(plan.waits("b_start_0 node1", "a_start_0 node1"));
  EXPECT_TRUE(plan.waits("web_start_0 node1", "g_running_0"));
}

TEST(Groups, AreNotIfTheirIdContainsNotify) {
  EXPECT_TRUE(TestPlan(group_then_web("notify")).waits("web_start_0 node1", "notify_start_0"));
}

TEST(Groups, RestartLaterMembersOnlyIfOrdered) {
  EXPECT_PRED2(contains, TestPlan(group_then_web("g").running("b", "node1")).decisions(),
               "Restart b");
  EXPECT_PRED2(
      lacks,
      TestPlan(group_then_web("g", meta({{"ordered", "false"}})).running("b", "node1")).decisions(),
      "Restart b");
}

TEST(Groups, AnUnorderedOneIsDrawnBeforeAMemberThatWillNotStart) {
  const TestCib cib = group_then_web("g", meta({{"ordered", "false"}, {"target-role", "Stopped"}}));
  const JobResult result = run_job(cib, {.run = true, .save_dot = true, .all_actions = true});
  EXPECT_PRED2(contains, result.dot, R"("g_start_0" -> "a_start_0 <none>")");
}

TEST(Groups, PassARestartOnToTheirMembers) {
  const TestPlan plan = group_then_web("g")
                            .primitive("disk")
                            .running("a", "node1")
                            .running("b", "node1")
                            .constraints(R"(<rsc_order first="disk" then="g"/>)");
  EXPECT_PRED2(contains, plan.decisions(), "Restart a (node1) due to required disk start");
}

TestCib stacked_clones(std::string_view interleave,
                       std::string_view top = R"(<primitive id="top"/>)") {
  return TestCib()
      .probed()
      .resources(concat({R"(<clone id="below"><primitive id="base"/></clone><clone id="above">)",
                         meta({{"interleave", interleave}}), top, "</clone>"}))
      .constraints(R"(<rsc_order first="below" then="above"/>)")
      .running("base", "node1")
      .running("top", "node1")
      .running("top", "node2");
}

TEST(Clones, InterleavingConfinesARestartToItsNode) {
  EXPECT_EQ(TestPlan(stacked_clones("false")).actions("top_stop"),
            "top_stop_0 node1; top_stop_0 node2");
  EXPECT_EQ(TestPlan(stacked_clones("true")).actions("top_stop"), "top_stop_0 node2");
  EXPECT_EQ(TestPlan(stacked_clones("true", R"(<group id="g"><primitive id="top"/></group>)"))
                .actions("top_stop"),
            "top_stop_0 node2");
}

TEST(Clones, AnInterleavedInstanceWithoutAPartnerIsForcedOut) {
  const TestPlan plan = stacked_clones("true").constraints(
      R"(<rsc_location rsc="below" node="node2" score="-INFINITY"/>)");
  EXPECT_EQ(plan.actions(" node"), "top_stop_0 node2");
}

TEST(Clones, OrderedInstancesStartInTurn) {
  const TestPlan plan = TestCib().resources(R"(<clone id="all">)" + meta({{"ordered", "true"}}) +
                                            R"(<primitive id="c"/></clone>)");
  EXPECT_TRUE(plan.waits("c:1_start_0 node2", "c:0_start_0 node1"));
}

TEST(Probes, PrecedeTheRestartsThatTheyCouldCause) {
  const TestPlan plan = TestCib()
                            .primitive("db")
                            .primitive("web")
                            .running("web", "node2")
                            .constraints(R"(<rsc_order first="db" then="web"/>)");
  EXPECT_TRUE(plan.waits("web_stop_0 node2", "db_monitor_0 node1"));
}

TEST(Probes, StandInForStops) {
  const TestPlan plan = TestCib()
                            .primitive("db", {{"target-role", "Stopped"}})
                            .primitive("web")
                            .running("db", "node1")
                            .constraints(R"(<rsc_order first="db" then="web"/>)");
  EXPECT_TRUE(plan.waits("db_stop_0 node1", "web_monitor_0 node2"));
}

TEST(Probes, OneThatCannotRunHoldsBackNewInstances) {
  const TestPlan plan =
      TestCib({"node1", "node2", "node3"})
          .fencing()
          .resources(R"(<clone id="all"><primitive id="c"/></clone>)")
          .running("c", "node1")
          .membership("node3", R"(in_ccm="true" crmd="online" join="pending" expected="member")");
  EXPECT_PRED2(contains, plan.decisions(),
               "Start c:1 (node2) due to unrunnable c:0 monitor (blocked)");
}

TestCib moving_vm() {
  return TestCib()
      .primitive("vm", {{"allow-migrate", "true"}})
      .running("vm", "node1")
      .probed()
      .node_attribute("node1", "standby", "on")
      .constraints(R"(<rsc_order first="disk" then="vm"/>)");
}

TEST(Migration, FallsBackToAMoveIfWhatItNeedsMustStop) {
  const TestPlan plan = moving_vm().primitive("disk").running("disk", "node1");
  EXPECT_EQ(plan.decisions(),
            "Move vm (node1 -> node2) due to unmigrateable disk stop; Move disk (node1 -> node2)");
}

TEST(Migration, WaitsForWhatItNeedsToMigrate) {
  const TestPlan plan =
      moving_vm().primitive("disk", {{"allow-migrate", "true"}}).running("disk", "node1");
  EXPECT_TRUE(plan.waits("vm_migrate_to_0 node1", "disk_migrate_from_0 node2"));
}

TEST(Migration, TwoThatSwapNodesDoNotWaitForEachOther) {
  const std::string settings = meta({{"allow-migrate", "true"}}) + utilization({{"cpu", "1"}});
  const TestPlan plan =
      TestCib()
          .option("placement-strategy", "utilization")
          .probed()
          .node_xml("node1", utilization({{"cpu", "1"}}))
          .node_xml("node2", utilization({{"cpu", "1"}}))
          .resources(R"(<primitive id="a">)" + settings + R"(</primitive><primitive id="b">)" +
                     settings + "</primitive>")
          .running("a", "node1")
          .running("b", "node2")
          .constraints(R"(<rsc_location rsc="a" node="node2" score="9"/>)");
  EXPECT_TRUE(plan.waits("a_migrate_to_0 node1", "load_stopped_node2 node2"));
  EXPECT_FALSE(plan.waits("b_migrate_to_0 node2", "load_stopped_node1 node1"));
}

TEST(Guests, CannotWaitForWhatRunsInsideThem) {
  const TestPlan plan =
      TestCib({"node1"})
          .primitive("vm", {{"remote-node", "guest"}})
          .primitive("web")
          .constraints(
              R"(<rsc_location rsc="web" node="guest" score="1"/><rsc_order first="web" then="vm"/>)");
  EXPECT_EQ(plan.codes(), "ordered-before-own-guest");
  EXPECT_FALSE(plan.waits("vm_start_0 node1", "web_start_0 guest"));
}

}  // namespace
}  // namespace forebeat
