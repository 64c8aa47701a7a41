#include "engine/world/provisos.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/world/testing/stories.h"

namespace forebeat::world {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Plan plan_of_dump(const TestCib& cib, const Story& story = {}) {
  return settle(situation_of(dump_of(cib)), scenario_of(story));
}

std::string provisos_of(const TestCib& cib, const Story& story = {}) {
  return provisos_text(settle(situation_of(cib.xml()), scenario_of(story)).end.assumptions);
}

TestCib web() { return TestCib({"node1", "node2", "node3"}).fencing().resources(monitored("web")); }

TestCib failed_start() {
  return web().result("web", "node1", "start", 0, 1).result("web", "node1", "stop", 0, 0).probed();
}

TEST(Provisos, AQuietClusterHasNoneWhateverBefallsIt) {
  const TestCib cib = web().running("web", "node1").probed();
  EXPECT_EQ(provisos_of(cib, {"node_fail node1", "then", "refresh web"}), "");
  EXPECT_TRUE(unproven_recoveries(plan_of_dump(cib, {"node_fail node1"})).empty());
}

TEST(Provisos, NameAFencingThatTheCibWaitsFor) {
  const TestCib cib = web().running("web", "node3").probed().lost("node3");
  EXPECT_THAT(provisos_of(cib), HasSubstr("once the cluster has fenced node3"));
  EXPECT_THAT(unproven_recoveries(plan_of_dump(cib)).unfenced, ElementsAre("node3"));
  EXPECT_TRUE(unproven_recoveries(settle(situation_of(cib.xml()), {})).empty());
}

TEST(Provisos, NameAStartThatIsTriedAgain) {
  EXPECT_THAT(provisos_of(failed_start()), HasSubstr("brought web fully into service"));
  EXPECT_THAT(unproven_recoveries(plan_of_dump(failed_start())).failed, ElementsAre("web"));
}

TestCib flapped(std::string_view node, EpochSeconds ago) {
  return web()
      .running("web", "node1")
      .probed()
      .transient_attribute(node, "fail-count-web#monitor_10000", "40")
      .transient_attribute(node, "last-failure-web#monitor_10000",
                           std::to_string(TestCib::kNow - ago));
}

TEST(Provisos, NameAServiceThatRunsWhereItKeepsFailing) {
  EXPECT_THAT(provisos_of(flapped("node1", 5)), HasSubstr("repeated failures of web"));
  EXPECT_THAT(unproven_recoveries(plan_of_dump(flapped("node1", 5))).flapping, ElementsAre("web"));
  EXPECT_EQ(provisos_of(flapped("node1", 5), {"disable web"}), "");
  EXPECT_EQ(provisos_of(flapped("node1", 600)), "");
  EXPECT_EQ(provisos_of(flapped("node2", 5)), "");
}

TEST(Provisos, ASlowMonitorNeedsLongerToShowThatFailuresHaveEnded) {
  const auto failed_at = [](IntervalMs interval) {
    return flapped("node1", 600)
        .result("web", "node1", "monitor", interval, 7)
        .result("web", "node1", "stop", 0, 0)
        .result("web", "node1", "start", 0, 0)
        .result("web", "node1", "monitor", 10'000, 0)
        .result("web", "node1", "monitor", 900'000, 0);
  };
  EXPECT_THAT(provisos_of(failed_at(900'000)), HasSubstr("repeated failures of web"));
  EXPECT_EQ(provisos_of(failed_at(10'000)), "");
}

TEST(Provisos, NameWhatMayHaveBeenDoneByHandInMaintenance) {
  const TestCib cib = web().running("web", "node1").probed();
  EXPECT_THAT(
      provisos_of(TestCib(cib).option("maintenance-mode", "true"), {"unmaintenance cluster"}),
      HasSubstr("nothing in maintenance has been stopped"));
  EXPECT_EQ(provisos_of(cib, {"maintenance cluster", "then", "unmaintenance cluster"}), "");
}

TEST(Provisos, NameARemoteNodeThatHasLeftInMaintenance) {
  const TestCib cib = web().resources(remote_node("far")).running("web", "node1").probed();
  EXPECT_THAT(
      provisos_of(TestCib(cib).option("maintenance-mode", "true"), {"unmaintenance cluster"}),
      HasSubstr("only if far can be reached"));
  EXPECT_EQ(provisos_of(cib).find("can be reached"), std::string::npos);
}

TEST(Provisos, DoNotCountARetryThatIsUnderWayAsDone) {
  const TestCib cib =
      failed_start().result("web", "node2", "start", 0, 193).with("op-status", "-1");
  EXPECT_THAT(provisos_of(cib), HasSubstr("brought web fully into service"));
}

TEST(Provisos, NameAFenceDeviceThatDoesNotStart) {
  const TestCib cib = web()
                          .running("web", "node1")
                          .result("fence", "node1", "start", 0, 1)
                          .result("fence", "node1", "stop", 0, 0)
                          .probed();
  EXPECT_THAT(provisos_of(cib), HasSubstr("brought fence fully into service"));
}

TEST(Provisos, NameAPromotionThatHasFailed) {
  const TestCib cib = TestCib({"node1"})
                          .resources(promotable("db"))
                          .node_attribute("node1", "master-db", "10")
                          .running("db", "node1");
  EXPECT_EQ(provisos_of(cib), "");
  EXPECT_THAT(
      provisos_of(TestCib(cib).transient_attribute("node1", "fail-count-db#promote_0", "9")),
      HasSubstr("brought db fully into service"));
}

TEST(Provisos, NameAServiceThatDiesAgainAndAgainButNotOnce) {
  const auto after_deaths = [](std::string_view count) {
    return provisos_of(web()
                           .running("web", "node1")
                           .result("web", "node1", "monitor", 10000, 7)
                           .transient_attribute("node1", "fail-count-web#monitor_10000", count)
                           .probed());
  };
  EXPECT_EQ(after_deaths("1"), "");
  EXPECT_THAT(after_deaths("15"), HasSubstr("brought web fully into service"));
}

TEST(Provisos, NameReplicasThatDoNotStartThoughOneServes) {
  const TestCib cib = TestCib()
                          .resources("<clone id='webs'>" + monitored("web") + "</clone>")
                          .running("web", "node1")
                          .result("web", "node2", "start", 0, 1)
                          .result("web", "node2", "stop", 0, 0);
  EXPECT_THAT(provisos_of(cib), HasSubstr("brought web fully into service"));
  EXPECT_EQ(
      provisos_of(TestCib(cib).transient_attribute("node2", "fail-count-web#start_0", "INFINITY")),
      "");
}

TEST(Provisos, NameARecoveryWhoseStopIsUnderWay) {
  const TestCib cib = web()
                          .running("web", "node1")
                          .result("web", "node1", "monitor", 10000, 7)
                          .result("web", "node1", "stop", 0, 193)
                          .with("op-status", "-1")
                          .probed();
  EXPECT_THAT(provisos_of(cib), HasSubstr("brought web fully into service"));
}

TEST(Provisos, LapseIfTheScenarioDoesWithoutTheResource) {
  for (const char* change : {"disable web", "remove web", "op_fail web:start"})
    EXPECT_EQ(provisos_of(failed_start(), {change}), "") << change;
  EXPECT_NE(provisos_of(failed_start(), {"standby node3"}), "");
}

TEST(Provisos, LeaveOutAFailureThatIsOverOrThatAPersonMends) {
  EXPECT_EQ(provisos_of(failed_start().running("web", "node2")), "");
  TestCib barred = failed_start();
  for (const char* node : {"node1", "node2", "node3"})
    barred.transient_attribute(node, "fail-count-web#start_0", "INFINITY");
  EXPECT_EQ(provisos_of(barred, {"cleanup web"}), "");
}

TEST(Provisos, NameARemoteNodeThatHasGone) {
  const TestCib cib = web()
                          .resources(remote_node("far"))
                          .remote_state("far")
                          .running("web", "node1")
                          .membership("far", R"(remote_node="true" in_ccm="false")")
                          .result("far", "node1", "stop", 0, 0)
                          .probed();
  EXPECT_THAT(unproven_recoveries(plan_of_dump(cib)).failed, ElementsAre("far"));
}

TEST(Provisos, NameWhatProbesMayFindButNotWhatIsNeverProbed) {
  EXPECT_THAT(provisos_of(web()), HasSubstr("probes do not find web active"));
  EXPECT_EQ(provisos_of(web().probed()), "");
  EXPECT_EQ(provisos_of(web().option("enable-startup-probes", "false")), "");
}

TEST(Provisos, DoubtTheCibOfANodeThatIsStillJoining) {
  EXPECT_THAT(provisos_text(settle(situation_of(R"(<cib validate-with="pacemaker-3.9" epoch="1"
      num_updates="0" admin_epoch="0"><configuration><crm_config/><nodes><node id="1" uname="a"/>
      </nodes><resources/><constraints/></configuration><status>
      <node_state id="1" uname="a" in_ccm="true" crmd="online"/></status></cib>)"),
                                   {})
                                .end.assumptions),
              HasSubstr("still joining"));
}

}  // namespace
}  // namespace forebeat::world
