#include <gtest/gtest.h>

#include "engine/testing/test_plan.h"

namespace forebeat {
namespace {

std::string verdict_on(std::string_view membership) {
  const TestPlan plan =
      TestCib().fencing().running("fence", "node1").probed().membership("node2", membership);
  return plan.status("node2") + " | " + plan.decisions();
}

TEST(NodeStates, MembershipDecidesWhoIsFenced) {
  EXPECT_EQ(verdict_on(R"(in_ccm="false" crmd="offline" join="down" expected="down")"),
            "OFFLINE: [ node2 ] | ");
  EXPECT_EQ(verdict_on(R"(in_ccm="false" crmd="offline" join="down" expected="member")"),
            "Node node2: UNCLEAN (offline) | Fence (reboot) node2 'peer is no longer part of the "
            "cluster'");
  EXPECT_EQ(
      verdict_on(R"(in_ccm="true" crmd="offline" join="member" expected="member")"),
      "Node node2: UNCLEAN (online) | Fence (reboot) node2 'peer process is no longer available'");
  EXPECT_EQ(verdict_on(R"(in_ccm="true" crmd="online" join="pending" expected="member")"),
            "Node node2: pending | ");
  EXPECT_EQ(verdict_on(R"(in_ccm="true" crmd="online" join="banned" expected="member")"),
            "Node node2: UNCLEAN (online) | Fence (reboot) node2 'peer failed Pacemaker membership "
            "criteria'");
  EXPECT_EQ(verdict_on(R"(in_ccm="true" crmd="online" join="lost" expected="member")"),
            "Node node2: UNCLEAN (online) | Fence (reboot) node2 'peer was in an unknown state'");
  EXPECT_EQ(verdict_on(R"(crmd="offline")"),
            "Node node2: UNCLEAN (offline) | Fence (reboot) node2 'peer has not been seen by the "
            "cluster'");
}

TEST(NodeStates, APendingNodeIsGivenTime) {
  const auto joined_at = [](EpochSeconds time) -> TestPlan {
    return TestCib()
        .fencing()
        .running("fence", "node1")
        .option("node-pending-timeout", "100s")
        .membership("node2", R"(crmd="0" expected="down" in_ccm=")" + std::to_string(time) + '"');
  };
  EXPECT_EQ(joined_at(TestCib::kNow - 40).recheck_by(), "now+60");
  EXPECT_EQ(joined_at(TestCib::kNow - 100).decisions(),
            "Fence (reboot) node2 'peer pending timed out on joining the process group'");
}

TEST(NodeStates, TerminationCanBeRequested) {
  const TestPlan plan =
      TestCib().fencing().running("fence", "node1").transient_attribute("node2", "terminate", "1");
  EXPECT_EQ(plan.decisions(), "Fence (reboot) node2 'fencing was requested'");
}

TEST(NodeStates, WithoutFencingTheHistoryOfAnOfflineNodeIsNotRead) {
  const TestPlan plan = TestCib().primitive("web").running("web", "node2").lost("node2");
  EXPECT_EQ(plan.decisions(), "Start web (node1)");
}

TEST(NodeStates, AResourceLeftOnADepartedNodeGetsItFenced) {
  const TestPlan plan = TestCib()
                            .fencing()
                            .running("fence", "node1")
                            .primitive("web")
                            .running("web", "node2")
                            .offline("node2");
  EXPECT_EQ(plan.decisions(),
            "Fence (reboot) node2 'web is thought to be active there'; Move web (node2 -> node1)");
}

TEST(NodeStates, MaintenanceLeavesWhatRunsThereAlone) {
  const TestPlan plan = TestCib()
                            .primitive("web", {{"target-role", "Stopped"}})
                            .running("web", "node1")
                            .result("web", "node1", "monitor", 10000, 0)
                            .node_attribute("node1", "maintenance", "true")
                            .probed();
  EXPECT_EQ(plan.actions(), "Cancel web_monitor_10000 node1");
}

TestCib with_remote(const std::string& settings = "") {
  return TestCib()
      .fencing()
      .resources(R"(<primitive id="far" class="ocf" provider="pacemaker" type="remote">)" +
                 settings +
                 R"(<operations><op name="monitor" interval="10s"/></operations></primitive>)")
      .primitive("web", {{"resource-stickiness", "1"}})
      .remote_state("far")
      .running("fence", "node1")
      .running("web", "far")
      .running("far", "node2")
      .result("far", "node2", "monitor", 10000, 0)
      .probed();
}

TEST(RemoteNodes, AreOnlineWhileTheirConnectionRuns) {
  const TestPlan plan = with_remote();
  EXPECT_EQ(plan.status("RemoteOnline"), "RemoteOnline: [ far ]");
  EXPECT_EQ(plan.decisions(), "");
}

TEST(RemoteNodes, AFailedConnectionGetsTheNodeFenced) {
  EXPECT_EQ(TestPlan(with_remote().result("far", "node2", "monitor", 10000, 1)).decisions(),
            "Fence (reboot) far 'remote connection is unrecoverable'; Recover far (node2); "
            "Move web (far -> node1)");
}

TEST(RemoteNodes, AReconnectIntervalKeepsTheConnectionStopped) {
  const TestPlan plan = with_remote(parameters({{"reconnect_interval", "10min"}}))
                            .result("far", "node2", "monitor", 10000, 1);
  EXPECT_PRED2(contains, plan.decisions(), "Stop far (node2) due to node availability");
}

TEST(RemoteNodes, OutliveTheHostOfTheirConnection) {
  EXPECT_EQ(
      TestPlan(with_remote().lost("node2")).decisions(),
      "Fence (reboot) node2 'peer is no longer part of the cluster'; Move far (node2 -> node1)");
}

TEST(RemoteNodes, ShuttingOneDownStopsItsConnectionLast) {
  const TestPlan plan = with_remote().transient_attribute("far", "shutdown", "1");
  EXPECT_TRUE(plan.waits("far_stop_0 node2", "web_stop_0 far"));
}

TEST(RemoteNodes, TheControllerIsToldOfMaintenance) {
  EXPECT_EQ(TestPlan(with_remote().transient_attribute("far", "maintenance", "true")).actions(),
            "maintenance_nodes");
}

TestCib with_guest() {
  return TestCib()
      .primitive("vm", {{"remote-node", "guest"}})
      .primitive("web", {{"resource-stickiness", "1"}})
      .remote_state("guest")
      .running("web", "guest")
      .running("vm", "node1")
      .running("guest", "node1")
      .with_on_resource("provider", "pacemaker")
      .with_on_resource("type", "remote")
      .with_on_resource("container", "vm")
      .probed();
}

TEST(GuestNodes, AreFencedByRestartingTheirLauncher) {
  const TestPlan plan = with_guest().result("guest", "node1", "monitor", 30000, 1);
  EXPECT_PRED2(contains, plan.decisions(),
               "Fence (reboot) guest (resource: vm) 'guest is unclean'");
  EXPECT_TRUE(plan.waits("stonith 'reboot' guest", "vm_stop_0 node1"));
}

TEST(GuestNodes, ARemovedOneIsStoppedFromTheInsideOut) {
  const TestPlan plan = TestCib({"node1"})
                            .remote_state("guest")
                            .running("web", "guest")
                            .running("vm", "node1")
                            .running("guest", "node1")
                            .with_on_resource("provider", "pacemaker")
                            .with_on_resource("type", "remote")
                            .with_on_resource("container", "vm");
  EXPECT_TRUE(plan.waits("guest_stop_0 node1", "web_stop_0 guest"));
  EXPECT_TRUE(plan.waits("vm_stop_0 node1", "guest_stop_0 node1"));
}

}  // namespace
}  // namespace forebeat
