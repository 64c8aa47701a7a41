#include "engine/analysis/runbook/commands.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// db prefers each node to the next.
TestCib ladder() {
  return TestCib({"node1", "node2", "node3"})
      .resources(world::monitored("db"))
      .constraints(R"(<rsc_location rsc="db" node="node1" score="30"/>
                      <rsc_location rsc="db" node="node2" score="20"/>)");
}

Commands commands_for(const TestCib& cib, const world::Story& before, const world::Story& step) {
  return commands_of(world::scenario_of(step).front().changes, shells::Language::kPcs,
                     world::plan_of(cib, before).end);
}

TEST(Commands, StartANodeBeforeItsRepairAndCleanUpOnce) {
  EXPECT_THAT(commands_for(ladder().offline("node3"), {},
                           {"cleanup db@node3", "repair db@node3", "node_up node3"}),
              ElementsAre("pcs cluster start node3", StartsWith("# Wait"), StartsWith("# First"),
                          "pcs resource cleanup db node=node3"));
}

TEST(Commands, EndMaintenanceOnlyOnceANodeIsBack) {
  EXPECT_THAT(
      commands_for(ladder().fencing(), {"maintenance cluster", "then", "node_shutdown node1"},
                   {"unmaintenance cluster", "node_up node1"}),
      ElementsAre("pcs cluster start node1", StartsWith("# Wait"), HasSubstr("maintenance-mode")));
}

TEST(Commands, BeginMaintenanceFirstAndEndItLast) {
  EXPECT_THAT(commands_for(ladder(), {}, {"param db:port=1", "maintenance cluster"}),
              ElementsAre(HasSubstr("maintenance-mode=true"), HasSubstr("port=1")));
  EXPECT_THAT(commands_for(ladder(), {"maintenance cluster", "disable db"},
                           {"unmaintenance cluster", "enable db"}),
              ElementsAre(HasSubstr("enable db"), HasSubstr("maintenance-mode=false")));
}

TEST(Commands, LeaveAMemberThatHasTheValueAlready) {
  const TestCib cib = TestCib().resources(concat(
      {R"(<group id="site">)", world::monitored("ip"), world::monitored("web"), "</group>"}));
  EXPECT_THAT(commands_for(cib, {"disable web"}, {"disable site"}),
              ElementsAre("pcs resource disable site"));
  EXPECT_THAT(commands_for(
                  cib, {"meta ip:target-role=Started", "then", "disable site", "then", "enable ip"},
                  {"enable site"}),
              ElementsAre("pcs resource enable site"));
}

TEST(Commands, ComeInAnOrderThatMovesAServiceOnlyOnce) {
  EXPECT_THAT(commands_for(ladder(), {}, {"standby node1", "standby node2"}),
              ElementsAre("pcs node standby node2", "pcs node standby node1"));
}

TEST(Commands, NeverUndoAnEditByTheirOrder) {
  EXPECT_THAT(commands_for(ladder(), {"move db@node2"}, {"clear db", "move db@node3"}),
              ElementsAre(HasSubstr("maintenance-mode=true"), HasSubstr("clear db"),
                          HasSubstr("db node3"), HasSubstr("maintenance-mode=false")));
  EXPECT_THAT(commands_for(ladder(), {}, {"meta db:is-managed=true", "meta db:is-managed=false"}),
              ElementsAre(HasSubstr("is-managed=true"), HasSubstr("is-managed=false")));
}

TEST(Commands, RestartAServiceOnlyOnce) {
  EXPECT_THAT(commands_for(ladder(), {}, {"param db:a=1", "param db:b=1"}).at(0),
              HasSubstr("maintenance-mode=true"));
}

TEST(Commands, BeginMaintenanceModeBeforeTheyAddAnything) {
  EXPECT_THAT(
      commands_for(ladder(), {},
                   {R"(add <rsc_location id="ban" rsc="db" node="node1" score="-INFINITY"/>)",
                    "maintenance cluster"}),
      ElementsAre(HasSubstr("maintenance-mode=true"), HasSubstr("node1")));
}

TEST(Commands, AreMadeInMaintenanceIfEveryOrderDoesHarm) {
  const TestCib cib =
      ladder().constraints(R"(<rsc_location rsc="db"><rule score="-INFINITY" boolean-op="or">
      <rule score="0"><expression attribute="a" operation="defined"/><expression attribute="b" operation="not_defined"/></rule>
      <rule score="0"><expression attribute="b" operation="defined"/><expression attribute="a" operation="not_defined"/></rule>
      </rule></rsc_location>)");
  EXPECT_THAT(commands_for(cib, {}, {"node_attribute node1:a=1", "node_attribute node1:b=1"}),
              ElementsAre(HasSubstr("maintenance-mode=true"), HasSubstr("a=1"), HasSubstr("b=1"),
                          HasSubstr("maintenance-mode=false")));
}

TEST(Commands, RefreshWhereACleanupWouldComeTooEarlyOrTooLate) {
  const TestCib cib =
      TestCib({"node1", "node2", "node3"}).fencing().resources(R"(<primitive id="fs"><operations>
      <op name="monitor" interval="10s" on-fail="fence"/></operations></primitive>)");
  EXPECT_THAT(
      commands_for(cib, {"meta fs:is-managed=false", "then", "resource_fail fs"},
                   {"cleanup fs", "meta fs:is-managed=true"}),
      ElementsAre("pcs resource refresh fs", "crm_resource --wait", HasSubstr("is-managed=true")));
}

}  // namespace
}  // namespace forebeat::analysis
