#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/base/words.h"
#include "engine/testing/refused.h"
#include "engine/world/fencer/testing/devices.h"
#include "engine/world/outcomes.h"
#include "engine/world/quorum/corosync_conf.h"
#include "engine/world/testing/stories.h"

namespace forebeat::world {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// web runs on node1.
TestCib cluster_of(int size, const std::string& device = fence_device("fence")) {
  std::vector<std::string> nodes;
  for (int number = 1; number <= size; ++number) nodes.push_back("node" + std::to_string(number));
  return TestCib(nodes)
      .option("stonith-enabled", device.empty() ? "false" : "true")
      .resources(device + monitored("web"))
      .constraints(R"(<rsc_location rsc="web" node="node1" score="100"/>)");
}

TestCib with_db(TestCib cib) {
  return cib.resources(promotable("db"))
      .node_attribute("node1", "master-db", "90")
      .node_attribute("node2", "master-db", "80");
}

TestCib with_sbd(int size) {
  return cluster_of(size, "")
      .option("stonith-enabled", "true")
      .option("have-watchdog", "true")
      .option("stonith-watchdog-timeout", "10s");
}

Plan with_corosync(const TestCib& cib, std::string_view quorum, const Story& story) {
  Situation start = settled(cib);
  start.quorum = Quorum(std::make_shared<const QuorumRules>(
      read_corosync_conf(concat({"quorum {\nprovider: corosync_votequorum\n", quorum, "\n}\n"}))));
  refresh_status(start);
  return settle(start, scenario_of(story));
}

std::vector<std::string> split_brain(const Plan& plan) {
  std::vector<std::string> texts;
  texts.reserve(plan.split_brain.size());
  for (const DoubleActivity& activity : plan.split_brain) texts.push_back(describe(activity));
  return texts;
}

// Who is fenced in each outcome.
std::vector<std::string> outcomes(const TestCib& cib, const Story& story) {
  std::vector<std::string> fenced;
  for_each_outcome(settled(cib), [&](const Situation& start) {
    const Plan plan = settle(start, scenario_of(story));
    fenced.push_back(list_text(plan.fenced_nodes));
    return plan.races;
  });
  return fenced;
}

TEST(Partition, TheSideWithQuorumFencesTheOther) {
  const Plan plan = plan_of(cluster_of(3), {"partition node1"});
  EXPECT_THAT(effects_text(plan), HasSubstr("web moved from node1"));
  const PartitionReport& report = plan.partitions.at(0);
  EXPECT_TRUE(report.rest.has_quorum && report.rest.survives);
  EXPECT_FALSE(report.cut_off.has_quorum || report.cut_off.survives);
  EXPECT_THAT(report.rest.fences, ElementsAre("node1"));
  EXPECT_THAT(plan.races, IsEmpty());
  EXPECT_THAT(plan.split_brain, IsEmpty());
}

TEST(Partition, EitherSideMayBeNamed) {
  const Plan plan = plan_of(cluster_of(3), {"partition node2,node3"});
  EXPECT_THAT(plan.fenced_nodes, ElementsAre("node1"));
  EXPECT_TRUE(plan.end.status->has_quorum);
  EXPECT_THAT(effects_text(plan), HasSubstr("web moved from node1"));
}

TEST(Partition, EqualHalvesStopUntilTheyMeetAgain) {
  const Plan apart = plan_of(cluster_of(4), {"partition node3", "partition node4"});
  EXPECT_THAT(apart.fenced_nodes, IsEmpty());
  EXPECT_THAT(effects_text(apart), HasSubstr("web stopped"));
  const Plan healed = settle(apart.end, scenario_of({"heal true"}));
  EXPECT_EQ(effects_text(healed), "web started on node1");
  EXPECT_THAT(healed.fenced_nodes, IsEmpty());
}

TEST(Partition, WithoutFencingTwoNodesBothRunEverything) {
  const Plan plan = plan_of(with_db(cluster_of(2, "")), {"partition node2", "then", "heal true"});
  EXPECT_THAT(split_brain(plan), ElementsAre("db is promoted on both sides, on node1 and node2",
                                             "web runs on both sides, on node1 and node2"));
  EXPECT_THAT(effects_text(plan), HasSubstr("web restarted on node1"));
}

TEST(Partition, WhatDoesNotWaitForFencingMayOverlap) {
  const std::string brief = "may briefly run on both sides";
  EXPECT_THAT(split_brain(plan_of(cluster_of(3, ""), {"partition node1"})),
              ElementsAre(HasSubstr(brief)));
  EXPECT_THAT(split_brain(plan_of(cluster_of(3), {"meta web:requires=quorum", "partition node1"})),
              ElementsAre(HasSubstr(brief)));
  EXPECT_THAT(plan_of(cluster_of(3, ""), {"partition node3"}).split_brain, IsEmpty());
}

TEST(Partition, ACloneMayRunOnBothSides) {
  const TestCib cib = TestCib().resources("<clone id='c'>" + monitored("ping") + "</clone>");
  EXPECT_THAT(plan_of(cib, {"partition node2"}).split_brain, IsEmpty());
}

TEST(Partition, WhatRunsOnTheOtherSideIsNotLost) {
  const Plan plan = plan_of(cluster_of(3, ""), {"partition node1,node2"});
  EXPECT_FALSE(plan.end.status->has_quorum);
  EXPECT_EQ(effects_text(plan), "");
}

TEST(Partition, AnEventGoesToTheSideOfItsNode) {
  const Plan plan =
      plan_of(cluster_of(3, ""), {"partition node1,node2", "then", "resource_fail web"});
  EXPECT_EQ(effects_text(plan), "web restarted on node1");
}

TEST(Partition, AnEditMadeMeanwhileOutlivesTheHealing) {
  const Plan plan = plan_of(cluster_of(3, ""),
                            {"partition node1,node2", "then", "disable web", "then", "heal true"});
  EXPECT_THAT(effects_text(plan), HasSubstr("web stopped"));
}

TEST(Partition, ARemoteNodeGoesOnRunningUntilItIsFenced) {
  const auto on_remote = [](TestCib cib) {
    return cib.resources(remote_node("far"))
        .constraints(R"(<rsc_location rsc="web" node="far" score="500"/>)");
  };
  const Plan fenced = plan_of(on_remote(cluster_of(3)), {"partition far"});
  EXPECT_THAT(fenced.fenced_nodes, ElementsAre("far"));
  EXPECT_THAT(fenced.split_brain, IsEmpty());
  EXPECT_THAT(split_brain(plan_of(on_remote(cluster_of(3, "")), {"partition far", "wait 16min"})),
              ElementsAre("web runs on both sides, on far and node1"));
}

TEST(Partition, RefusesWhatIsNoPartition) {
  const auto message = [](const Story& story) {
    return refused([&] { plan_of(cluster_of(4), story); }).diagnostic().message;
  };
  EXPECT_THAT(message({"partition node1,node2,node3,node4"}), HasSubstr("one side only"));
  EXPECT_THAT(message({"partition node9"}), HasSubstr("node9"));
  EXPECT_THAT(message({"partition node1,node2", "then", "partition node3"}), HasSubstr("heal"));
}

TEST(FenceRace, WithoutADelayEitherOrBothAreFenced) {
  EXPECT_THAT(outcomes(cluster_of(2), {"partition node1"}),
              ElementsAre("node2", "node1", testing::AnyOf("node1 and node2", "node2 and node1")));
}

TEST(FenceRace, ThatKillsBothIsNotSaidToLeaveOneUnfenced) {
  Situation start = settled(cluster_of(2));
  start.race_winners = {RaceWinner::kNeither};
  const Plan plan = settle(start, scenario_of({"partition node1"}));
  EXPECT_EQ(plan.fenced_nodes.size(), 2);
  EXPECT_THAT(plan.ending_reason, testing::Not(HasSubstr("cannot be fenced")));
}

TEST(FenceRace, ARandomDelayLeavesOneWinner) {
  EXPECT_THAT(outcomes(cluster_of(2, fence_device("fence", {{"pcmk_delay_max", "15s"}})),
                       {"partition node2"}),
              ElementsAre("node2", "node1"));
}

TEST(FenceRace, AHeadStartSettlesIt) {
  EXPECT_THAT(outcomes(cluster_of(2, fence_device("fence", {{"pcmk_delay_base", "node2:5s"}})),
                       {"partition node2"}),
              ElementsAre("node1"));
  EXPECT_THAT(outcomes(cluster_of(2).option("priority-fencing-delay", "15s"),
                       {"meta web:priority=10", "move web@node2", "then", "partition node2"}),
              ElementsAre("node1"));
  EXPECT_THAT(outcomes(cluster_of(2), {"fence_fail node2", "partition node2"}),
              ElementsAre("node1"));
}

TEST(FenceRace, AQuorumDeviceSettlesIt) {
  EXPECT_THAT(outcomes(cluster_of(2), {"quorum true", "partition node1"}), ElementsAre("node2"));
  const Plan plan = with_corosync(
      cluster_of(2),
      "expected_votes: 3\ndevice {\nmodel: net\nnet {\nhost: q\ntie_breaker: highest\n}\n}",
      {"partition node2"});
  EXPECT_THAT(plan.fenced_nodes, ElementsAre("node1"));
  EXPECT_THAT(plan.races, IsEmpty());
}

TEST(Watchdog, ResetsNodesThatLoseQuorum) {
  EXPECT_THAT(plan_of(with_sbd(2), {"node_fail node1"}).fenced_nodes, ElementsAre("node2"));
  EXPECT_EQ(effects_text(plan_of(with_sbd(2), {"node_fail node2"})), "");
  EXPECT_THAT(with_corosync(with_sbd(2), "expected_votes: 2\ntwo_node: 1", {"node_fail node2"})
                  .fenced_nodes,
              ElementsAre("node1"));
  EXPECT_THAT(plan_of(with_sbd(3), {"partition node1"}).split_brain, IsEmpty());
}

TEST(Watchdog, IsTrustedInVainIfQuorumIsIgnored) {
  EXPECT_THAT(
      split_brain(plan_of(with_sbd(3).option("no-quorum-policy", "ignore"), {"partition node1"})),
      ElementsAre(HasSubstr("web runs on both sides")));
}

TEST(Votes, LastManStandingCountsAnewAfterItsWindow) {
  const auto keeps_quorum = [](const Story& story) {
    return with_corosync(cluster_of(4), "expected_votes: 4\nlast_man_standing: 1", story)
        .end.status->has_quorum;
  };
  EXPECT_TRUE(keeps_quorum({"node_fail node4", "wait 10s", "then", "node_fail node3"}));
  EXPECT_TRUE(keeps_quorum({"node_fail node4", "then", "wait 1min", "then", "node_fail node3"}));
  EXPECT_FALSE(keeps_quorum({"wait 1h", "then", "node_fail node4", "then", "node_fail node3"}));
  EXPECT_FALSE(keeps_quorum({"node_fail node4", "node_fail node3"}));
}

TEST(Votes, LastManStandingDoesNotCountAnewWhenNodesJoin) {
  EXPECT_FALSE(with_corosync(cluster_of(4), "expected_votes: 4\nlast_man_standing: 1",
                             {"node_shutdown node3", "node_shutdown node4", "then", "node_up node3",
                              "wait 1min", "then", "node_shutdown node3"})
                   .end.status->has_quorum);
}

TEST(Votes, LastManStandingIsNotTakenToHaveCountedAnewBeforeThePlan) {
  const auto keeps_quorum = [](std::string_view expected) {
    return with_corosync(cluster_of(4).offline("node4"),
                         concat({expected, "\nlast_man_standing: 1"}),
                         {"wait 1min", "then", "node_shutdown node3"})
        .end.status->has_quorum;
  };
  EXPECT_FALSE(keeps_quorum("expected_votes: 4"));
  EXPECT_TRUE(keeps_quorum("expected_votes: 3"));
}

TEST(Votes, AreCountedAsConfiguredAfterAColdStart) {
  const Story story = {"node_shutdown node4", "wait 1min",           "then", "node_shutdown node1",
                       "node_shutdown node2", "node_shutdown node3", "then", "node_up node1",
                       "node_up node2"};
  for (const char* option : {"last_man_standing: 1", "auto_tie_breaker: 1"}) {
    EXPECT_FALSE(with_corosync(cluster_of(4), concat({"expected_votes: 4\n", option}), story)
                     .end.status->has_quorum)
        << option;
  }
}

TEST(Votes, AShutdownThatFreezesTheClusterStrandsWhatHasNotStarted) {
  const auto app_runs = [](const std::string& leaving, const std::string& spare) {
    const TestCib cib = TestCib({"node1", "node2", "node3"})
                            .fencing()
                            .option("no-quorum-policy", "freeze")
                            .resources(concat({R"(<group id="site">)", monitored("fs"),
                                               monitored("ip"), monitored("app"), "</group>"}))
                            .constraints(concat({R"(<rsc_location rsc="site" score="100" node=")",
                                                 leaving, R"("/>)"}));
    const Plan plan = plan_of(cib, {"node_shutdown " + spare, "then", "node_shutdown " + leaving});
    return plan.activities.contains("app") && !plan.activities.at("app").started_on.empty();
  };
  EXPECT_FALSE(app_runs("node2", "node3"));
  EXPECT_TRUE(app_runs("node1", "node3")) << "the DC finishes its transition first";
}

TEST(OldCopies, ANodeThatBootsAloneHasMissedTheEdits) {
  const auto in_standby = [](const Story& boot) {
    Story story = {"standby node2",   "then", "node_shutdown node2", "then",
                   "unstandby node2", "then", "node_shutdown node1", "then"};
    story.insert(story.end(), boot.begin(), boot.end());
    return plan_of(cluster_of(2), story).end.status->nodes.back().standby;
  };
  EXPECT_TRUE(in_standby({"node_up node2"}));
  EXPECT_FALSE(in_standby({"node_up node2", "node_up node1"}));
  EXPECT_FALSE(in_standby({"node_up node2", "then", "node_up node1"}));
  EXPECT_FALSE(in_standby({"node_up node1", "then", "node_up node2"}));
  EXPECT_FALSE(in_standby({"node_up node2", "unstandby node2"}));
}

TEST(Quorum, LastManStandingIsSaidToNeedItsWindow) {
  EXPECT_NE(assumed(with_corosync(cluster_of(4), "expected_votes: 4\nlast_man_standing: 1",
                                  {"node_fail node4"}))
                .find("last-man-standing"),
            std::string::npos);
}

TEST(CriticalPath, CountsTheDelayOfAStart) {
  const auto total = [](std::string_view delay) {
    return plan_of(
               TestCib().resources(concat(
                   {R"(<primitive id="web"><operations><op name="start" interval="0" start-delay=")",
                    delay, R"("/></operations></primitive>)"})),
               {"standby node1"})
        .critical_path.total_ms;
  };
  EXPECT_EQ(total("10min"), total("0") + 600'000);
}

TEST(FenceAttempts, DelaysCountOnTheCriticalPath) {
  const auto total = [](const TestCib& cib) {
    return plan_of(cib, {"node_fail node1"}).critical_path.total_ms;
  };
  EXPECT_EQ(total(cluster_of(3, fence_device("fence", {{"pcmk_delay_max", "15s"}}))),
            total(cluster_of(3)) + 15'000);
}

TEST(FenceAttempts, AnIncompleteLevelLeavesTheNodeOffAndUnclean) {
  const TestCib cib =
      cluster_of(3, fence_device("ipmi") + fence_device("pdu", {{"target-role", "Stopped"}}))
          .configuration(R"(<fencing-topology>
          <fencing-level target="node1" index="1" devices="ipmi,pdu"/></fencing-topology>)");
  const Plan plan = plan_of(cib, {"op_fail web:stop", "resource_fail web"});
  const NodeStatus& node = plan.end.status->nodes.front();
  EXPECT_TRUE(node.unclean && !node.online);
  EXPECT_THAT(plan.fenced_nodes, IsEmpty());
}

TEST(FenceAttempts, UnfencingCanFail) {
  const TestCib cib = cluster_of(3).configuration(
      "<rsc_defaults>" + pair_set("meta_attributes", "requires", "unfencing") + "</rsc_defaults>");
  const Plan plan = plan_of(cib, {"node_fail node1", "then", "fence_fail node1", "node_up node1"});
  EXPECT_THAT(plan.ending_reason, HasSubstr("node1 cannot be unfenced"));
}

}  // namespace
}  // namespace forebeat::world
