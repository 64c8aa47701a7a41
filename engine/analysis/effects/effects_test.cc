#include "engine/analysis/effects/effects.h"

#include <gtest/gtest.h>

#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using world::effects_text;
using world::plan_of;

TestCib three_nodes() { return TestCib({"node1", "node2", "node3"}).fencing(); }

TestCib database() {
  return three_nodes()
      .resources(world::promotable("db"))
      .transient_attribute("node1", "master-db", "30")
      .transient_attribute("node2", "master-db", "20")
      .transient_attribute("node3", "master-db", "10");
}

Effect effect_on(const world::Plan& plan, std::string_view resource) {
  const std::vector<Effect> effects = effects_of(plan);
  return *std::ranges::find(effects, resource, &Effect::resource);
}

TEST(Effects, AReplicaWithNowhereToGoIsDegradation) {
  const TestCib cib = three_nodes().resources(
      R"(<bundle id="box"><podman image="cache" replicas="3"/><network control-port="3121"/>)" +
      world::monitored("cache") + "</bundle>");
  EXPECT_EQ(effects_text(plan_of(cib, {"node_fail node1"})),
            "box gone from node1, still on node2 and node3; "
            "cache gone from node1, still on node2 and node3");
}

TEST(Effects, ACloneIsBlockedByAStrandedPrimaryButNotByAStrandedReplica) {
  const Effect replica =
      effect_on(plan_of(database(), {"fence_fail node3", "node_fail node3"}), "db");
  EXPECT_EQ(replica.kind, Effect::Kind::kDegraded);
  EXPECT_EQ(describe(replica), "still on node1 and node2, but down on node3");
  const Effect primary =
      effect_on(plan_of(database(), {"fence_fail node1", "node_fail node1"}), "db");
  EXPECT_EQ(primary.kind, Effect::Kind::kBlocked);
  EXPECT_TRUE(primary.lost_promoted);
}

TEST(Effects, WhatNeverRanStartsAndDoesNotMigrate) {
  const TestCib cib = TestCib().primitive("web").result("web", "node2", "start", 0, 7).probed();
  const world::Plan plan =
      world::settle(world::situation_of(cib.xml()), world::scenario_of({"cleanup web"}));
  EXPECT_EQ(effects_text(plan), "web started on node1");
}

TEST(Effects, ADeathThatGoesUnnoticedIsALoss) {
  const Effect web = effect_on(plan_of(TestCib().resources(world::monitored("web")),
                                       {"maintenance web", "then", "resource_fail web"}),
                               "web");
  EXPECT_TRUE(web.lost);
  EXPECT_EQ(describe(web), "down on node1, which the cluster does not act on");
}

TEST(Effects, AreToldNodeByNode) {
  const std::vector<NodeChange> db =
      changes_by_node(effect_on(plan_of(database(), {"standby node1"}), "db"));
  ASSERT_EQ(db.size(), 2);
  EXPECT_EQ(db[0].kind, NodeChange::Kind::kStops);
  EXPECT_EQ(db[1].kind, NodeChange::Kind::kPromoted);
  EXPECT_EQ(db[1].place, "node2");

  const std::vector<NodeChange> web =
      changes_by_node(effect_on(plan_of(TestCib().primitive("web"), {"standby node1"}), "web"));
  ASSERT_EQ(web.size(), 2);
  EXPECT_EQ(web[0].kind, NodeChange::Kind::kLeaves);
  EXPECT_EQ(web[0].other_place, "node2");
}

TEST(Effects, ThoseThatChangedCanBeHadAlone) {
  const world::Plan plan =
      plan_of(database().primitive("web").primitive("mail"), {"resource_fail web", "remove mail"});
  const std::vector<Effect> changed = changed_effects_of(plan, snapshot_of(*plan.before));
  ASSERT_EQ(changed.size(), 2U);
  EXPECT_EQ(changed[0].resource, "web");
  EXPECT_EQ(describe(changed[0]), describe(effect_on(plan, "web")));
  EXPECT_EQ(changed[1].resource, "mail");
  EXPECT_TRUE(changed[1].lost);
}

}  // namespace
}  // namespace forebeat::analysis
