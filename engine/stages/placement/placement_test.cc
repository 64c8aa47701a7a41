#include <gtest/gtest.h>

#include "engine/testing/test_plan.h"

namespace forebeat {
namespace {

std::string prefers(std::string_view resource, std::string_view node, std::string_view score) {
  return concat(
      {"<rsc_location rsc=\"", resource, "\" node=\"", node, "\" score=\"", score, "\"/>"});
}

std::string with(std::string_view dependent, std::string_view primary, std::string_view score,
                 std::string_view more = "") {
  return concat({"<rsc_colocation rsc=\"", dependent, "\" with-rsc=\"", primary, "\" score=\"",
                 score, "\" ", more, "/>"});
}

TestCib web_and_db(const std::string& constraints) {
  return TestCib().primitive("web").primitive("db").probed().constraints(constraints);
}

TEST(Choice, AtZeroARunningResourceMovesToEvenThingsOut) {
  TestCib cib = web_and_db("").running("web", "node1").running("db", "node1");
  EXPECT_EQ(TestPlan(cib).decisions(), "Move db (node1 -> node2)");
  EXPECT_EQ(TestPlan(cib.constraints(prefers("db", "node1", "1") + prefers("db", "node2", "1")))
                .decisions(),
            "");
}

TEST(Choice, NothingIsManagedWithoutAFenceDevice) {
  const TestPlan plan = web_and_db("").option("stonith-enabled", "true");
  EXPECT_EQ(plan.codes(), "no-fence-device");
  EXPECT_EQ(plan.decisions(), "");
}

TEST(Choice, AConnectionIsNotPlacedIfAClusterNodeHasItsName) {
  const TestCib cib = TestCib().resources(
      R"(<primitive id="node2" class="ocf" provider="pacemaker" type="remote"/>)");
  EXPECT_EQ(TestPlan(cib).decisions(), "");
}

TEST(Choice, StopAllResourcesOverridesScores) {
  EXPECT_EQ(TestPlan(web_and_db("").running("web", "node1").option("stop-all-resources", "true"))
                .decisions(),
            "Stop web (node1) due to node availability");
}

TEST(Colocation, ADependentPullsOnItsPrimaryUnlessItHasNoInfluence) {
  const auto plan = [](std::string_view more) -> TestPlan {
    return web_and_db(prefers("web", "node2", "10") + with("web", "db", "INFINITY", more))
        .running("db", "node1");
  };
  EXPECT_EQ(plan("").decisions(), "Start web (node2); Move db (node1 -> node2)");
  EXPECT_EQ(plan(R"(influence="false")").decisions(), "Start web (node1)");
}

TEST(Colocation, ScalesPreferencesByItsScore) {
  const TestPlan plan = web_and_db(prefers("web", "node1", "-INFINITY") + with("web", "db", "500"));
  EXPECT_EQ(plan.scores("db"), "node1=-500 node2=0");
}

TEST(Colocation, TurnsAWeakDislikeIntoALiking) {
  const TestPlan plan = web_and_db(prefers("web", "node2", "-5") + with("web", "db", "500"));
  EXPECT_EQ(plan.scores("db"), "node1=0 node2=1");
}

TEST(Colocation, ADependentThatCannotRunDoesNotStopItsPrimary) {
  const TestPlan plan =
      web_and_db(prefers("web", "node1", "-INFINITY") + prefers("db", "node2", "-INFINITY") +
                 with("web", "db", "INFINITY"));
  EXPECT_EQ(plan.decisions(), "Start db (node1)");
}

TEST(Colocation, AnOptionalOneNeverLeavesNoNode) {
  const TestPlan plan = web_and_db(with("web", "db", "-100")).offline("node2");
  EXPECT_EQ(plan.decisions(), "Start web (node1); Start db (node1)");
}

TEST(Colocation, ACorneredDependentPushesItsPrimaryAway) {
  const TestPlan plan =
      web_and_db(prefers("web", "node2", "-INFINITY") + with("web", "db", "-INFINITY"));
  EXPECT_EQ(plan.decisions(), "Start web (node1); Start db (node2)");
}

TEST(Colocation, ComparesANodeAttribute) {
  const TestPlan plan = TestCib({"node1", "node2", "node3"})
                            .primitive("web")
                            .primitive("db")
                            .node_attribute("node1", "site", "east")
                            .node_attribute("node3", "site", "EAST")
                            .constraints(with("web", "db", "INFINITY", R"(node-attribute="site")"));
  EXPECT_EQ(plan.scores("web"), "node1=0 node2=-INFINITY node3=0");
}

TEST(Colocation, InheritingAListRepeatsItsFirstElement) {
  const TestPlan plan = TestCib()
                            .resources(R"(<group id="g"><primitive id="m"/></group>)")
                            .primitive("w")
                            .primitive("x")
                            .primitive("y")
                            .constraints(with("w", "m", "INFINITY") + with("x", "g", "INFINITY") +
                                         with("y", "g", "INFINITY") + prefers("x", "node1", "1") +
                                         prefers("y", "node2", "100"));
  EXPECT_EQ(plan.scores("m"), "node1=2 node2=0");
}

TEST(Colocation, ALaterMemberSpeaksForItsGroupsLocations) {
  const TestPlan plan =
      TestCib()
          .primitive("db")
          .resources(R"(<group id="g"><primitive id="a"/><primitive id="b"/></group>)")
          .constraints(prefers("g", "node2", "10") + with("b", "db", "INFINITY"));
  EXPECT_EQ(plan.scores("db"), "node1=0 node2=10");
}

TEST(Colocation, AMandatoryOneWithAScatteredGroupIsAnError) {
  const TestPlan plan = TestCib()
                            .primitive("web")
                            .resources(R"(<group id="g">)" + meta({{"collocated", "false"}}) +
                                       R"(<primitive id="a"/><primitive id="b"/></group>)")
                            .constraints(with("web", "g", "INFINITY"));
  EXPECT_EQ(plan.codes(), "group-not-colocated");
}

std::string needing(std::string_view id, std::string_view cpus, const std::string& more = "") {
  return concat(
      {"<primitive id=\"", id, "\">", utilization({{"cpu", cpus}}), more, "</primitive>"});
}

TestCib with_capacity(std::string_view strategy) {
  return TestCib()
      .option("placement-strategy", strategy)
      .probed()
      .node_xml("node1", utilization({{"cpu", "2"}}))
      .node_xml("node2", utilization({{"cpu", "4"}}));
}

TEST(Utilization, TheStrategyBreaksTies) {
  const auto decisions = [](std::string_view strategy) {
    return TestPlan(with_capacity(strategy).resources(needing("a", "1") + needing("b", "1")))
        .decisions();
  };
  EXPECT_EQ(decisions("utilization"), "Start a (node1); Start b (node2)");
  EXPECT_EQ(decisions("minimal"), "Start a (node1); Start b (node1)");
  EXPECT_EQ(decisions("balanced"), "Start a (node2); Start b (node2)");
}

TEST(Utilization, PriorityDecidesWhoGoesWithout) {
  const TestPlan plan =
      with_capacity("utilization")
          .resources(needing("a", "3") + needing("b", "3", meta({{"priority", "1"}})))
          .running("a", "node2");
  EXPECT_EQ(plan.decisions(), "Start b (node2); Stop a (node2) due to node availability");
  EXPECT_TRUE(plan.waits("load_stopped_node2 node2", "a_stop_0 node2"));
  EXPECT_TRUE(plan.waits("b_start_0 node2", "load_stopped_node2 node2"));
}

TEST(Utilization, WhatMustRunTogetherIsCountedTogether) {
  const TestPlan plan = with_capacity("minimal")
                            .resources(needing("db", "1") + R"(<group id="g">)" +
                                       needing("a", "1") + needing("b", "1") + "</group>")
                            .constraints(with("g", "db", "INFINITY"));
  EXPECT_EQ(plan.decisions(), "Start db (node2); Start a (node2); Start b (node2)");
}

TEST(Utilization, ADependentCloneCountsWithOneInstance) {
  const TestPlan plan =
      with_capacity("minimal")
          .resources(needing("db", "1") + R"(<clone id="all">)" + needing("c", "2") + "</clone>")
          .constraints(with("all", "db", "INFINITY"));
  EXPECT_EQ(plan.decisions(), "Start db (node2); Start c:0 (node2)");
}

TEST(Utilization, HashOrderPicksTheRoomiestAmongEquals) {
  const std::vector<std::string> nodes{"n4", "n3", "n2", "n1"};
  TestCib cib(nodes);
  for (const std::string& node : nodes) cib.node_xml(node, utilization({{"cpu", "3"}}));
  cib.option("placement-strategy", "utilization")
      .resources(R"(<group id="g">)" + needing("a", "2") + needing("b", "2") + "</group>");
  EXPECT_EQ(TestPlan(cib).decisions(), "Start a (n4)");
}

TEST(Utilization, ACircleOfRoomierNodesIsSettledByTheSort) {
  const TestPlan plan = TestCib({"n1", "n2", "n3"})
                            .option("placement-strategy", "balanced")
                            .primitive("a")
                            .node_xml("n1", utilization({{"x", "1"}, {"y", "2"}, {"z", "3"}}))
                            .node_xml("n2", utilization({{"x", "2"}, {"y", "3"}, {"z", "1"}}))
                            .node_xml("n3", utilization({{"x", "3"}, {"y", "1"}, {"z", "2"}}));
  EXPECT_EQ(plan.decisions(), "Start a (n2)");
}

std::string clone(std::string_view id, std::initializer_list<NameValue> settings = {}) {
  return concat(
      {"<clone id=\"", id, "-clone\">", meta(settings), "<primitive id=\"", id, "\"/></clone>"});
}

TEST(Instances, StayUnlessABetterNodeWouldGoWithout) {
  const auto decisions = [](std::string_view max) {
    return TestPlan(TestCib()
                        .resources(clone("c", {{"clone-max", max}}))
                        .running("c", "node1")
                        .probed()
                        .constraints(prefers("c-clone", "node2", "100")))
        .decisions();
  };
  EXPECT_EQ(decisions("2"), "Start c:1 (node2)");
  EXPECT_EQ(decisions("1"), "Move c:0 (node1 -> node2)");
}

TEST(Instances, TheOneWithDependentsIsKept) {
  const TestPlan plan = TestCib()
                            .resources(clone("c", {{"clone-max", "1"}}))
                            .primitive("web", {{"resource-stickiness", "50"}})
                            .running("c", "node1")
                            .running("c", "node2")
                            .running("web", "node2")
                            .probed()
                            .constraints(with("web", "c-clone", "INFINITY"));
  EXPECT_EQ(plan.decisions(),
            "Move c:0 (node1 -> node2); Stop c:1 (node2) due to node availability");
}

TEST(Instances, ADependentFollowsAnyOfThem) {
  const auto scores = [](std::string_view score) {
    return TestPlan(TestCib()
                        .resources(clone("c", {{"clone-max", "1"}}))
                        .primitive("web")
                        .constraints(with("web", "c-clone", score)))
        .scores("web");
  };
  EXPECT_EQ(scores("INFINITY"), "node1=0 node2=-INFINITY");
  EXPECT_EQ(scores("10"), "node1=10 node2=0");
}

TEST(Instances, InterleavedOnesNeedAPartner) {
  const TestPlan plan = TestCib()
                            .resources(clone("base", {{"target-role", "Stopped"}}) +
                                       clone("top", {{"interleave", "true"}}))
                            .running("top", "node1")
                            .probed()
                            .constraints(with("top-clone", "base-clone", "INFINITY"));
  EXPECT_EQ(plan.decisions(), "Stop top:0 (node1) due to node availability");
}

TEST(Instances, InterleavingNeedsEqualLimits) {
  const TestPlan plan = TestCib()
                            .resources(clone("base", {{"clone-node-max", "2"}}) +
                                       clone("top", {{"interleave", "true"}}))
                            .constraints(with("top-clone", "base-clone", "INFINITY"));
  EXPECT_EQ(plan.codes(), "cannot-interleave");
}

TestCib promotable(const std::string& constraints = "") {
  return TestCib()
      .resources(clone("db", {{"promotable", "true"}}))
      .running("db", "node1")
      .running("db", "node2")
      .probed()
      .constraints(constraints)
      .transient_attribute("node1", "master-db", "5")
      .transient_attribute("node2", "master-db", "10");
}

TEST(Promotion, GoesToTheHighestScore) {
  const TestPlan plan = promotable();
  EXPECT_EQ(plan.promotion_ranks(), "db:1=node2/10 db:0=node1/5");
  EXPECT_EQ(plan.decisions(), "Promote db:1 (Unpromoted -> Promoted node2)");
}

TEST(Promotion, NeedsAScore) {
  const TestPlan plan = TestCib({"node1"}).resources(clone("db", {{"promotable", "true"}}));
  EXPECT_EQ(plan.promotion_ranks(), "db:0=node1/-1");
}

TEST(Promotion, CountsLocationsForTheRole) {
  const TestPlan plan =
      promotable(R"(<rsc_location rsc="db-clone" role="Promoted" node="node1" score="20"/>)");
  EXPECT_EQ(plan.promotion_ranks(), "db:0=node1/25 db:1=node2/10");
}

TEST(Promotion, CountsADependentOfTheRoleTwice) {
  const TestPlan plan =
      promotable(prefers("ip", "node1", "3") +
                 with("ip", "db-clone", "INFINITY", R"(with-rsc-role="Promoted")"))
          .primitive("ip");
  EXPECT_EQ(plan.promotion_ranks(), "db:0=node1/11 db:1=node2/10");
  EXPECT_EQ(plan.scores("ip"), "node1=12 node2=-INFINITY");
}

TEST(Promotion, AnOptionalDependentGainsItsScore) {
  const TestPlan plan =
      promotable(with("ip", "db-clone", "7", R"(with-rsc-role="Promoted")")).primitive("ip");
  EXPECT_EQ(plan.scores("ip"), "node1=0 node2=7");
}

TEST(Promotion, FollowsWhatTheRoleDependsOn) {
  const TestPlan plan = promotable(prefers("ip", "node2", "-INFINITY") +
                                   with("db-clone", "ip", "INFINITY", R"(rsc-role="Promoted")"))
                            .primitive("ip");
  EXPECT_EQ(plan.promotion_ranks(), "db:0=node1/INFINITY db:1=node2/-INFINITY");
}

TEST(Promotion, AClonedGroupFollowsAnotherPromotedRole) {
  const TestPlan plan =
      promotable(with("app-clone", "db-clone", "INFINITY",
                      R"(rsc-role="Promoted" with-rsc-role="Promoted")"))
          .resources(R"(<clone id="app-clone">)" + meta({{"promotable", "true"}}) +
                     R"(<group id="app"><primitive id="a"/><primitive id="b"/></group></clone>)")
          .transient_attribute("node1", "master-a", "1");
  EXPECT_PRED2(contains, plan.decisions(), "Promote b:1 (Stopped -> Promoted node2)");
}

TEST(Promotion, NeedsItsTicket) {
  const TestPlan plan =
      promotable(R"(<rsc_ticket rsc="db-clone" rsc-role="Promoted" ticket="site"/>)")
          .promoted("db", "node2");
  EXPECT_EQ(plan.decisions(), "Demote db:1 (Promoted -> Unpromoted node2)");
}

std::string bundle(std::string_view id, std::string_view replicas, std::string_view port) {
  return concat({"<bundle id=\"", id, "-b\">", meta({{"container-attribute-target", "host"}}),
                 R"(<podman image="i" promoted-max="1" replicas=")", replicas,
                 R"("/><network control-port=")", port, R"("/><primitive id=")", id,
                 "\"/></bundle>"});
}

TEST(Bundles, APrimitiveFollowsTheHostOfThePromotedReplica) {
  const TestPlan plan =
      TestCib()
          .resources(bundle("db", "2", "4000"))
          .primitive("ip")
          .transient_attribute("node2", "master-db", "5")
          .constraints(with("ip", "db-b", "INFINITY", R"(with-rsc-role="Promoted")"));
  EXPECT_PRED2(contains, plan.decisions(),
               "Promote db:1 (Stopped -> Promoted db-b-1); Start ip (node2)");
}

TEST(Bundles, ReplicasArePairedByHost) {
  const TestPlan plan =
      TestCib()
          .resources(bundle("db", "1", "4000") + bundle("app", "2", "4001"))
          .constraints(prefers("db-b", "node2", "1") + with("app-b", "db-b", "INFINITY"));
  EXPECT_EQ(plan.actions("podman-0_start"),
            "app-b-podman-0_start_0 node2; db-b-podman-0_start_0 node2");
  EXPECT_EQ(plan.actions("podman-1_start"), "");
}

TEST(Limits, ALargeNegativeSetIsRefused) {
  TestCib cib;
  std::string members;
  for (int number = 0; number < 40; ++number) {
    cib.primitive("r" + std::to_string(number));
    members += "<resource_ref id=\"r" + std::to_string(number) + "\"/>";
  }
  cib.constraints(R"(<rsc_colocation score="-5"><resource_set>)" + members +
                  "</resource_set></rsc_colocation>");
  EXPECT_EQ(TestPlan(cib).codes(), "too-many-colocation-paths");
}

}  // namespace
}  // namespace forebeat
