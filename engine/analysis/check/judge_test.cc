#include "engine/analysis/check/judge.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/analysis/check/runner.h"
#include "engine/analysis/check/starting_suite.h"
#include "engine/world/fencer/testing/devices.h"
#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = Expectation::Kind;

// web runs on node1.
TestCib cluster_of(const std::vector<std::string>& nodes) {
  return TestCib(nodes)
      .resources(world::monitored("web"))
      .constraints(R"(<rsc_location rsc="web" node="node1" score="100"/>)");
}

TestCib unfenced_trio() { return cluster_of({"node1", "node2", "node3"}); }
TestCib trio() { return unfenced_trio().fencing(); }

Cluster open(const TestCib& cib) { return {read_cib(cib.xml()), world::settled(cib)}; }

Expectation about(Kind kind, std::string resource) {
  return {.kind = kind, .targets = {{{std::move(resource)}}}};
}

// What happened instead, or "ok".
std::string judged(const TestCib& cib, const world::Story& story, const Expectation& expectation) {
  const Cluster cluster = open(cib);
  const Judgement judgement = judge_scenario(cluster.situation, world::scenario_of(story),
                                             {cluster.cib}, {&expectation, 1}, true)
                                  .judgements.at(0);
  return judgement.holds() ? "ok" : judgement.actual;
}

// The names of the checks that fail, each once for every node.
std::vector<std::string> failing(const std::vector<Check>& checks, const TestCib& cib,
                                 const std::vector<Waiver>& waivers = {}) {
  std::vector<std::string> names;
  run_suite({.checks = checks,
             .waivers = waivers,
             .cibs = 1,
             .open = [&](std::size_t) { return open(cib); },
             .most_scenarios = 100},
            [&](const CheckResult& result) {
              if (!result.passed()) names.push_back(result.name);
            });
  return names;
}

TEST(Judge, Fenced) {
  const Expectation fenced{.kind = Kind::kFenced, .nodes = {{"NODE1"}}};
  EXPECT_EQ(judged(trio(), {"node_fail node1"}, fenced), "ok");
  EXPECT_EQ(judged(trio(), {"node_fail node2"}, fenced), "node1 is not fenced");
  EXPECT_THAT(judged(trio(), {"node_fail node1", "fence_fail node1"}, fenced),
              HasSubstr("cannot be fenced"));
  EXPECT_THAT(judged(unfenced_trio(), {"node_fail node1"}, fenced),
              HasSubstr("fencing is disabled"));
}

TEST(Judge, NoOutageLooksAfterEveryStep) {
  const TestCib pinned = trio().constraints(R"(<rsc_location rsc="web"><rule score="-INFINITY">
      <expression attribute="#uname" operation="ne" value="node1"/></rule></rsc_location>)");
  const world::Story patching = {"standby node1", "then", "unstandby node1"};
  EXPECT_EQ(judged(pinned, patching, {.kind = Kind::kNothingLost}), "ok");
  EXPECT_EQ(judged(pinned, patching, {.kind = Kind::kNoOutage}), "web is down after step 1");
  EXPECT_EQ(judged(trio(), patching, about(Kind::kNoOutage, "web")), "ok");
  EXPECT_THAT(judged(trio(), {"remove web"}, {.kind = Kind::kNoOutage}), HasSubstr("web is down"));
  EXPECT_EQ(judged(TestCib(pinned).offline("node1"), {}, about(Kind::kNoOutage, "web")),
            "web is stopped");
}

TEST(Judge, SeesWhatRunsOnAfterAStopWhoseFailureIsIgnored) {
  const TestCib cib = TestCib({"node1", "node2", "node3"})
                          .fencing()
                          .resources(R"(<primitive id="fs"><operations>
              <op name="stop" interval="0" on-fail="ignore"/></operations></primitive>)")
                          .constraints(R"(<rsc_location rsc="fs" node="node1" score="100"/>)");
  EXPECT_EQ(judged(cib, {"op_fail fs:stop", "move fs@node2"}, {.kind = Kind::kNeverActiveTwice}),
            "fs runs on node1 and node2, since the cluster takes it to have stopped on node1");
  EXPECT_EQ(judged(cib, {"op_fail fs:stop", "disable fs"}, about(Kind::kStopped, "fs")),
            "fs is active on node1");
  EXPECT_EQ(judged(cib, {"op_fail fs:stop", "disable fs", "then", "node_fail node1"},
                   about(Kind::kStopped, "fs")),
            "ok");
}

