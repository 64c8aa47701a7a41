// What the first line says, and the causes that go beyond a score.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/analysis/explain/audit.h"
#include "engine/analysis/explain/replay.h"
#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using world::monitored;
using world::pair_set;

// As the command answers: about the transition that decides how things end.
Explanation ask(const world::Situation& start, const Question& question,
                const world::Story& story) {
  Replay replay(start, world::scenario_of(story));
  const std::size_t transition = replay.deciding(question);
  EXPECT_THAT(audit(replay.explainer(transition)), IsEmpty());
  return replay.explain(transition, question);
}

Explanation ask(const TestCib& cib, const Question& question) {
  return ask(world::situation_of(cib.xml()), question, {});
}

Explanation ask_after(const TestCib& cib, const world::Story& story, const Question& question) {
  return ask(world::settled(cib), question, story);
}

std::string messages(const Explanation& explanation) {
  std::string text;
  for (const Reason& reason : explanation.reasons) text += reason.message + "\n";
  return text;
}

std::string ban(std::string_view id, std::string_view resource, std::string_view node) {
  return concat(
      {"<rsc_location id='", id, "' rsc='", resource, "' node='", node, "' score='-INFINITY'/>"});
}

TestCib three() { return TestCib({"node1", "node2", "node3"}); }
TestCib web() { return TestCib().resources(monitored("web")); }

TEST(Summary, WhatHasHappenedOutweighsWhatWasDesigned) {
  const TestCib cib = three().primitive("web").offline("node2").offline("node3").constraints(
      ban("a", "web", "node1") + ban("c", "web", "node3"));
  const Explanation why = ask(cib, {"web"});
  EXPECT_THAT(why.summary, testing::StartsWith("web is stopped because node2 is offline"));
  EXPECT_THAT(messages(why), Not(HasSubstr("node3 is offline")));
}

TEST(Summary, KeepsItsCauseHoweverLongTheNames) {
  const std::string first(60, 'a');
  const std::string second(70, 'b');
  const TestCib cib = TestCib({"node1"})
                          .node_attribute("node1", "standby", "on")
                          .resources(concat({"<group id='g'><primitive id='", first,
                                             "'/><primitive id='", second, "'/></group>"}));
  EXPECT_THAT(ask(cib, {second}).summary, HasSubstr("node1 is in standby"));
  EXPECT_LE(ask(TestCib().primitive(std::string(300, 'c')), {std::string(300, 'c')}).summary.size(),
            kLongestSummary);
}

TEST(Failures, GiveTheirMeaningTimeAndReasonOnce) {
  const TestCib cib = TestCib({"node1"})
                          .primitive("web")
                          .result("web", "node1", "start", 0, 5)
                          .with("exit-reason", "httpd not found")
                          .with("last-rc-change", std::to_string(TestCib::kNow - 60))
                          .result("web", "node1", "stop", 0, 0);
  EXPECT_THAT(ask(cib, {"web"}).summary,
              EndsWith("the start of web failed on node1 at 2025-12-31 23:59:00Z: not installed "
                       "(exit code 5), \"httpd not found\""));
}

TEST(Failures, AReasonThatQuotesAPasswordIsHidden) {
  const TestCib cib =
      TestCib({"node1"})
          .resources(monitored("web", pair_set("instance_attributes", "passwd", "hunter2")))
          .result("web", "node1", "start", 0, 6)
          .with("exit-reason", "cannot log in with hunter2");
  const Explanation why = ask(cib, {"web"});
  EXPECT_THAT(why.summary + messages(why),
              AllOf(HasSubstr("exit code 6"), Not(HasSubstr("hunter2"))));
}

TEST(Failures, AStopThatFailsEndsAsThePlanDoes) {
  const Explanation why = ask_after(web(), {"resource_fail web", "op_fail web:stop"}, {"web"});
  EXPECT_THAT(why.summary,
              AllOf(HasSubstr("web is blocked on node1 because the stop of web failed"),
                    HasSubstr("fencing is disabled")));
}

