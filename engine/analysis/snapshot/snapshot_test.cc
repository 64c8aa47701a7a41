#include "engine/analysis/snapshot/snapshot.h"

#include <gtest/gtest.h>

#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using Names = std::vector<std::string>;

// The situation is gone by the time that the snapshot is read.
Snapshot settled_snapshot(const TestCib& cib) { return snapshot_of(*world::settled(cib).status); }

TEST(Snapshot, HasOneEntryForAllTheInstancesOfAClone) {
  const Snapshot snapshot = settled_snapshot(TestCib().resources(world::promotable("db")));
  ASSERT_EQ(snapshot.resources.size(), 1);
  const Snapshot::Resource& db = snapshot.resources.front();
  EXPECT_EQ(db.parent(), "db-clone");
  EXPECT_TRUE(db.promotable && db.works_promoted());
  ASSERT_EQ(db.instances.size(), 2);
  EXPECT_EQ(db.instances.back().node, "node2");
}

TEST(Snapshot, PlacesWhatIsInABundleOnItsHost) {
  const Snapshot snapshot = settled_snapshot(TestCib({"node1"}).resources(
      R"(<bundle id="box"><podman image="cache"/><network control-port="3121"/>
         <primitive id="cache"/></bundle>)"));
  ASSERT_EQ(snapshot.resources.size(), 2);
  EXPECT_TRUE(snapshot.resources[0].bundle);
  EXPECT_EQ(snapshot.resources[1].holders, (Names{"box", "box-clone"}));
  EXPECT_EQ(snapshot.resources[1].instances.at(0).node, "box-0");
  EXPECT_EQ(snapshot.resources[1].instances.at(0).place(), "node1");
  EXPECT_EQ(snapshot.helpers.at(0).reported_as, "box");
}

TEST(Snapshot, PlacesWhatIsOnAGuestOnTheGuest) {
  const Snapshot snapshot = settled_snapshot(
      TestCib({"node1"})
          .primitive("vm", {{"remote-node", "guest"}})
          .primitive("app")
          .constraints(R"(<rsc_location rsc="app" node="guest" score="INFINITY"/>)"));
  const Instance& app = snapshot.resources.at(1).instances.at(0);
  EXPECT_EQ(app.place(), "guest");
  EXPECT_EQ(app.host, "node1");
  EXPECT_EQ(snapshot.find_node("guest")->lifeline, "vm");
}

TEST(Snapshot, TellsWhatIsSwitchedOff) {
  const Snapshot snapshot = settled_snapshot(TestCib()
                                                 .primitive("a", {{"target-role", "Stopped"}})
                                                 .primitive("b", {{"maintenance", "true"}})
                                                 .primitive("c", {{"is-managed", "false"}}));
  EXPECT_TRUE(snapshot.resources.at(0).disabled);
  EXPECT_TRUE(snapshot.resources.at(1).maintenance && !snapshot.resources.at(1).unmanaged);
  EXPECT_TRUE(snapshot.resources.at(2).unmanaged);
}

TEST(Snapshot, OneUniqueInstanceDiesUnnoticedBesideAnother) {
  const TestCib cib = TestCib({"node1"}).resources(R"(<clone id="workers"><meta_attributes>
      <nvpair name="globally-unique" value="true"/><nvpair name="clone-max" value="2"/>
      <nvpair name="clone-node-max" value="2"/></meta_attributes><primitive id="worker"/></clone>)");
  const Snapshot after =
      snapshot_of(world::plan_of(cib, {"maintenance workers", "then", "resource_fail worker"}).end);
  EXPECT_EQ(std::ranges::count_if(after.resources.at(0).instances, &Instance::working), 1);
}

}  // namespace
}  // namespace forebeat::analysis
