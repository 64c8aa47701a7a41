#include <gtest/gtest.h>

#include "engine/testing/test_plan.h"

namespace forebeat {
namespace {

TEST(Graph, OfASettledClusterIsEmpty) {
  EXPECT_EQ(TestPlan(TestCib().primitive("web").running("web", "node1").probed()).actions(), "");
}

TEST(Graph, HasOnlyMonitorsOfAnUnmanagedResource) {
  const TestPlan plan =
      TestCib()
          .running("web", "node1")
          .resources(R"(<primitive id="web">)" +
                     meta({{"is-managed", "false"}, {"target-role", "Stopped"}}) +
                     R"(<operations><op name="monitor" interval="10s"/></operations></primitive>)");
  EXPECT_EQ(plan.actions(), "web_monitor_0 node2; web_monitor_10000 node1");
}

TEST(Graph, LeavesOutWhatCannotRun) {
  const TestPlan plan = TestCib().primitive("web").probed().cib_attribute("have-quorum", "0");
  EXPECT_EQ(plan.decisions(), "Start web (node1) due to no quorum (blocked)");
  EXPECT_EQ(plan.actions(), "");
}

TEST(Graph, DoesNotWaitForAnOptionalAction) {
  const TestPlan plan = TestCib()
                            .primitive("db")
                            .primitive("web")
                            .running("db", "node1")
                            .probed()
                            .constraints(R"(<rsc_order first="db" then="web"/>)");
  EXPECT_EQ(plan.actions(), "web_start_0 node2");
  EXPECT_FALSE(plan.waits("web_start_0 node2", "db_start_0 node1"));
}

}  // namespace
}  // namespace forebeat
