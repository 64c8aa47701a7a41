#include "engine/world/clock.h"

#include <gtest/gtest.h>

#include "engine/world/testing/stories.h"

namespace forebeat::world {
namespace {

std::string instant(std::string_view text, std::string_view zone = "UTC") {
  const std::optional<EpochSeconds> time = parse_instant(text, parse_time_zone(zone));
  return time ? utc_text(*time) : "refused";
}

TEST(Instants, AreIso8601) {
  for (const std::string_view text :
       {"2030-01-31T20:00:00Z", "2030-01-31T22:00:00+02:00", "2030-01-31T22:00+02",
        "2030-01-31 22:00 +02:00", "20300131T143000-0530", "2030-031T20:00:00.250Z",
        "2030-W05-4T20", "2030-01-31T22:00:00 02:00"}) {
    EXPECT_EQ(instant(text), "2030-01-31 20:00:00Z") << text;
  }
  for (const std::string_view text :
       {"", "22:00", "epoch", "2030-02-30", "2030-01-31T25:00", "2030-01-31T22:00 CET"}) {
    EXPECT_EQ(instant(text), "refused") << text;
  }
}

TEST(Instants, WithoutAnOffsetTakeThatOfTheirOwnDate) {
  EXPECT_EQ(instant("2030-01-31T12:00", "Europe/Berlin"), "2030-01-31 11:00:00Z");
  EXPECT_EQ(instant("2030-07-31T12:00", "Europe/Berlin"), "2030-07-31 10:00:00Z");
  EXPECT_EQ(instant("2030-07-31", "-05:00"), "2030-07-31 05:00:00Z");
}

TEST(Zones, AreNamesOrOffsetsButNotPaths) {
  for (const std::string_view name :
       {"Europe/Berlim", "Europe", "/dev/null", "Europe/../UTC", "localtime"}) {
    EXPECT_THROW(parse_time_zone(name), Refusal) << name;
  }
}

TestCib banned_during(std::string_view spec) {
  return TestCib({"node1"}).primitive("web").constraints(concat(
      {R"(<rsc_location rsc="web"><rule score="-INFINITY"><date_expression operation="date_spec"><date_spec )",
       spec, "/></date_expression></rule></rsc_location>"}));
}

TEST(Zones, DecideRulesOnHours) {
  Situation situation = settled(banned_during(R"(hours="3")"));
  const Plan in_utc = settle(situation, scenario_of({"wait 150min"}));
  EXPECT_EQ(effects_text(in_utc), "");
  EXPECT_NE(assumed(in_utc).find("time-zone"), std::string::npos);
  situation.time_zone = parse_time_zone("Europe/Berlin");
  EXPECT_EQ(effects_text(settle(situation, scenario_of({"wait 150min"}))),
            "web stopped, was on node1");
}

TEST(Rechecks, SeeOnlyAWindowThatTheyFallIn) {
  TestCib cib = banned_during(R"(hours="2" minutes="5-9")");
  EXPECT_EQ(effects_text(plan_of(cib, {"wait 3h"})), "");
  EXPECT_EQ(effects_text(plan_of(cib.option("cluster-recheck-interval", "1min"), {"wait 3h"})),
            "web restarted on node1");
}

TEST(Rechecks, FindARareWindowInALongWait) {
  const Plan plan = plan_of(banned_during(R"(months="3" monthdays="9" hours="4")"), {"wait 90d"});
  EXPECT_EQ(plan.ending, Ending::kQuiet);
  EXPECT_EQ(plan.rounds, 2);
}

}  // namespace
}  // namespace forebeat::world
