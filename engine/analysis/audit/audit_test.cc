#include "engine/analysis/audit/audit.h"

#include <gtest/gtest.h>

#include "engine/analysis/audit/first_fix.h"
#include "engine/testing/test_plan.h"
#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using world::monitored;

struct Audited {
  Audit audit;
  FirstFix fix;
};

Audited audited(const world::Situation& now) {
  const std::vector<Finding> findings = validate({.document = now.cib}, now.environment);
  const AuditedCluster cluster{
      .now = now, .all_findings = findings, .findings = findings, .most_failures = 100};
  Audited result{audit(cluster, run_serially)};
  if (result.audit.needs_attention()) result.fix = first_fix(cluster, result.audit, run_serially);
  return result;
}

Audited as_it_is(const TestCib& cib) { return audited(world::situation_of(cib.xml())); }
Audited at_rest(const TestCib& cib) { return audited(world::settled(cib)); }

TestCib three_nodes() { return TestCib({"node1", "node2", "node3"}); }
TestCib shop() { return three_nodes().fencing().resources(monitored("web")); }

std::string ban(const std::string& node) {
  return R"(<rsc_location id="cli-ban-web-on-)" + node + R"(" rsc="web" node=")" + node +
         R"(" role="Started" score="-INFINITY"/>)";
}

TEST(Audit, ASoundClusterNeedsNoAttention) {
  const Audit audit = at_rest(shop()).audit;
  EXPECT_FALSE(audit.needs_attention());
  EXPECT_EQ(audit.health.aspect.text, "yes");
  EXPECT_EQ(audit.partition.text, "yes");
  EXPECT_EQ(audit.nodes.size(), 3);
  EXPECT_TRUE(audit.spare.empty());
}

TEST(Audit, AMemberWithoutPacemakerIsNotInStandby) {
  const TestCib cib =
      shop()
          .running("web", "node1")
          .running("fence", "node1")
          .probed()
          .membership("node3", R"(in_ccm="true" crmd="offline" join="down" expected="down")");
  const auto [audit, fix] = audited(world::situation_of(cib.xml()));
  EXPECT_EQ(audit.health.aspect.text, "node3 pending");
  EXPECT_TRUE(audit.needs_attention());
}

TEST(Audit, AServiceThatFlapsIsNotHealthyEvenWhileItRuns) {
  const auto audited_after = [](EpochSeconds seconds) {
    const TestCib cib = shop()
                            .running("fence", "node2")
                            .running("web", "node1")
                            .probed()
                            .transient_attribute("node1", "fail-count-web#monitor_10000", "65")
                            .transient_attribute("node1", "last-failure-web#monitor_10000",
                                                 std::to_string(TestCib::kNow - seconds));
    return audited(world::situation_of(cib.xml()));
  };
  EXPECT_EQ(audited_after(5).audit.health.aspect.text, "web flapping");
  EXPECT_EQ(audited_after(5).fix.text, "find out what makes web fail");
  EXPECT_EQ(audited_after(600).audit.health.aspect.text, "yes");
}

TEST(Audit, WarnsOfRedHealth) {
  const TestCib cib = shop()
                          .option("node-health-strategy", "migrate-on-red")
                          .node_attribute("node3", "#health-disk", "red");
  EXPECT_EQ(at_rest(cib).audit.health.aspect.text, "node3 red");
}

TEST(Audit, AStartThatHangsIsNotHealthy) {
  const TestCib cib = shop()
                          .running("fence", "node1")
                          .probed()
                          .result("web", "node1", "start", 0, 193)
                          .with("op-status", "-1");
  world::Situation now = world::situation_of(cib.xml());
  now.is_from_scheduler_input = false;
  const auto [audit, fix] = audited(now);
  EXPECT_EQ(audit.health.aspect.text, "web not up");
  EXPECT_TRUE(fix.text.starts_with("find out what keeps web")) << fix.text;
}

TEST(Audit, NeedsAttentionForAHazard) {
  const auto [audit, fix] = at_rest(shop().option("transition-delay", "1h"));
  EXPECT_TRUE(audit.validation.bad());
  EXPECT_EQ(audit.node_loss.text, "no");
  EXPECT_NE(fix.text.find("a few seconds"), std::string::npos);
}

