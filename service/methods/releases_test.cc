// The release that each analysis answers as, and the comparison of two releases.

#include <gtest/gtest.h>

#include "engine/testing/refused.h"
#include "engine/testing/test_cib.h"
#include "service/methods/check.h"
#include "service/methods/diff.h"
#include "service/methods/plan.h"
#include "service/methods/schedule.h"
#include "service/methods/validate.h"

namespace forebeat::service {
namespace {

bool holds(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

TestCib old_cluster(const std::vector<std::string>& nodes = {"node1", "node2"}) {
  return TestCib(nodes)
      .option("dc-version", "2.1.5-a3f44794f94")
      .cib_attribute("crm_feature_set", "3.16.1")
      .cib_attribute("validate-with", "pacemaker-3.9")
      .fencing()
      .running("fence", "node1")
      .probed();
}

TestCib with_nagios() {
  return old_cluster().resources(R"(<primitive id="watch" class="nagios" type="check_tcp"/>)");
}

v1::PlanResponse plan_for(const TestCib& cib, const std::string& version = "") {
  v1::PlanRequest request;
  request.set_cib(cib.xml());
  request.set_pacemaker_version(version);
  request.set_format(v1::FORMAT_TEXT);
  request.set_show_resulting_cib(true);
  v1::PlanResponse response;
  handle_plan({}, request, response);
  return response;
}

v1::DiffResponse upgrade_of(const TestCib& cib, const std::string& version) {
  v1::DiffRequest request;
  request.set_cib(cib.xml());
  request.set_upgrade_to(version);
  request.set_format(v1::FORMAT_TEXT);
  v1::DiffResponse response;
  handle_diff({}, request, response);
  return response;
}

TEST(Releases, AnAnalysisTakesTheCibsAndNamesIt) {
  const v1::PlanResponse plan = plan_for(with_nagios());
  EXPECT_PRED2(holds, plan.output(), "Answered as Pacemaker 2.1.5 (from dc-version).");
  EXPECT_PRED2(holds, plan.resulting_cib(), R"(validate-with="pacemaker-3.9")");
  EXPECT_PRED2(holds, plan.resulting_cib(), "check_tcp");
  const v1::PlanResponse overruled = plan_for(with_nagios(), "3.0.1");
  EXPECT_EQ(overruled.pacemaker_release(), "Pacemaker 3.0.1 (as requested)");
  EXPECT_PRED2(holds, overruled.resulting_cib(), R"(validate-with="pacemaker-4.0")");
}

TEST(Releases, AnUnknownOneIsAnAssumption) {
  const v1::PlanResponse plan = plan_for(old_cluster().option("dc-version", "2.0.3-4b1f869f0f"));
  EXPECT_PRED2(holds, plan.output(), "Pacemaker 2.0.3, which is taken to decide as 2.0.5 does");
}

TEST(Releases, ScheduleAnswersAsCrmSimulateUnlessAsked) {
  const auto decisions = [](const std::string& version) {
    v1::ScheduleRequest request;
    request.set_cib(with_nagios().xml());
    request.set_pacemaker_version(version);
    v1::ScheduleResponse response;
    handle_schedule({}, request, response);
    return response.decisions_size();
  };
  EXPECT_EQ(decisions(""), 0);
  EXPECT_EQ(decisions("auto"), 1);
}

TEST(Releases, ValidateJudgesByTheClusters) {
  v1::ValidateRequest request;
  request.set_cib(with_nagios().option("node-pending-timeout", "1h").xml());
  v1::ValidateResponse response;
  handle_validate({}, request, response);
  EXPECT_PRED2(holds, response.DebugString(), "2.1.5 does not know node-pending-timeout");
  EXPECT_FALSE(holds(response.DebugString(), "dropped-by-upgrade"));
}

TEST(Releases, ASuiteCanNameOne) {
  v1::CheckRequest request;
  request.set_cib(old_cluster().xml());
  request.set_suite(
      "version: 1\npacemaker_version: 2.1.10\nchecks: [{name: up, expect: [{untouched: "
      "[fence]}]}]");
  v1::CheckResponse whole;
  handle_check({}, request, [&](v1::CheckResponse& part) { whole.MergeFrom(part); });
  ASSERT_EQ(whole.summary().pacemaker_releases_size(), 1);
  EXPECT_EQ(whole.summary().pacemaker_releases(0), "Pacemaker 2.1.10 (as requested)");
}

TEST(Upgrade, OfAPlainClusterDoesNotMatter) {
  const auto diff = upgrade_of(old_cluster().primitive("web").running("web", "node2"), "3.0.1");
  EXPECT_FALSE(diff.upgrade().matters()) << diff.output();
  EXPECT_FALSE(diff.disruptive() || diff.unsafe());
}

TEST(Upgrade, SaysWhatAGoodAnswerRestsOn) {
  const auto diff =
      upgrade_of(old_cluster().primitive("web").running("web", "node2").lost("node2"), "3.0.1");
  EXPECT_FALSE(diff.upgrade().matters()) << diff.output();
  EXPECT_PRED2(holds, diff.summary(), "once the cluster has fenced node2");
}

TEST(Upgrade, NamesWhatIsDroppedAndStopped) {
  const auto diff = upgrade_of(with_nagios().running("watch", "node2"), "3.0.1");
  EXPECT_TRUE(diff.upgrade().matters());
  ASSERT_EQ(diff.upgrade().dropped_size(), 1);
  EXPECT_EQ(diff.upgrade().dropped(0).xml_id(), "watch");
  ASSERT_EQ(diff.effects_size(), 1);
  EXPECT_EQ(diff.effects(0).effect().kind(), v1::EFFECT_KIND_STOPPED);
  EXPECT_FALSE(upgrade_of(with_nagios().running("watch", "node2"), "2.1.10").upgrade().matters());
}

TEST(Upgrade, TellsWhatMaintenanceHides) {
  const auto diff = upgrade_of(
      with_nagios().running("watch", "node2").option("maintenance-mode", "true"), "3.0.1");
  EXPECT_TRUE(diff.disruptive());
  EXPECT_EQ(diff.later(0).effects(0).effect().kind(), v1::EFFECT_KIND_STOPPED);
}

TEST(Upgrade, NamesWhatIsRefused) {
  const auto diff =
      upgrade_of(old_cluster().cib_attribute("validate-with", "pacemaker-next"), "3.0.1");
  EXPECT_TRUE(diff.upgrade().matters());
  EXPECT_PRED2(holds, diff.output(), "does not know the schema pacemaker-next");
}

// Until 3.0 a node without the attribute is banned.
TEST(Upgrade, NamesANodeLossThatEndsDifferently) {
  const auto diff = upgrade_of(
      old_cluster({"node1", "node2", "node3"})
          .primitive("web")
          .running("web", "node2")
          .node_attribute("node2", "speed", "5")
          .constraints(
              R"(<rsc_location rsc="web"><rule score-attribute="speed">)"
              R"(<expression attribute="#uname" operation="defined"/></rule></rsc_location>)"),
      "3.0.1");
  EXPECT_TRUE(diff.upgrade().matters());
  EXPECT_EQ(diff.effects_size(), 0);
  ASSERT_EQ(diff.node_losses_size(), 1);
  EXPECT_EQ(diff.node_losses(0).node(), "node2");
  EXPECT_PRED2(holds, diff.output(), "web ends on node3, not stopped");
}

// Until 3.0 the last of two pairs in an operation's meta-attributes wins.
TestCib with_two_values(std::string_view name, std::string_view first, std::string_view last) {
  return old_cluster()
      .resources(concat({R"(<primitive id="db" class="ocf" provider="x" type="y"><operations>)",
                         R"(<op name="monitor" interval="10s"><meta_attributes><nvpair name=")",
                         name, R"(" value=")", first, R"("/><nvpair name=")", name, R"(" value=")",
                         last, R"("/></meta_attributes></op></operations></primitive>)"}))
      .running("db", "node2");
}

TEST(Upgrade, NamesATimeoutThatIsReadDifferently) {
  const auto diff = upgrade_of(with_two_values("timeout", "5s", "90s"), "3.0.1");
  EXPECT_TRUE(diff.upgrade().matters());
  EXPECT_FALSE(diff.unsafe());
  EXPECT_PRED2(holds, diff.output(), "db: the timeout of its 10s monitor becomes 5s");
}

TEST(Upgrade, IsUnsafeIfTheFailureOfAResourceDoesMoreHarm) {
  const auto diff = upgrade_of(with_two_values("on-fail", "fence", "restart"), "3.0.1");
  EXPECT_TRUE(diff.unsafe());
  EXPECT_PRED2(holds, diff.output(), "node2 is fenced; today it is restarted");
}

TEST(Upgrade, FromPacemaker1NamesWhatTheNextMajorReleaseDrops) {
  const auto diff = upgrade_of(TestCib({"node1", "node2"})
                                   .option("dc-version", "1.1.23-1.el7")
                                   .cib_attribute("crm_feature_set", "3.0.14")
                                   .cib_attribute("validate-with", "pacemaker-2.10")
                                   .option("notification-agent", "/bin/tell"),
                               "2.1.5");
  EXPECT_PRED2(holds, diff.output(), "Pacemaker 2.0 drops the option notification-agent");
}

TEST(Upgrade, FromPacemaker1ShowsWhatFollowsFromALostDefault) {
  const auto diff = upgrade_of(old_cluster()
                                   .option("dc-version", "1.1.23-1.el7")
                                   .cib_attribute("validate-with", "pacemaker-2.10")
                                   .option("default-action-timeout", "200s")
                                   .configuration("<op_defaults/>")
                                   .primitive("db"),
                               "2.1.5");
  EXPECT_PRED2(holds, diff.output(), "db: the timeout of its stop becomes 20s");
}

TEST(Upgrade, SaysHowManyResourcesItHasNotMadeFail) {
  TestCib cib = with_two_values("on-fail", "fence", "restart");
  for (int count = 0; count < 120; ++count) cib.primitive("a" + std::to_string(count));
  const auto diff = upgrade_of(cib, "3.0.1");
  EXPECT_TRUE(diff.unsafe());
  EXPECT_PRED2(holds, diff.summary(), "only the settings are compared");
}

TEST(Upgrade, MakesOneResourceOfEachSortFail) {
  TestCib cib =
      old_cluster()
          .resources(R"(<primitive id="zope" class="ocf" provider="x" type="y"><operations>
                        <op name="monitor" interval="10s"><meta_attributes>
                          <nvpair name="role_after_failure" value="Stopped"/></meta_attributes></op>
                        </operations></primitive>)")
          .running("zope", "node2");
  for (int count = 0; count < 120; ++count) cib.primitive("a" + std::to_string(count));
  EXPECT_PRED2(holds, upgrade_of(cib, "3.0.1").output(), "when zope fails");
}

TEST(Upgrade, To3NeedsASchema) {
  std::string xml = old_cluster().xml();
  const std::string_view schema = R"(validate-with="pacemaker-3.9")";
  xml.erase(xml.find(schema), schema.size());
  v1::DiffRequest request;
  request.set_cib(xml);
  request.set_upgrade_to("3.0.1");
  v1::DiffResponse diff;
  handle_diff({}, request, diff);
  EXPECT_TRUE(diff.unsafe());
  EXPECT_EQ(diff.new_findings(0).code(), "schema-version-missing");
}

TEST(Upgrade, OfAnUnvalidatedCibLosesItsMasterResources) {
  const auto diff = upgrade_of(
      old_cluster()
          .cib_attribute("validate-with", "none")
          .resources(
              R"(<master id="ms"><primitive id="db" class="ocf" provider="x" type="y"/></master>)")
          .running("db", "node2"),
      "3.0.1");
  EXPECT_TRUE(diff.disruptive());
  EXPECT_PRED2(holds, diff.output(), "<master> ms cannot be used");
}

TEST(Upgrade, NeedsAKnownRelease) {
  for (const char* version : {"auto", "4.0.0"}) {
    EXPECT_EQ(refused([&] { upgrade_of(old_cluster(), version); }).diagnostic().code,
              "unknown-pacemaker-version");
  }
}

}  // namespace
}  // namespace forebeat::service
