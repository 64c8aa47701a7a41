// The rules that bear on reading the status.

#include <gtest/gtest.h>

#include "engine/base/digest.h"
#include "engine/scheduler/releases/contrast.h"

namespace forebeat::releases_test {
namespace {

using enum Rule;

TEST(Rules, UnmanagedParents) {
  const TestCib cib = TestCib()
                          .fencing()
                          .resources(clone("c", primitive("a", meta({{"is-managed", "false"}}))))
                          .running("a", "node2")
                          .lost("node2");
  EXPECT_EQ(contrast(kUnmanagedParents, cib, status("Clone Set")), " | Clone Set: c [a]:");
}

TEST(Rules, NodelessCollectivesHidden) {
  const TestCib cib = TestCib()
                          .fencing()
                          .resources(clone("c", primitive("a", meta({{"is-managed", "false"}}))))
                          .running("a", "node2")
                          .lost("node2");
  EXPECT_EQ(contrast(kNodelessCollectivesHidden, cib, status("Clone Set")), " | Clone Set: c [a]:");
}

TEST(Rules, RoleAfterFailure) {
  const TestCib cib = TestCib()
                          .resources(with_op("a", R"(name="monitor" interval="1s")",
                                             meta({{"role_after_failure", "Stopped"}})))
                          .running("a", "node1")
                          .result("a", "node1", "monitor", 1000, 1);
  EXPECT_EQ(contrast(kRoleAfterFailure, cib, decisions()),
            "Stop a (node1) due to node availability | Recover a (node1)");
}

TEST(Rules, AnyOperationCounts) {
  const TestCib cib = TestCib().primitive("a").result("a", "node1", "check", 1000, 0);
  EXPECT_EQ(contrast(kAnyOperationCounts, cib, status("Dummy")),
            "a (ocf:heartbeat:Dummy): Started node1 | a (ocf:heartbeat:Dummy): Stopped");
}

TEST(Rules, AnyResultCounts) {
  const TestCib cib = TestCib().primitive("a").result("a", "node1", "start", 0, 300);
  EXPECT_EQ(contrast(kAnyResultCounts, cib, status("Dummy")),
            "a (ocf:heartbeat:Dummy): FAILED node1 | a (ocf:heartbeat:Dummy): Stopped");
}

TEST(Rules, WholeResourceFailCounts) {
  const TestCib cib = TestCib()
                          .cib_attribute("crm_feature_set", "3.0.12")
                          .cib_attribute("validate-with", "pacemaker-3.0")
                          .primitive("a")
                          .transient_attribute("node1", "fail-count-a", "INFINITY");
  EXPECT_EQ(contrast(kWholeResourceFailCounts, cib, scores("a")),
            "node1=-INFINITY node2=0 | node1=0 node2=0");
}

TEST(Rules, EntriesWithoutNode) {
  const std::string cib = replaced(TestCib()
                                       .primitive("a")
                                       .running("a", "node1")
                                       .with("id", "first")
                                       .with("last-rc-change", "9")
                                       .result("a", "node1", "stop", 0, 0)
                                       .with("last-rc-change", "8")
                                       .xml(),
                                   R"( on_node="node1")", "");
  EXPECT_EQ(contrast(kEntriesWithoutNode, cib, status("Dummy")),
            "a (ocf:heartbeat:Dummy): Stopped | a (ocf:heartbeat:Dummy): Started node1");
}

TEST(Rules, OnNodeIgnored) {
  const TestCib cib = TestCib()
                          .primitive("a")
                          .running("a", "node1")
                          .with("id", "first")
                          .with("on_node", "old-name")
                          .with("last-rc-change", "9")
                          .result("a", "node1", "stop", 0, 0)
                          .with("last-rc-change", "8");
  EXPECT_EQ(contrast(kOnNodeIgnored, cib, status("Dummy")),
            "a (ocf:heartbeat:Dummy): Stopped | a (ocf:heartbeat:Dummy): Started node1");
}

TEST(Rules, InjectedCount) {
  const TestCib cib = TestCib().primitive("a");
  EXPECT_EQ(contrast(kInjectedCount, cib, report("attribute fail-count"),
                     {.events = {.op_inject = {"a_start_0@node1=1"}}}),
            "Injecting attribute fail-count-a#start_0=1 into /node_state '1' | Injecting attribute "
            "fail-count-a#start_0=INFINITY into /node_state '1'");
}

TEST(Rules, InjectedCountIsOne) {
  const TestCib cib = TestCib().primitive("a", {{"migration-threshold", "2"}});
  EXPECT_EQ(
      contrast(kInjectedCountIsOne, cib, scores("a"),
               {.events = {.op_inject = {"a_monitor_1000@node1=1", "a_monitor_1000@node1=1"}}}),
      "node1=0 node2=0 | node1=-INFINITY node2=0");
}

TEST(Rules, QuorumAlone) {
  const TestCib cib = TestCib().primitive("a").running("a", "node1");
  EXPECT_EQ(contrast(kQuorumAlone, cib, decisions(), {.events = {.quorum = "false"}}),
            "Stop a (node1) due to no quorum | ");
}

TEST(Rules, BooleanMembership) {
  const TestCib cib = TestCib().membership(
      "node2", R"(in_ccm="1700000000" crmd="1700000000" join="member" expected="member")");
  EXPECT_EQ(contrast(kBooleanMembership, cib, status("node2")),
            "OFFLINE: [ node2 ] | Online: [ node1 node2 ]");
}

TEST(Rules, NodeMaintenance) {
  const TestCib cib = TestCib()
                          .resources(with_op("a", R"(name="monitor" interval="1s" role="Stopped")"))
                          .running("a", "node1")
                          .node_attribute("node1", "maintenance", "true");
  EXPECT_EQ(contrast(kNodeMaintenance, cib, actions("monitor_1000")), "a_monitor_1000 node2 | ");
}

TEST(Rules, MaintenanceSkipsStoppedMonitors) {
  const TestCib cib = TestCib()
                          .resources(with_op("a", R"(name="monitor" interval="1s" role="Stopped")"))
                          .running("a", "node1")
                          .node_attribute("node1", "maintenance", "true");
  EXPECT_EQ(contrast(kMaintenanceSkipsStoppedMonitors, cib, actions("monitor_1000")),
            " | a_monitor_1000 node2");
}

TEST(Rules, NoTransientCapacity) {
  const std::string cib = replaced(
      TestCib()
          .option("placement-strategy", "utilization")
          .resources(primitive("a", utilization({{"cpu", "1"}})))
          .transient_attribute("node1", "x", "y")
          .xml(),
      "</transient_attributes>",
      R"(<utilization id="u"><nvpair id="p" name="cpu" value="1"/></utilization></transient_attributes>)");
  EXPECT_EQ(contrast(kNoTransientCapacity, cib, decisions()), " | Start a (node1)");
}

TEST(Rules, ExpiredResultsAct) {
  const TestCib cib = TestCib()
                          .primitive("a", {{"failure-timeout", "1s"}})
                          .running("a", "node1")
                          .result("a", "node1", "stop", 0, 5)
                          .with("last-rc-change", "1");
  EXPECT_EQ(
      contrast(kExpiredResultsAct, cib, status("Dummy")),
      "a (ocf:heartbeat:Dummy): Started node1 (blocked) | a (ocf:heartbeat:Dummy): Started node1");
}

TEST(Rules, ExpiryFirst) {
  const TestCib cib = TestCib()
                          .primitive("a", {{"failure-timeout", "1s"}, {"is-managed", "false"}})
                          .running("a", "node1")
                          .result("a", "node1", "monitor", 1000, 7)
                          .with("last-rc-change", "1");
  EXPECT_EQ(contrast(kExpiryFirst, cib, status("Dummy")),
            "a (ocf:heartbeat:Dummy): Started node1 (unmanaged) | a (ocf:heartbeat:Dummy): Stopped "
            "(unmanaged)");
}

TEST(Rules, DegradedMonitorsOnly) {
  const TestCib cib = TestCib().primitive("a").result("a", "node1", "start", 0, 190);
  EXPECT_EQ(contrast(kDegradedMonitorsOnly, cib, status("Dummy")),
            "a (ocf:heartbeat:Dummy): FAILED node1 | a (ocf:heartbeat:Dummy): Started node1");
}

TEST(Rules, PendingOutlivesFailure) {
  const TestCib cib = TestCib()
                          .primitive("a")
                          .result("a", "node1", "start", 0, 1)
                          .with("last-rc-change", "5")
                          .result("a", "node1", "start", 0, 193)
                          .with("id", "pending")
                          .with("op-status", "-1")
                          .with("last-rc-change", "5")
                          .result("a", "node1", "stop", 0, 0);
  EXPECT_EQ(contrast(kPendingOutlivesFailure, cib, status("Dummy")),
            "a (ocf:heartbeat:Dummy): Starting node1 | a (ocf:heartbeat:Dummy): Stopped");
}

TEST(Rules, CleanedTarget) {
  const TestCib cib = TestCib()
                          .primitive("a", {{"allow-migrate", "true"}})
                          .result("a", "node1", "migrate_to", 0, 0)
                          .with("migrate_source", "node1")
                          .with("migrate_target", "node2")
                          .result("a", "node2", "monitor", 0, 193, 7)
                          .with("op-status", "-1")
                          .with("call-id", "-1");
  EXPECT_EQ(
      contrast(kCleanedTarget, cib, status("Dummy")),
      "a (ocf:heartbeat:Dummy): Started [ node2 node1 ] | a (ocf:heartbeat:Dummy): Started node1");
}

TEST(Rules, MigrationByCallId) {
  const TestCib cib = TestCib()
                          .primitive("a", {{"allow-migrate", "true"}})
                          .result("a", "node1", "migrate_to", 0, 0)
                          .with("migrate_source", "node1")
                          .with("migrate_target", "node2")
                          .result("a", "node1", "stop", 0, 0)
                          .result("a", "node2", "monitor", 0, 7, 7)
                          .with("last-rc-change", "1");
  EXPECT_EQ(contrast(kMigrationByCallId, cib, status("Dummy")),
            "a (ocf:heartbeat:Dummy): Stopped | a (ocf:heartbeat:Dummy): Started node2");
}

TEST(Rules, OldSecureDigest) {
  const TestCib cib =
      TestCib()
          .resources(with_op("a", R"(name="start" interval="0")", parameters({{"fake", "x"}})))
          .running("a", "node1")
          .with("crm_feature_set", "3.16.0")
          .with("op-secure-digest", digest_parameters({}));
  EXPECT_EQ(contrast(kOldSecureDigest, cib, decisions()),
            " | Restart a (node1) due to resource definition change");
}

TEST(Rules, FullSecureDigest) {
  const TestCib cib = TestCib()
                          .resources(R"(<primitive id="a" class="stonith" type="fence_dummy">)" +
                                     parameters({{"pcmk_host_list", "node1"}}) + "</primitive>")
                          .running("a", "node1")
                          .with("op-digest", "other")
                          .with("op-secure-digest", digest_parameters({}));
  EXPECT_EQ(contrast(kFullSecureDigest, cib, decisions()),
            "Restart a (node1) due to resource definition change | ");
}

TEST(Rules, ExtraParametersReload) {
  const TestCib cib =
      TestCib()
          .resources(with_op("a", R"(name="start" interval="0")", parameters({{"fake", "x"}})))
          .running("a", "node1")
          .with("op-force-restart", " state ")
          .with("op-restart-digest", digest_parameters({}));
  EXPECT_EQ(contrast(kExtraParametersReload, cib, decisions()),
            "Reload a (node1) | Restart a (node1) due to resource definition change");
}

TEST(Rules, PlainReload) {
  const TestCib cib = TestCib()
                          .primitive("a")
                          .running("a", "node1")
                          .with("op-digest", "other")
                          .with("op-force-restart", " state ")
                          .with("op-restart-digest", digest_parameters({}));
  EXPECT_EQ(contrast(kPlainReload, cib, actions("reload")),
            "a_reload_0 node1 | a_reload-agent_0 node1");
}

TEST(Rules, DigestsForRemotesOnly) {
  const TestCib cib = TestCib()
                          .option("stonith-enabled", "true")
                          .resources(R"(<primitive id="f" class="stonith" type="fence_scsi">)" +
                                     meta({{"provides", "unfencing"}}) + "</primitive>")
                          .transient_attribute("node1", "#node-unfenced", "1")
                          .transient_attribute("node1", "#digests-all", "f:fence_scsi:other,");
  EXPECT_EQ(contrast(kDigestsForRemotesOnly, cib, actions("'on'")),
            "stonith 'on' node2 | stonith 'on' node1; stonith 'on' node2");
}

TEST(Rules, UnmanagedOfflineIsInactive) {
  const TestCib cib = TestCib()
                          .fencing()
                          .resources(clone("c", primitive("a", meta({{"is-managed", "false"}}))))
                          .running("a", "node1")
                          .running("a", "node2")
                          .offline("node2");
  EXPECT_EQ(contrast(kUnmanagedOfflineIsInactive, cib, status("Started node2")),
            " | a (ocf:heartbeat:Dummy): Started node2 (unmanaged)");
}

TEST(Rules, NoMaskedProbes) {
  const TestCib cib = TestCib().primitive("a").result("a", "node1", "monitor", 0, 2, 7);
  EXPECT_EQ(contrast(kNoMaskedProbes, cib, status("Dummy")),
            "a (ocf:heartbeat:Dummy): FAILED node1 | a (ocf:heartbeat:Dummy): Stopped (Invalid "
            "parameter)");
}

TEST(Rules, EarlyRemoteShutdown) {
  const TestCib cib = TestCib()
                          .resources(remote("r"))
                          .running("r", "node1")
                          .remote_state("r")
                          .transient_attribute("r", "shutdown", "1")
                          .result("r", "r", "monitor", 0, 7, 7);
  EXPECT_EQ(contrast(kEarlyRemoteShutdown, cib, actions("r_stop")), " | r_stop_0 node1");
}

TEST(Rules, FailedResourcesHavePriority) {
  const TestCib cib =
      TestCib()
          .fencing()
          .option("priority-fencing-delay", "9s")
          .primitive("a", {{"priority", "5"}})
          .primitive("b", {{"priority", "1"}})
          .running("a", "node1")
          .result("a", "node1", "monitor", 1000, 1)
          .running("b", "node2")
          .membership("node2", R"(in_ccm="false" crmd="offline" join="down" expected="member")")
          .result("b", "node2", "monitor", 1000, 0);
  EXPECT_EQ(contrast(kFailedResourcesHavePriority, cib,
                     attribute("stonith-node2-reboot", "CRM_meta_priority_fencing_delay")),
            "0 | 9");
}

}  // namespace
}  // namespace forebeat::releases_test
