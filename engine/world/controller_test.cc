#include <gtest/gtest.h>

#include "engine/cib/writer.h"
#include "engine/world/monitoring.h"
#include "engine/world/status_keeper.h"
#include "engine/world/testing/stories.h"

namespace forebeat::world {
namespace {

using Names = std::vector<std::string>;

TestCib three_nodes() { return TestCib({"node1", "node2", "node3"}).fencing(); }

std::string prefers(std::string_view id) {
  return concat({R"(<rsc_location rsc=")", id, R"(" node="node1" score="100"/><rsc_location rsc=")",
                 id, R"(" node="node2" score="50"/>)"});
}

std::string meta(std::string_view name, std::string_view value) {
  return pair_set("meta_attributes", name, value);
}

TestCib web_cluster(std::string_view body = "") {
  return three_nodes().resources(monitored("web", body)).constraints(prefers("web"));
}

TestCib web_with(std::string_view operation) {
  return three_nodes()
      .resources(
          concat({R"(<primitive id="web"><operations>)", operation, "</operations></primitive>"}))
      .constraints(prefers("web"));
}

Plan database_plan(const Story& story) {
  const Story scores = {"promotion_score db@node1=30", "promotion_score db@node2=20",
                        "promotion_score db@node3=10"};
  return settle(plan_of(three_nodes().resources(promotable("db")), scores).end, scenario_of(story));
}

std::string outcome(const TestCib& cib, const Story& story) {
  return effects_text(plan_of(cib, story));
}

// Empty if the node has no such attribute.
std::string attribute(const Plan& plan, std::string_view node, std::string_view name) {
  for (const Element* state : plan.end.cib.root().child("status")->children("node_state")) {
    if (state->attribute("uname") == node)
      return std::string(StatusKeeper::attribute(*state, name).value_or(""));
  }
  return {};
}

// What fails in each round, or else what interrupts it.
Names mishaps(const TestCib& cib, const Story& story) {
  Names all;
  settle(settled(cib), scenario_of(story), [&](const Round& round) {
    all.insert(all.end(), round.failures.begin(), round.failures.end());
    if (!round.interruption.empty()) all.emplace_back(round.interruption);
  });
  return all;
}

TEST(Idling, LeavesWorkForTheNextRecheck) {
  const TestCib cib = TestCib()
                          .primitive("web", {{"multiple-active", "stop_only"}})
                          .running("web", "node1")
                          .running("web", "node2");
  const Plan plan = settle(situation_of(cib.xml()), {});
  EXPECT_EQ(effects_text(plan), "web stopped, was on node1 and node2");
  EXPECT_TRUE(plan.has_work_left);
  EXPECT_EQ(plan.end.controller.recheck_at, TestCib::kNow + 900);
  EXPECT_EQ(effects_text(*settle_next_recheck(plan.end)), "web started on node1");
  EXPECT_EQ(effects_text(settle(plan.end, scenario_of({"wait 14min"}))), "");
  EXPECT_EQ(effects_text(settle(plan.end, scenario_of({"op_fail web:stop"}))), "");
  EXPECT_EQ(effects_text(settle(plan.end, scenario_of({"standby node1"}))), "web started on node2");
}

TEST(Idling, HasNoRecheckIfTheIntervalIsZero) {
  EXPECT_FALSE(settle_next_recheck(settled(web_cluster().option("cluster-recheck-interval", "0"))));
}

TEST(Idling, LetsAFailingPromotionFlapOncePerRecheck) {
  const auto failures_after = [](const std::string& wait) {
    const Plan plan = database_plan({"op_fail db:promote@node2", "standby node1", wait});
    EXPECT_EQ(effects_text(plan), "db promoted on node3 instead of node1");
    return attribute(plan, "node2", "fail-count-db#promote_0");
  };
  EXPECT_EQ(failures_after("wait 1min"), "1");
  EXPECT_EQ(failures_after("wait 40min"), "3");
}

TEST(Idling, IsNeverBusyBecauseTheScenarioIsLong) {
  const Situation start = settled(TestCib({"node1"}).primitive("web"));
  EXPECT_EQ(settle(start, scenario::Scenario(kMaxRounds + 1)).ending, Ending::kQuiet);
  EXPECT_EQ(settle(start, scenario_of({"wait 3650d"})).ending, Ending::kQuiet);
}

TEST(Interruption, HaltsWhatHasNotBegun) {
  const TestCib cib =
      web_cluster()
          .resources(R"(<group id="shop">)" + monitored("fs") + monitored("ip") + "</group>")
          .constraints(R"(<rsc_colocation rsc="shop" with-rsc="web" score="INFINITY"/>)");
  const Plan plan = plan_of(cib, {"op_fail web:start@node2", "move web@node2"});
  EXPECT_EQ(effects_text(plan), "web restarted on node1; ip restarted on node1");
  EXPECT_NE(assumed(plan).find("failure-comes-early"), std::string::npos);
}

TestCib with_shop() {
  return three_nodes()
      .option("stonith-max-attempts", "1")
      .resources(R"(<group id="shop">)" + monitored("fs") + monitored("ip") + "</group>")
      .constraints(prefers("shop"));
}

TEST(Interruption, ByFencingWithoutADeviceAdvancesOtherWorkOneActionPerEvent) {
  const Plan plan =
      plan_of(with_shop(), {"disable fence", "then", "node_fail node3", "then", "move shop@node2"});
  EXPECT_EQ(plan.ending, Ending::kStuck);
  EXPECT_TRUE(plan.activities.contains("ip"));
  EXPECT_FALSE(plan.activities.contains("fs"));
}

TEST(Interruption, ByADeviceThatFailsComesAfterOtherWork) {
  const Plan plan =
      plan_of(with_shop(), {"node_fail node3", "fence_fail node3", "then", "move shop@node2"});
  EXPECT_EQ(plan.ending, Ending::kStuck);
  EXPECT_EQ(effects_text(plan), "fs stopped, was on node1; ip stopped, was on node1");
}

TEST(FenceAttempts, EndAtTheirMaximum) {
  const Plan plan = plan_of(three_nodes().option("stonith-max-attempts", "3"),
                            {"node_fail node3", "fence_fail node3"});
  EXPECT_EQ(plan.ending, Ending::kStuck);
  EXPECT_EQ(plan.end.controller.fencing_failures.at("node3"), 3);
}

TEST(Interruption, IsNamedWhenActionsWaitForEachOther) {
  const TestCib cib =
      TestCib()
          .primitive("a")
          .primitive("b")
          .option("stop-all-resources", "true")
          .constraints(R"(<rsc_order first="a" then="b"/><rsc_order first="b" then="a"/>)");
  EXPECT_EQ(mishaps(TestCib(cib).primitive("c"), {"option stop-all-resources=false"}),
            Names{"some actions wait for each other, or for one that cannot run"});
}

TEST(Interruption, IsNotCausedByANodeThatShutsDown) {
  const TestCib cib = with_shop().offline("node3");
  const Plan plan = plan_of(cib, {"node_shutdown node1"});
  EXPECT_FALSE(plan.end.status->has_quorum);
  EXPECT_TRUE(plan.activities.at("ip").started_on.contains("node2"));
}

TEST(Interruption, ByAConnectionThatFailsComesAfterOtherWork) {
  const TestCib cib = with_shop().resources(remote_node("far"));
  const Situation start = plan_of(cib, {"node_shutdown far"}).end;
  std::vector<std::size_t> planned;  // The failures of each round that deals with ip.
  const Plan plan = settle(start, scenario_of({"move shop@node2"}), [&](const Round& round) {
    for (const Decision& decision : round.outcome.decisions) {
      if (decision.resource == "ip") planned.push_back(round.failures.size());
    }
  });
  EXPECT_EQ(planned, std::vector<std::size_t>{1});
  EXPECT_TRUE(plan.activities.at("ip").started_on.contains("node2"));
}

TEST(NewDc, FencesAnotherNodeLostWithTheOldOneOnlyForWhatRunsThere) {
  const TestCib cib = TestCib({"node1", "node2", "node3", "node4", "node5"}).fencing();
  EXPECT_EQ(plan_of(cib, {"node_fail node1", "node_fail node2"}).fenced_nodes, Names{"node1"});
  EXPECT_EQ(plan_of(cib, {"node_fail node2", "node_fail node3"}).fenced_nodes.size(), 2);
  const TestCib busy = TestCib(cib)
                           .resources(monitored("web"))
                           .constraints(R"(<rsc_location rsc="web" node="node2" score="100"/>)");
  EXPECT_EQ(plan_of(busy, {"node_fail node1", "node_fail node2"}).fenced_nodes.size(), 2);
}

TEST(Interruption, IsNamedWhenNothingFails) {
  const TestCib cib = three_nodes()
                          .resources(remote_node("far") + monitored("app"))
                          .constraints(R"(<rsc_location rsc="app" node="far" score="100"/>)");
  EXPECT_EQ(mishaps(cib, {"disable far", "then", "enable far"}), Names{"far connects"});
}

TEST(Interruption, IsNotCausedByAnIgnoredFailure) {
  const TestCib cib = web_with(R"(<op name="start" interval="0" on-fail="ignore"/>)")
                          .resources(monitored("app"))
                          .constraints(R"(<rsc_order first="web" then="app"/>)");
  const Plan plan = plan_of(cib, {"op_fail web:start@node2", "ban web@node1"});
  EXPECT_EQ(plan.rounds, 1);
  EXPECT_EQ(attribute(plan, "node2", "fail-count-web#start_0"), "");
  EXPECT_NE(attribute(plan, "node2", "last-failure-web#start_0"), "");
}

TEST(FailCounts, LeaveOutMigrationsAndProbes) {
  const TestCib cib = web_cluster(meta("allow-migrate", "true"));
  for (const Story& story : {Story{"op_fail web:migrate_from", "standby node1"},
                             Story{"op_fail web:migrate_to", "standby node1"},
                             Story{"node_fail node1", "then", "op_fail web:probe@node1",
                                   "node_up node1", "ban web@node1"}}) {
    const Plan plan = plan_of(cib, story);
    EXPECT_EQ(effects_text(plan), "web moved from node1 to node2") << story.front();
    EXPECT_EQ(to_xml(plan.end.cib).find("fail-count"), std::string::npos) << story.front();
  }
}

TEST(Truth, ADeadInstanceCannotBeDemoted) {
  const Plan plan = database_plan({"resource_fail db"});
  EXPECT_EQ(attribute(plan, "node1", "fail-count-db#monitor_10000"), "1");
  EXPECT_EQ(attribute(plan, "node1", "fail-count-db#demote_0"), "1");
}

TEST(Truth, ADeathInMaintenanceIsFoundWhenMonitorsReturn) {
  const Plan unseen = plan_of(web_cluster(), {"maintenance cluster", "then", "resource_fail web"});
  EXPECT_EQ(codes_of(unseen.diagnostics), "not-noticed");
  ASSERT_EQ(unnoticed_failures(unseen.end).size(), 1);
  const Plan found = settle(unseen.end, scenario_of({"unmaintenance cluster"}));
  EXPECT_EQ(effects_text(found), "web restarted on node1");
  EXPECT_EQ(attribute(found, "node1", "fail-count-web#monitor_10000"), "1");
  EXPECT_TRUE(unnoticed_failures(found.end).empty());
}

TEST(Truth, ADeathGoesUnnoticedWhileAnInterruptionLeavesItsMonitorCancelled) {
  const Plan plan =
      database_plan({"op_fail db:demote@node1", "op_fail db:stop@node1", "fence_fail node1",
                     "standby node1", "then", "resource_fail db@node2"});
  EXPECT_EQ(attribute(plan, "node2", "fail-count-db#monitor_11000"), "");
  EXPECT_EQ(unnoticed_failures(plan.end).size(), 1);
}

TEST(Truth, AnIgnoredDeathCountsOnceAndIsFoundByAProbe) {
  const TestCib cib = web_with(R"(<op name="monitor" interval="10s" on-fail="ignore"/>)");
  const Plan dead = plan_of(cib, {"resource_fail web", "then", "resource_fail web"});
  EXPECT_EQ(attribute(dead, "node1", "fail-count-web#monitor_10000"), "1");
  // Likewise when all that is known of it is the CIB.
  for (const Situation& start : {dead.end, situation_of(to_xml(dead.end.cib))}) {
    EXPECT_EQ(unnoticed_failures(start).size(), 1);
    EXPECT_TRUE(unnoticed_failures(settle(start, scenario_of({"cleanup web"})).end).empty());
  }
}

TEST(Truth, AResourceWhoseStopFailedIsStillRunning) {
  const TestCib cib = TestCib().resources(monitored("web"));
  EXPECT_EQ(mishaps(cib, {"op_fail web:stop", "ban web@node1", "then", "cleanup web"}),
            (Names{"the stop of web fails on node1", "the probe of web finds it running on node1",
                   "the stop of web fails on node1"}));
}

TEST(Truth, AResourceThatHasMigratedAwayIsGoneThoughItsStopFailed) {
  const TestCib cib = TestCib().resources(monitored("web", meta("allow-migrate", "true")));
  EXPECT_EQ(mishaps(cib, {"op_fail web:stop", "ban web@node1", "then", "cleanup web"}),
            Names{"the stop of web fails on node1"});
}

TEST(Truth, ARecurringMonitorThatIsToldToFailDoes) {
  EXPECT_EQ(outcome(web_cluster(), {"op_fail web:monitor@node1=5"}),
            "web moved from node1 to node2");
  const Plan plan =
      plan_of(web_cluster(meta("migration-threshold", "3")), {"op_fail web:monitor@node1"});
  EXPECT_EQ(attribute(plan, "node1", "fail-count-web#monitor_10000"), "3");
  EXPECT_EQ(plan_of(web_cluster(), {"op_fail web:monitor@node1"}).ending, Ending::kLoop);
}

TEST(Cleanup, OfAMemberCleansItsGroup) {
  const TestCib cib = three_nodes()
                          .resources(R"(<group id="shop">)" + monitored("fs") +
                                     monitored("ip", meta("migration-threshold", "1")) + "</group>")
                          .constraints(prefers("shop"));
  EXPECT_EQ(outcome(cib, {"resource_fail ip", "then", "cleanup fs"}),
            "fs restarted on node1; ip restarted on node1");
}

TEST(Departure, ErasesEveryTransientAttribute) {
  const TestCib cib = web_cluster().transient_attribute("node3", "ready", "1");
  for (const std::string event : {"node_shutdown node3", "node_fail node3"}) {
    EXPECT_EQ(attribute(plan_of(cib, {event, "then", "node_up node3"}), "node3", "ready"), "");
  }
}

TEST(Departure, IsFencedOnceWhatItLeftRunningIsManagedAgain) {
  Story story = {"meta web:is-managed=false", "then", "node_shutdown node1"};
  EXPECT_TRUE(plan_of(web_cluster(), story).fenced_nodes.empty());
  story.insert(story.end(), {"then", "meta web:is-managed=true"});
  EXPECT_EQ(plan_of(web_cluster(), story).fenced_nodes, Names{"node1"});
}

TEST(Departure, HangsOnAFailedStopWithoutFencing) {
  const Plan plan =
      plan_of(TestCib().resources(monitored("web")), {"op_fail web:stop", "node_shutdown node1"});
  EXPECT_EQ(plan.ending, Ending::kStuck);
  EXPECT_EQ(plan.ending_reason, "node1 cannot finish shutting down");
}

TEST(Departure, OfTheLastNodeLosesTheWholeStatus) {
  const TestCib cib = web_cluster().constraints(R"(<rsc_ticket rsc="web" ticket="site"/>)");
  const Plan plan =
      plan_of(cib, {"ticket_grant site", "then", "node_shutdown node1", "node_shutdown node2",
                    "node_shutdown node3", "then", "node_up node1", "node_up node2"});
  EXPECT_EQ(plan.fenced_nodes, Names{"node3"});
  EXPECT_EQ(effects_text(plan), "");
}

TEST(FailedStop, ThatExpiresLeavesTheResourceTakenForRunning) {
  const TestCib cib =
      TestCib({"node1"}).resources(monitored("app", meta("failure-timeout", "20s")));
  Plan plan = plan_of(cib, {"op_fail app:stop", "disable app", "then", "enable app", "wait 1min"});
  EXPECT_TRUE(plan.activities["app"].started_on.empty());
  EXPECT_EQ(attribute(plan, "node1", "fail-count-app#stop_0"), "");
}

TestCib remote_cluster(std::string_view parameters = "") {
  return three_nodes()
      .resources(concat(
          {R"(<primitive id="far" class="ocf" provider="pacemaker" type="remote">)", parameters,
           R"(<operations><op name="monitor" interval="30s"/></operations></primitive>)",
           monitored("app")}))
      .constraints(prefers("far") + R"(<rsc_location rsc="app" node="far" score="100"/>)");
}

TEST(RemoteNode, ThatIsFencedBreaksItsConnectionOnce) {
  const Plan plan = plan_of(remote_cluster(), {"resource_fail app", "op_fail app:stop@far"});
  EXPECT_EQ(plan.fenced_nodes, Names{"far"});
  EXPECT_EQ(attribute(plan, "node1", "fail-count-far#monitor_30000"), "1");
}

TEST(RemoteNode, IsProbedAnewWhenItsConnectionStartsElsewhere) {
  std::string failures;
  const Plan plan =
      settle(settled(remote_cluster()), scenario_of({"node_fail node1"}), [&](const Round& round) {
        for (const std::string& failure : round.failures) failures += failure;
      });
  EXPECT_EQ(failures, "the probe of app finds it running on far");
  EXPECT_EQ(plan.fenced_nodes, Names{"node1"});
}

TEST(RemoteNode, StaysOutForItsReconnectInterval) {
  const TestCib cib = remote_cluster(pair_set("instance_attributes", "reconnect_interval", "5min"));
  EXPECT_TRUE(outcome(cib, {"node_fail far", "then", "node_up far", "wait 4min"})
                  .starts_with("far stopped"));
  EXPECT_EQ(outcome(cib, {"node_fail far", "then", "node_up far", "wait 5min"}),
            "far restarted on node1; app restarted on far");
}

TEST(Edits, OfAMetaAttributeReachWhatWouldOverruleIt) {
  const TestCib cib = TestCib({"node1"}).resources(
      R"(<group id="shop">)" + monitored("ip", meta("target-role", "Stopped")) +
      R"(</group><clone id="webs">)" + monitored("web") + "</clone>");
  EXPECT_EQ(outcome(cib, {"meta shop:target-role=Started"}), "ip started on node1");
  EXPECT_EQ(outcome(cib, {"disable webs", "then", "enable web"}), "web restarted on node1");
  EXPECT_EQ(outcome(cib, {"meta web:clone-max=0"}), "web stopped, was on node1");
}

TEST(Edits, AMoveToWhereItRunsLeavesNoConstraint) {
  const Plan plan = plan_of(web_cluster(), {"move web@node1"});
  EXPECT_EQ(codes_of(plan.diagnostics), "no-effect");
  EXPECT_EQ(to_xml(plan.end.cib).find("cli-prefer"), std::string::npos);
}

TEST(Edits, WorkOnANodeOfAnyName) {
  using enum scenario::Change::Kind;
  const Situation start =
      settled(TestCib({"a=b", "c"})
                  .fencing()
                  .resources(monitored("web"))
                  .constraints(R"(<rsc_location rsc="web" node="a=b" score="9"/>)"));
  const scenario::Step step{{{.kind = kResourceFail, .resource = "web", .node = "a=b"},
                             {.kind = kOpFail, .resource = "web", .node = "a=b"}}};
  EXPECT_EQ(effects_text(settle(start, {step})), "web moved from a=b to c");
}

}  // namespace
}  // namespace forebeat::world