TEST(Audit, NeedsAttentionIfTheNextRecheckTakesAServiceDown) {
  const auto [audit, fix] = at_rest(shop().constraints(R"(<rsc_location id="soon" rsc="web">
      <rule score="-INFINITY"><date_expression operation="gt" start="2026-01-01 00:10:00Z"/></rule></rsc_location>)"));
  EXPECT_EQ(audit.health.aspect.text, "web stopping");
  EXPECT_EQ(fix.text, "remove soon");
}

TEST(Audit, NamesTheNodeThatCannotBeLostAndTheEditThatMendsIt) {
  const auto [audit, fix] = at_rest(shop().constraints(ban("node1") + ban("node2")));
  EXPECT_FALSE(audit.health.aspect.bad());
  EXPECT_EQ(audit.node_loss.text, "not node3");
  EXPECT_TRUE(audit.nodes[0].survives_loss);
  EXPECT_FALSE(audit.nodes[2].survives_loss);
  EXPECT_TRUE(fix.text.starts_with("clear cli-ban-web-on-node")) << fix.text;
  EXPECT_EQ(fix.edits.size(), 1);
}

TEST(Audit, WithoutFencingNoLossIsSurvived) {
  const auto [audit, fix] = at_rest(three_nodes().resources(monitored("web")));
  EXPECT_EQ(audit.fencing.text, "off");
  EXPECT_EQ(audit.node_loss.text, "no");
  for (const NodeAudit& node : audit.nodes) EXPECT_FALSE(node.survives_loss);
  EXPECT_EQ(fix.text, "configure a fence device and enable fencing");
}

TEST(Audit, TwoNodesWithoutFencingSplitTheirBrain) {
  const Audit audit = at_rest(TestCib().resources(monitored("web"))).audit;
  EXPECT_EQ(audit.partition.text, "split brain");
}

TEST(Audit, WhatIsDownIsMendedBeforeFencing) {
  const auto [audit, fix] = at_rest(three_nodes()
                                        .resources(monitored("web"))
                                        .constraints(ban("node1") + ban("node2") + ban("node3")));
  EXPECT_EQ(audit.health.aspect.text, "web down");
  EXPECT_TRUE(fix.text.starts_with("clear cli-ban")) << fix.text;
}

TEST(Audit, HealthIsJudgedBeforeTheClusterRecovers) {
  const auto [audit, fix] =
      as_it_is(shop().running("web", "node1").result("web", "node1", "monitor", 10000, 7).probed());
  EXPECT_EQ(audit.health.aspect.text, "web down");
  EXPECT_EQ(audit.node_loss.text, "yes");
  EXPECT_EQ(fix.text, "let the cluster finish its transition");
}

TEST(Audit, AServiceThatIsAboutToStopIsNotHealthy) {
  const TestCib cib = shop()
                          .running("web", "node1")
                          .probed()
                          .constraints(ban("node1") + ban("node2") + ban("node3"));
  EXPECT_EQ(as_it_is(cib).audit.health.aspect.text, "web stopping");
}

TEST(Audit, AnOfflineNodeCallsForAttentionAndOneInStandbyDoesNot) {
  const TestCib five =
      TestCib({"node1", "node2", "node3", "node4", "node5"}).fencing().resources(monitored("web"));
  const auto [audit, fix] = at_rest(TestCib(five).offline("node5"));
  EXPECT_EQ(audit.health.aspect.text, "node5 offline");
  EXPECT_EQ(fix.text, "bring node5 back");
  const Audit standby = at_rest(TestCib(five).node_attribute("node5", "standby", "on")).audit;
  EXPECT_EQ(standby.health.aspect.grade, Grade::kWarning);
  EXPECT_FALSE(standby.needs_attention());
}

// The nodes offer 8, 6 and 4 processors.
TestCib hosts(std::string_view need_of_each) {
  return three_nodes()
      .fencing()
      .option("placement-strategy", "balanced")
      .node_xml("node1", utilization({{"cpu", "8"}}))
      .node_xml("node2", utilization({{"cpu", "6"}}))
      .node_xml("node3", utilization({{"cpu", "4"}}))
      .resources(monitored("a", utilization({{"cpu", need_of_each}})) +
                 monitored("b", utilization({{"cpu", need_of_each}})));
}

TEST(Audit, GivesTheCapacityToSpareAfterTheWorstLoss) {
  const Audit audit = at_rest(hosts("3")).audit;
  ASSERT_EQ(audit.spare.size(), 1);
  EXPECT_EQ(audit.spare[0].lost_node, "node1");
  EXPECT_EQ(audit.spare[0].capacity, 10);
  EXPECT_EQ(audit.capacity.text, "4 cpu");
}

TEST(Audit, AServiceThatFindsNoRoomStillCounts) {
  const Audit audit = at_rest(hosts("6")).audit;
  EXPECT_EQ(audit.capacity.text, "-2 cpu");
  EXPECT_TRUE(audit.capacity.bad());
}

TEST(Audit, ACloneNeedsNoRoomForTheInstanceThatIsLost) {
  const std::string clone =
      R"(<clone id="logs">)" + monitored("log", utilization({{"cpu", "1"}})) + "</clone>";
  EXPECT_EQ(at_rest(hosts("2").resources(clone)).audit.capacity.text, "4 cpu");
}

TEST(Audit, ANodeInStandbyOffersNothing) {
  EXPECT_EQ(at_rest(hosts("2").node_attribute("node3", "standby", "on")).audit.capacity.text,
            "2 cpu");
}

TEST(Audit, UtilizationThatPacemakerIgnoresIsNotReported) {
  EXPECT_TRUE(at_rest(hosts("3").option("placement-strategy", "default")).audit.spare.empty());
}

}  // namespace
}  // namespace forebeat::analysis
