#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/cib/writer.h"
#include "engine/world/agents/behaviour/trial.h"

namespace forebeat::world::agents {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TestCib drbd_cluster(std::string_view parameters = "") {
  return with_address(cluster_of(
      2, database("linbit:drbd", concat({"drbd_resource=r0 ", parameters}), "notify=true")));
}

TEST(Drbd, ScoresByDiskAndPeers) {
  const Trial trial(drbd_cluster("adjust_master_score=0~7~70~700"));
  EXPECT_EQ(trial.values_after(""), "700 700");
  EXPECT_EQ(trial.values_after("standby b"), "700 -");
  EXPECT_EQ(trial.values_after("ban db-clone@a + meta db-clone:target-role=Unpromoted; standby a"),
            "- 70");
}

TEST(Drbd, FailsOverAndNotBack) {
  const Trial trial(drbd_cluster());
  EXPECT_EQ(trial.after("node_fail a; node_up a"), "R! P");
  EXPECT_EQ(trial.after("standby a; unstandby a"), "R P");
  EXPECT_EQ(trial.after("node_fail b; node_up b; node_fail a"), "-! P!");
}

TEST(Drbd, WaitsForTheNewestData) {
  const Trial trial(drbd_cluster());
  EXPECT_EQ(trial.after("standby b; node_fail a; unstandby b"), "-! R");
  EXPECT_EQ(trial.after("standby b; standby a; unstandby b; unstandby a"), "P R");
  EXPECT_EQ(trial.after("standby b; standby a; unstandby a"), "P -");
  EXPECT_EQ(trial.saved_after("standby b; standby a; unstandby b").after("unstandby a"), "P R");
}

TEST(Drbd, CannotTellAloneWhetherItsDiskIsTheNewest) {
  EXPECT_EQ(Trial(drbd_cluster()).after("standby a + standby b; unstandby b"), "- R");
  EXPECT_EQ(Trial(drbd_cluster("adjust_master_score=5~10~1000~10000"))
                .after("standby a + standby b; unstandby b"),
            "- P");
}

TEST(Drbd, DoesNotPromoteADiskThatIsBeingSynchronised) {
  const Trial trial(drbd_cluster()
                        .promoted("db", "a")
                        .transient_attribute("a", "master-db", "10000")
                        .running("db", "b")
                        .transient_attribute("b", "master-db", "10"));
  EXPECT_EQ(trial.after("node_fail a"), "-! R");
}

TEST(Drbd, RemovesTheHandlersConstraintOnceThePeerHasCaughtUp) {
  const Trial trial(drbd_cluster()
                        .offline("b")
                        .promoted("db", "a")
                        .transient_attribute("a", "master-db", "10000")
                        .constraints(R"(
      <rsc_location id="drbd-fence-by-handler-r0-db-clone" rsc="db-clone">
        <rule role="Promoted" score="-INFINITY"><expression attribute="#uname" operation="ne" value="a"/></rule>
      </rsc_location>)"));
  EXPECT_THAT(to_xml(trial.plan("standby a; node_up b").end.cib), HasSubstr("fence-by-handler"));
  EXPECT_THAT(to_xml(trial.plan("node_up b").end.cib), Not(HasSubstr("fence-by-handler")));
  EXPECT_EQ(trial.after("node_up b; standby a"), "- P");
}

Trial galera(std::string_view parameters = "") {
  return Trial(cluster_of(3, database("heartbeat:galera",
                                      concat({"wsrep_cluster_address=gcomm://a.db,b.db,c.db "
                                              "cluster_host_map=a:a.db;b:b.db;c:c.db ",
                                              parameters}),
                                      "promoted-max=3")));
}

TEST(Galera, CarriesOnWithoutOneOfThree) {
  const Trial trial = galera();
  EXPECT_EQ(trial.after(""), "P P P");
  EXPECT_EQ(trial.after("node_fail b"), "P -! P");
  EXPECT_EQ(trial.after("node_fail b; node_up b"), "P P! P");
  EXPECT_EQ(trial.after("resource_fail db@c"), "P P P");
  EXPECT_EQ(trial.after("disable db; enable db"), "P P P");
}

TEST(Galera, WaitsForTheLastToLeave) {
  const Trial trial = galera();
  EXPECT_EQ(trial.after("standby c; standby a; standby b; unstandby a + unstandby c"), "R - R");
  EXPECT_EQ(trial.after("standby c; standby a; standby b; unstandby b"), "- P -");
  EXPECT_EQ(trial.after("standby c; standby a; standby b; unstandby a; unstandby b"), "P P -");
  EXPECT_EQ(trial.after("standby a + standby b + standby c; unstandby a + unstandby c"), "R - R");
}

TEST(Galera, NeedsEveryMemberAfterItsLastServerIsKilled) {
  const Trial trial = galera();
  EXPECT_EQ(trial.after("standby a; standby b; resource_fail db@c; unstandby a"), "R - R");
  EXPECT_EQ(trial.saved_after("standby a; standby b; resource_fail db@c; unstandby a")
                .after("unstandby b"),
            "P P P");
}

TEST(Galera, LosesItsOwnQuorumWithHalfOfItsServers) {
  const auto pair = [](std::string_view parameters) {
    return Trial(cluster_of(
        2, database("heartbeat:galera", concat({"wsrep_cluster_address=gcomm://a,b ", parameters}),
                    "promoted-max=2")));
  };
  EXPECT_EQ(pair("").after("node_fail a"), "-! R");
  EXPECT_EQ(pair("").after("standby a"), "- P");
  EXPECT_EQ(pair("").after("resource_fail db@a"), "P P");
  EXPECT_EQ(pair("two_node_mode=true").after("node_fail a"), "-! P");
  EXPECT_EQ(galera().after("standby a; node_fail b"), "- -! R");
}

TEST(Galera, RefusesToStartOnAnotherNode) {
  EXPECT_EQ(Trial(cluster_of(2, database("heartbeat:galera", "wsrep_cluster_address=gcomm://x,y")))
                .after(""),
            "- -");
}

Trial availability_group(std::string_view third_score) {
  return Trial(cluster_of(3, database("mssql:ag", "", "notify=true migration-threshold=3"))
                   .promoted("db", "a")
                   .transient_attribute("a", "master-db", "20")
                   .running("db", "b")
                   .transient_attribute("b", "master-db", "10")
                   .running("db", "c")
                   .transient_attribute("c", "master-db", third_score));
}

TEST(SqlServer, PromotesOnlyWithAMajorityOfVoters) {
  for (const auto* third_score : {"10", "-INFINITY"}) {
    const Trial trial = availability_group(third_score);
    EXPECT_EQ(trial.after("node_fail a"), "-! P R");
    EXPECT_THAT(trial.after("standby c; node_fail a"), Not(HasSubstr("P")));
    EXPECT_EQ(trial.after("move db@b; clear db"), "R P R");
    EXPECT_EQ(trial.after("standby a; unstandby a"), "R P R");
  }
  EXPECT_EQ(availability_group("-INFINITY").values_after("node_fail c; node_up c"),
            "20 10 -INFINITY");
}

TEST(SqlServer, TriesARefusedPromotionAgain) {
  const Plan plan = Trial(cluster_of(3, database("mssql:ag"))).plan("standby c; standby a");
  EXPECT_TRUE(plan.has_work_left);
  EXPECT_THAT(to_xml(plan.end.cib), HasSubstr("only 1 of the 3 replicas"));
}

Trial redis(std::string_view parameters = "") {
  return Trial(cluster_of(3, database("heartbeat:redis", parameters, "notify=true")));
}

TEST(Redis, FailsOverAndRestartsInPlace) {
  const Trial trial = redis();
  EXPECT_EQ(trial.values_after(""), "2 2 2");
  EXPECT_EQ(trial.after("node_fail a; node_up a"), "R! P R");
  EXPECT_EQ(trial.after("standby a; unstandby a"), "R P R");
  EXPECT_EQ(trial.after("resource_fail db@a"), "P R R");
  EXPECT_EQ(trial.values_after("resource_fail db@a"), "1001 2 2");
  EXPECT_THAT(assumptions_of(trial.plan("resource_fail db@a")), HasSubstr("Later writes are lost"));
  EXPECT_EQ(trial.after("resource_fail db@a; cleanup db; move db@c; clear db"), "P R R");
}

TEST(Redis, PromotesOldDataUnlessItWaits) {
  constexpr std::string_view kStory = "standby b + standby c; node_fail a; unstandby b";
  EXPECT_EQ(redis().after(kStory), "-! P -");
  EXPECT_THAT(assumptions_of(redis().plan(kStory)), HasSubstr("promoted without those writes"));
  const Trial waiting = redis("wait_last_known_master=true");
  EXPECT_EQ(waiting.after(kStory), "-! R -");
  EXPECT_EQ(waiting.values_after(concat({kStory, "; node_up a"})), "1000 1 -");
}

TEST(Mysql, ScoresItsPrimaryAndMarksWhatCanBeRead) {
  const Trial trial(
      cluster_of(2, database("heartbeat:mysql", "max_slave_lag=60 reader_attribute=fresh")));
  EXPECT_EQ(trial.values_after(""), "61 1");
  EXPECT_EQ(trial.values_after("", "fresh"), "1 1");
  EXPECT_EQ(trial.values_after("standby a", "fresh"), "0 1");
  EXPECT_EQ(trial.after("standby a; unstandby a"), "R P");
  EXPECT_THAT(trial.plan("resource_fail db@a").end.agents.why("a", "master-db", ""),
              HasSubstr("removes its score"));
}

TEST(Mariadb, ElectsOneOnceEnoughRun) {
  const Trial trial(cluster_of(3, database("heartbeat:mariadb")));
  EXPECT_EQ(trial.values_after(""), "100 - -");
  EXPECT_EQ(trial.after("standby a; unstandby a"), "R P R");
  EXPECT_EQ(trial.after("standby c; standby a"), "- R -");
}

TEST(Db2, TakesOverOnlyInPeerState) {
  const Trial trial(cluster_of(2, database("heartbeat:db2")));
  EXPECT_EQ(trial.values_after(""), "10000 8000");
  EXPECT_EQ(trial.values_after("node_fail a; node_up a"), "8000 10000");
  EXPECT_EQ(trial.after("standby b; node_fail a; unstandby b"), "-! R");
  EXPECT_EQ(trial.after("standby b; node_fail a; unstandby b; node_up a"), "P! R");
}

TEST(SimpleScores, FollowTheRole) {
  const Trial stateful(cluster_of(2, database("pacemaker:Stateful")));
  EXPECT_EQ(stateful.values_after("move db@b; clear db"), "5 10");
  EXPECT_EQ(stateful.values_after("standby b"), "10 -");
  const Trial conntrackd(cluster_of(2, database("heartbeat:conntrackd")));
  EXPECT_EQ(conntrackd.values_after("standby a"), "100 1000");
}

TEST(Drbd, KeepsTheHandlersConstraintAtAColdStart) {
  const Trial trial(drbd_cluster().constraints(R"(
      <rsc_location id="drbd-fence-by-handler-r0-db-clone" rsc="db-clone">
        <rule role="Promoted" score="-INFINITY"><expression attribute="#uname" operation="ne" value="a"/></rule>
      </rsc_location>)"));
  EXPECT_EQ(trial.after("node_fail a"), "-! R");
  EXPECT_EQ(trial.after("standby b; unstandby b; node_fail a"), "-! P");
}

}  // namespace
}  // namespace forebeat::world::agents
