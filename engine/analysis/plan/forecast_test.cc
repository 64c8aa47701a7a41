#include "engine/analysis/plan/forecast.h"

#include <gtest/gtest.h>

#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using Names = std::vector<std::string>;
using world::monitored;

Forecast forecast_of(const TestCib& cib, const world::Story& story) {
  return forecast(world::settled(cib), world::scenario_of(story));
}

TestCib shop() {
  return TestCib({"node1", "node2", "node3"})
      .fencing()
      .resources(R"(<group id="shop">)" + monitored("ip") + monitored("web") + "</group>");
}

Names outcomes(const Forecast& found) {
  Names texts;
  for (const MissedAim& aim : found.missed_aims) texts.push_back(aim.outcome);
  return texts;
}

TEST(Outages, HaveTheirStepsAndLength) {
  const Forecast found = forecast_of(shop(), {"node_shutdown node1", "node_shutdown node2", "then",
                                              "wait 2h", "then", "node_up node1", "node_up node2"});
  ASSERT_EQ(found.outages.size(), 1);
  EXPECT_EQ(found.outages[0].resources, (Names{"ip", "web"}));
  EXPECT_EQ(found.outages[0].first_step, 1);
  EXPECT_EQ(found.outages[0].last_step, 3);
  EXPECT_EQ(found.outages[0].seconds, 7200);
}

TEST(Outages, AreEachReportedAndMayLastToTheEnd) {
  const Forecast found = forecast_of(
      shop(), {"disable web", "then", "enable web", "then", "disable web", "wait 5min"});
  ASSERT_EQ(found.outages.size(), 2);
  EXPECT_EQ(found.outages[0].seconds, 0);
  EXPECT_EQ(found.outages[1].last_step, std::nullopt);
  EXPECT_EQ(found.outages[1].seconds, 300);
}

TEST(Outages, IncludeTheLackOfAPrimaryButNotAMove) {
  EXPECT_TRUE(forecast_of(shop(), {"standby node2"}).outages.empty());
  const Forecast found = forecast_of(
      TestCib().resources(world::promotable("db")),
      {"meta db-clone:target-role=Unpromoted", "then", "meta db-clone:target-role=Started"});
  ASSERT_EQ(found.outages.size(), 1);
  EXPECT_TRUE(found.outages[0].of_promoted_role);
}

TEST(Aims, AreJudgedWhenTheirStepEnds) {
  EXPECT_EQ(outcomes(forecast_of(shop(), {"move shop@node3", "then", "ban shop@node3", "then",
                                          "disable shop", "then", "enable shop"})),
            Names());
}

TEST(Aims, AreMetInTimeIfMaintenanceHeldThemBack) {
  EXPECT_EQ(outcomes(forecast_of(shop(), {"maintenance cluster", "move shop@node3", "then",
                                          "unmaintenance cluster"})),
            Names());
}

TEST(Aims, AMoveThatLosesToAConstraintSaysWhy) {
  const Forecast found = forecast_of(
      shop().constraints(R"(<rsc_location rsc="shop" node="node3" score="-INFINITY"/>)"),
      {"move shop@node3"});
  EXPECT_EQ(outcomes(found), Names{"ip does not get to node3"});
  EXPECT_NE(found.missed_aims.at(0).reason.find("ban"), std::string::npos);
}

TEST(Aims, CoverEnablesDisablesAndStandbys) {
  EXPECT_EQ(outcomes(forecast_of(shop(), {"disable shop", "then", "enable web"})),
            Names{"web does not start"});
  EXPECT_EQ(outcomes(forecast_of(shop(), {"maintenance shop", "then", "disable web"})),
            Names{"web does not stop"});
  EXPECT_EQ(outcomes(forecast_of(shop(), {"maintenance shop", "then", "standby node2"})),
            Names{"ip does not leave node2"});
}

}  // namespace
}  // namespace forebeat::analysis
