#include "engine/analysis/fix/fix.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/analysis/fix/candidates.h"
#include "engine/scenario/vocabulary.h"
#include "engine/testing/refused.h"
#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using world::monitored;

FixReport fix(const TestCib& cib, std::string_view resource = "", const world::Story& story = {}) {
  return find_fixes(world::plan_of(cib, story), resource, run_serially);
}

// Each fix as its changes.
std::vector<std::string> edits(const FixReport& report) {
  std::vector<std::string> all;
  for (const Fix& each : report.fixes) {
    std::string text;
    for (const scenario::Change& change : each.step().changes) {
      text += concat({text.empty() ? "" : ", ", change_text(change)});
    }
    all.push_back(text);
  }
  return all;
}

std::string ban(std::string_view id, std::string_view resource, std::string_view node) {
  return concat(
      {"<rsc_location id='", id, "' rsc='", resource, "' node='", node, "' score='-INFINITY'/>"});
}

TestCib web() { return TestCib().resources(monitored("web")); }
TestCib sound() {
  return TestCib({"node1", "node2", "node3"}).fencing().resources(monitored("web"));
}

TestCib database() {
  return TestCib()
      .resources(world::promotable("db") + monitored("vip"))
      .constraints(R"(<rsc_colocation id="vip-with-db" rsc="vip" with-rsc="db-clone"
                                      with-rsc-role="Promoted" score="INFINITY"/>)")
      .node_attribute("node1", "master-db", "10")
      .node_attribute("node2", "master-db", "5");
}

