#include <gtest/gtest.h>

#include "engine/testing/test_plan.h"

namespace forebeat {
namespace {

TestCib abc(std::string_view constraints) {
  return TestCib()
      .primitive("a")
      .primitive("b")
      .primitive("c")
      .probed()
      .configuration(R"(<tags><tag id="ab"><obj_ref id="a"/><obj_ref id="b"/></tag>
                              <tag id="nested"><obj_ref id="ab"/></tag></tags>)")
      .constraints(constraints);
}

TEST(Locations, AddUp) {
  const TestPlan plan = abc(R"(<rsc_location rsc="a" node="node2" score="10"/>
                               <rsc_location rsc="a" node="NODE2" score="5"/>)");
  EXPECT_EQ(plan.scores("a"), "node1=0 node2=15");
}

TEST(Locations, AreWhatAllowsANodeInAnOptInCluster) {
  const TestPlan plan =
      abc(R"(<rsc_location rsc="a" node="node2" score="0"/>)").option("symmetric-cluster", "false");
  EXPECT_EQ(plan.decisions(), "Start a (node2)");
}

TEST(Locations, APatternFeedsItsGroupsToTheRule) {
  const TestPlan plan =
      abc(R"xml(<rsc_location rsc-pattern="^([ab])$"><rule score-attribute="likes-%1">
      <expression attribute="likes-%1" operation="defined"/></rule></rsc_location>
      <rsc_location rsc-pattern="![ab]" node="node1" score="-1"/>)xml")
          .node_attribute("node2", "likes-b", "7");
  EXPECT_EQ(plan.scores("a"), "node1=0 node2=0");
  EXPECT_EQ(plan.scores("b"), "node1=0 node2=7");
  EXPECT_EQ(plan.scores("c"), "node1=-1 node2=0");
}

TEST(Locations, ADateRuleSetsTheRecheck) {
  const TestPlan plan = abc(R"(<rsc_location rsc="a"><rule score="1">
      <date_expression operation="lt" end="2026-01-01 00:01:00Z"/></rule></rsc_location>)");
  EXPECT_EQ(plan.recheck_by(), "now+60");
}

TEST(Locations, ExclusiveDiscoveryLimitsPlacementAndProbes) {
  const TestPlan plan = TestCib().primitive("a").constraints(
      R"(<rsc_location rsc="a" node="node2" score="0" resource-discovery="exclusive"/>)");
  EXPECT_EQ(plan.actions(), "a_monitor_0 node2; a_start_0 node2");
}

TEST(Locations, ReachOnlyTheFirstMemberOfAGroup) {
  const TestPlan plan =
      TestCib()
          .resources(R"(<group id="g"><primitive id="a"/><primitive id="b"/></group>)")
          .constraints(R"(<rsc_location rsc="g" node="node2" score="10"/>)");
  EXPECT_EQ(plan.scores("a"), "node1=0 node2=10");
  EXPECT_EQ(plan.scores("b"), "node1=-INFINITY node2=0");
}

TEST(Tags, ExpandInSetsAndAttributes) {
  const TestPlan plan = abc(R"(<rsc_location rsc="ab" node="node2" score="1"/>
      <rsc_location node="node2" score="10"><resource_set><resource_ref id="nested"/></resource_set></rsc_location>)");
  EXPECT_EQ(plan.scores("b"), "node1=0 node2=11");
  EXPECT_EQ(plan.scores("c"), "node1=0 node2=0");
}

TEST(Tags, AColocationWithOneLosesItsNodeAttribute) {
  const TestPlan plan =
      abc(R"(<rsc_colocation rsc="ab" with-rsc="c" score="INFINITY" node-attribute="site"/>)");
  EXPECT_EQ(plan.scores("a"), "node1=0 node2=-INFINITY");
}

TEST(References, BadOnesAreReported) {
  EXPECT_EQ(TestPlan(abc(R"(<rsc_location rsc="a" node="node9" score="1"/>)")).codes(),
            "unknown-node");
  EXPECT_EQ(TestPlan(abc(R"(<rsc_location rsc="nested" node="node1" score="1"/>)")).codes(),
            "unknown-resource");
  EXPECT_EQ(TestPlan(abc(R"(<rsc_location rsc-pattern="[" node="node1" score="1"/>)")).codes(),
            "invalid-pattern");
  EXPECT_EQ(TestPlan(abc(R"(<rsc_colocation rsc="ab" with-rsc="ab" score="1"/>)")).codes(),
            "tags-on-both-sides");
  EXPECT_EQ(TestPlan(abc(R"(<rsc_order first="a" then="a"/>)")).codes(), "self-ordering");
  EXPECT_EQ(
      TestPlan(
          abc(R"(<rsc_location rsc="a"><rule><expression attribute="x" operation="defined"/></rule>
                            </rsc_location>)"))
          .codes(),
      "invalid-rule");
}

TEST(References, AfterAReferencedSetReadingGoesOnInItsOwnConstraint) {
  const TestPlan plan = abc(R"(
      <rsc_location node="node1" score="1"><resource_set id="first"><resource_ref id="a"/></resource_set>
        <resource_set><resource_ref id="b"/></resource_set></rsc_location>
      <rsc_location node="node2" score="10"><resource_set id-ref="first"/>
        <resource_set><resource_ref id="c"/></resource_set></rsc_location>)");
  EXPECT_EQ(plan.scores("b"), "node1=1 node2=10");
  EXPECT_EQ(plan.scores("c"), "node1=0 node2=0");
}

constexpr std::string_view kAbc =
    R"(<resource_ref id="a"/><resource_ref id="b"/><resource_ref id="c"/></resource_set>)";

TEST(ColocationSets, ChainTheirMembersOrKeepThemAllApart) {
  const auto decisions = [](std::string_view score) {
    return TestPlan(abc(concat({"<rsc_colocation score=\"", score, "\"><resource_set>", kAbc,
                                "</rsc_colocation>"})))
        .decisions();
  };
  EXPECT_EQ(decisions("INFINITY"), "Start a (node1); Start b (node1); Start c (node1)");
  EXPECT_EQ(decisions("-INFINITY"), "Start a (node1); Start b (node2)");
}

TEST(Colocations, WhatMustStayApartLeavesBeforeTheOtherComes) {
  const TestPlan plan = abc(R"(<rsc_colocation rsc="b" with-rsc="a" score="-INFINITY"/>
                               <rsc_location rsc="a" node="node1" score="INFINITY"/>)")
                            .running("b", "node1");
  EXPECT_TRUE(plan.waits("a_start_0 node1", "b_stop_0 node1"));
}

TEST(OrderSets, ChainTheirMembers) {
  const TestPlan plan = abc(concat({"<rsc_order><resource_set>", kAbc, "</rsc_order>"}));
  EXPECT_TRUE(plan.waits("c_start_0 node1", "b_start_0 node2"));
  EXPECT_FALSE(plan.waits("c_start_0 node1", "a_start_0 node1"));
}

TEST(OrderSets, SerializeEveryPair) {
  const TestPlan plan =
      abc(concat({R"(<rsc_order kind="Serialize"><resource_set>)", kAbc, "</rsc_order>"}));
  EXPECT_TRUE(plan.waits("c_start_0 node1", "a_start_0 node1"));
}

TestCib two_sets(std::string_view attributes) {
  return abc(
      concat({"<rsc_order><resource_set ", attributes, R"(><resource_ref id="ab"/></resource_set>
      <resource_set><resource_ref id="c"/></resource_set></rsc_order>)"}));
}

TEST(OrderSets, SequentialCountsBetweenSetsOnlyIfWrittenOut) {
  EXPECT_TRUE(TestPlan(two_sets("")).waits("c_start_0 node1", "a_start_0 node1"));
  EXPECT_FALSE(
      TestPlan(two_sets(R"(sequential="true")")).waits("c_start_0 node1", "a_start_0 node1"));
}

TEST(OrderSets, WithoutRequireAllOneMemberIsEnough) {
  constexpr std::string_view kBan = R"(<rsc_location rsc="a"><rule score="-INFINITY">
      <expression attribute="#uname" operation="defined"/></rule></rsc_location>)";
  EXPECT_EQ(TestPlan(two_sets(R"(sequential="false")").constraints(kBan)).actions(),
            "b_start_0 node1");
  EXPECT_EQ(
      TestPlan(two_sets(R"(id="any" sequential="false" require-all="false")").constraints(kBan))
          .actions(),
      "b_start_0 node1; c_start_0 node2; one-or-more:any");
}

TEST(Orders, CloneMinCountsInstances) {
  const auto decisions = [](std::string_view minimum) {
    return TestPlan(TestCib({"node1"})
                        .resources(R"(<clone id="all">)" +
                                   meta({{"clone-max", "2"}, {"clone-min", minimum}}) +
                                   R"(<primitive id="c"/></clone>)")
                        .primitive("web")
                        .constraints(R"(<rsc_order id="o" first="all" then="web"/>)"))
        .decisions();
  };
  EXPECT_EQ(decisions("1"), "Start c:0 (node1); Start web (node1)");
  EXPECT_EQ(decisions("2"),
            "Start c:0 (node1); Start web (node1) due to unrunnable clone-one-or-more:o (blocked)");
}

TestCib with_ticket(std::string_view policy, std::string_view state) {
  return TestCib()
      .fencing()
      .running("fence", "node2")
      .primitive("web")
      .running("web", "node1")
      .probed()
      .configuration("<rsc_defaults>" + meta({{"resource-stickiness", "1"}}) + "</rsc_defaults>")
      .constraints(concat({R"(<rsc_ticket rsc="web" ticket="site" loss-policy=")", policy, "\"/>"}))
      .status(concat({R"(<tickets><ticket_state id="site" )", state, "/></tickets>"}));
}

TEST(Tickets, TheLossPolicySaysWhatHappens) {
  constexpr std::string_view kStop = "Stop web (node1) due to node availability";
  EXPECT_EQ(TestPlan(with_ticket("stop", R"(granted="true")")).decisions(), "");
  EXPECT_EQ(TestPlan(with_ticket("stop", R"(granted="false")")).decisions(), kStop);
  EXPECT_EQ(TestPlan(with_ticket("freeze", R"(granted="false")")).decisions(), "");
  EXPECT_EQ(TestPlan(with_ticket("fence", R"(granted="true" standby="true")")).decisions(), kStop);
  EXPECT_EQ(TestPlan(with_ticket("fence", R"(granted="false")")).decisions(),
            concat({"Fence (reboot) node1 'deadman ticket was lost'; ", kStop}));
}

TEST(Health, BansUnlessTheResourceAllowsIt) {
  const TestPlan plan = TestCib()
                            .option("node-health-strategy", "migrate-on-red")
                            .node_attribute("node1", "#health-disk", "red")
                            .primitive("web")
                            .primitive("agent", {{"allow-unhealthy-nodes", "true"}});
  EXPECT_EQ(plan.scores("web"), "node1=-INFINITY node2=0");
  EXPECT_EQ(plan.scores("agent"), "node1=0 node2=0");
}

TEST(ShutdownLocks, KeepAResourceForItsNode) {
  const TestPlan plan =
      TestCib()
          .option("shutdown-lock", "true")
          .option("shutdown-lock-limit", "100s")
          .primitive("web")
          .running("web", "node2")
          .probed()
          .transient_attribute("node2", "shutdown", std::to_string(TestCib::kNow));
  EXPECT_EQ(plan.decisions(), "Stop web (node2) due to node availability");
  EXPECT_EQ(plan.recheck_by(), "now+101");
}

TEST(ShutdownLocks, Expire) {
  const auto locked_for = [](EpochSeconds age) -> TestPlan {
    return TestCib()
        .option("shutdown-lock", "true")
        .option("shutdown-lock-limit", "100s")
        .primitive("web")
        .probed()
        .offline("node2")
        .result("web", "node2", "stop", 0, 0)
        .with_on_resource("shutdown-lock", std::to_string(TestCib::kNow - age));
  };
  EXPECT_EQ(locked_for(50).actions(), "");
  EXPECT_EQ(locked_for(200).actions(), "web_lrm_delete_0 node2; web_start_0 node1");
}

TEST(Launchers, WhatNamesAGuestsLauncherRunsInThatGuest) {
  const TestPlan plan = TestCib({"node1"})
                            .primitive("vm", {{"remote-node", "guest"}})
                            .primitive("web", {{"container", "vm"}});
  EXPECT_EQ(plan.scores("web"), "guest=0 node1=-INFINITY");
}

}  // namespace
}  // namespace forebeat
