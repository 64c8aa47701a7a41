#include "engine/world/settle.h"

#include <gtest/gtest.h>

#include "engine/base/digest.h"
#include "engine/cib/writer.h"
#include "engine/testing/refused.h"
#include "engine/world/testing/stories.h"

namespace forebeat::world {
namespace {

std::string without_status(const TestCib& cib) {
  const std::string xml = cib.xml();
  return xml.substr(0, xml.find("<status")) + "</cib>";
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  return text.replace(text.find(old), old.size(), with);
}

Plan plan_from(const std::string& xml, const Story& story = {}) {
  return settle(situation_of(xml), scenario_of(story));
}

TEST(Settling, DoesNothingToAQuietCluster) {
  const Plan plan = plan_of(TestCib().fencing().resources(monitored("web") + promotable("db")), {});
  EXPECT_EQ(plan.rounds, 0);
  EXPECT_EQ(plan.ending, Ending::kQuiet);
  EXPECT_EQ(plan.critical_path.total_ms, 0);
}

TEST(Settling, StartsACibWithoutStatusFromCold) {
  const Plan plan = plan_from(without_status(TestCib().fencing().resources(promotable("db"))),
                              {"node_fail node1"});
  EXPECT_EQ(effects_text(plan), "db promoted on node2 instead of node1");
  EXPECT_TRUE(assumed(plan).starts_with("cold-start promotion-scores-assumed"));
}

TEST(Settling, LetsPingSetItsAttribute) {
  const TestCib cib =
      TestCib({"node1"})
          .resources(
              R"(<clone id="pings"><primitive id="ping" class="ocf" provider="pacemaker" type="ping">)" +
              pair_set("instance_attributes", "host_list", "gateway") + "</primitive></clone>" +
              monitored("web"))
          .constraints(R"(<rsc_location rsc="web"><rule score="-INFINITY">
                        <expression attribute="pingd" operation="not_defined"/></rule></rsc_location>)");
  EXPECT_EQ(effects_text(plan_of(cib, {"disable pings"})),
            "ping stopped, was on node1; web stopped, was on node1");
}

TEST(Settling, GivesRoundsThatScheduleTheSameAgain) {
  std::vector<std::string> rounds;
  const auto observe = [&](const Round& round) {
    const Outcome again = schedule(read_cib(to_xml(round.input)).document, round.environment);
    EXPECT_EQ(again.graph.actions.size(), round.outcome.graph.actions.size());
    rounds.push_back(concat({verb_of(again.decisions.front().kind), " ",
                             round.failures.empty() ? "" : round.failures.front()}));
  };
  settle(settled(TestCib().fencing().resources(monitored("web"))),
         scenario_of({"resource_fail web", "op_fail web:stop"}), observe);
  EXPECT_EQ(rounds, (std::vector<std::string>{"Recover the stop of web fails on node2", "Fence "}));
}

TEST(Settling, AddsUpTheTimeoutsOnTheCriticalPath) {
  const TestCib cib = TestCib()
                          .fencing()
                          .option("stonith-timeout", "90s")
                          .resources(R"(
      <primitive id="slow"><operations><op name="start" interval="0" timeout="5min"/></operations></primitive>
      <primitive id="quick"/>)")
                          .constraints(R"(
      <rsc_location rsc="slow" node="node2" score="1"/><rsc_location rsc="quick" node="node2" score="1"/>)");
  const CriticalPath path = plan_of(cib, {"node_fail node2"}).critical_path;
  EXPECT_EQ(path.total_ms, 390'000);
  EXPECT_EQ(path.actions.front().key, "stonith");
  EXPECT_EQ(path.actions.back().key, "slow_start_0");
}

TEST(Settling, UnfencesEachNodeOnce) {
  const TestCib cib = TestCib()
                          .option("stonith-enabled", "true")
                          .resources(R"(<primitive id="scsi" class="stonith" type="fence_scsi">)" +
                                     pair_set("meta_attributes", "provides", "unfencing") +
                                     "</primitive>" + monitored("web"));
  const Plan plan = plan_from(cib.xml());
  EXPECT_EQ(plan.ending, Ending::kQuiet);
  EXPECT_FALSE(plan.has_work_left);
}

TEST(Settling, CompletesAPendingOperation) {
  const std::string xml = TestCib().primitive("web").running("web", "node1").probed().xml();
  const Plan plan = plan_from(replaced(xml, R"(op-status="0")", R"(op-status="-1")"));
  EXPECT_EQ(plan.ending, Ending::kQuiet);
  EXPECT_EQ(to_xml(plan.end.cib).find(R"(op-status="-1")"), std::string::npos);
}

TEST(Settling, CancelsAMonitorThatIsNoLongerConfigured) {
  const Plan plan = plan_from(TestCib()
                                  .primitive("web")
                                  .running("web", "node1")
                                  .result("web", "node1", "monitor", 5000, 0)
                                  .probed()
                                  .xml());
  EXPECT_EQ(plan.rounds, 1);
  EXPECT_EQ(to_xml(plan.end.cib).find("web_monitor_5000"), std::string::npos);
}

TEST(Settling, OrdersNewHistoryAfterOldThatHasALaterTime) {
  std::string xml = TestCib({"node1"})
                        .resources(monitored("web"))
                        .running("web", "node1")
                        .result("web", "node1", "monitor", 10'000, 7)
                        .xml();
  constexpr std::string_view kOwnName = R"(on_node="node1")";
  while (xml.find(kOwnName) != std::string::npos)
    xml = replaced(xml, kOwnName, R"(on_node="relay")");
  Situation situation = situation_of(xml);
  situation.environment.now.epoch = 1000;
  const Plan plan = settle(situation, {});
  EXPECT_EQ(plan.rounds, 1);
  EXPECT_EQ(effects_text(plan), "web restarted on node1");
}

TEST(Settling, RestartsOnceAfterAnEarlierMigration) {
  std::string xml =
      TestCib()
          .resources(monitored("vm", pair_set("meta_attributes", "resource-stickiness", "9")))
          .result("vm", "node1", "migrate_to", 0, 0)
          .result("vm", "node1", "stop", 0, 0)
          .result("vm", "node2", "migrate_from", 0, 0)
          .xml();
  for (const std::string task : {"operation=\"migrate_to\"", "operation=\"migrate_from\""}) {
    xml = replaced(xml, task, task + R"( migrate_source="node1" migrate_target="node2")");
  }
  Situation situation = situation_of(xml);
  situation.environment.now.epoch = 1000;
  EXPECT_EQ(settle(situation, scenario_of({"resource_fail vm"})).rounds, 1);
}

TEST(Settling, DropsTheSpareHistoriesOfAnAnonymousClone) {
  const Plan plan = plan_from(
      TestCib({"node1"})
          .resources(R"(<clone id="webs"><primitive id="web">)" +
                     pair_set("instance_attributes", "port", "80") + "</primitive></clone>")
          .result("web:0", "node1", "monitor", 0, 7, 7)
          .running("web:1", "node1")
          .xml(),
      {"param web:port=81"});
  EXPECT_EQ(plan.ending, Ending::kQuiet);
  EXPECT_EQ(effects_text(plan), "web restarted on node1");
}

TEST(Settling, MergesTwoHistoriesOfOneName) {
  const std::string xml = TestCib({"node1"})
                              .primitive("web")
                              .running("web", "node1")
                              .result("old", "node1", "monitor", 0, 7, 7)
                              .xml();
  const Plan plan = plan_from(
      replaced(xml, R"(<lrm_resource id="old")", R"(<lrm_resource id="web")"), {"disable web"});
  EXPECT_EQ(plan.ending, Ending::kQuiet);
}

TEST(Settling, ClearsAFailureThatIsKeptUnderAnotherNumber) {
  const TestCib cib = TestCib({"node1"})
                          .resources(R"(<clone id="webs">)" + monitored("web") + "</clone>")
                          .running("web:3", "node1")
                          .result("web:3", "node1", "monitor", 10'000, 7);
  EXPECT_EQ(plan_from(cib.xml(), {"disable webs", "then", "param web:port=1"}).ending,
            Ending::kQuiet);
}

TEST(Settling, StopsAtTheDeadline) {
  Situation situation = settled(TestCib().primitive("web"));
  situation.environment.limits.interrupted = [] { return Refusal::Kind::kDeadline; };
  EXPECT_EQ(refused([&] { settle(situation, scenario_of({"standby node1"})); }).kind(),
            Refusal::Kind::kDeadline);
}

// web was started with the password "old", by an agent that calls it private and `level`
// reloadable.
std::string with_password(std::string_view password) {
  const auto cib = [](std::string_view value) {
    return TestCib({"node1"})
        .resources(concat({R"(<primitive id="web"><instance_attributes>
        <nvpair name="level" value="1"/><nvpair name="password" value=")",
                           value, R"("/>
        </instance_attributes></primitive>)"}))
        .running("web", "node1")
        .xml();
  };
  const std::string digests = concat({R"(op-secure-params=" password " op-secure-digest=")",
                                      digest_parameters({{"level", "1"}}),
                                      R"(" op-force-restart=" password " op-restart-digest=")",
                                      digest_parameters({{"password", "old"}}), R"(" op-digest=)"});
  return replaced(replaced(cib("old"), "op-digest=", digests), R"(value="old")",
                  concat({R"(value=")", password, R"(")"}));
}

TEST(Passwords, ThatAnEditChangesRestartTheResourceOnce) {
  const Plan plan = plan_from(with_password("old"), {"param web:password=new"});
  EXPECT_EQ(effects_text(plan), "web restarted on node1");
  EXPECT_EQ(plan.rounds, 1);
}

TEST(Passwords, ThatDifferInTheFileCountAsChanged) {
  const Plan plan = plan_from(with_password("new"));
  EXPECT_EQ(effects_text(plan), "web restarted on node1");
  EXPECT_TRUE(assumed(plan).starts_with("passwords-changed"));
}

TEST(Passwords, ThatAreMaskedCountAsUnchanged) {
  const Plan plan = plan_from(with_password("****"));
  EXPECT_EQ(plan.rounds, 0);
  EXPECT_TRUE(assumed(plan).starts_with("passwords-masked"));
  EXPECT_EQ(effects_text(plan_from(with_password("****"), {"param web:password=new"})),
            "web restarted on node1");
}

TEST(Settling, ReloadsWhereTheAgentAllowsIt) {
  const Plan plan = plan_from(with_password("old"), {"param web:level=2"});
  EXPECT_EQ(effects_text(plan), "web reloaded on node1");
  EXPECT_EQ(plan.rounds, 1);
}

TEST(Settling, RecordsAResultOverRepeatedHistory) {
  const std::string xml = TestCib().primitive("web").running("web", "node1").probed().xml();
  for (const auto& [opening, closing] :
       {std::pair("<lrm_resource ", "</lrm_resource>"), std::pair("<lrm_rsc_op ", "/>")}) {
    const std::size_t first = xml.find(opening);
    const std::size_t end = xml.find(closing, first) + std::string_view(closing).size();
    const Situation start = situation_of(std::string(xml).insert(first, xml, first, end - first));
    EXPECT_EQ(effects_text(settle(start, scenario_of({"disable web"}))),
              "web stopped, was on node1")
        << opening;
  }
}

}  // namespace
}  // namespace forebeat::world
