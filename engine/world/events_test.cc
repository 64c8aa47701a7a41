#include <gtest/gtest.h>

#include "engine/cib/writer.h"
#include "engine/testing/refused.h"
#include "engine/world/testing/stories.h"

namespace forebeat::world {
namespace {

using Names = std::vector<std::string>;

TestCib three_nodes() { return TestCib({"node1", "node2", "node3"}).fencing(); }

// web runs on node1, and would rather have node2 than node3.
TestCib web_cluster(std::string_view body = "") {
  return three_nodes().resources(monitored("web", body)).constraints(R"(
      <rsc_location id="first" rsc="web" node="node1" score="100"/>
      <rsc_location id="second" rsc="web" node="node2" score="50"/>)");
}

TestCib database_cluster() {
  return three_nodes()
      .resources(promotable("db") + monitored("vip"))
      .constraints(R"(
          <rsc_colocation rsc="vip" with-rsc="db-clone" with-rsc-role="Promoted" score="INFINITY"/>)")
      .transient_attribute("node1", "master-db", "30")
      .transient_attribute("node2", "master-db", "20")
      .transient_attribute("node3", "master-db", "10");
}

std::string outcome(const TestCib& cib, const Story& story) {
  return effects_text(plan_of(cib, story));
}

bool holds(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

TEST(NodeFailure, IsFencedBeforeItsResourcesMove) {
  const Plan plan = plan_of(web_cluster(), {"node_fail node1"});
  EXPECT_EQ(effects_text(plan), "web moved from node1 to node2");
  EXPECT_EQ(plan.fenced_nodes, Names{"node1"});
  EXPECT_EQ(plan.ending, Ending::kQuiet);
  EXPECT_EQ(assumed(plan),
            "not-probed operations-succeed quorum fencing-unknown fenced-nodes-stay-down");
}

TEST(NodeFailure, OfTheDcElectsAnother) {
  const Plan plan = plan_of(web_cluster(), {"node_fail node1"});
  EXPECT_TRUE(plan.end.status->nodes[1].is_dc);
}

TEST(NodeFailure, WithoutFencingIsTrusted) {
  const Plan plan = plan_of(TestCib().resources(monitored("web")), {"node_fail node1"});
  EXPECT_EQ(effects_text(plan), "web moved from node1 to node2");
  EXPECT_TRUE(holds(assumed(plan), "fencing-disabled"));
}

TEST(NodeFailure, BlocksRecoveryIfTheOnlyDeviceIsDisabled) {
  const Plan plan = plan_of(database_cluster(), {"disable fence", "then", "node_fail node1"});
  EXPECT_EQ(plan.ending, Ending::kStuck);
  EXPECT_EQ(plan.ending_reason, "node1 cannot be fenced: fence is disabled");
  EXPECT_TRUE(plan.fenced_nodes.empty());
  EXPECT_EQ(
      effects_text(plan),
      "db blocked: cannot be recovered from node1; vip blocked: cannot be recovered from node1");
  EXPECT_TRUE(analysis::effects_of(plan)[1].lost_promoted);
  EXPECT_TRUE(analysis::effects_of(plan)[2].lost);
}

TEST(NodeFailure, BlocksRecoveryIfFencingIsToldToFail) {
  EXPECT_EQ(outcome(web_cluster(), {"node_fail node1", "fence_fail node1"}),
            "web blocked: cannot be recovered from node1");
}

TEST(NodeFailure, OfAnOfflineNodeDrawsAWarning) {
  EXPECT_EQ(codes_of(plan_of(web_cluster().offline("node3"), {"node_fail node3"}).diagnostics),
            "no-effect");
}

TEST(Quorum, IsLostWithTwoOfThreeNodes) {
  const Plan plan = plan_of(web_cluster(), {"node_fail node2", "node_fail node3"});
  EXPECT_FALSE(plan.end.status->has_quorum);
  EXPECT_EQ(effects_text(plan), "web stopped, was on node1");
  EXPECT_EQ(plan.ending_reason, "node2 and node3 cannot be fenced: the cluster has no quorum");
}

TEST(Quorum, CanBeOverridden) {
  EXPECT_EQ(outcome(web_cluster(), {"node_fail node1", "node_fail node2", "quorum true"}),
            "web moved from node1 to node3");
  EXPECT_EQ(outcome(web_cluster(), {"quorum false"}), "web stopped, was on node1");
}

TEST(Quorum, IsKeptByOneOfTwoNodesButNotGained) {
  const TestCib cib = TestCib().fencing().resources(monitored("web"));
  EXPECT_TRUE(plan_of(cib, {"node_fail node2"}).end.status->has_quorum);
  Story restart = {"node_shutdown node1", "node_shutdown node2", "then", "node_up node1"};
  EXPECT_FALSE(plan_of(cib, restart).end.status->has_quorum);
  restart.emplace_back("node_up node2");
  EXPECT_TRUE(plan_of(cib, restart).end.status->has_quorum);
}

TEST(Quorum, IsLostByCleanShutdownsToo) {
  EXPECT_EQ(outcome(web_cluster(), {"node_shutdown node2", "node_shutdown node3"}),
            "web stopped, was on node1");
}

TEST(NodeShutdown, MovesResourcesWithoutFencing) {
  const Plan plan = plan_of(web_cluster(), {"node_shutdown node1"});
  EXPECT_EQ(effects_text(plan), "web moved from node1 to node2");
  EXPECT_TRUE(plan.fenced_nodes.empty());
  EXPECT_FALSE(plan.end.status->nodes[0].online);
}

TEST(NodeShutdown, DoesNotWaitToFenceAnother) {
  const TestCib cib =
      web_cluster().constraints(R"(<rsc_location rsc="fence" node="node1" score="-INFINITY"/>)");
  EXPECT_EQ(plan_of(cib, {"node_fail node3"}).fenced_nodes, Names{"node3"});
  EXPECT_TRUE(
      plan_of(cib, {"node_fail node3", "node_shutdown node2", "quorum true"}).fenced_nodes.empty());
}

TEST(NodeShutdown, OfAllThatAreLeftStillFencesTheDc) {
  const Story story = {"node_fail node1", "node_shutdown node2", "node_shutdown node3"};
  EXPECT_EQ(plan_of(web_cluster(), story).fenced_nodes, Names{"node1"});
  const TestCib failed_stop = web_cluster()
                                  .running("web", "node1")
                                  .result("web", "node1", "stop", 0, 1)
                                  .transient_attribute("node2", "shutdown", "1")
                                  .transient_attribute("node3", "shutdown", "1");
  EXPECT_EQ(settle(situation_of(failed_stop.xml()), {}).fenced_nodes, Names{"node1"});
}

TEST(Fencers, NoticeAnAttributeOnlyWithTheNextEditOfAResource) {
  const TestCib cib = web_cluster()
                          .node_attribute("node3", "ipmi", "1")
                          .constraints(
                              R"(<rsc_location rsc="fence"><rule score="-INFINITY">
           <expression attribute="ipmi" operation="not_defined"/></rule></rsc_location>
         <rsc_location rsc="fence" node="node3" score="10"/>)");
  const std::string edit = "node_attribute node2:ipmi=1";
  EXPECT_PRED2(holds, plan_of(cib, {edit, "then", "node_fail node3"}).ending_reason,
               "does not notice an edit");
  const Story restart = {edit,
                         "then",
                         "node_shutdown node2",
                         "then",
                         "node_up node2",
                         "then",
                         "standby node1",
                         "then",
                         "node_fail node3"};
  EXPECT_EQ(plan_of(cib, restart).fenced_nodes, Names{"node3"});
  EXPECT_EQ(plan_of(cib, {edit, "then", "meta web:note=x", "then", "node_fail node3"}).fenced_nodes,
            Names{"node3"});
}

TEST(Fencers, NoticeThatABanHasExpiredWithTheNextEditOfAResource) {
  const TestCib cib =
      web_cluster().constraints(R"(<rsc_location rsc="fence"><rule score="-INFINITY">
      <expression attribute="#uname" operation="ne" value="node3"/>
      <date_expression operation="lt" end="2026-01-01 01:00:00Z"/></rule></rsc_location>
      <rsc_location rsc="fence" node="node3" score="10"/>)");
  EXPECT_PRED2(holds, plan_of(cib, {"wait 2h", "then", "node_fail node3"}).ending_reason,
               "a date has passed");
  EXPECT_EQ(
      plan_of(cib, {"wait 2h", "then", "meta web:note=x", "then", "node_fail node3"}).fenced_nodes,
      Names{"node3"});
}

TEST(NodeShutdown, KeepsLockedResourcesUntilTheNodeReturns) {
  const TestCib cib = web_cluster().option("shutdown-lock", "true");
  EXPECT_EQ(outcome(cib, {"node_shutdown node1"}), "web stopped, was on node1");
  EXPECT_EQ(outcome(cib, {"node_shutdown node1", "then", "node_up node1"}),
            "web restarted on node1");
}

TEST(NodeShutdown, ARefreshThatNamesTheNodeReleasesItsLock) {
  const TestCib cib = web_cluster().option("shutdown-lock", "true");
  EXPECT_EQ(outcome(cib, {"node_shutdown node1", "then", "refresh web@node1"}),
            "web moved from node1 to node2");
  EXPECT_EQ(outcome(cib, {"node_shutdown node1", "then", "refresh web"}),
            "web stopped, was on node1");
}

TestCib monitored_twice(std::string_view on_fail) {
  return three_nodes()
      .resources(concat({R"(<primitive id="web"><operations>
      <op name="monitor" interval="10s"/><op name="monitor" interval="60s" on-fail=")",
                         on_fail, R"("/></operations></primitive>)"}))
      .running("web", "node2");
}

TEST(ResourceFailure, MeetsTheMostSevereOnFailOfItsMonitors) {
  EXPECT_EQ(plan_of(monitored_twice("fence"), {"resource_fail web"}).fenced_nodes, Names{"node2"});
  const Plan plan = plan_of(monitored_twice("restart"), {"resource_fail web"});
  EXPECT_PRED2(holds, assumed(plan), "several-monitors");
  EXPECT_FALSE(holds(to_xml(plan.end.cib), "fail-count-web#monitor_60000"));
}

TestCib migrating() {
  const auto between = [](TestCib cib) {
    return cib.with("migrate_source", "node1").with("migrate_target", "node2");
  };
  return between(TestCib({"node1", "node2"})
                     .primitive("vm", {{"allow-migrate", "true"}})
                     .constraints(R"(<rsc_location rsc="vm" node="node2" score="100"/>)")
                     .result("vm", "node2", "monitor", 0, 7, 7)
                     .result("vm", "node1", "migrate_to", 0, 0));
}

TEST(WorkUnderWay, AMigrationThatIsHalfDoneReadsAsOne) {
  EXPECT_EQ(effects_text(settle(situation_of(migrating().xml()), {})),
            "vm migrated live from node1 to node2");
}

TEST(WorkUnderWay, TheStopThatEndsAMigrationIsNoRestart) {
  const TestCib cib = migrating()
                          .result("vm", "node2", "migrate_from", 0, 0)
                          .with("migrate_source", "node1")
                          .with("migrate_target", "node2")
                          .result("vm", "node1", "stop", 0, 193)
                          .with("op-status", "-1")
                          .with("call-id", "-1");
  EXPECT_EQ(effects_text(settle(situation_of(dump_of(cib)), {})), "");
}

TEST(WorkUnderWay, DoesNotSucceedIfItsFailureIsOnRecord) {
  const TestCib cib = web_cluster()
                          .running("web", "node1")
                          .result("web", "node1", "monitor", 10'000, 7)
                          .with("transition-key", "5:3:0:dc")
                          .result("web", "node1", "monitor", 10'000, 193)
                          .with("id", "web_monitor_10000")
                          .with("transition-key", "5:3:0:dc")
                          .with("op-status", "-1");
  EXPECT_FALSE(holds(assumed(settle(situation_of(dump_of(cib)), {})), "pending-succeeds"));
}

TEST(WorkUnderWay, AStopThatAStartFollowsIsARestart) {
  const TestCib cib = web_cluster()
                          .running("web", "node1")
                          .probed()
                          .result("web", "node1", "stop", 0, 193)
                          .with("op-status", "-1");
  EXPECT_EQ(effects_text(settle(situation_of(dump_of(cib)), {})), "web restarted on node1");
}

TEST(NodeUp, TakesBackWhatPrefersTheNode) {
  EXPECT_EQ(outcome(web_cluster().offline("node1"), {"node_up node1"}),
            "web moved from node2 to node1");
}

TEST(NodeUp, DoesNotUnseatThePromotedInstance) {
  EXPECT_EQ(outcome(database_cluster(), {"node_fail node1", "then", "node_up node1"}),
            "db promoted on node2 instead of node1; vip moved from node1 to node2");
}

TEST(ResourceFailure, RestartsInPlace) {
  EXPECT_EQ(outcome(web_cluster(), {"resource_fail web"}), "web restarted on node1");
}

TEST(ResourceFailure, AddsToTheFailCountThatIsThere) {
  const TestCib cib = web_cluster(pair_set("meta_attributes", "migration-threshold", "3"))
                          .transient_attribute("node1", "fail-count-web#monitor_10000", "1");
  EXPECT_EQ(outcome(cib, {"resource_fail web"}), "web restarted on node1");
  EXPECT_EQ(outcome(cib, {"resource_fail web", "then", "resource_fail web"}),
            "web moved from node1 to node2");
}

TEST(ResourceFailure, StrikesThePromotedInstanceUnlessANodeIsNamed) {
  EXPECT_TRUE(holds(outcome(database_cluster(), {"resource_fail db"}), "db restarted on node1"));
  EXPECT_EQ(outcome(database_cluster(), {"resource_fail db-clone@node3"}), "db restarted on node3");
}

TEST(ResourceFailure, WithoutAMonitorIsAnAssumption) {
  const Plan plan = plan_of(TestCib().primitive("web"), {"resource_fail web"});
  EXPECT_EQ(effects_text(plan), "web restarted on node1");
  EXPECT_TRUE(holds(assumed(plan), "failure-reported"));
}

TEST(ResourceFailure, WhereItDoesNotRunDrawsAWarning) {
  EXPECT_EQ(codes_of(plan_of(web_cluster(), {"resource_fail web@node3"}).diagnostics), "no-effect");
}

TEST(FailedOperation, StopLeadsToFencing) {
  const Plan plan = plan_of(web_cluster(), {"resource_fail web", "op_fail web:stop"});
  EXPECT_EQ(plan.fenced_nodes, Names{"node1"});
  EXPECT_EQ(effects_text(plan), "web moved from node1 to node2");
}

TEST(FailedOperation, StopBlocksWithoutFencing) {
  EXPECT_EQ(outcome(TestCib().resources(monitored("web")), {"disable web", "op_fail web:stop"}),
            "web blocked: cannot be recovered from node1");
}

TEST(FailedOperation, StartIsTriedOnEveryNode) {
  EXPECT_EQ(outcome(web_cluster(), {"standby node1", "op_fail web:start@node2"}),
            "web moved from node1 to node3");
  EXPECT_EQ(outcome(web_cluster(), {"standby node1", "op_fail web:start"}),
            "web stopped, was on node1");
}

TEST(FailedOperation, ThatIsRetriedForEverIsALoop) {
  const Plan plan = plan_of(web_cluster().option("start-failure-is-fatal", "false"),
                            {"resource_fail web", "op_fail web:start@node1"});
  EXPECT_EQ(plan.ending, Ending::kLoop);
  EXPECT_EQ(plan.ending_reason,
            "the cluster repeats this without end: the start of web fails on node1");
}

TEST(FailedOperation, ThatIsRetriedUpToAThresholdIsNoLoop) {
  const Plan plan = plan_of(web_cluster(pair_set("meta_attributes", "migration-threshold", "6"))
                                .option("start-failure-is-fatal", "false"),
                            {"resource_fail web", "op_fail web:start@node1"});
  EXPECT_EQ(plan.ending, Ending::kQuiet);
  EXPECT_EQ(effects_text(plan), "web moved from node1 to node2");
}

TEST(FailedOperation, CanNameAnOrphanWithANumber) {
  const TestCib cib = TestCib().option("stop-orphan-resources", "false").running("old:1", "node1");
  EXPECT_EQ(
      plan_of(cib, {"op_fail old:1:stop@node1"}).end.truth.doomed_operations.at(0).change.resource,
      "old:1");
}

TEST(FailedOperation, ThatIsNeverTriedDrawsAWarning) {
  EXPECT_EQ(codes_of(plan_of(web_cluster(), {"op_fail web:stop"}).diagnostics), "never-tried");
}

TestCib remote_cluster() {
  return three_nodes().resources(remote_node("far") + monitored("app")).constraints(R"(
      <rsc_location rsc="app" node="far" score="100"/>
      <rsc_location rsc="app" node="node3" score="50"/>
      <rsc_location rsc="far" node="node2" score="50"/>)");
}

TEST(RemoteNode, ThatFailsIsFencedAndStaysDown) {
  const Plan plan = plan_of(remote_cluster(), {"node_fail far"});
  EXPECT_EQ(plan.fenced_nodes, Names{"far"});
  EXPECT_EQ(plan.ending, Ending::kQuiet);
  EXPECT_EQ(effects_text(plan), "far stopped, was on node2; app moved from far to node3");
}

TEST(RemoteNode, LosesPowerUnnoticedIfItsConnectionHasNoMonitor) {
  Situation start = settled(
      three_nodes()
          .resources(R"(<primitive id="far" class="ocf" provider="pacemaker" type="remote"/>)" +
                     monitored("app"))
          .constraints(R"(<rsc_location rsc="app" node="far" score="50"/>)"));
  start.truth.deaths_are_reported = false;
  const Plan plan = settle(start, scenario_of({"node_fail far"}));
  EXPECT_EQ(plan.fenced_nodes, Names());
  EXPECT_TRUE(analysis::effects_of(plan).back().lost);
}

TEST(RemoteNode, ComesBackOnlyWhenItsConnectionIsStarted) {
  const Plan plan = plan_of(remote_cluster(), {"node_fail far", "then", "node_up far"});
  EXPECT_EQ(effects_text(plan), "far stopped, was on node2; app moved from far to node3");
  EXPECT_EQ(codes_of(plan.diagnostics), "remote-not-connected");
  EXPECT_EQ(outcome(remote_cluster(), {"node_fail far", "then", "node_up far", "cleanup far"}),
            "far restarted on node2; app restarted on far");
}

TEST(RemoteNode, ShutsDownCleanly) {
  const Plan plan = plan_of(remote_cluster(), {"node_shutdown far"});
  EXPECT_TRUE(plan.fenced_nodes.empty());
  EXPECT_EQ(effects_text(plan), "far stopped, was on node2; app moved from far to node3");
}

TEST(RemoteNode, RebootsInMaintenanceWithoutBeingFenced) {
  const Plan plan =
      plan_of(remote_cluster(), {"maintenance cluster", "then", "node_shutdown far", "then",
                                 "node_up far", "then", "unmaintenance cluster", "wait 1h"});
  EXPECT_TRUE(plan.fenced_nodes.empty());
  EXPECT_EQ(effects_text(plan), "far restarted on node2; app restarted on far");
}

TestCib guest_cluster() {
  return three_nodes()
      .resources(monitored("vm", pair_set("meta_attributes", "remote-node", "guest")) +
                 monitored("app"))
      .constraints(R"(<rsc_location rsc="app" node="guest" score="INFINITY"/>
                      <rsc_location rsc="app" node="node1" score="10"/>
                      <rsc_location rsc="vm" node="node2" score="100"/>
                      <rsc_location rsc="vm" node="node3" score="50"/>)");
}

TEST(GuestNode, ThatFailsIsLaunchedAgain) {
  EXPECT_EQ(outcome(guest_cluster(), {"node_fail guest"}),
            "vm restarted on node2; app restarted on guest");
}

TEST(GuestNode, FollowsTheFailureOfItsHost) {
  EXPECT_EQ(outcome(guest_cluster(), {"node_fail node2"}),
            "vm moved from node2 to node3; app restarted on guest");
}

TEST(GuestNode, ShutsDownWithItsLauncher) {
  EXPECT_EQ(outcome(guest_cluster(), {"node_shutdown guest"}),
            "vm stopped, was on node2; app moved from guest to node1");
}

TEST(Bundle, ReplicaMovesWithItsPrimitive) {
  const TestCib cib =
      TestCib()
          .fencing()
          .resources(R"(<bundle id="box"><podman image="app"/><network control-port="3121"/>)" +
                     monitored("app") + "</bundle>")
          .constraints(R"(<rsc_location rsc="box" node="node2" score="50"/>)");
  EXPECT_EQ(outcome(cib, {"node_fail node2"}),
            "box moved from node2 to node1; app moved from node2 to node1");
  EXPECT_EQ(outcome(cib, {"resource_fail box"}), "box restarted on node2; app restarted on node2");
}

TEST(Tickets, StartAndStopWhatDependsOnThem) {
  const TestCib cib = web_cluster().constraints(R"(<rsc_ticket rsc="web" ticket="site"/>)");
  EXPECT_EQ(outcome(cib, {"ticket_grant site"}), "web started on node1");
  EXPECT_EQ(outcome(cib, {"ticket_grant site", "then", "ticket_revoke site"}), "");
  EXPECT_EQ(outcome(cib, {"ticket_grant site", "ticket_standby site"}), "");
  EXPECT_EQ(
      outcome(cib, {"ticket_grant site", "ticket_standby site", "then", "ticket_activate site"}),
      "web started on node1");
}

TEST(Time, ExpiresAFailureAndClearsItsCount) {
  const TestCib cib = web_cluster(R"(<meta_attributes><nvpair name="migration-threshold" value="1"/>
      <nvpair name="failure-timeout" value="10min"/></meta_attributes>)");
  EXPECT_EQ(outcome(cib, {"resource_fail web", "wait 9min"}), "web moved from node1 to node2");
  const Plan plan = plan_of(cib, {"resource_fail web", "wait 11min"});
  EXPECT_EQ(effects_text(plan), "web restarted on node1");
  EXPECT_FALSE(holds(to_xml(plan.end.cib), "fail-count"));
}

TEST(Time, PassesThroughAWindowThatOpensAndCloses) {
  const TestCib cib = web_cluster().constraints(R"(
      <rsc_location rsc="web"><rule score="-INFINITY">
        <date_expression operation="date_spec"><date_spec hours="2"/></date_expression>
      </rule></rsc_location>)");
  EXPECT_EQ(outcome(cib, {"wait 1h"}), "");
  EXPECT_EQ(outcome(cib, {"wait 4h"}), "web restarted on node1");
}

TEST(PromotionScores, MarkWhatRestsOnThem) {
  const Plan plan = plan_of(database_cluster(), {"node_fail node1"});
  EXPECT_EQ(effects_text(plan),
            "db promoted on node2 instead of node1; vip moved from node1 to node2");
  EXPECT_TRUE(analysis::effects_of(plan)[1].rests_on_promotion_scores);
  EXPECT_TRUE(analysis::effects_of(plan)[2].rests_on_promotion_scores);
  EXPECT_FALSE(analysis::effects_of(plan_of(database_cluster(), {"node_fail node3"}))[1]
                   .rests_on_promotion_scores);
}

TEST(PromotionScores, CanBeSupplied) {
  EXPECT_EQ(outcome(database_cluster(), {"node_fail node1", "promotion_score db@node3=25"}),
            "db promoted on node3 instead of node1; vip moved from node1 to node3");
  EXPECT_EQ(outcome(database_cluster(), {"node_fail node1", "promotion_score db@node2=-INFINITY",
                                         "promotion_score db-clone@node3=-1"}),
            "db no longer promoted on node1, nor anywhere else; vip stopped, was on node1");
}

TEST(Edits, StandbyAndBack) {
  EXPECT_EQ(outcome(web_cluster(), {"standby node1"}), "web moved from node1 to node2");
  EXPECT_EQ(outcome(web_cluster().node_attribute("node1", "standby", "on"), {"unstandby node1"}),
            "web moved from node2 to node1");
  EXPECT_EQ(
      outcome(web_cluster().transient_attribute("node1", "standby", "on"), {"unstandby node1"}),
      "web moved from node2 to node1");
  EXPECT_EQ(outcome(remote_cluster(), {"standby far"}), "app moved from far to node3");
}

TEST(Edits, WarnOfAStandbyThatIsSetUntilReboot) {
  const TestCib cib = web_cluster().transient_attribute("node1", "standby", "off");
  EXPECT_EQ(codes_of(plan_of(cib, {"standby node1"}).diagnostics), "lasts-until-reboot");
  EXPECT_EQ(codes_of(plan_of(cib, {"standby node2"}).diagnostics), "");
}

TEST(Edits, MaintenanceHoldsResourcesWhereTheyAre) {
  for (const std::string subject : {"web", "node1", "cluster"}) {
    Story story = {"maintenance " + subject, "then", "ban web@node1"};
    EXPECT_EQ(outcome(web_cluster(), story), "") << subject;
    story.insert(story.end(), {"then", "unmaintenance " + subject});
    EXPECT_EQ(outcome(web_cluster(), story), "web moved from node1 to node2") << subject;
  }
}

TEST(Edits, MoveBanAndClear) {
  EXPECT_EQ(outcome(web_cluster(), {"move web@node3"}), "web moved from node1 to node3");
  EXPECT_EQ(outcome(web_cluster(), {"ban web@node1"}), "web moved from node1 to node2");
  EXPECT_EQ(outcome(web_cluster(), {"ban web@node3", "then", "move web@node3"}),
            "web moved from node1 to node3");
  const Story bans = {"ban web@node1", "ban web@node2", "then"};
  for (const auto& [clear, expected] : {std::pair{"clear web", "web restarted on node1"},
                                        {"clear web@node2", "web moved from node1 to node2"}}) {
    Story story = bans;
    story.emplace_back(clear);
    EXPECT_EQ(outcome(web_cluster(), story), expected);
  }
}

TEST(Edits, MoveOfAPromotableCloneMovesItsRole) {
  EXPECT_EQ(outcome(database_cluster(), {"move db@node3"}),
            "db promoted on node3 instead of node1; vip moved from node1 to node3");
}

TEST(Edits, MigrationIsNoInterruption) {
  EXPECT_EQ(
      outcome(web_cluster(pair_set("meta_attributes", "allow-migrate", "true")), {"standby node1"}),
      "web migrated live from node1 to node2");
}

TEST(Edits, CleanupLiftsAFailCount) {
  const TestCib cib =
      web_cluster().transient_attribute("node1", "fail-count-web#start_0", "INFINITY");
  EXPECT_EQ(outcome(cib, {"cleanup web"}), "web moved from node2 to node1");
  EXPECT_EQ(codes_of(plan_of(cib, {"cleanup web@node3"}).diagnostics), "no-effect");
}

TEST(Edits, CleanupLeavesARecoveredResourceRunning) {
  const Situation recovered = plan_of(web_cluster(), {"resource_fail web"}).end;
  EXPECT_EQ(effects_text(settle(recovered, scenario_of({"cleanup web"}))), "");
}

TestCib with_an_unmanaged_death() {
  return web_cluster(pair_set("meta_attributes", "is-managed", "false"))
      .running("web", "node1")
      .result("web", "node1", "monitor", 10'000, 7)
      .probed();
}

TEST(Edits, CleanupOverlooksTheDeathOfAnUnmanagedResourceAndRefreshDoesNot) {
  const auto is_recovered = [](std::string_view verb) {
    const Plan plan = plan_of(with_an_unmanaged_death(),
                              {concat({verb, " web"}), "then", "meta web:is-managed=true"});
    return holds(to_xml(plan.end.cib), R"(rc-code="7" op-status="0" interval="10000")");
  };
  EXPECT_TRUE(is_recovered("cleanup"));
  EXPECT_FALSE(is_recovered("refresh"));
}

TEST(Edits, CleanupDoesNotFindADeadResourceRunningOnceItIsManaged) {
  const Plan plan = plan_of(with_an_unmanaged_death(), {"cleanup web", "meta web:is-managed=true"});
  EXPECT_TRUE(holds(to_xml(plan.end.cib), "web_start_0"));
}

TEST(Edits, RefreshFindsADeathThatNoMonitorSawAndLeavesTheLivingAlone) {
  EXPECT_EQ(outcome(database_cluster(), {"refresh db", "refresh vip"}), "");
  const Situation dead =
      plan_of(web_cluster(), {"maintenance web", "then", "resource_fail web"}).end;
  EXPECT_TRUE(dead.status->resources.back().active);
  EXPECT_FALSE(settle(dead, scenario_of({"refresh web"})).end.status->resources.back().active);
}

TEST(Edits, EndingMaintenanceSaysThatNothingIsTakenToHaveDiedInIt) {
  const Situation held = plan_of(web_cluster(), {"maintenance web"}).end;
  EXPECT_FALSE(holds(assumed(settle(held, {})), "maintenance-unseen"));
  EXPECT_TRUE(
      holds(assumed(settle(held, scenario_of({"unmaintenance web"}))), "maintenance-unseen"));
}

TEST(NodeUp, DoesNotInstallWhatWasMissing) {
  const TestCib cib = web_cluster().result("web", "node2", "monitor", 0, 5, 7);
  EXPECT_EQ(outcome(cib, {"node_shutdown node2", "then", "node_up node2", "then", "standby node1"}),
            "web moved from node1 to node3");
  EXPECT_EQ(outcome(cib, {"cleanup web", "then", "standby node1"}),
            "web moved from node1 to node2");
}

TEST(Edits, DisableAndEnableReachMembers) {
  const TestCib cib = TestCib({"node1"}).resources(
      R"(<group id="shop">)" +
      monitored("ip", pair_set("meta_attributes", "target-role", "Started")) +
      monitored("web", pair_set("meta_attributes", "target-role", "Stopped")) + "</group>");
  EXPECT_EQ(outcome(cib, {"disable shop"}), "ip stopped, was on node1");
  EXPECT_EQ(outcome(cib, {"enable shop"}), "web started on node1");
  EXPECT_EQ(codes_of(plan_of(cib, {"enable ip"}).diagnostics), "no-effect");
}

TEST(Edits, SetAndDeleteValues) {
  const TestCib cib = web_cluster(pair_set("instance_attributes", "port", "80")).constraints(R"(
      <rsc_location rsc="web"><rule score="500">
        <expression attribute="fast" operation="defined"/></rule></rsc_location>)");
  EXPECT_EQ(outcome(cib, {"param web:port=81"}), "web restarted on node1");
  EXPECT_EQ(outcome(cib, {"param web:port="}), "web restarted on node1");
  EXPECT_EQ(codes_of(plan_of(cib, {"param web:port=80"}).diagnostics), "no-effect");
  EXPECT_EQ(outcome(cib, {"node_attribute node3:fast=yes"}), "web moved from node1 to node3");
  EXPECT_EQ(outcome(cib, {"meta web:resource-stickiness=999", "node_attribute node3:fast=yes"}),
            "");
  EXPECT_EQ(outcome(cib, {"option stop-all-resources=true"}), "web stopped, was on node1");
}

TEST(Edits, AddAndRemoveElements) {
  EXPECT_EQ(outcome(web_cluster(), {"remove first"}), "web moved from node1 to node2");
  EXPECT_EQ(
      outcome(web_cluster(), {R"(add <rsc_location id="x" rsc="web" node="node3" score="500"/>)"}),
      "web moved from node1 to node3");
  EXPECT_EQ(
      outcome(web_cluster(),
              {"move mail@node3", R"(add <primitive id="mail" class="systemd" type="postfix"/>)"}),
      "mail started on node3");
}

TEST(Edits, RemovingAResourceTakesItsConstraintsAndAnEmptyClone) {
  const Plan plan = plan_of(database_cluster(), {"remove db"});
  EXPECT_TRUE(holds(effects_text(plan), "db stopped, was on node1, node2 and node3"));
  EXPECT_FALSE(holds(to_xml(plan.end.cib), "db-clone"));
}

std::string problem_with(const std::string& line) {
  return refused([&] { settle(settled(web_cluster()), scenario_of({line})); }).diagnostic().message;
}

TEST(Mistakes, AreNamedWithTheNearestMatch) {
  EXPECT_EQ(problem_with("standby nod1"),
            "standby nod1: there is no node 'nod1'; did you mean 'node1'?");
  EXPECT_EQ(problem_with("move wbe@node1"),
            "move wbe@node1: there is no resource 'wbe'; did you mean 'web'?");
  EXPECT_TRUE(holds(problem_with("ticket_grant site"), "there is no ticket 'site'"));
  EXPECT_TRUE(holds(problem_with("remove frist"), "did you mean 'first'?"));
  EXPECT_TRUE(holds(problem_with("promotion_score web@node1=5"), "no promotable instance"));
  EXPECT_TRUE(holds(problem_with("add <node/>"), "neither a constraint nor a resource"));
  EXPECT_TRUE(holds(problem_with(R"(add <primitive id="web" class="lsb" type="x"/>)"), "web"));
}

TEST(Mistakes, IncludeWhatWouldLeaveAReferenceDangling) {
  const Situation start =
      settled(TestCib().resources(monitored("a", R"(<meta_attributes id="shared"/>)") +
                                  monitored("b", R"(<meta_attributes id-ref="shared"/>)")));
  EXPECT_THROW(settle(start, scenario_of({"remove a"})), Refusal);
  EXPECT_NO_THROW(settle(start, scenario_of({"remove b"})));
  EXPECT_EQ(
      refused([&] { settle(start, scenario_of({"remove b", "ban b@node1"})); }).diagnostic().code,
      "unknown-resource");
}

TEST(Mistakes, InTheNameOfASettingDrawAWarning) {
  const Plan plan =
      plan_of(web_cluster(), {"meta web:resource-stickyness=5", "option stonith-enabld=false"});
  ASSERT_EQ(codes_of(plan.diagnostics), "unknown-setting unknown-setting");
  EXPECT_TRUE(holds(plan.diagnostics[1].message, "did you mean 'resource-stickiness'?"));
}

TEST(Mistakes, NeverQuoteAValue) {
  EXPECT_FALSE(holds(problem_with("param wbe:password=hunter2"), "hunter2"));
}

}  // namespace
}  // namespace forebeat::world