TEST(Judge, SeesWhatAShutdownLeavesRunningWithoutFencing) {
  const world::Story story = {"maintenance web", "then", "node_shutdown node1", "then",
                              "unmaintenance web"};
  const Expectation once{.kind = Kind::kNeverActiveTwice};
  EXPECT_THAT(judged(unfenced_trio(), story, once), HasSubstr("stopped on node1"));
  EXPECT_EQ(judged(trio(), story, once), "ok");
  EXPECT_EQ(judged(unfenced_trio(), {"node_shutdown node1"}, once), "ok");
}

TEST(Suite, CountsWhatAProposalTakesDownAsLostUnlessItIsDisabled) {
  const auto passes = [](const TestCib& proposal) {
    const std::vector<Check> checks = {{.when = world::scenario_of({"node_fail node3"}),
                                        .expect = {{.kind = Kind::kNothingLost}}}};
    const Cib proposed = read_cib(proposal.xml());
    bool passed = false;
    run_suite({.checks = checks,
               .cibs = 1,
               .open = [](std::size_t) { return open(trio()); },
               .proposed = &proposed,
               .most_scenarios = 1},
              [&](const CheckResult& result) { passed = result.passed(); });
    return passed;
  };
  EXPECT_FALSE(
      passes(trio().option("symmetric-cluster", "false").node_attribute("node1", "standby", "on")));
  EXPECT_TRUE(
      passes(TestCib({"node1", "node2", "node3"})
                 .fencing()
                 .resources(world::monitored(
                     "web", world::pair_set("meta_attributes", "target-role", "Stopped")))));
}

TEST(Judge, CountsOnNobodyToReportADeathThatNoMonitorSees) {
  const Expectation runs = about(Kind::kRunning, "web");
  EXPECT_EQ(judged(trio(), {"resource_fail web"}, runs), "ok");
  EXPECT_THAT(judged(TestCib().fencing().primitive("web"), {"resource_fail web"}, runs),
              HasSubstr("web has failed"));
}

TEST(Judge, Blocked) {
  const world::Story story = {"op_fail web:stop@node1", "resource_fail web"};
  EXPECT_EQ(judged(unfenced_trio(), story, about(Kind::kBlocked, "web")), "ok");
  EXPECT_THAT(judged(trio(), story, about(Kind::kBlocked, "web")), HasSubstr("web runs on"));
}

TEST(Judge, NothingLost) {
  const Expectation nothing_lost{.kind = Kind::kNothingLost};
  EXPECT_EQ(judged(trio(), {"node_fail node1"}, nothing_lost), "ok");
  EXPECT_EQ(judged(trio(), {"node_fail node2", "node_fail node3"}, nothing_lost), "web is lost");
  EXPECT_EQ(judged(trio().resources(world::remote_node("far")), {"node_fail far"}, nothing_lost),
            "ok");
  const TestCib one_primary = trio().resources(world::promotable("db")).constraints(R"(
          <rsc_location rsc="db-clone"><rule role="Promoted" score="-INFINITY">
            <expression attribute="#uname" operation="ne" value="node1"/></rule></rsc_location>)");
  EXPECT_EQ(judged(one_primary, {"node_fail node1"}, nothing_lost), "db is promoted nowhere");
}

TEST(Judge, NeverActiveTwiceRemembersAHealedPartition) {
  const world::Story story = {"partition node2", "then", "heal true"};
  const TestCib pair = cluster_of({"node1", "node2"})
                           .resources("<clone id='pings'>" + world::monitored("ping") + "</clone>");
  EXPECT_EQ(judged(pair, story, {.kind = Kind::kNeverActiveTwice}),
            "web runs on both sides, on node1 and node2");
  EXPECT_NE(judged(pair, story, about(Kind::kNeverActiveTwice, "web")), "ok");
  EXPECT_EQ(judged(pair, story, about(Kind::kNeverActiveTwice, "pings")), "ok");
  EXPECT_EQ(judged(trio(), story, {.kind = Kind::kNeverActiveTwice}), "ok");
}

