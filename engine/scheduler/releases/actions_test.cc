// The rules that bear on actions and their order.

#include <gtest/gtest.h>

#include "engine/model/working_set.h"
#include "engine/scheduler/releases/contrast.h"
#include "engine/world/fencer/fencing.h"
#include "engine/world/fencer/testing/devices.h"

namespace forebeat::releases_test {
namespace {

using enum Rule;

std::string text_of(const OrderingRecord& record) {
  return concat({record.first.resource->id, " ", task_name(record.first.task()), " before ",
                 record.then.resource->id, " ", task_name(record.then.task())});
}

std::string first_ordering(const WorkingSet& cluster) {
  return text_of(cluster.transition.records().front());
}

std::string last_ordering(const WorkingSet& cluster) {
  return text_of(cluster.transition.records().back());
}

std::string can_announce_running(const WorkingSet& cluster) {
  const ActionList& planned = cluster.resources.named("c")->actions;
  return planned.with_key({NotifyPhase::kPost, Task::kRunning}).front()->runnable ? "can"
                                                                                  : "cannot";
}

// The connection could also run on node2, which cannot be seen.
TestCib failed_remote_without_quorum() {
  return TestCib()
      .fencing()
      .cib_attribute("have-quorum", "0")
      .offline("node2")
      .resources(remote("r"))
      .primitive("a")
      .running("r", "node1")
      .remote_state("r")
      .result("a", "r", "stop", 0, 1);
}

TEST(Rules, RemoteFencing) {
  const TestCib cib = failed_remote_without_quorum();
  EXPECT_EQ(contrast(kRemoteFencing, cib, actions("stonith")), "stonith 'reboot' r | ");
}

TEST(Rules, NoRemoteFencingOption) {
  const TestCib cib = failed_remote_without_quorum().option("fence-remote-without-quorum", "false");
  EXPECT_EQ(contrast(kNoRemoteFencingOption, cib, actions("stonith")), "stonith 'reboot' r | ");
}

TEST(Rules, SerialFencing) {
  const TestCib cib = TestCib({"node1", "node2", "node3"}).fencing().lost("node2").lost("node3");
  EXPECT_EQ(
      contrast(kSerialFencing, cib, waits("stonith 'reboot' node3", "stonith 'reboot' node2")),
      "waits | does not");
}

TEST(Rules, FenceDelayInTimeout) {
  const TestCib cib = TestCib()
                          .option("stonith-enabled", "true")
                          .option("stonith-timeout", "10s")
                          .resources(world::fence_device("a", {{"pcmk_delay_base", "20s"}}));
  const auto fencing = [](WorkingSet& cluster) -> std::string {
    const world::FenceVerdict verdict = world::Fencer(cluster).judge(
        {*cluster.nodes.named("node1"), "reboot", world::joined_nodes(cluster)});
    return verdict.succeeds() ? "fences" : verdict.reason;
  };
  EXPECT_EQ(inspect(kFenceDelayInTimeout, cib, fencing),
            "a has a delay that outlasts its timeout | fences");
}

TEST(Rules, RemoveAfterStop) {
  const TestCib cib = TestCib()
                          .option("remove-after-stop", "true")
                          .primitive("a", {{"target-role", "Stopped"}})
                          .running("a", "node1")
                          .probed();
  EXPECT_EQ(contrast(kRemoveAfterStop, cib, actions("a_")),
            "a_delete_0 node1; a_stop_0 node1 | a_stop_0 node1");
}

TEST(Rules, RestartType) {
  const TestCib cib = TestCib()
                          .primitive("a")
                          .primitive("b", {{"restart-type", "restart"}})
                          .running("b", "node2")
                          .constraints(before("a", "b", R"(kind="Optional")"));
  EXPECT_EQ(contrast(kRestartType, cib, actions("stop")), "b_stop_0 node2 | ");
}

TEST(Rules, CanFail) {
  const TestCib cib = TestCib().resources(
      group("g", with_op("a", R"(name="start" interval="0")", meta({{"can_fail", "true"}}))));
  EXPECT_EQ(contrast(kCanFail, cib, report("g_running"),
                     {.op_fail = {"a_start_0@node1=1"}, .execute = true}),
            "Pseudo action: g_running_0 | ");
}

TEST(Rules, ProbeAgain) {
  const TestCib cib = TestCib()
                          .primitive("a", {{"target-role", "Stopped"}})
                          .transient_attribute("node1", "probe_complete", "false");
  EXPECT_EQ(contrast(kProbeAgain, cib, actions("node1"), {.execute = true}),
            "probe_again node1 | a_monitor_0 node1");
}

TEST(Rules, FirstValueStays) {
  const TestCib cib =
      TestCib()
          .resources(primitive(
              "a",
              meta({{"allow-migrate", "true"}}) +
                  R"(<operations><op name="migrate_to" interval="0" record-pending="false"/></operations>)"))
          .running("a", "node1")
          .constraints(prefers("a", "node2", "5"));
  EXPECT_EQ(contrast(kFirstValueStays, cib, attribute("a_migrate_to_0", "CRM_meta_record_pending")),
            "false | true");
}

TEST(Rules, BundleRecordOrder) {
  const TestCib cib = TestCib().resources(bundle("b", primitive("db")));
  EXPECT_EQ(inspect(kBundleRecordOrder, cib, first_ordering),
            "b start before b-master start | b-podman-0 stop before b-podman-0 start");
}

TEST(Rules, NeighboursOnly) {
  const TestCib cib = TestCib({"node1", "node2", "node3"})
                          .resources(clone("c", meta({{"ordered", "true"}}) + primitive("a")));
  EXPECT_EQ(contrast(kNeighboursOnly, cib, waits("a:2_start_0 node3", "a:0_start_0 node1")),
            "does not | waits");
}

TEST(Rules, SerializeIsPlain) {
  const TestCib cib = TestCib()
                          .resources(clone("c", primitive("a")) +
                                     clone("d", meta({{"interleave", "true"}}) + primitive("b")))
                          .constraints(before("c", "d", R"(kind="Serialize")"));
  EXPECT_EQ(contrast(kSerializeIsPlain, cib, waits("b:0_start_0 node1", "a:0_start_0 node1")),
            "waits | does not");
}

TEST(Rules, NotifyingGroups) {
  const TestCib cib = TestCib()
                          .resources(group("g", meta({{"notify", "true"}}) + primitive("a")))
                          .primitive("b")
                          .constraints(before("g", "b"));
  EXPECT_EQ(contrast(kNotifyingGroups, cib, waits("b_start_0 node2", "g_running_0")),
            "does not | waits");
}

TEST(Rules, NoStopBeforeEarlierStart) {
  const TestCib cib =
      TestCib().resources(group("g", primitive("a") + primitive("b"))).running("b", "node1");
  EXPECT_EQ(contrast(kNoStopBeforeEarlierStart, cib, waits("a_start_0 node1", "b_stop_0 node1")),
            "does not | waits");
}

TEST(Rules, ContainersInterleave) {
  const TestCib cib =
      TestCib()
          .resources(bundle("x", primitive("a")) +
                     bundle("y", meta({{"interleave", "true"}}) + primitive("b"), "4001"))
          .constraints(before("x", "y"));
  EXPECT_EQ(contrast(kContainersInterleave, cib,
                     waits("y-podman-0_start_0 node1", "x-podman-0_start_0 node1")),
            "waits | does not");
}

TEST(Rules, ProbeGatesClone) {
  const TestCib cib =
      TestCib({"node1", "node2", "node3"})
          .fencing()
          .resources(clone("c", meta({{"globally-unique", "true"}}) + primitive("a")))
          .running("a:0", "node1")
          .membership("node3", R"(in_ccm="true" crmd="online" join="pending" expected="member")");
  EXPECT_EQ(contrast(kProbeGatesClone, cib, actions("c_start")), " | c_start_0");
}

TEST(Rules, SetGatesByTarget) {
  const TestCib cib =
      TestCib()
          .primitive("a", {{"target-role", "Stopped"}})
          .primitive("b", {{"target-role", "Stopped"}})
          .running("b", "node1")
          .constraints(
              R"(<rsc_order><resource_set><resource_ref id="a"/></resource_set><resource_set action="stop"><resource_ref id="b"/></resource_set></rsc_order>)");
  EXPECT_EQ(contrast(kSetGatesByTarget, cib, actions("b_stop")), "b_stop_0 node1 | ");
}

TEST(Rules, OnlyStartsBlock) {
  const TestCib cib =
      TestCib()
          .primitive("off", {{"target-role", "Stopped"}})
          .resources(promotable("db", meta({{"clone-max", "1"}}) + primitive("d")))
          .primitive("ip")
          .running("d", "node1")
          .node_attribute("node1", "master-d", "5")
          .constraints(before("off", "db", R"(first-action="start" then-action="promote")") +
                       with("ip", "db", "INFINITY", kWithPromoted));
  EXPECT_EQ(contrast(kOnlyStartsBlock, cib, actions("ip_start")), "ip_start_0 node1 | ");
}

TEST(Rules, LastMemberStop) {
  const TestCib cib = TestCib().resources(group("g", primitive("a"))).probed();
  EXPECT_EQ(inspect(kLastMemberStop, cib, last_ordering),
            "a stop before g stopped | a start before g running");
}

TEST(Rules, MoreCanRecur) {
  const TestCib cib = TestCib().resources(with_op("a", R"(name="migrate_to" interval="1s")"));
  EXPECT_EQ(contrast(kMoreCanRecur, cib, actions("migrate_to")), "a_migrate_to_1000 node1 | ");
}

TEST(Rules, DemoteSparesAllOrNone) {
  const TestCib cib =
      TestCib()
          .resources(promotable("db", meta({{"clone-max", "1"},
                                            {"globally-unique", "true"},
                                            {"multiple-active", "stop_unexpected"}}) +
                                          primitive("d")))
          .promoted("d:0", "node1")
          .promoted("d:0", "node2")
          .node_attribute("node1", "master-d:0", "5");
  EXPECT_EQ(contrast(kDemoteSparesAllOrNone, cib, actions("d:0_demote")), " | d:0_demote_0 node2");
}

TEST(Rules, UncleanNodesGetActions) {
  const TestCib cib =
      TestCib()
          .option("stonith-enabled", "true")
          .resources(R"(<primitive id="a" class="stonith" type="fence_dummy">)" +
                     meta({{"is-managed", "false"}}) +
                     R"(<operations><op name="monitor" interval="1s"/></operations></primitive>)")
          .primitive("b")
          .running("b", "node2")
          .cib_attribute("have-quorum", "1")
          .transient_attribute("node2", "terminate", "true")
          .running("gone", "node2")
          .result("b", "node2", "monitor", 1000, 0)
          .transient_attribute("node2", "fail-count-gone#start_0", "1");
  EXPECT_EQ(contrast(kUncleanNodesGetActions, cib, actions("clear_failcount")),
            "gone_clear_failcount_0 node2 | ");
}

TEST(Rules, UnmanagedStaysRunnable) {
  const TestCib cib =
      TestCib()
          .fencing()
          .primitive("a", {{"is-managed", "false"}})
          .membership("node2", R"(in_ccm="true" crmd="online" join="pending" expected="member")");
  EXPECT_EQ(contrast(kUnmanagedStaysRunnable, cib, actions("a_monitor")),
            "a_monitor_0 node1; a_monitor_0 node2 | a_monitor_0 node1");
}

TEST(Rules, UnmanagedStaysRunnableButIsStillDemotedWithoutQuorum) {
  const TestCib cib =
      TestCib()
          .option("no-quorum-policy", "demote")
          .cib_attribute("have-quorum", "0")
          .resources(
              promotable("c", meta({{"is-managed", "false"}}) +
                                  with_op("a", R"(name="monitor" interval="9s" role="Master")")))
          .running("a", "node1")
          .result("a", "node1", "promote", 0, 0)
          .result("a", "node1", "monitor", 9000, 8)
          .transient_attribute("node1", "master-a", "5");
  EXPECT_EQ(contrast(kUnmanagedStaysRunnable, cib, drawn("Cancel")), "drawn | drawn");
}

TEST(Rules, UnmanagedStartOptional) {
  const TestCib cib = TestCib()
                          .resources(clone("c", primitive("a", meta({{"maintenance", "true"}}))))
                          .result("a", "node1", "monitor", 0, 1);
  EXPECT_EQ(contrast(kUnmanagedStartOptional, cib, drawn("c_start")), "not | drawn");
}

TEST(Rules, RunningStartsRunnable) {
  const TestCib cib = TestCib()
                          .resources(clone("c", meta({{"notify", "true"}}) + primitive("a")))
                          .cib_attribute("have-quorum", "0");
  EXPECT_EQ(inspect(kRunningStartsRunnable, cib, can_announce_running), "can | cannot");
}

TEST(Rules, MultiplyActiveNeverMigrates) {
  const TestCib cib = TestCib()
                          .primitive("a", {{"allow-migrate", "true"}})
                          .running("a", "node1")
                          .running("a", "node2")
                          .constraints(prefers("a", "node2", "5"));
  EXPECT_EQ(contrast(kMultiplyActiveNeverMigrates, cib, drawn("migrate_to")), "not | drawn");
}

TEST(Rules, FirstCallCancelled) {
  const TestCib cib = TestCib()
                          .primitive("a")
                          .running("a", "node1")
                          .result("a", "node1", "monitor", 1000, 0)
                          .result("a", "node1", "monitor", 1000, 1)
                          .option("maintenance-mode", "true");
  EXPECT_EQ(contrast(kFirstCallCancelled, cib, attribute("a_monitor_1000", "CRM_meta_call_id")),
            "2 | 3");
}

TEST(Rules, CancelByKey) {
  const TestCib cib = TestCib()
                          .resources(with_op("a", R"(name="monitor" interval="1s" timeout="33s")"))
                          .running("a", "node1")
                          .result("a", "node1", "monitor", 1000, 193)
                          .with("op-status", "-1")
                          .option("maintenance-mode", "true");
  EXPECT_EQ(contrast(kCancelByKey, cib, attribute("a_monitor_1000", "CRM_meta_timeout")),
            "33000 | 20000");
}

TEST(Rules, CancelRoutedLate) {
  const TestCib cib = TestCib()
                          .resources(remote("r"))
                          .primitive("a")
                          .running("r", "node1")
                          .remote_state("r")
                          .running("a", "r")
                          .result("a", "r", "monitor", 1000, 0)
                          .constraints(prefers("r", "node2", "5") + prefers("a", "r", "5"));
  EXPECT_EQ(contrast(kCancelRoutedLate, cib, attribute("a_monitor_1000", "router_node")),
            "node2 | node1");
}

TEST(Rules, UnmanagedNotWatched) {
  const TestCib cib =
      TestCib()
          .resources(with_op("a", R"(name="monitor" interval="1s" role="Stopped")"))
          .configuration("<rsc_defaults>" + meta({{"is-managed", "false"}}) + "</rsc_defaults>");
  EXPECT_EQ(contrast(kUnmanagedNotWatched, cib, actions("monitor_1000 node1")),
            " | a_monitor_1000 node1");
}

}  // namespace
}  // namespace forebeat::releases_test