TEST(Failures, WhatFailsInsideALauncherCountsAgainstIt) {
  const TestCib cib = TestCib({"node1"})
                          .primitive("box", {{"migration-threshold", "1"}})
                          .primitive("web", {{"container", "box"}})
                          .transient_attribute("node1", "fail-count-web#monitor_10000", "1");
  EXPECT_THAT(ask(cib, {"box"}).summary,
              HasSubstr("the fail count of web, which runs inside it, is 1"));
}

TEST(Failures, AConnectionWaitsOutItsInterval) {
  const TestCib cib = TestCib().fencing().resources(
      R"(<primitive id="far" class="ocf" provider="pacemaker" type="remote">)" +
      pair_set("instance_attributes", "reconnect_interval", "60s") +
      R"(<operations><op name="monitor" interval="10s"/></operations></primitive>)");
  EXPECT_THAT(ask_after(cib, {"node_fail far"}, {"far"}).summary,
              HasSubstr("is waiting out its reconnect_interval of 1m"));
}

TEST(Rules, GiveTheExpressionThatMatchedAndTheValue) {
  const TestCib cib = web().node_attribute("node2", "link", "0").constraints(R"(
      <rsc_location id="needs-link" rsc="web"><rule score="-INFINITY" boolean-op="or">
        <expression attribute="link" operation="not_defined"/>
        <expression attribute="link" operation="lt" value="1"/>
        <expression attribute="site" operation="eq" value="east"/></rule></rsc_location>)");
  EXPECT_THAT(
      messages(ask(cib, {"web"})),
      AllOf(HasSubstr("link is not defined on node1, which matches 'not_defined link'"),
            HasSubstr("link is 0 on node2, which matches 'link lt 1'"), Not(HasSubstr("site"))));
}

TEST(Rules, GiveTheTimeThatMatched) {
  const TestCib cib = web().constraints(R"(<rsc_location rsc="web"><rule score="-INFINITY">
      <date_expression operation="date_spec"><date_spec months="1"/></date_expression>
      </rule></rsc_location>)");
  EXPECT_THAT(messages(ask(cib, {"web"})), HasSubstr("matches 'date_spec months=1'"));
}

TEST(Capacity, SaysOfWhatAndByHowMuch) {
  const TestCib cib = TestCib({"node1"})
                          .option("placement-strategy", "utilization")
                          .node_xml("node1", pair_set("utilization", "cpu", "2"))
                          .resources(monitored("vm", pair_set("utilization", "cpu", "5")));
  EXPECT_THAT(ask(cib, {"vm"}).summary, EndsWith("as it needs 5 cpu where 2 is left (3 short)"));
}

TEST(MissingSettings, AreNamed) {
  const TestCib clones = TestCib()
                             .resources("<clone id='db-clone'>" + monitored("db") + "</clone>")
                             .resources("<clone id='web-clone'>" + monitored("web") + "</clone>");
  EXPECT_THAT(
      ask_after(TestCib(clones).constraints("<rsc_order first='db-clone' then='web-clone'/>"),
                {"resource_fail db@node1"}, {"web"})
          .summary,
      HasSubstr("web-clone lacks interleave=true, so this reaches node2"));
  EXPECT_THAT(ask(TestCib(clones).primitive("vip").constraints(R"(<rsc_order first="db-clone"
                      first-action="promote" then="vip" then-action="start"/>)"),
                  {"vip"})
                  .summary,
              HasSubstr("db-clone lacks promotable=true"));
  EXPECT_THAT(ask(TestCib(clones).primitive("vip").constraints(R"(<rsc_colocation id="with"
                      rsc="vip" rsc-role="Promoted" with-rsc="db-clone" score="INFINITY"/>)"),
                  {"vip"})
                  .summary,
              HasSubstr("with does not tie vip to db, as its rsc-role is Promoted"));
}

