#include "engine/world/leftovers.h"

#include <gtest/gtest.h>

#include "engine/world/testing/stories.h"

namespace forebeat::world {
namespace {

TestCib trio() { return TestCib({"node1", "node2", "node3"}).fencing(); }

std::string ignoring(std::string_view operation) {
  return concat(
      {R"(<primitive id="db"><operations><op name="monitor" interval="10s"/><op interval="0" on-fail="ignore" name=")",
       operation, R"("/></operations></primitive>)"});
}

TEST(Leftovers, OneOnARemoteNodeThatIsRemovedMeetsItsSuccessor) {
  const TestCib cib = trio()
                          .resources(remote_node("far") + monitored("db"))
                          .constraints(R"(<rsc_location rsc="db"><rule score="50">
          <expression attribute="#kind" operation="eq" value="remote"/></rule></rsc_location>)");
  const Plan plan =
      plan_of(cib, {"maintenance db", "then", "remove far", "then", "unmaintenance db"});
  EXPECT_EQ(plan.split_brain.at(0).overlooked_on, "far");
  EXPECT_TRUE(leftovers_of(plan.end).at(0).has_rival);
  EXPECT_TRUE(plan_of(cib, {"remove far"}).split_brain.empty());
}

TEST(Leftovers, CountEvenIfTheClusterMovesBackWithinTheStep) {
  const TestCib cib = trio()
                          .resources(ignoring("stop"))
                          .constraints(R"(<rsc_location rsc="db" node="node2" score="50"/>)");
  const Plan plan =
      plan_of(cib, {"op_fail db:stop@node2", "wait 2h",
                    R"(add <rsc_location id="pause" rsc="db"><rule id="r" score="-INFINITY">
               <expression id="e" attribute="#uname" operation="eq" value="node2"/>
               <date_expression id="d" operation="lt" end="2026-01-01 01:00:00Z"/></rule></rsc_location>)"});
  EXPECT_EQ(plan.split_brain.size(), 1);
  EXPECT_TRUE(leftovers_of(plan.end).empty());
}

TEST(Leftovers, ADemotionWhoseFailureIsIgnoredMakesTwoPrimaries) {
  const TestCib cib = trio()
                          .resources(concat({R"(<clone id="dbs">)",
                                             pair_set("meta_attributes", "promotable", "true"),
                                             ignoring("demote"), "</clone>"}))
                          .node_attribute("node1", "master-db", "10")
                          .node_attribute("node2", "master-db", "5");
  EXPECT_EQ(describe(plan_of(cib, {"op_fail db:demote@node1", "promotion_score db@node2=500"})
                         .split_brain.at(0)),
            "db is promoted on node1 and node2, since the cluster takes it to have stepped down on "
            "node1");
}

}  // namespace
}  // namespace forebeat::world
