#include <gtest/gtest.h>

#include "engine/testing/test_job.h"

namespace forebeat::simulate {
namespace {

std::string status_of(const TestCib& cib, const SimulateJob& job = {}) {
  return run_job(cib, job).section("Current cluster status");
}

std::string xml_of(const TestCib& cib) {
  return run_job(cib, {.format = ReportFormat::kXml, .node_attributes = true, .failures = true})
      .report;
}

std::string clone_of(std::string_view child, std::string_view name, std::string_view value) {
  return concat({R"(<clone id="c">)", child, R"(<meta_attributes><nvpair name=")", name,
                 R"(" value=")", value, R"("/></meta_attributes></clone>)"});
}

constexpr std::string_view kDb = R"(<primitive id="db"/>)";

TEST(NodeList, GivesUnusualNodesALineOfTheirOwn) {
  TestCib cib({"n1", "n2", "n3", "n4", "n5", "n6", "n7", "n10"});
  cib.fencing().lost("n2").offline("n3").offline("n6").running("fence", "n4");
  cib.node_attribute("n4", "standby", "on").node_attribute("n5", "maintenance", "true");
  cib.node_attribute("n6", "standby", "on").node_attribute("n7", "#health-disk", "red");
  EXPECT_PRED2(contains, status_of(cib.option("node-health-strategy", "migrate-on-red")),
               "  * Node List:\n"
               "    * Node n2: UNCLEAN (offline)\n"
               "    * Node n4: standby (with active resources)\n"
               "    * Node n5: maintenance\n"
               "    * Node n6: OFFLINE (standby)\n"
               "    * Node n7: online (health is RED)\n"
               "    * Online: [ n1 n10 ]\n"
               "    * OFFLINE: [ n3 ]\n");
}

TEST(NodeList, ReadsANumericHealthAgainstTheColours) {
  TestCib cib = TestCib().option("node-health-strategy", "progressive");
  cib.option("node-health-yellow", "-10").node_attribute("node1", "#health-cpu", "-20");
  EXPECT_EQ(lines_with(status_of(cib.node_attribute("node2", "#health-cpu", "-5")), "health"),
            "Node node1: online (health is YELLOW)\n");
}

TEST(NodeList, KeepsRemoteAndGuestNodesApartAndHidesAGuestsConnection) {
  TestCib cib = TestCib().primitive("vm", {{"remote-node", "guest"}});
  cib.resources(R"(<primitive id="far" class="ocf" provider="pacemaker" type="remote"/>)");
  EXPECT_EQ(lines_with(status_of(cib), "[ far"), "RemoteOFFLINE: [ far ]\n");
  EXPECT_PRED2(lacks, status_of(cib), "guest");
  EXPECT_PRED2(contains, xml_of(cib), R"(type="remote" id_as_resource="vm"/>)");
}

TEST(ResourceList, SaysWhenItIsEmpty) {
  EXPECT_PRED2(contains, status_of(TestCib()), "  * Full List of Resources:\n    * No resources\n");
}

TEST(ResourceList, ShowsEachPrimitivesStateAndFlags) {
  TestCib cib = TestCib().primitive("a", {{"target-role", "Stopped"}, {"is-managed", "false"}});
  cib.primitive("b").running("b", "node1").result("b", "node1", "monitor", 10'000, 1);
  cib.resources(R"(<primitive id="c" description="twice"/>)").running("c", "node2");
  cib.running("c", "node1").primitive("d").result("d", "node1", "monitor", 0, 5, 7);
  cib.running("gone", "node2").result("long-gone", "node2", "stop", 0, 0);
  EXPECT_EQ(lines_with(status_of(cib), "Dummy"),
            "a\t(ocf:heartbeat:Dummy):\t Stopped (disabled, unmanaged)\n"
            "b\t(ocf:heartbeat:Dummy):\t FAILED node1\n"
            "c\t(ocf:heartbeat:Dummy):\t Started (twice) [ node1 node2 ]\n"
            "d\t(ocf:heartbeat:Dummy):\t Stopped (Not installed) \n"
            "gone\t(ocf:heartbeat:Dummy):\t ORPHANED Started node2\n");
}

TEST(ResourceList, OnlyTheCurrentStatusShowsAnOperationInFlight) {
  std::string cib = TestCib({"node1"}).primitive("web").running("web", "node1").xml();
  cib.replace(cib.find(R"(op-status="0")"), 13, R"(op-status="-1")");
  const JobResult result = run_job(cib, {.execute = true});
  EXPECT_PRED2(contains, result.section("Current cluster status"), "Starting node1");
  EXPECT_PRED2(contains, result.section("Revised Cluster Status"), "Started node1");
}

TEST(ResourceList, SumsUpTheHealthyInstancesOfAnAnonymousClone) {
  TestCib cib = TestCib({"n1", "n2", "n3", "n4", "n5"}).resources(clone_of(kDb, "promotable", "1"));
  cib.promoted("db", "n2").running("db", "n1").result("db", "n3", "start", 0, 1);
  EXPECT_PRED2(contains, status_of(cib.result("db", "n5", "monitor", 0, 5, 7)),
               "    * Clone Set: c [db] (promotable):\n"
               "      * db\t(ocf:heartbeat:Dummy):\t FAILED n3\n"
               "      * Promoted: [ n2 ]\n"
               "      * Unpromoted: [ n1 ]\n"
               "      * Stopped: [ n4 ]\n"
               "      * Stopped (Not installed): [ n5 ]\n");
}

TEST(ResourceList, InAnOptInClusterACloneIsStoppedWhereItWasProbed) {
  TestCib cib = TestCib().option("symmetric-cluster", "false");
  cib.resources(clone_of(kDb, "target-role", "Stopped")).result("db", "node2", "monitor", 0, 7, 7);
  EXPECT_EQ(lines_with(status_of(cib), "disabled"),
            "Clone Set: c [db] (disabled):\nStopped (disabled): [ node2 ]\n");
}

TEST(ResourceList, ShowsEveryInstanceOfAUniqueClone) {
  const TestCib cib = TestCib({"n1"}).resources(
      clone_of(R"(<group id="g"><primitive id="db"/></group>)", "globally-unique", "true"));
  EXPECT_PRED2(contains, status_of(cib),
               "    * Clone Set: c [g] (unique):\n"
               "      * Resource Group: g:0:\n"
               "        * db:0\t(ocf:heartbeat:Dummy):\t Stopped\n");
  EXPECT_PRED2(contains, xml_of(cib), R"(<clone id="c" multi_state="false" unique="true")");
  EXPECT_PRED2(contains, xml_of(cib), R"(<group id="g:0" number_resources="1")");
}

TEST(ResourceList, ShowsAReplicaOnItsContainersHost) {
  const TestCib cib = TestCib().resources(R"(<bundle id="b"><podman image="i" replicas="2"/>
      <network ip-range-start="192.0.2.1"/><primitive id="db"/></bundle>)");
  EXPECT_PRED2(contains, run_job(cib, {.execute = true}).section("Revised Cluster Status"),
               "    * Container bundle set: b [i]:\n"
               "      * b-0 (192.0.2.1)\t(ocf:heartbeat:Dummy):\t Started node1\n"
               "      * b-1 (192.0.2.2)\t(ocf:heartbeat:Dummy):\t Started node2\n");
  EXPECT_PRED2(contains, xml_of(cib),
               "<replica id=\"1\">\n          <resource id=\"b-ip-192.0.2.2");
}

TEST(Banners, CountDisabledInstancesAfterTheMaintenanceNotice) {
  TestCib cib = TestCib().primitive("web").resources(clone_of(kDb, "target-role", "Stopped"));
  EXPECT_PRED2(contains, run_job(cib.option("maintenance-mode", "true"), {}).report,
               "Z\n\n              *** Resource management is DISABLED ***\n"
               "  The cluster will not attempt to start, stop or recover services\n\n"
               "2 of 3 resource instances DISABLED and 0 BLOCKED from further action due to "
               "failure\n\nCurrent cluster status:\n");
}

TEST(NodeAttributes, JudgeConnectivityByThePingResource) {
  TestCib cib = TestCib().resources(R"(<clone id="c">
      <primitive id="ping" class="ocf" provider="pacemaker" type="ping"><instance_attributes>
        <nvpair name="host_list" value="a b"/><nvpair name="multiplier" value="100"/>
      </instance_attributes></primitive></clone>)");
  cib.running("ping", "node1").transient_attribute("node1", "pingd", "100");
  cib.running("ping", "node2").transient_attribute("node2", "pingd", "0");
  cib.node_attribute("node2", "standby", "off");
  EXPECT_PRED2(contains, status_of(cib, {.node_attributes = true}),
               "  * Node Attributes:\n    * Node: node1:\n"
               "      * pingd                           \t: 100       "
               "\t: Connectivity is degraded (Expected=200)\n    * Node: node2:\n"
               "      * pingd                           \t: 0         \t: Connectivity is lost\n");
  EXPECT_PRED2(contains, xml_of(cib), R"(<attribute name="pingd" value="100" expected="200"/>)");
}

TEST(Failures, AreListedWithTheirCountsInLocalTime) {
  TestCib cib = TestCib().primitive("web", {{"migration-threshold", "3"}}).running("web", "node1");
  cib.result("web", "node1", "monitor", 10'000, 7);
  cib.transient_attribute("node1", "fail-count-web#monitor_10000", "2");
  cib.transient_attribute("node1", "last-failure-web#monitor_10000", "1767225540");
  const SimulateJob job{.report = {.utc_offset = [](EpochSeconds) { return 3600; }},
                        .failures = true};
  EXPECT_PRED2(contains, status_of(cib, job),
               "  * Migration Summary:\n    * Node: node1:\n"
               "      * web: migration-threshold=3 fail-count=2 "
               "last-failure='Thu Jan  1 00:59:00 2026'\n"
               "  * Failed Resource Actions:\n"
               "    * web_monitor_10000 on node1 'Not running' (7): call=2, status='Done', "
               "last-rc-change='Thu Jan  1 00:59:00 2026'\n");
  EXPECT_EQ(lines_with(xml_of(cib), "<failure "),
            R"(<failure op_key="web_monitor_10000" node="node1" exitstatus="Not running")"
            R"( exitreason="none" exitcode="7" call="2" status="Done")"
            R"( last-rc-change="2025-12-31 23:59:00Z" interval="10000" task="monitor"/>)"
            "\n");
  EXPECT_PRED2(contains, xml_of(cib), R"(migration-threshold="3" fail-count="2" last-failure=)");
}

}  // namespace
}  // namespace forebeat::simulate