TEST(Judge, AnExpectationMustHoldHoweverARaceEnds) {
  const TestCib racing = cluster_of({"node1", "node2"})
                             .option("stonith-enabled", "true")
                             .resources(world::fence_device("fence", {{"pcmk_delay_max", "15s"}}));
  EXPECT_EQ(judged(racing, {"partition node2"}, about(Kind::kRunning, "web")), "ok");
  EXPECT_THAT(judged(racing, {"partition node2"}, about(Kind::kUntouched, "web")),
              HasSubstr("if node2 shoots first, web is moved"));
  EXPECT_THAT(judged(cluster_of({"node1", "node2"}).fencing(), {"partition node2"},
                     {.kind = Kind::kNothingLost}),
              HasSubstr("fence each other"));
}

TEST(StartingSuite, PassesTodayAndFailsOnceFencingIsOff) {
  const std::vector<Check> checks = starting_checks(open(trio()), run_serially);
  EXPECT_THAT(failing(checks, trio()), testing::IsEmpty());
  EXPECT_THAT(
      failing(checks, unfenced_trio()),
      ElementsAre("services survive losing node1", "services survive losing node2",
                  "services survive losing node3", "cutting off node1 causes no split brain"));
}

TEST(StartingSuite, ExpectsNoFencingThatDoesNotWork) {
  EXPECT_THAT(failing(starting_checks(open(unfenced_trio()), run_serially), unfenced_trio()),
              testing::IsEmpty());
}

TEST(Runner, FailsTheChecksThatMeetAHazard) {
  const TestCib untied = trio().resources(R"(
      <primitive id="fs" class="ocf" provider="heartbeat" type="Filesystem">
        <instance_attributes><nvpair name="directory" value="/srv"/></instance_attributes></primitive>
      <primitive id="db" class="ocf" provider="site" type="db">
        <instance_attributes><nvpair name="data" value="/srv/db"/></instance_attributes></primitive>)");
  const auto check = [](const std::string& name, const world::Story& story, Kind kind) {
    return Check{.name = name, .when = world::scenario_of(story), .expect = {{.kind = kind}}};
  };
  const std::vector<Check> checks = {check("idle", {}, Kind::kNothingLost),
                                     check("other", {"disable web"}, Kind::kSettles),
                                     check("valid", {"move db@node3"}, Kind::kNoValidationErrors),
                                     check("moved", {"move db@node3"}, Kind::kNothingLost)};
  EXPECT_THAT(failing(checks, untied), ElementsAre("moved"));
  EXPECT_THAT(failing(checks, untied, {{"storage-not-tied", "db"}}), ElementsAre());
  EXPECT_THAT(failing(checks, untied, {{"storage-not-tied", "web"}}), ElementsAre("moved"));
  EXPECT_THAT(failing({check("pulled away", {"disable fs"}, Kind::kSettles)}, untied),
              ElementsAre("pulled away"));
}

TEST(Judge, AWhatIfCannotBuildOnAFencingThatIsStillToCome) {
  const TestCib cib = trio().running("web", "node3").probed().lost("node3");
  Cluster cluster{read_cib(cib.xml()), world::situation_of(cib.xml())};
  const Expectation runs = about(Kind::kRunning, "web");
  const auto last_kind = [&](const world::Story& story) {
    return judge_scenario(cluster.situation, world::scenario_of(story), {cluster.cib}, {&runs, 1},
                          false)
        .judgements.back()
        .kind;
  };
  EXPECT_EQ(last_kind({"standby node1"}), "running");
  cluster.situation.is_from_scheduler_input = false;
  EXPECT_EQ(last_kind({"standby node1"}), "recovered");
  EXPECT_EQ(last_kind({"wait 1min"}), "running");
}

TEST(Runner, AHazardOfFencingIsMetOnlyByFencing) {
  const TestCib cib =
      trio().option("have-watchdog", "false").option("stonith-watchdog-timeout", "10s");
  const auto after = [](const std::string& event) {
    return Check{.name = event,
                 .when = world::scenario_of({event}),
                 .expect = {{.kind = Kind::kNothingLost}}};
  };
  EXPECT_THAT(failing({after("standby node1"), after("node_fail node1")}, cib),
              ElementsAre("node_fail node1"));
}

}  // namespace
}  // namespace forebeat::analysis
