#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/shells/script.h"
#include "engine/testing/refused.h"
#include "engine/world/testing/stories.h"

namespace forebeat::world {
namespace {

using ::testing::HasSubstr;

TestCib shop() {
  return TestCib()
      .resources(monitored("db") + monitored("app"))
      .constraints(R"(<rsc_order first="db" then="app"/>)")
      .configuration("<rsc_defaults>" + pair_set("meta_attributes", "resource-stickiness", "100") +
                     "</rsc_defaults>")
      .running("db", "node1")
      .running("app", "node2");
}

TEST(Commands, ShowTheStopBetweenADisableAndAnEnable) {
  const Plan plan = plan_of(shop(), {"pcs pcs resource disable app\npcs resource enable app"});
  EXPECT_THAT(effects_text(plan), HasSubstr("app restarted"));
}

TEST(Commands, StartPacemakerWithoutABoot) {
  const Story story = {"maintenance cluster", "then",
                       "pcs pcs cluster stop node2\npcs cluster start node2", "then",
                       "unmaintenance cluster"};
  EXPECT_EQ(effects_text(plan_of(shop(), story)), "");
}

TEST(Commands, ShowWhatTheClusterDoesBeforeALaterOneMakesItHarmless) {
  const std::string rule = "pcs constraint location app rule score=-INFINITY 'not_defined fit'\n";
  const std::string attribute = "pcs node attribute node2 fit=1\n";
  EXPECT_THAT(effects_text(plan_of(shop(), {"pcs " + rule + attribute})),
              HasSubstr("app restarted"));
  EXPECT_EQ(effects_text(plan_of(shop(), {"pcs " + attribute + rule})), "");
  EXPECT_THAT(
      effects_text(plan_of(
          shop(), {"pcs pcs resource update app a=1\npcs property set maintenance-mode=true"})),
      HasSubstr("app restarted"));
}

TEST(Commands, ShowThatANewResourceStartsBeforeItsColocationComes) {
  const Plan plan = plan_of(
      shop(), {"pcs pcs resource create log ocf:heartbeat:Dummy meta resource-stickiness=500\n"
               "pcs constraint colocation add app with log INFINITY"});
  EXPECT_THAT(effects_text(plan), HasSubstr("app moved from node2 to node1"));
  EXPECT_THAT(assumed(plan), HasSubstr("commands-timing"));
}

TEST(Commands, MayComeBeforeAStartHasFinishedUnlessTheyWait) {
  const auto with = [](std::string_view wait) {
    return effects_text(plan_of(shop(), {concat({"pcs pcs resource create log ocf:heartbeat:Dummy",
                                                 wait, "\npcs constraint order log then app"})}));
  };
  EXPECT_THAT(with(""), HasSubstr("app restarted"));
  EXPECT_EQ(with(" --wait"), "log started on node1");
}

TEST(Commands, AreTriedOneByOneOnlyUpToALimit) {
  std::string text = "pcs ";
  for (std::size_t count = 0; count < shells::kMostCommandsTried + 2; ++count)
    text += "pcs node attribute node1 a" + std::to_string(count) + "=1\n";
  EXPECT_THAT(assumed(plan_of(shop(), {text})), HasSubstr("commands-together"));
}

TEST(Commands, LeaveAMovedResourceWhereItWent) {
  const Plan plan = plan_of(shop(), {"pcs pcs resource move db node2"});
  EXPECT_THAT(effects_text(plan), HasSubstr("db moved from node1 to node2"));
  EXPECT_EQ(plan.end.cib.root().child("configuration")->child("constraints")->children().size(), 1);
  EXPECT_THAT(assumed(plan), HasSubstr("pcs-move"));
}

TEST(Commands, ComeBeforeTheOtherChangesOfTheirStep) {
  EXPECT_EQ(effects_text(plan_of(shop(), {"move extra@node2", "crm primitive extra Dummy"})),
            "extra started on node2");
}

TEST(Commands, SayWhichTextIsWrong) {
  EXPECT_EQ(refused([] { plan_of(shop(), {"crm \ncrm resource stop apq"}); }).diagnostic().message,
            "in the crm text, line 2: there is no resource 'apq'; did you mean 'app'?");
}

}  // namespace
}  // namespace forebeat::world
