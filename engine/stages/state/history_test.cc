#include <gtest/gtest.h>

#include "engine/testing/test_plan.h"

namespace forebeat {
namespace {

// `web` runs on node1, where it is monitored.
TestCib web(const std::string& settings = "", std::string_view on_fail = "restart") {
  return TestCib()
      .resources(concat({R"(<primitive id="web">)", settings,
                         R"(<operations><op name="monitor" interval="10s" on-fail=")", on_fail,
                         R"("/></operations></primitive>)"}))
      .running("web", "node1")
      .result("web", "node1", "monitor", 10000, 0)
      .probed();
}

TestCib failed(TestCib cib, int rc = 7) { return cib.result("web", "node1", "monitor", 10000, rc); }

TestCib counted(TestCib cib, std::string_view count, EpochSeconds age = 60) {
  return cib.transient_attribute("node1", "fail-count-web#monitor_10000", count)
      .transient_attribute("node1", "last-failure-web#monitor_10000",
                           std::to_string(TestCib::kNow - age));
}

std::string decisions(const TestCib& cib) { return TestPlan(cib).decisions(); }

TEST(Failures, OnFailSaysWhatHappens) {
  EXPECT_EQ(decisions(failed(web())), "Recover web (node1)");
  EXPECT_EQ(decisions(failed(web("", "ignore"))), "");
  EXPECT_EQ(decisions(failed(web("", "stop"))), "Stop web (node1) due to node availability");
  EXPECT_EQ(decisions(failed(web("", "standby"))), "Recover web (node1 -> node2)");
  EXPECT_EQ(TestPlan(failed(web("", "block"))).status("web"),
            "web (ocf:heartbeat:Dummy): FAILED node1 (blocked)");
  EXPECT_PRED2(contains, decisions(failed(web("", "fence").fencing())),
               "Fence (reboot) node1 'web failed there'");
}

TEST(Failures, FenceMeansStopWithoutFencing) {
  const TestPlan plan = failed(web("", "fence"));
  EXPECT_EQ(plan.codes(), "invalid-on-fail");
  EXPECT_EQ(plan.decisions(), "Stop web (node1) due to node availability");
}

TEST(Failures, TheExitCodeSaysHowFarToBan) {
  EXPECT_EQ(TestPlan(failed(web(), 1)).scores("web"), "node1=0 node2=0");
  EXPECT_EQ(TestPlan(failed(web(), 5)).scores("web"), "node1=-INFINITY node2=0");
  EXPECT_EQ(TestPlan(failed(web(), 6)).scores("web"), "node1=-INFINITY node2=-INFINITY");
  EXPECT_EQ(TestPlan(failed(web(), 1).with("op-status", "7")).scores("web"),
            "node1=-INFINITY node2=0");
}

TEST(Failures, DegradedIsStillRunning) { EXPECT_EQ(decisions(failed(web(), 190)), ""); }

TEST(Failures, ALaterStartMakesUpForOne) {
  EXPECT_EQ(decisions(failed(web()).result("web", "node1", "start", 0, 0).with("id", "web_last_0")),
            "");
}

TEST(Failures, AFailedStopBlocksUnlessTheNodeCanBeFenced) {
  EXPECT_EQ(TestPlan(web().result("web", "node1", "stop", 0, 1)).status("web"),
            "web (ocf:heartbeat:Dummy): FAILED node1 (blocked)");
  EXPECT_PRED2(contains, decisions(web().fencing().result("web", "node1", "stop", 0, 1)),
               "Fence (reboot) node1 'web failed there'");
}

TEST(Failures, AProbeThatFindsNoAgentOnlyBans) {
  const TestPlan plan =
      TestCib().primitive("web").result("web", "node1", "monitor", 0, 5, 7).probed();
  EXPECT_EQ(plan.decisions(), "Start web (node2)");
}

TEST(FailCounts, TheThresholdBans) {
  const std::string limit = meta({{"migration-threshold", "2"}});
  EXPECT_EQ(decisions(counted(web(limit), "1")), "");
  EXPECT_EQ(decisions(counted(web(limit), "2")), "Move web (node1 -> node2)");
}

TEST(FailCounts, Expire) {
  const std::string limit = meta({{"migration-threshold", "1"}, {"failure-timeout", "50s"}});
  const TestPlan fresh = counted(failed(web(limit)), "1", 10);
  EXPECT_EQ(fresh.decisions(), "Recover web (node1 -> node2)");
  EXPECT_EQ(fresh.recheck_by(), "now+41");
  EXPECT_EQ(TestPlan(counted(failed(web(limit)), "1", 60)).actions(),
            "web_clear_failcount_0 node1");
}

TEST(FailCounts, DoNotExpireAfterABlockingFailure) {
  const TestPlan plan = counted(failed(web(meta({{"failure-timeout", "5s"}}), "block")), "1");
  EXPECT_EQ(plan.codes(), "failure-timeout-ignored");
}

TEST(FailCounts, ADotInAnIdMatchesAnything) {
  const TestPlan plan = TestCib()
                            .primitive("a.b", {{"migration-threshold", "1"}})
                            .transient_attribute("node1", "fail-count-a-b#start_0", "1");
  EXPECT_EQ(plan.scores("a.b"), "node1=-INFINITY node2=0");
}

TEST(Pending, AStartInFlightIsIssuedAgain) {
  const TestPlan plan = TestCib()
                            .primitive("web")
                            .probed()
                            .running("web", "node2")
                            .with("op-status", "-1")
                            .with("call-id", "-1")
                            .with("rc-code", "193");
  EXPECT_EQ(plan.status("web"), "web (ocf:heartbeat:Dummy): Starting node2");
  EXPECT_EQ(plan.actions(), "web_start_0 node2");
}

TEST(Pending, AnOperationOfALaterTransitionIsNewer) {
  const TestPlan plan =
      web()
          .result("web", "node1", "stop", 0, 193, 193)
          .with("op-status", "-1")
          .with("call-id", "-1")
          .with("transition-magic", "-1:193;1:2:0:00000000-0000-4000-8000-000000000000");
  EXPECT_EQ(plan.status("web"), "web (ocf:heartbeat:Dummy): Stopping node1");
}

TestCib twice(std::string_view policy) {
  return TestCib()
      .primitive("web", {{"multiple-active", policy}})
      .running("web", "node1")
      .running("web", "node2");
}

TEST(MultipleActive, ThePolicySaysWhatStops) {
  EXPECT_EQ(TestPlan(twice("stop_start")).actions(),
            "web_start_0 node1; web_stop_0 node1; web_stop_0 node2");
  EXPECT_EQ(TestPlan(twice("stop_only")).actions(), "web_stop_0 node1; web_stop_0 node2");
  EXPECT_EQ(TestPlan(twice("block")).actions(), "");
  EXPECT_EQ(TestPlan(twice("stop_unexpected")).actions("stop"), "web_stop_0 node2");
}

TEST(Orphans, AreStoppedAndCleanedUp) {
  TestCib cib =
      TestCib().running("old", "node1").transient_attribute("node1", "fail-count-old#start_0", "1");
  EXPECT_EQ(TestPlan(cib).actions(),
            "old_clear_failcount_0 node1; old_delete_0 node1; old_stop_0 node1");
  EXPECT_EQ(TestPlan(cib.option("stop-orphan-resources", "false")).actions(), "");
}

TEST(AnonymousClones, InstancesAreDealtInReadingOrder) {
  const TestPlan plan = TestCib({"node1", "node2", "node3"})
                            .resources(R"(<clone id="all">)" + meta({{"clone-max", "1"}}) +
                                       R"(<primitive id="c"/></clone>)")
                            .running("c", "node2")
                            .running("c:7", "node3")
                            .probed();
  EXPECT_EQ(plan.decisions(), "Stop c:1 (node3) due to node availability");
}

constexpr std::string_view kOtherDigest = "00000000000000000000000000000000";
constexpr std::string_view kNoParameters = "f2317cad3d54cec5d7d7aa7d0bf35cf8";

TestCib changed(std::string_view value = "new") {
  return TestCib()
      .resources(R"(<primitive id="web">)" + parameters({{"passwd", value}}) + "</primitive>")
      .probed()
      .running("web", "node1")
      .with("op-digest", kOtherDigest);
}

TEST(Changes, OfParametersRestart) {
  EXPECT_EQ(decisions(changed()), "Restart web (node1) due to resource definition change");
}

TEST(Changes, OfReloadableParametersReload) {
  TestCib cib =
      changed().with("op-force-restart", " state ").with("op-restart-digest", kNoParameters);
  EXPECT_EQ(TestPlan(cib).actions(), "web_reload-agent_0 node1");
  EXPECT_EQ(decisions(cib.with("op-force-restart", " passwd ")),
            "Restart web (node1) due to resource definition change");
}

TEST(Changes, ARestartSupersedesAReload) {
  const TestPlan plan = changed()
                            .with("op-force-restart", " state ")
                            .with("op-restart-digest", kNoParameters)
                            .primitive("db")
                            .constraints(R"(<rsc_order first="db" then="web"/>)");
  EXPECT_EQ(plan.actions("web"), "web_start_0 node1; web_stop_0 node1");
}

TEST(Changes, OfSecretsAloneGoUnnoticed) {
  for (const std::string_view version : {"3.20.1", "3.0.14"}) {
    EXPECT_EQ(decisions(changed()
                            .with("op-secure-params", " passwd ")
                            .with("op-secure-digest", kNoParameters)
                            .with("crm_feature_set", version)),
              "");
  }
}

TEST(Changes, AMaskedPasswordIsBlamed) {
  EXPECT_EQ(TestPlan(changed("****")).codes(), "masked-password");
}

TEST(Changes, OfAMonitorRescheduleOrCancelIt) {
  EXPECT_EQ(TestPlan(web().with("op-digest", kOtherDigest)).actions(), "web_monitor_10000 node1");
  EXPECT_EQ(TestPlan(web().result("web", "node1", "monitor", 5000, 0)).actions(),
            "Cancel web_monitor_5000 node1");
}

TEST(Changes, OfTheAgentRestartWithACleanUp) {
  const TestPlan plan = web().with_on_resource("type", "Older");
  EXPECT_TRUE(plan.waits("web_delete_0 node1", "web_stop_0 node1"));
  EXPECT_TRUE(plan.waits("web_start_0 node1", "web_delete_0 node1"));
}

TEST(Changes, AProbeSupersedesACleanUpOnItsNode) {
  const TestPlan plan = TestCib({"node1"})
                            .primitive("web")
                            .result("web", "node1", "notify", 0, 0)
                            .with_on_resource("type", "Older");
  EXPECT_EQ(plan.actions(), "web_monitor_0 node1; web_start_0 node1");
}

TestCib step(TestCib cib, std::string_view operation, int rc) {
  return cib.result("vm", operation == "migrate_to" ? "node1" : "node2", operation, 0, rc)
      .with("migrate_source", "node1")
      .with("migrate_target", "node2")
      .with("last-rc-change", std::to_string(TestCib::kNow - 30));
}

TestCib migrating(int rc = 0) {
  return step(TestCib()
                  .primitive("vm", {{"allow-migrate", "true"}})
                  .constraints(R"(<rsc_location rsc="vm" node="node2" score="10"/>)")
                  .running("vm", "node1")
                  .probed(),
              "migrate_to", rc);
}

TEST(MigrationHistory, AHalfDoneOneIsCompleted) {
  EXPECT_EQ(TestPlan(migrating()).actions(),
            "vm_migrate_from_0 node2; vm_start_0 node2; vm_stop_0 node1");
}

TEST(MigrationHistory, AFinishedOneOnlyLacksTheStop) {
  EXPECT_EQ(TestPlan(step(migrating(), "migrate_from", 0)).actions(), "vm_stop_0 node1");
}

TEST(MigrationHistory, AFailedOneStopsBothEnds) {
  constexpr std::string_view kRecovery = "vm_start_0 node2; vm_stop_0 node1; vm_stop_0 node2";
  EXPECT_EQ(TestPlan(migrating(1)).actions(), kRecovery);
  EXPECT_EQ(TestPlan(step(migrating(), "migrate_from", 1)).actions(), kRecovery);
}

TEST(MigrationHistory, LosingTheTargetMeansRecovery) {
  EXPECT_EQ(decisions(migrating().offline("node2")), "Recover vm (node1)");
}

TEST(History, BrokenEntriesAreReported) {
  EXPECT_EQ(TestPlan(web().with("rc-code", "many")).codes(), "invalid-history");
  EXPECT_EQ(TestPlan(migrating().with("migrate_source", "node2")).codes(),
            "invalid-migration-history");
}

}  // namespace
}  // namespace forebeat