TEST(Fix, AdvisesOnAnAttributeOnlyIfARuleReadsOne) {
  const auto advice_with = [](std::string_view test) {
    const TestCib cib = web().constraints(concat(
        {R"(<rsc_location id="off" rsc="web"><rule id="rule" score="-INFINITY"><expression id="test" )",
         test, "/></rule></rsc_location>"}));
    const world::Plan plan = world::plan_of(cib, {});
    const Reason reason{.code = "expression", .xml_id = "test"};
    return advice_for({&reason, 1}, lore_of(plan.end));
  };
  EXPECT_THAT(advice_with(R"(attribute="pingd" operation="not_defined")"), HasSubstr("attribute"));
  EXPECT_EQ(advice_with(R"(attribute="#uname" operation="ne" value="node1")"), "");
}

TEST(Fix, DoesNotBlameFencingForAShutdownThatAFailedStopHolds) {
  const FixReport report = fix(web(), "web", {"op_fail web:stop", "node_shutdown node1"});
  EXPECT_THAT(report.cause + (report.unmended.empty() ? "" : report.unmended.front().cause),
              HasSubstr("the stop of web failed"));
  for (const Problem& each : report.unmended)
    EXPECT_THAT(each.advice, testing::Not(HasSubstr("Make fencing work")));
}

TEST(Fix, NamesTheReplicatedResourceBehindATag) {
  const TestCib cib =
      TestCib({"node1"})
          .resources(world::promotable("db"))
          .configuration(R"(<tags><tag id="stack"><obj_ref id="db-clone"/></tag></tags>)")
          .constraints(ban("off", "stack", "node1"));
  const FixReport report = fix(cib, "db");
  ASSERT_FALSE(report.fixes.empty());
  EXPECT_THAT(report.fixes.front().summary(), HasSubstr("give db-clone its data"));
}

TEST(Fix, ASoundClusterHasNothingToMend) {
  const FixReport report = fix(sound());
  EXPECT_TRUE(report.mended);
  EXPECT_THAT(report.fixes, IsEmpty());
  EXPECT_THAT(report.summary, HasSubstr("nothing to mend"));
}

TEST(Fix, FollowsAColocationToTheBanBehindIt) {
  const TestCib cib = database().offline("node1").constraints(
      R"(<rsc_location id="cli-ban-db-on-node2" rsc="db-clone" role="Promoted" node="node2"
                       score="-INFINITY"/>)");
  const FixReport report = fix(cib, "vip");
  EXPECT_TRUE(report.mended);
  EXPECT_THAT(edits(report), ElementsAre("clear db-clone@node2", "node_up node1"));
  EXPECT_EQ(report.fixes[0].summary(),
            "clear cli-ban-db-on-node2: db is promoted on node2, vip starts on node2, nothing else "
            "moves");
  EXPECT_TRUE(report.fixes[1].needs_person());
}

TEST(Fix, FindsTheCauseThatAnotherHides) {
  const FixReport report = fix(web(), "web", {"disable web", "standby node1", "ban web@node2"});
  EXPECT_THAT(edits(report),
              UnorderedElementsAre("enable web, unstandby node1", "enable web, clear web@node2"));
}

TEST(Fix, TheLeastDisruptiveComesFirst) {
  const TestCib cib = web()
                          .resources(monitored("log"))
                          .constraints("<rsc_location rsc='log' node='node1' score='50'/>");
  const FixReport report = fix(cib, "web", {"standby node1", "ban web@node2"});
  EXPECT_THAT(edits(report), ElementsAre("clear web@node2", "unstandby node1"));
  EXPECT_THAT(report.fixes[1].summary(), HasSubstr("log is moved from node2 to node1"));
}

TEST(Fix, OneEditThatMendsAllBeatsOneForEach) {
  const TestCib cib =
      TestCib().resources("<group id='g'>" + monitored("web") + monitored("log") + "</group>");
  const FixReport report = fix(cib, "g", {"standby node1", "ban web@node2", "ban log@node2"});
  EXPECT_THAT(edits(report), ElementsAre("unstandby node1"));
}

TEST(Fix, ManySeparateFaultsAreAllMended) {
  TestCib cib = sound();
  for (int number = 0; number < 30; ++number) {
    cib.primitive("r" + std::to_string(number), {{"target-role", "Stopped"}});
  }
  const FixReport report = fix(cib);
  EXPECT_TRUE(report.mended);
  EXPECT_EQ(report.fixes.at(0).measures.size(), 30);
}

TEST(Fix, NeverOverrulesAnAgentOrCutsLooseFromWhatIsDown) {
  const FixReport report =
      fix(database(), "vip",
          {"promotion_score db@node1=-INFINITY", "promotion_score db@node2=-INFINITY"});
  EXPECT_FALSE(report.mended);
  EXPECT_THAT(report.fixes, IsEmpty());
  EXPECT_THAT(report.unmended.at(0).advice, HasSubstr("not to be overruled"));
}

TEST(Fix, LeavesAnAgentsConstraintToThoseWhoKnowTheData) {
  const TestCib cib =
      TestCib()
          .fencing()
          .resources(R"(<clone id="disks"><meta_attributes>
      <nvpair name="promotable" value="true"/><nvpair name="notify" value="true"/></meta_attributes>
      <primitive id="disk" class="ocf" provider="linbit" type="drbd"><instance_attributes>
        <nvpair name="drbd_resource" value="r0"/></instance_attributes></primitive></clone>)")
          .constraints(R"(<rsc_location id="drbd-fence-by-handler-r0-disks" rsc="disks">
        <rule id="drbd-fence-by-handler-r0-rule-disks" role="Promoted" score="-INFINITY">
        <expression attribute="#uname" operation="ne" value="node1"/></rule></rsc_location>)");
  EXPECT_THAT(fix(cib).unmended.at(0).advice, HasSubstr("the peer has caught up"));
}

TEST(Fix, NeverGetsANodeFencedThatWasShutDown) {
  const FixReport report =
      fix(sound().constraints("<rsc_location rsc='web' node='node1' score='50'/>"), "web",
          {"maintenance cluster", "then", "node_shutdown node1"});
  EXPECT_FALSE(report.mended);
  EXPECT_THAT(edits(report), ElementsAre("node_up node1, unmaintenance cluster"));
  EXPECT_THAT(report.fixes.at(0).plan->fenced_nodes, IsEmpty());
}

TEST(Fix, MayGetARemoteNodeFencedThatHasDied) {
  const TestCib cib = sound()
                          .resources(world::remote_node("far"))
                          .constraints("<rsc_location rsc='web' node='far' score='50'/>");
  EXPECT_THAT(edits(fix(cib, "web", {"maintenance cluster", "then", "node_fail far"})),
              ElementsAre("unmaintenance cluster"));
}

TEST(Fix, NeverRemovesARuleOnWhatIsMeasured) {
  const TestCib cib = web()
                          .transient_attribute("node1", "link", "0")
                          .transient_attribute("node2", "link", "0")
                          .constraints(R"(<rsc_location rsc="web"><rule score="-INFINITY">
                              <expression attribute="link" operation="lt" value="1"/>
                            </rule></rsc_location>)");
  EXPECT_THAT(fix(cib, "web").fixes, IsEmpty());
}

TEST(Fix, NeverWeakensQuorum) {
  const FixReport report = fix(sound(), "web", {"node_shutdown node2", "then", "node_fail node3"});
  EXPECT_FALSE(report.mended);
  EXPECT_THAT(report.summary, HasSubstr("needs a person"));
  EXPECT_THAT(edits(report), testing::Each(testing::StartsWith("node_up")));
}

TEST(Fix, NeverWeakensFencing) {
  const FixReport report = fix(web().option("stonith-enabled", "true"), "web");
  EXPECT_THAT(report.fixes, IsEmpty());
  EXPECT_EQ(report.unmended.at(0).advice, "Configure a fence device.");
}

TEST(Fix, NeverTakesDownWhatWorks) {
  const TestCib cib = TestCib({"node1"})
                          .primitive("job", {{"target-role", "Stopped"}})
                          .resources(monitored("web"))
                          .constraints(
                              "<rsc_colocation id='apart' rsc='web' with-rsc='job' "
                              "score='-INFINITY'/>");
  EXPECT_THAT(edits(fix(cib, "job")), ElementsAre("enable job, remove apart"));
}

TEST(Fix, AFailureIsCleanedUpButAMissingProgramNeedsAPerson) {
  const auto failed = [](int code) {
    return fix(TestCib({"node1"})
                   .resources(monitored("web"))
                   .result("web", "node1", "start", 0, code)
                   .transient_attribute("node1", "fail-count-web#start_0", "INFINITY"),
               "web");
  };
  EXPECT_TRUE(failed(1).mended);
  EXPECT_THAT(edits(failed(1)), ElementsAre("cleanup web@node1"));
  EXPECT_FALSE(failed(5).mended);
  EXPECT_THAT(failed(5).fixes.at(0).summary(),
              HasSubstr("install what is missing for web on node1"));
}

TEST(Fix, ACleanupThatWouldNotHoldIsNoFix) {
  const FixReport report = fix(web(), "web", {"resource_fail web", "op_fail web:start"});
  EXPECT_THAT(report.fixes, IsEmpty());
  EXPECT_THAT(report.unmended.at(0).cause, HasSubstr("the start of web failed"));
}

TEST(Fix, TakesUpTheCorrectionsOfValidation) {
  const TestCib cib = web()
                          .resources(monitored("disk"))
                          .constraints(
                              "<rsc_order id='o' first='disk' first-action='promote' then='web' "
                              "then-action='start'/>");
  EXPECT_THAT(fix(cib, "web").fixes.at(0).summary(),
              HasSubstr("set first-action=start in o: web starts"));
}

TEST(Fix, ThenMendsWhatMakesTheSweepFail) {
  const TestCib cib = sound().constraints(ban("cli-ban-web-on-node2", "web", "node2") +
                                          ban("never", "web", "node3"));
  const FixReport report = fix(cib);
  EXPECT_TRUE(report.mended);
  EXPECT_THAT(edits(report), ElementsAre("clear web@node2", "remove never"));
  EXPECT_THAT(report.fixes[0].survives, ElementsAre("node1 fails"));
  EXPECT_THAT(fix(cib, "web").fixes, IsEmpty());
}

TEST(Fix, SaysWhyALossLeavesTheClusterStuck) {
  const FixReport report = fix(sound(), "", {"fence_fail node3"});
  ASSERT_EQ(report.unmended.size(), 1);
  EXPECT_THAT(report.unmended[0].cause, HasSubstr("node3 cannot be fenced"));
}

TEST(Fix, SuggestsTheNearestName) {
  EXPECT_THAT(refused([] { fix(web(), "wbe"); }).diagnostic().message,
              HasSubstr("did you mean 'web'"));
}

TEST(Fix, EndsTheMaintenanceOfANodeWhoseLossWouldNotBeRecovered) {
  const TestCib held =
      sound().running("web", "node1").probed().node_attribute("node1", "maintenance", "on");
  EXPECT_THAT(edits(fix(held)), ElementsAre("unmaintenance node1"));
}

TEST(Fix, NeverStartsASecondCopyOfWhatAShutdownHasLeftRunning) {
  const TestCib unfenced = TestCib({"node1", "node2", "node3"}).resources(monitored("web"));
  const FixReport report =
      fix(unfenced, "web", {"maintenance cluster", "then", "node_shutdown node1"});
  EXPECT_THAT(edits(report), ElementsAre(HasSubstr("node_up node1")));
}

TEST(Fix, LeadsWithTheFencingThatItBrings) {
  const TestCib cib = sound().constraints("<rsc_location rsc='web' node='node1' score='50'/>");
  const FixReport report = fix(cib, "web", {"disable fence", "then", "node_fail node1"});
  EXPECT_THAT(report.fixes.at(0).summary(), HasSubstr(": node1 is fenced"));
}

TEST(Fix, DoesNotCallAResourceWellThatIsActiveTwice) {
  const FixReport report = fix(TestCib()
                                   .primitive("web", {{"is-managed", "false"}})
                                   .running("web", "node1")
                                   .running("web", "node2"),
                               "web");
  EXPECT_FALSE(report.mended);
  EXPECT_THAT(report.summary, HasSubstr("active twice"));
}

TEST(Fix, LeavesItToAPersonToAllowAReplicaOnANewNode) {
  const FixReport report =
      fix(database().constraints(ban("voter", "db-clone", "node2")).offline("node1"), "vip");
  ASSERT_THAT(edits(report), testing::Contains("remove voter"));
  EXPECT_TRUE(std::ranges::all_of(report.fixes, &Fix::needs_person));
}

TEST(Fix, DoesNotPromiseThatACleanupBringsARemoteNodeBack) {
  const FixReport report = fix(sound().resources(world::remote_node("far")), "far",
                               {"node_fail far", "then", "node_up far"});
  ASSERT_FALSE(report.fixes.empty());
  EXPECT_TRUE(report.fixes.front().needs_person());
}

TEST(Fix, LeavesRedHealthToAPerson) {
  const FixReport report = fix(web()
                                   .option("node-health-strategy", "migrate-on-red")
                                   .transient_attribute("node1", "#health-disk", "red")
                                   .offline("node2"),
                               "web");
  EXPECT_THAT(edits(report), testing::Contains(HasSubstr("node1:#health-disk")));
  EXPECT_TRUE(std::ranges::all_of(report.fixes, &Fix::needs_person));
}

TEST(Fix, ReleasesAShutdownLock) {
  const FixReport report = fix(sound().option("shutdown-lock", "true").running("web", "node2"),
                               "web", {"node_shutdown node2"});
  EXPECT_THAT(edits(report), ElementsAre("refresh web@node2", "node_up node2"));
}

TEST(Fix, TiesNoRedesignToWhatBringsAServiceUp) {
  const TestCib cib = sound()
                          .resources(monitored("mail"))
                          .constraints(ban("a", "mail", "node2") + ban("b", "mail", "node3"));
  const FixReport report = fix(cib, "", {"disable web"});
  EXPECT_THAT(edits(report), ElementsAre("enable web"));
  EXPECT_THAT(report.summary, HasSubstr("the sweep still fails"));
}

TEST(Fix, DoesNotPassAClusterWithAHazard) {
  EXPECT_THAT(fix(sound().option("transition-delay", "1h")).unmended.at(0).cause,
              HasSubstr("transition-delay"));
}

TEST(Fix, UndoesTwoThingsRatherThanRemoveADesignedBan) {
  const FixReport report = fix(web().constraints(ban("no-disk", "web", "node1")), "web",
                               {"ban web@node2", "standby node2"});
  EXPECT_THAT(edits(report), ElementsAre(HasSubstr("unstandby node2"), "remove no-disk"));
}

TEST(Fix, SetsAMissingAttributeRatherThanRemoveItsRule) {
  const FixReport report = fix(web()
                                   .node_attribute("node2", "tier", "tin")
                                   .constraints(
                                       R"(<rsc_location id="gold" rsc="web"><rule score="-INFINITY">
               <expression attribute="tier" operation="ne" value="gold"/></rule></rsc_location>)"),
                               "web");
  EXPECT_THAT(report.fixes.at(0).summary(), HasSubstr("tier=gold"));
}

TEST(Fix, CleansUpOnlyWhereTheRestOfTheGroupRuns) {
  const TestCib cib =
      TestCib()
          .resources(concat({R"(<group id="g">)", monitored("fs"), monitored("app"), "</group>"}))
          .constraints(R"(<rsc_location rsc="g" node="node1" score="50"/>)");
  const FixReport report = fix(
      cib, "app",
      {"meta app:migration-threshold=1", "then", "resource_fail app", "then", "resource_fail app"});
  ASSERT_THAT(report.fixes, testing::Not(IsEmpty()));
  EXPECT_EQ(report.fixes.front().disruption, 0U) << report.fixes.front().summary();
}

TEST(Fix, BringsBackTheInstanceOfACloneThatIsNamed) {
  const TestCib cib =
      TestCib().resources(concat({R"(<clone id="c">)", monitored("r"), "</clone>"}));
  const FixReport report =
      fix(cib, "c", {"meta r:migration-threshold=1", "then", "resource_fail r@node2"});
  EXPECT_THAT(report.summary, HasSubstr("short of instances"));
  EXPECT_THAT(edits(report), ElementsAre("cleanup r@node2"));
  EXPECT_THAT(fix(TestCib(cib).constraints(ban("not-here", "c", "node2")), "c").fixes, IsEmpty());
}

TEST(Fix, BringsBackEveryInstanceOfALargeClone) {
  std::vector<std::string> nodes = {"node0"};
  world::Story story;
  while (nodes.size() <= 20) {
    nodes.push_back("node" + std::to_string(nodes.size()));
    story.push_back("standby " + nodes.back());
  }
  const TestCib cib =
      TestCib(nodes).resources(concat({R"(<clone id="c">)", monitored("r"), "</clone>"}));
  EXPECT_EQ(fix(cib, "c", story).fixes.at(0).measures.size(), 20U);
}

TEST(Fix, NamesASecondKindOfCauseRatherThanTheLinksToTheFirst) {
  const TestCib cib =
      database()
          .resources(monitored("web"))
          .constraints(
              R"(<rsc_colocation id="web-with-vip" rsc="web" with-rsc="vip" score="INFINITY"/>
            <rsc_ticket id="db-site" rsc="db-clone" rsc-role="Promoted" ticket="site" loss-policy="demote"/>)");
  EXPECT_THAT(fix(cib, "web",
                  {"ticket_grant site", "ticket_standby site", "then",
                   "add <rsc_location id='cli-ban-db-clone-on-node1' rsc='db-clone' "
                   "role='Promoted' node='node1' score='-INFINITY'/>"})
                  .cause,
              testing::AllOf(HasSubstr("cli-ban"), HasSubstr("ticket")));
}

TEST(Fix, SendsNobodyAfterAFailureThatOnlyTheSweepBrings) {
  const TestCib cib = sound()
                          .resources(world::remote_node("far"))
                          .constraints(
                              R"(<rsc_location id="only-far" rsc="web"><rule score="-INFINITY">
           <expression attribute="#uname" operation="ne" value="far"/></rule></rsc_location>)");
  const FixReport report = fix(cib, "", {"disable web"});
  ASSERT_THAT(report.unmended, testing::Not(IsEmpty()));
  EXPECT_THAT(report.unmended.back().advice, testing::Not(HasSubstr("why it fails")));
}

TEST(Fix, FindsWhatKeepsTheEndOfMaintenanceFromFencingANode) {
  const TestCib cib = sound()
                          .resources(monitored("db"))
                          .constraints(R"(<rsc_ticket rsc="db" ticket="T" loss-policy="fence"/>)");
  const FixReport report = fix(cib, "web",
                               {"ticket_grant T", "disable web", "then", "maintenance cluster",
                                "then", "ticket_revoke T", "enable web"});
  ASSERT_THAT(edits(report), ElementsAre("ticket_grant T, unmaintenance cluster"));
  EXPECT_THAT(report.fixes.front().plan->fenced_nodes, IsEmpty());
}

TEST(Fix, SaysThatItCountsOnAFencingThatIsStillToCome) {
  const std::string xml = sound().running("web", "node2").lost("node2").xml();
  const FixReport report =
      find_fixes(world::settle(world::situation_of(xml), {}), "web", run_serially);
  EXPECT_THAT(report.summary, HasSubstr("only once the cluster has fenced node2"));
}

TEST(Fix, SaysThatAnUnmanagedResourceAlsoLostItsMonitor) {
  const FixReport report =
      fix(TestCib().resources(R"(<primitive id="web" class="ocf" provider="x" type="y">
            <meta_attributes><nvpair name="is-managed" value="false"/></meta_attributes>
            <operations><op name="monitor" interval="5s" enabled="false"/></operations></primitive>)"),
          "web");
  EXPECT_THAT(report.fixes.at(0).summary(), HasSubstr("enable its monitor too"));
}

}  // namespace
}  // namespace forebeat::analysis