TEST(Nodes, SayWhyTheyAreFencedUncleanOrEmpty) {
  const TestCib cib =
      three()
          .fencing()
          .resources(monitored("web"))
          .constraints("<rsc_location rsc='web' node='node1' score='5'/>" +
                       ban("never", "web", "node3") + ban("no-fence", "fence", "node3"));
  EXPECT_THAT(
      ask_after(cib, {"resource_fail web", "op_fail web:stop"}, {"node1"}).summary,
      AllOf(HasSubstr("node1 is being fenced because"), HasSubstr("the stop of web failed")));
  EXPECT_THAT(ask_after(cib, {"node_fail node1", "fence_fail node1"}, {.node = "node1"}).summary,
              HasSubstr("node1 is unclean because the cluster is stuck"));
  EXPECT_THAT(messages(ask_after(cib, {}, {"node3"})), HasSubstr("which never bans"));
  EXPECT_EQ(ask_after(cib, {"standby node3"}, {"node3"}).summary,
            "node3 runs nothing because it is in standby");
}

TEST(Absences, AFailedStopLeadsAndNotTheActionsThatWaitForIt) {
  const TestCib cib = three()
                          .resources(world::promotable("db") + "<group id='app'>" +
                                     monitored("fs") + monitored("vip") + "</group>")
                          .constraints(R"(
            <rsc_colocation rsc="app" with-rsc="db-clone" with-rsc-role="Promoted" score="INFINITY"/>
            <rsc_order first="db-clone" first-action="promote" then="app" then-action="start"/>)")
                          .node_attribute("node1", "master-db", "90")
                          .node_attribute("node2", "master-db", "80");
  const auto why = ask_after(cib, {"resource_fail vip", "op_fail vip:stop"}, {"vip"});
  ASSERT_THAT(messages(why), HasSubstr("is stuck"));
  EXPECT_THAT(why.summary, HasSubstr("the stop of vip failed"));
}

TEST(Absences, WithoutANameAllThatIsDownIsExplained) {
  EXPECT_EQ(ask(web(), {}).summary, "Nothing is down");
  const Explanation why =
      ask(web()
              .primitive("job", {{"target-role", "Stopped"}})
              .resources(world::promotable("db"))
              .constraints(R"(<rsc_location rsc="db-clone"><rule role="Promoted" score="-INFINITY">
          <expression attribute="#uname" operation="defined"/></rule></rsc_location>)"),
          {});
  EXPECT_EQ(why.headline, "job and db are down");
  EXPECT_THAT(messages(why),
              AllOf(HasSubstr("job is disabled"), HasSubstr("db is promoted nowhere"),
                    HasSubstr("db cannot be promoted on node1")));
}

TEST(Summary, CitesNoSingleAttributeForASumOfPromotionScores) {
  const TestCib cib =
      TestCib({"node1"})
          .resources(concat(
              {R"(<clone id="pair">)", pair_set("meta_attributes", "promotable", "true"),
               R"(<group id="both"><primitive id="a"/><primitive id="b"/></group></clone>)"}))
          .node_attribute("node1", "master-a", "10")
          .node_attribute("node1", "master-b", "20")
          .probed();
  EXPECT_THAT(messages(ask(cib, {.resource = "a"})), HasSubstr("promotion score of 30"));
}

TEST(Summary, NamesBeingActiveTwiceAsTheCauseOfTheRecovery) {
  const TestCib cib = TestCib().primitive("web").running("web", "node1").running("web", "node2");
  EXPECT_THAT(ask(cib, {.resource = "web"}).summary,
              AllOf(HasSubstr("stopped on node1 and node2 and started on node1"),
                    HasSubstr("active on node1 and node2 at once")));
}

TEST(Summary, TellsATicketInStandbyFromOneThatIsMissing) {
  const TestCib cib =
      TestCib().primitive("web").constraints(R"(<rsc_ticket id="site" rsc="web" ticket="east"/>)");
  EXPECT_THAT(
      ask_after(cib, {"ticket_grant east", "ticket_standby east"}, {.resource = "web"}).summary,
      HasSubstr("while the ticket east that site asks for is in standby"));
}

}  // namespace
}  // namespace forebeat::analysis
