#include <gtest/gtest.h>

#include "engine/outcome/operation_key.h"
#include "engine/testing/test_job.h"

namespace forebeat {
namespace {

std::string summary(TestCib cib) {
  return run_job(cib.probed(), {.run = true}).section("Transition Summary");
}

TestCib web_on_node1(std::initializer_list<NameValue> meta = {}) {
  return TestCib().primitive("web", meta).running("web", "node1");
}

TestCib database(std::string_view score1, std::string_view score2) {
  return TestCib()
      .resources(R"(<clone id="db-clone"><primitive id="db"/>
          <meta_attributes><nvpair name="promotable" value="true"/></meta_attributes></clone>)")
      .transient_attribute("node1", "master-db", score1)
      .transient_attribute("node2", "master-db", score2);
}

TEST(Decisions, ASettledClusterHasNone) { EXPECT_EQ(summary(web_on_node1()), ""); }

TEST(Decisions, StartAndStop) {
  EXPECT_EQ(summary(TestCib().primitive("web")), "  * Start      web     ( node1 )\n");
  EXPECT_EQ(summary(web_on_node1({{"target-role", "Stopped"}})),
            "  * Stop       web     ( node1 )  due to node availability\n");
}

TEST(Decisions, MoveOrMigrate) {
  EXPECT_EQ(summary(web_on_node1().node_attribute("node1", "standby", "on")),
            "  * Move       web     ( node1 -> node2 )\n");
  EXPECT_EQ(
      summary(web_on_node1({{"allow-migrate", "true"}}).node_attribute("node1", "standby", "on")),
      "  * Migrate    web     ( node1 -> node2 )\n");
}

TEST(Decisions, RecoverInPlace) {
  EXPECT_EQ(summary(web_on_node1().result("web", "node1", "monitor", 10'000, 1)),
            "  * Recover    web     ( node1 )\n");
}

TEST(Decisions, ARestartNamesWhatRequiresIt) {
  EXPECT_EQ(summary(web_on_node1().primitive("disk").constraints(
                R"(<rsc_order first="disk" then="web"/>)")),
            "  * Restart    web     ( node1 )  due to required disk start\n"
            "  * Start      disk    ( node2 )\n");
}

TEST(Decisions, WithoutQuorumAStartIsBlockedAndWhatRunsStops) {
  EXPECT_EQ(summary(web_on_node1().primitive("mail").cib_attribute("have-quorum", "0")),
            "  * Stop       web     ( node1 )  due to no quorum\n"
            "  * Start      mail    ( node2 )  due to no quorum (blocked)\n");
}

TEST(Decisions, AStartIsBlockedByWhatItMustFollow) {
  TestCib cib = TestCib({"node1"}).primitive("web").primitive("disk", {{"target-role", "Stopped"}});
  EXPECT_EQ(summary(cib.constraints(R"(<rsc_order first="disk" then="web"/>)")),
            "  * Start      web     ( node1 )  due to unrunnable disk start (blocked)\n");
}

TEST(Decisions, AMultiplyActiveResourceStopsOnEachNode) {
  EXPECT_EQ(summary(web_on_node1({{"multiple-active", "stop_only"}}).running("web", "node2")),
            "  * Stop       web     ( node1 )  due to node availability\n"
            "  * Stop       web     ( node2 )  due to node availability\n");
}

TEST(Decisions, AnUnmanagedResourceHasNone) {
  EXPECT_EQ(summary(web_on_node1({{"is-managed", "false"}, {"target-role", "Stopped"}})), "");
}

TEST(Decisions, FencingComesFirst) {
  EXPECT_EQ(summary(web_on_node1().fencing().running("fence", "node2").lost("node1")),
            "  * Fence (reboot) node1 'peer is no longer part of the cluster'\n"
            "  * Move       web     ( node1 -> node2 )\n");
}

TEST(Decisions, RolesAreShownOnlyAroundPromotion) {
  EXPECT_EQ(summary(database("10", "5")),
            "  * Promote    db:0    ( Stopped -> Promoted node1 )\n"
            "  * Start      db:1    (                     node2 )\n");
  EXPECT_EQ(summary(database("5", "10").promoted("db", "node1").running("db", "node2")),
            "  * Demote     db:0    ( Promoted -> Unpromoted node1 )\n"
            "  * Promote    db:1    ( Unpromoted -> Promoted node2 )\n");
}

TEST(Decisions, AFailedPromotedInstanceIsRecovered) {
  TestCib cib = database("10", "5").promoted("db", "node1").running("db", "node2");
  EXPECT_EQ(summary(cib.result("db", "node1", "monitor", 10'000, 9, 8)),
            "  * Recover    db:0    ( Promoted node1 )\n");
}

TEST(Decisions, TheFirstLongIdSetsTheColumnWithTwoToSpare) {
  EXPECT_EQ(summary(TestCib({"n"}).primitive("a").primitive("sixsix").primitive("eightlet")),
            "  * Start      a          (     n )\n"
            "  * Start      sixsix     (     n )\n"
            "  * Start      eightlet   (     n )\n");
}

TEST(OperationKey, IsSplitFromTheRight) {
  const OperationKey key = split_operation_key("my_vm_migrate_to_0").value();
  EXPECT_EQ(key.resource, "my_vm");
  EXPECT_EQ(key.task, "migrate_to");
  EXPECT_EQ(split_operation_key("a_b_monitor_10000")->interval, 10'000);
  for (const char* text :
       {"", "web", "web_0", "_start_0", "web__0", "web_start_", "web_start_1s"}) {
    EXPECT_FALSE(split_operation_key(text)) << text;
  }
}

}  // namespace
}  // namespace forebeat
