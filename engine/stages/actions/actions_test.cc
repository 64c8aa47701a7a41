#include <gtest/gtest.h>

#include "engine/testing/test_plan.h"

namespace forebeat {
namespace {

TEST(Probes, GoEverywhereUnknownAndBeforeTheStart) {
  const TestPlan plan = TestCib().primitive("web").result("web", "node1", "monitor", 0, 7, 7);
  EXPECT_EQ(plan.actions(), "web_monitor_0 node2; web_start_0 node1");
  EXPECT_TRUE(plan.waits("web_start_0 node1", "web_monitor_0 node2"));
  EXPECT_EQ(plan.attribute("web_monitor_0", "CRM_meta_op_target_rc"), "7");
}

TEST(Probes, CanBeSwitchedOff) {
  EXPECT_EQ(TestPlan(TestCib().primitive("web").option("enable-startup-probes", "false")).actions(),
            "web_start_0 node1");
}

TEST(Probes, OneServesAllInstancesOfAnAnonymousClone) {
  const auto probes = [](std::string_view unique) {
    return TestPlan(TestCib().resources(R"(<clone id="all">)" +
                                        meta({{"globally-unique", unique}}) +
                                        R"(<primitive id="c"/></clone>)"))
        .actions("monitor_0 node2");
  };
  EXPECT_EQ(probes("false"), "c:1_monitor_0 node2");
  EXPECT_EQ(probes("true"), "c:0_monitor_0 node2; c:1_monitor_0 node2");
}

TEST(Probes, OfAContainerHoldBackTheOthersOnThatHost) {
  const TestPlan plan =
      TestCib().resources(R"(<bundle id="b"><docker image="i" replicas="2"/></bundle>)");
  EXPECT_TRUE(plan.waits("b-docker-1_start_0 node2", "b-docker-0_monitor_0 node2"));
  EXPECT_FALSE(plan.waits("b-docker-1_start_0 node2", "b-docker-0_monitor_0 node1"));
}

TestCib database(std::string_view on_fail = "restart") {
  return TestCib()
      .probed()
      .resources(concat({R"(<clone id="all">)", meta({{"promotable", "true"}}),
                         R"(<primitive id="db"><operations><op name="monitor" interval="10s"/>
         <op name="monitor" interval="5s" role="Promoted" on-fail=")",
                         on_fail, R"("/></operations></primitive></clone>)"}))
      .promoted("db", "node1")
      .result("db", "node1", "monitor", 5000, 8, 8)
      .running("db", "node2")
      .result("db", "node2", "monitor", 10000, 0)
      .transient_attribute("node1", "master-db", "10");
}

TEST(Monitors, ChangeWithTheRole) {
  const TestPlan plan = database().transient_attribute("node2", "master-db", "20");
  EXPECT_TRUE(plan.waits("db_demote_0 node1", "Cancel db_monitor_5000 node1"));
  EXPECT_TRUE(plan.waits("db_promote_0 node2", "Cancel db_monitor_10000 node2"));
  EXPECT_TRUE(plan.waits("db_monitor_5000 node2", "db_promote_0 node2"));
  EXPECT_TRUE(plan.waits("db_monitor_10000 node1", "db_demote_0 node1"));
}

TEST(Monitors, ForTheStoppedRoleRunEverywhereElse) {
  const TestPlan plan =
      TestCib()
          .probed()
          .resources(
              R"(<primitive id="web"><operations><op name="monitor" interval="9s" role="Stopped"/></operations></primitive>)")
          .constraints(R"(<rsc_location rsc="web" node="node2" score="1"/>)")
          .running("web", "node1")
          .result("web", "node2", "monitor", 9000, 7, 7);
  EXPECT_TRUE(plan.waits("web_monitor_9000 node1", "web_stop_0 node1"));
  EXPECT_TRUE(plan.waits("web_start_0 node2", "Cancel web_monitor_9000 node2"));
}

TEST(Monitors, ForTheStoppedRoleNeedAUniquePrimitive) {
  const auto monitors = [](std::string_view unique) {
    return TestPlan(
               TestCib().resources(
                   R"(<clone id="all">)" + meta({{"clone-max", "1"}}) + R"(<primitive id="c">)" +
                   meta({{"globally-unique", unique}}) +
                   R"(<operations><op name="monitor" interval="9s" role="Stopped"/></operations></primitive></clone>)"))
        .actions("9000");
  };
  EXPECT_EQ(monitors("false"), "");
  EXPECT_EQ(monitors("true"), "c:0_monitor_9000 node2");
}

TEST(Monitors, DuplicatesAreAllDropped) {
  const TestPlan plan = TestCib().probed().resources(R"(<primitive id="web"><operations>
      <op name="monitor" interval="60s"/><op name="monitor" interval="1min"/></operations></primitive>)");
  EXPECT_EQ(plan.actions(), "web_start_0 node1");
  EXPECT_PRED2(contains, plan.codes(), "invalid-recurring-operation");
}

TEST(Recovery, OfThePromotedRoleGoesAllTheWayDownUnlessDemotingIsEnough) {
  EXPECT_EQ(TestPlan(database().result("db", "node1", "monitor", 5000, 9, 8)).decisions(),
            "Recover db:0 (Promoted node1)");
  EXPECT_EQ(TestPlan(database("demote").result("db", "node1", "monitor", 5000, 9, 8)).decisions(),
            "Re-promote db:0 (Promoted node1)");
}

TEST(Quorum, ThePolicySaysWhatGoesOnWithoutIt) {
  const auto decisions = [](std::string_view policy) {
    return TestPlan(database()
                        .primitive("web")
                        .cib_attribute("have-quorum", "0")
                        .option("no-quorum-policy", policy))
        .decisions();
  };
  EXPECT_EQ(decisions("ignore"), "Start web (node1)");
  EXPECT_EQ(decisions("freeze"), "Start web (node1) due to quorum freeze (blocked)");
  EXPECT_EQ(
      decisions("demote"),
      "Demote db:0 (Promoted -> Unpromoted node1); Start web (node1) due to no quorum (blocked)");
  EXPECT_EQ(
      decisions("stop"),
      "Stop db:0 (Promoted node1) due to no quorum; Stop db:1 (Unpromoted node2) due to no quorum; "
      "Start web (node1) due to no quorum (blocked)");
}

TEST(Migration, ReplacesTheStopAndStart) {
  const TestPlan plan = TestCib()
                            .primitive("vm", {{"allow-migrate", "true"}})
                            .running("vm", "node1")
                            .probed()
                            .node_attribute("node1", "standby", "on");
  EXPECT_EQ(plan.decisions(), "Migrate vm (node1 -> node2)");
  EXPECT_TRUE(plan.waits("vm_migrate_from_0 node2", "vm_migrate_to_0 node1"));
  EXPECT_TRUE(plan.waits("vm_stop_0 node1", "vm_migrate_from_0 node2"));
  EXPECT_EQ(plan.attribute("vm_migrate_to_0", "CRM_meta_migrate_target"), "node2");
}

TestCib three_nodes() {
  return TestCib({"node1", "node2", "node3"}).fencing().running("fence", "node1").probed();
}

TEST(Fencing, StandsForTheStopsAndPrecedesTheStarts) {
  const TestPlan plan = three_nodes().primitive("web").running("web", "node2").lost("node2");
  EXPECT_TRUE(plan.waits("web_stop_0 node2", "stonith 'reboot' node2"));
  EXPECT_TRUE(plan.waits("web_start_0 node3", "stonith 'reboot' node2"));
}

TEST(Fencing, IsNotWaitedForByWhatNeedsOnlyQuorum) {
  const TestPlan plan = three_nodes()
                            .primitive("web", {{"requires", "quorum"}})
                            .running("web", "node2")
                            .lost("node2");
  EXPECT_FALSE(plan.waits("web_start_0 node3", "stonith 'reboot' node2"));
}

TEST(Fencing, StandsForADemote) {
  EXPECT_TRUE(TestPlan(database().fencing().lost("node1"))
                  .waits("db_demote_0 node1", "stonith 'reboot' node1"));
}

TEST(Fencing, TakesQuorum) {
  const TestPlan plan = three_nodes().lost("node2").cib_attribute("have-quorum", "0");
  EXPECT_EQ(plan.actions("stonith"), "");
  EXPECT_EQ(plan.codes(), "no-quorum unclean-node-not-fenced");
}

TEST(Fencing, GoesOneAtATimeUnlessConcurrent) {
  TestCib cib = three_nodes().lost("node2").lost("node3");
  EXPECT_FALSE(TestPlan(cib).waits("stonith 'reboot' node3", "stonith 'reboot' node2"));
  EXPECT_TRUE(TestPlan(cib.option("concurrent-fencing", "false"))
                  .waits("stonith 'reboot' node3", "stonith 'reboot' node2"));
}

TEST(Shutdown, FollowsTheStopsAndTheDcGoesLast) {
  const TestPlan plan = TestCib()
                            .primitive("web")
                            .running("web", "node2")
                            .probed()
                            .transient_attribute("node1", "shutdown", "1")
                            .transient_attribute("node2", "shutdown", "1");
  EXPECT_TRUE(plan.waits("do_shutdown node2", "web_stop_0 node2"));
  EXPECT_TRUE(plan.waits("do_shutdown node1", "do_shutdown node2"));
}

TestCib remote() {
  return TestCib()
      .resources(R"(<primitive id="far" class="ocf" provider="pacemaker" type="remote"/>)")
      .primitive("web")
      .constraints(R"(<rsc_location rsc="web" node="far" score="10"/>)")
      .probed();
}

TEST(RemoteNodes, ActionsWaitForTheConnectionAndGoThroughItsHost) {
  const TestPlan plan = remote();
  EXPECT_TRUE(plan.waits("web_monitor_0 far", "far_start_0 node1"));
  EXPECT_TRUE(plan.waits("web_start_0 far", "far_start_0 node1"));
  EXPECT_EQ(plan.attribute("web_start_0", "router_node"), "node1");
}

TEST(RemoteNodes, AreFencedIfTheConnectionHasNowhereToGo) {
  const TestPlan plan =
      remote()
          .fencing()
          .remote_state("far")
          .running("far", "node2")
          .running("web", "far")
          .lost("node2")
          .constraints(R"(<rsc_location rsc="far" node="node1" score="-INFINITY"/>)");
  EXPECT_PRED2(contains, plan.decisions(),
               "Fence (reboot) far 'resources are active but connection is unrecoverable'");
}

}  // namespace
}  // namespace forebeat
