#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "engine/world/agents/behaviour/trial.h"

namespace forebeat::world::agents {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

TestCib hana_cluster(std::string_view agent, std::string_view parameters, int nodes = 2) {
  TestCib cib = cluster_of(nodes, database(agent, concat({"SID=Q07 ", parameters}),
                                           "clone-max=2 resource-stickiness=1000"));
  return cib.node_attribute(nodes == 2 ? "a" : "b", "hana_q07_site", "north")
      .node_attribute(nodes == 2 ? "b" : "c", "hana_q07_site", "south");
}

constexpr std::string_view kTakeover = "PREFER_SITE_TAKEOVER=true";
constexpr std::string_view kAutomatic = "PREFER_SITE_TAKEOVER=yes AUTOMATED_REGISTER=true";
constexpr std::string_view kCut = "option hana_q07_site_srHook_south=SFAIL";

class Hana : public ::testing::TestWithParam<std::string_view> {
 protected:
  static Trial pair(std::string_view parameters) {
    return Trial(hana_cluster(GetParam(), parameters));
  }
};

INSTANTIATE_TEST_SUITE_P(ClassicAndAngi, Hana,
                         ::testing::Values("heartbeat:SAPHana", "suse:SAPHanaController"));

TEST_P(Hana, StartsFromColdOnTheFirstNode) {
  EXPECT_EQ(pair(kTakeover).after(""), "P R");
  EXPECT_EQ(pair(kTakeover).values_after(""), "150 100");
  EXPECT_EQ(pair(kTakeover).values_after("", "hana_q07_clone_state"), "PROMOTED DEMOTED");
}

TEST_P(Hana, StartsFromColdWhereTheHookLastSawThePrimary) {
  EXPECT_EQ(Trial(hana_cluster(GetParam(), kTakeover).option("hana_q07_site_srHook_south", "PRIM"))
                .after(""),
            "R P");
}

TEST_P(Hana, IgnoresANodeThatOnlyVotes) {
  const Trial trial(
      hana_cluster(GetParam(), kAutomatic, 3)
          .constraints(R"(<rsc_location rsc="db-clone" node="a" score="-INFINITY"/>)"));
  EXPECT_EQ(trial.after(""), "- P R");
  EXPECT_EQ(trial.after("resource_fail db@b"), "- R P");
}

TEST_P(Hana, TakesOverFromANodeThatLeavesWhetherOrNotThatIsPreferred) {
  for (const Trial& trial : {pair(kTakeover), pair("")}) {
    EXPECT_EQ(trial.after("node_fail a"), "-! P");
    EXPECT_EQ(trial.after("node_shutdown a"), "- P");
    EXPECT_EQ(trial.after("standby a"), "- P");
  }
}

TEST_P(Hana, LeavesAFormerPrimaryStoppedUntilItIsRepaired) {
  const Trial trial = pair(kTakeover);
  EXPECT_EQ(trial.after("resource_fail db@a"), "- P");
  EXPECT_EQ(trial.after("move db@b; clear db"), "- P");
  EXPECT_EQ(trial.after("node_fail a; node_up a"), "-! P");
  EXPECT_EQ(trial.after("standby a; unstandby a; cleanup db"), "- P");
  EXPECT_EQ(trial.after("standby a; unstandby a; node_fail b"), "- -!");
  EXPECT_EQ(trial.after("resource_fail db@a; repair db@a"), "R P");
  EXPECT_EQ(trial.after("standby a; repair db-clone; unstandby a; standby b"), "P -");
  EXPECT_EQ(trial.saved_after("resource_fail db@a").after("cleanup db"), "- P");
  EXPECT_EQ(trial.saved_after("resource_fail db@a").after("repair db"), "R P");
}

TEST_P(Hana, RegistersAFormerPrimaryIfItMay) {
  const Trial trial = pair(kAutomatic);
  EXPECT_EQ(trial.after("resource_fail db@a"), "R P");
  EXPECT_EQ(trial.after("move db@b; clear db"), "R P");
  EXPECT_EQ(trial.after("node_fail a; node_up a"), "R! P");
  EXPECT_EQ(trial.values_after("standby a; unstandby a"), "100 150");
  EXPECT_EQ(trial.after("resource_fail db@a; resource_fail db@b"), "P R");
  EXPECT_THAT(trial.plan("resource_fail db@a").end.agents.repairs(), IsEmpty());
}

TEST_P(Hana, RestartsAKilledPrimaryThatCannotOrNeedNotHandOver) {
  EXPECT_EQ(pair("").after("resource_fail db@a"), "P R");
  EXPECT_EQ(pair(kTakeover).saved_after(kCut).after("resource_fail db@a"), "P R");
}

TEST_P(Hana, NeverTakesOverIfToldSo) {
  EXPECT_EQ(pair("PREFER_SITE_TAKEOVER=never").values_after(""), "150 -INFINITY");
  EXPECT_EQ(pair("PREFER_SITE_TAKEOVER=never").after("node_fail a"), "-! R");
}

TEST_P(Hana, BringsTheSecondaryBackInSync) {
  const Trial trial = pair(kTakeover);
  for (const auto* story :
       {"resource_fail db@b", "node_fail b; node_up b", "standby b; unstandby b"}) {
    EXPECT_EQ(trial.values_after(story), "150 100") << story;
  }
  EXPECT_EQ(trial.after("standby b; unstandby b; standby a"), "- P");
}

TEST_P(Hana, DoesNotPromoteASecondaryThatIsOutOfSync) {
  const Trial trial = pair(kTakeover);
  EXPECT_EQ(trial.values_after(kCut), "150 -INFINITY");
  EXPECT_EQ(trial.saved_after(kCut).after("node_fail a"), "-! R");
  EXPECT_EQ(trial.saved_after(kCut).after("node_fail a; node_up a"), "P! R");
  EXPECT_EQ(trial.after("standby b; node_fail a; unstandby b"), "-! R");
  EXPECT_EQ(trial.after("standby b; node_fail a; unstandby b; node_up a"), "P! R");
  EXPECT_EQ(trial.after("resource_fail db@b + node_fail a"), "-! R");
}

TEST_P(Hana, KeepsItsRolesThroughARestart) {
  EXPECT_EQ(pair(kTakeover).after("disable db; enable db"), "P R");
  EXPECT_EQ(pair(kAutomatic).after("standby a; unstandby a; disable db; enable db"), "R P");
  EXPECT_EQ(pair(kAutomatic).saved_after("standby a; unstandby a; disable db").after("enable db"),
            "R P");
}

TEST_P(Hana, NoticesADeathWhenMaintenanceEnds) {
  EXPECT_EQ(pair(kAutomatic).after("maintenance db; resource_fail db@a; unmaintenance db"), "R P");
}

TEST_P(Hana, YieldsToAGivenScore) {
  const Trial cut = pair(kTakeover).saved_after(kCut);
  EXPECT_EQ(cut.after("promotion_score db@b=100; node_fail a"), "-! P");
  EXPECT_EQ(pair(kTakeover).after("promotion_score db@b=-INFINITY; node_fail a"), "-! R");
  EXPECT_EQ(pair(kTakeover).values_after("promotion_score db@b=7; node_fail b; node_up b"),
            "150 7");
}

TEST(HanaClassic, SaysWhyAndWhatIsLeftToDo) {
  const Plan plan = Trial(hana_cluster("suse:SAPHana", kTakeover)).plan("resource_fail db@a");
  const Memory& agents = plan.end.agents;
  EXPECT_EQ(agents.why("a", "master-db", "5"),
            "the SAPHana agent lowers its score to 5, because PREFER_SITE_TAKEOVER is true");
  EXPECT_EQ(agents.why("b", "master-db", "100"),
            "the SAPHana agent gives it a score of 100, because the secondary is in sync");
  EXPECT_THAT(agents.refusal("db", "a"), HasSubstr("refuses to start, because a former primary"));
  ASSERT_EQ(agents.repairs().size(), 1U);
  EXPECT_EQ(agents.repairs().front().outcome, "db stays stopped on a until it is registered");
  EXPECT_THAT(assumptions_of(plan), HasSubstr("Nobody registers a former primary of db"));
}

TEST(HanaClassic, KeepsItsScoresWithoutItsAttributes) {
  const Trial trial = Trial(hana_cluster("suse:SAPHana", kTakeover)
                                .promoted("db", "a")
                                .transient_attribute("a", "master-db", "150")
                                .running("db", "b")
                                .transient_attribute("b", "master-db", "100"));
  EXPECT_EQ(trial.after("resource_fail db@a"), "P R");
  EXPECT_THAT(assumptions_of(trial.plan("")),
              HasSubstr("db does not fit the model of the SAPHana agent"));
}

TEST(HanaAngi, HasTheNodeOfAKilledPrimaryFenced) {
  const Trial trial(
      hana_cluster("suse:SAPHanaController", concat({kTakeover, " ON_FAIL_ACTION=fence"})));
  EXPECT_EQ(trial.after("resource_fail db@a"), "-! P");
  EXPECT_EQ(trial.after("resource_fail db@b"), "P R");
  EXPECT_EQ(trial.saved_after(kCut).after("resource_fail db@a"), "P R");
}

TEST(HanaAngi, HasTheNodeOfAPrimaryWithoutStorageFenced) {
  const Trial trial(hana_cluster("suse:SAPHanaController", kTakeover)
                        .resources(clone_of("disks", "suse:SAPHanaFilesystem", "SID=Q07")));
  EXPECT_EQ(trial.after("resource_fail disks@a"), "-! P");
  EXPECT_EQ(trial.after("resource_fail disks@b"), "P R");
  EXPECT_EQ(trial.after("param disks:ON_FAIL_ACTION=ignore; resource_fail disks@a"), "P R");
}

TEST(HanaAngi, LeavesScaleOutAlone) {
  const Trial trial(cluster_of(4, database("suse:SAPHanaController", "SID=Q07")));
  EXPECT_THAT(assumptions_of(trial.plan("")),
              HasSubstr("only scale-up with two sites is modelled"));
}

Trial central_services(int nodes, bool ensa1) {
  TestCib cib = cluster_of(nodes, "");
  cib.resources(primitive("ascs", "heartbeat:SAPInstance", "InstanceName=Nw1_ASCS20_vhost",
                          ensa1 ? "resource-stickiness=5000 migration-threshold=1 priority=10"
                                : "resource-stickiness=5000 priority=10"))
      .resources(primitive("ers", "heartbeat:SAPInstance",
                           "InstanceName=Nw1_ERS21_vhost IS_ERS=true", "resource-stickiness=1"))
      .constraints(R"(<rsc_colocation rsc="ers" with-rsc="ascs" score="-5000"/>
          <rsc_order id="ascs-first" first="ascs" then="ers" then-action="stop" kind="Optional" symmetrical="false"/>)");
  if (ensa1) {
    cib.constraints(R"(<rsc_location rsc="ascs"><rule score="2000">
        <expression attribute="runs_ers_Nw1" operation="eq" value="1"/></rule></rsc_location>)");
  }
  return Trial(cib);
}

std::string both(const Trial& trial, std::string_view story) {
  return concat({trial.after(story, "ascs"), " / ", trial.after(story, "ers")});
}

TEST(CentralServices, BehaveAlikeOnTwoNodes) {
  for (const bool ensa1 : {true, false}) {
    const Trial trial = central_services(2, ensa1);
    EXPECT_EQ(both(trial, ""), "R - / - R");
    EXPECT_EQ(both(trial, "node_fail a"), "-! R / -! R");
    EXPECT_EQ(both(trial, "node_fail a; node_up a"), "-! R / R! -");
    EXPECT_EQ(both(trial, "resource_fail ers"), "R - / - R");
    EXPECT_EQ(both(trial, "move ascs@b; clear ascs"), "- R / R -");
    EXPECT_EQ(trial.values_after("move ascs@b", "runs_ers_Nw1"), "1 0");
    EXPECT_EQ(trial.disturbs("node_fail a", "ers"), ensa1);
  }
}

TEST(CentralServices, FollowTheErsWithTheFirstEnqueueServer) {
  EXPECT_EQ(both(central_services(2, true), "resource_fail ascs"), "- R / R -");
  EXPECT_EQ(both(central_services(3, true), "move ers@b; clear ers; node_fail a"),
            "-! R - / -! - R");
  EXPECT_EQ(both(central_services(3, true), "move ers@c; clear ers; node_fail a"),
            "-! - R / -! R -");
}

TEST(CentralServices, RestartBesideAnErsThatIsStillStopping) {
  EXPECT_EQ(both(central_services(3, true),
                 "remove ascs-first; move ers@c; clear ers; resource_fail ascs"),
            "- - R / R - -");
}

TEST(CentralServices, NeedNotWithTheSecond) {
  EXPECT_EQ(both(central_services(2, false), "resource_fail ascs"), "R - / - R");
  EXPECT_EQ(both(central_services(3, false), "move ers@b; clear ers; node_fail a"),
            "-! - R / -! R -");
  EXPECT_FALSE(central_services(3, false).disturbs("node_fail a", "ers"));
}

TEST(CentralServices, SwapRolesInTheOlderForm) {
  const Trial trial(cluster_of(
      2,
      database("heartbeat:SAPInstance", "InstanceName=NW1_ASCS20_v ERS_InstanceName=NW1_ERS21_v")));
  EXPECT_EQ(trial.values_after(""), "100 100");
  EXPECT_EQ(trial.after("resource_fail db@a"), "R P");
  EXPECT_EQ(trial.after("standby a; unstandby a"), "R P");
}

TEST_P(Hana, KeepsReplicationBrokenAtAColdStartIfTheHookSaysSo) {
  const Trial trial(
      hana_cluster(GetParam(), kTakeover).option("hana_q07_site_srHook_south", "SFAIL"));
  EXPECT_EQ(trial.after("node_fail a"), "-! R");
  EXPECT_EQ(trial.after("standby b; unstandby b; node_fail a"), "-! P");
}

TEST_P(Hana, HeedsWhatTheHookWroteDuringMaintenanceOnceThatEnds) {
  EXPECT_EQ(pair(kTakeover).values_after(
                concat({"maintenance cluster; ", kCut, "; unmaintenance cluster"})),
            "150 -INFINITY");
}

}  // namespace
}  // namespace forebeat::world::agents
