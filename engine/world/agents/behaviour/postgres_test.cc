#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/world/agents/behaviour/trial.h"

namespace forebeat::world::agents {
namespace {

using ::testing::HasSubstr;

TestCib paf_cluster(std::string_view meta = "") {
  return with_address(
      cluster_of(3, database("heartbeat:pgsqlms", "", concat({"notify=true ", meta}))));
}

TEST(Paf, ScoresEveryMember) {
  const Trial trial(paf_cluster());
  EXPECT_EQ(trial.values_after(""), "1001 1000 990");
  EXPECT_EQ(trial.values_after("standby b"), "1001 -1000 1000");
  EXPECT_EQ(trial.values_after("node_fail a"), "1001 1001 1000");
}

TEST(Paf, FencesAReplacedPrimaryUntilItIsRebuilt) {
  const Trial trial(paf_cluster());
  EXPECT_EQ(trial.after("node_fail a"), "-! P R");
  EXPECT_EQ(trial.after("node_fail a; node_up a; node_up a"), "-! P R");
  EXPECT_EQ(trial.saved_after("node_fail a").after("node_up a"), "-! P R");
  EXPECT_FALSE(trial.saved_after("node_fail a").disturbs("node_up a", "ip"));
  EXPECT_EQ(trial.after("node_fail a; repair db@a; node_up a"), "R! P R");
  EXPECT_THAT(trial.plan("node_fail a").end.agents.repairs().at(0).outcome,
              HasSubstr("a is fenced whenever it returns"));
}

TEST(Paf, RecoversWhatIsKilledInPlace) {
  const Trial trial(paf_cluster());
  for (const auto* story : {"resource_fail db@a", "resource_fail db@c"}) {
    EXPECT_EQ(trial.after(story), "P R R");
    EXPECT_FALSE(trial.disturbs(story, "ip"));
  }
  EXPECT_EQ(trial.after("node_fail b; node_up b"), "P R! R");
}

TEST(Paf, FencesWhatIsKilledAtItsThreshold) {
  const Trial trial(paf_cluster("migration-threshold=1"));
  EXPECT_EQ(trial.after("resource_fail db@a"), "-! P R");
  EXPECT_EQ(trial.after("resource_fail db@c"), "P R -!");
}

TEST(Paf, KeepsTheNewPrimary) {
  const Trial trial(paf_cluster());
  EXPECT_EQ(trial.after("move db@c; clear db"), "R R P");
  EXPECT_EQ(trial.after("move db@c; clear db; disable db; enable db"), "R R P");
  EXPECT_EQ(trial.after("standby a; unstandby a"), "R P R");
  EXPECT_EQ(trial.after("node_shutdown a; node_up a"), "R P R");
  EXPECT_EQ(trial.saved_after("node_shutdown a").after("node_up a"), "R P R");
  EXPECT_EQ(trial.after("node_shutdown a + node_shutdown b + node_shutdown c;"
                        "node_up a + node_up b + node_up c"),
            "P R R");
}

TEST(Paf, WaitsForThePrimaryIfTheStandbysWereAway) {
  const Trial alone = Trial(paf_cluster()).saved_after("standby b + standby c");
  EXPECT_EQ(alone.after("node_fail a; unstandby b"), "-! R -");
  EXPECT_EQ(alone.after("node_fail a; unstandby b; node_up a"), "P! R -");
  EXPECT_EQ(alone.after("standby a; unstandby b"), "- R -");
  EXPECT_EQ(alone.after("standby a; unstandby b; unstandby a"), "P R -");
}

TestCib paf_scored(std::string_view b, std::string_view c) {
  return paf_cluster()
      .node_attribute("a", "master-db", "1001")
      .promoted("db", "a")
      .node_attribute("b", "master-db", b)
      .running("db", "b")
      .node_attribute("c", "master-db", c)
      .running("db", "c");
}

TEST(Paf, DoesNotPromoteStandbysThatLag) {
  const Trial trial(paf_scored("-1000", "-990"));
  EXPECT_EQ(trial.after("node_fail a"), "-! R R");
  EXPECT_EQ(trial.after("resource_fail db@c; node_fail a"), "-! R P");
}

TEST(Paf, LeavesTheOrderOfTheStandbysAlone) {
  EXPECT_EQ(Trial(paf_scored("990", "1000")).after("node_fail a"), "-! R P");
}

TEST(Paf, RefusesToPromoteAStandbyWithLessData) {
  const Trial trial(cluster_of(5, database("heartbeat:pgsqlms", "", "notify=true")));
  EXPECT_EQ(trial.after("node_shutdown b; node_up b + node_fail a"), "-! R P R R");
}

TEST(Paf, RunsNowhereWithoutWhatItNeeds) {
  EXPECT_EQ(Trial(cluster_of(2, database("heartbeat:pgsqlms"))).after(""), "- -");
  EXPECT_EQ(Trial(paf_cluster("promoted-max=2")).after(""), "- - -");
}

Trial pgsql(int nodes = 2, std::string_view mode = "sync") {
  return Trial(with_address(cluster_of(
      nodes, database("heartbeat:pgsql",
                      concat({"rep_mode=", mode, " node_list=a~b", nodes == 3 ? "~c" : ""}),
                      "notify=true"))));
}

TEST(Pgsql, ScoresByMode) {
  EXPECT_EQ(pgsql().values_after(""), "1000 100");
  EXPECT_EQ(pgsql(3).values_after(""), "1000 100 -INFINITY");
  EXPECT_EQ(pgsql(3).values_after("standby b; unstandby b", "db-status"), "PRI HS:async HS:sync");
  EXPECT_EQ(pgsql(2, "async").values_after(""), "1000 100");
  EXPECT_EQ(pgsql(3, "async").values_after(""), "1000 -INFINITY -INFINITY");
  EXPECT_EQ(pgsql(3, "async").after("node_fail a"), "-! P R");
  EXPECT_EQ(pgsql(2, "none").values_after("", "db-data-status"), "- -");
}

TEST(Pgsql, KeepsAFormerPrimaryOutUntilItsLockFileIsRemoved) {
  const Trial trial = pgsql();
  EXPECT_EQ(trial.after("node_fail a; node_up a"), "-! P");
  EXPECT_EQ(trial.after("resource_fail db@a; cleanup db"), "- P");
  EXPECT_EQ(trial.after("move db@b; clear db"), "- P");
  EXPECT_EQ(trial.after("standby a; unstandby a"), "- P");
  EXPECT_EQ(trial.after("resource_fail db@a; repair db"), "R P");
}

TEST(Pgsql, CannotBeMovedAgainstAnAddressThatMustStay) {
  EXPECT_EQ(pgsql().after("meta ip:resource-stickiness=INFINITY; move db@b"), "P R");
}

TEST(Pgsql, DoesNotPromoteAStandbyThatWasAway) {
  const Trial trial = pgsql();
  EXPECT_EQ(trial.after("standby b; node_fail a; unstandby b"), "-! R");
  EXPECT_EQ(trial.after("standby b; node_fail a; unstandby b; node_up a"), "-! R");
  EXPECT_EQ(trial.after("standby b; node_fail a; unstandby b; node_up a; repair db@a"), "P! R");
}

TEST(Pgsql, KeepsItsRolesOnlyIfThePrimaryStopsLast) {
  const Trial trial = pgsql();
  EXPECT_EQ(trial.after("standby b; standby a; unstandby a + unstandby b"), "P R");
  EXPECT_EQ(trial.after("disable db; enable db"), "- P");
  EXPECT_EQ(trial.after("node_shutdown a + node_shutdown b; node_up a + node_up b"), "- P");
}

TEST(Pgsql, StartsFromColdWhereTheDataIsLatest) {
  EXPECT_EQ(Trial(cluster_of(2, database("heartbeat:pgsql", "rep_mode=sync node_list=a~b"))
                      .node_attribute("b", "db-data-status", "LATEST"))
                .after(""),
            "R P");
}

TEST(Pgsql, KeepsAStandbyDisconnectedAtAColdStart) {
  const Trial trial(cluster_of(2, database("heartbeat:pgsql", "rep_mode=sync node_list=a~b"))
                        .node_attribute("a", "db-data-status", "LATEST")
                        .node_attribute("b", "db-data-status", "DISCONNECT"));
  EXPECT_EQ(trial.after("node_fail a"), "-! R");
  EXPECT_EQ(trial.after("standby b; unstandby b; node_fail a"), "-! P");
}

TEST(Paf, KeepsAStandbyLaggingAtAColdStart) {
  const Trial trial(paf_cluster()
                        .node_attribute("a", "master-db", "1001")
                        .node_attribute("b", "master-db", "-1000")
                        .node_attribute("c", "master-db", "1000"));
  EXPECT_EQ(trial.values_after(""), "1001 -1000 1000");
  EXPECT_EQ(trial.values_after("standby b; unstandby b"), "1001 1000 990");
}

}  // namespace
}  // namespace forebeat::world::agents
