#include <gtest/gtest.h>

#include "engine/testing/test_job.h"

namespace forebeat {
namespace {

JobResult graph_of(TestCib cib, simulate::SimulateJob job = {}) {
  job.save_graph = job.save_dot = true;
  return run_job(cib.probed(), job);
}

// The first action in full whose start tag holds `part`.
std::string action(const JobResult& result, std::string_view part) {
  const std::string& graph = result.graph;
  for (std::size_t at = 0; (at = graph.find("<action_set>", at)) != std::string::npos; ++at) {
    const std::string text = graph.substr(at, graph.find("</action_set>", at) - at);
    if (contains(lines_with(text, " operation=\""), part)) return text;
  }
  return "";
}

constexpr std::string_view kRemote =
    R"(<primitive id="far" class="ocf" provider="pacemaker" type="remote"/>)";

TEST(Graph, HoldsActionsInFullAndTriggersInShort) {
  const JobResult result = graph_of(TestCib({"node1"}).resources(R"(<primitive id="web">
      <instance_attributes><nvpair name="port" value="8&amp;0"/></instance_attributes>
      <operations><op name="monitor" interval="10s" on-fail="restart"/></operations></primitive>)"));
  EXPECT_EQ(lines_with(result.graph, "<transition_graph"),
            R"(<transition_graph cluster-delay="60s" stonith-timeout="60s")"
            R"( failed-stop-offset="INFINITY" failed-start-offset="INFINITY" batch-limit="0")"
            " transition_id=\"1\">\n");
  EXPECT_EQ(lines_with(action(result, "web_monitor_10000"), "<attributes"),
            R"(<attributes CRM_meta_interval="10000" CRM_meta_name="monitor")"
            R"( CRM_meta_on_fail="restart" CRM_meta_on_node="node1" CRM_meta_on_node_uuid="1")"
            R"( CRM_meta_timeout="20000" crm_feature_set="3.20.1" port="8&amp;0"/>)"
            "\n");
  EXPECT_PRED2(contains, result.graph,
               "\"web_start_0\" on_node=\"node1\" on_node_uuid=\"1\"/>\n      </trigger>");
}

TEST(Graph, AnOperationsParametersBeatTheResources) {
  const JobResult result = graph_of(TestCib().resources(R"(<primitive id="web">
      <instance_attributes><nvpair name="depth" value="0"/></instance_attributes>
      <operations><op name="monitor" interval="10s"><instance_attributes>
        <nvpair name="depth" value="10"/></instance_attributes></op></operations></primitive>)"));
  EXPECT_PRED2(contains, action(result, "web_start_0"), R"(depth="0")");
  EXPECT_PRED2(contains, action(result, "web_monitor_10000"), R"(depth="10")");
}

TEST(Graph, NamesThatXmlForbidsBecomeParamElements) {
  const JobResult result = graph_of(TestCib().resources(R"(<primitive id="web">
      <instance_attributes><nvpair name="1st" value="a"/><nvpair name="x=&quot;1" value="b"/>
      </instance_attributes></primitive>)"));
  EXPECT_PRED2(contains, result.graph, R"(<param name="1st" value="a"/>)");
  EXPECT_PRED2(contains, result.graph, R"(<param name="x=&quot;1" value="b"/>)");
  EXPECT_NO_THROW(parse_document(result.graph));
}

TEST(Graph, AMetaAttributeThatXmlForbidsBecomesAParamElement) {
  const JobResult result = graph_of(TestCib().resources(R"(<primitive id="web"><operations>
      <op name="start" interval="0"><meta_attributes><nvpair name="x y" value="a"/></meta_attributes>
      </op></operations></primitive>)"));
  EXPECT_PRED2(contains, result.graph, R"(<param name="CRM_meta_x y" value="a"/>)");
  EXPECT_NO_THROW(parse_document(result.graph));
}

TEST(Graph, AnInstanceWithHistoryGoesByTheHistorysName) {
  const JobResult result = graph_of(TestCib()
                                        .resources(R"(<clone id="c"><primitive id="db"/>
          <meta_attributes><nvpair name="notify" value="true"/></meta_attributes></clone>)")
                                        .running("db", "node1"));
  const std::string notify = action(result, R"("db_post_notify_start_0")");
  EXPECT_PRED2(contains, notify, R"(internal_operation_key="db:0_post_notify_start_0")");
  EXPECT_PRED2(contains, notify, R"(<primitive id="db" long-id="db:0")");
  EXPECT_PRED2(contains, notify, R"(CRM_meta_clone="0" CRM_meta_clone_max="2")");
  EXPECT_PRED2(contains, result.dot, R"("db_post_notify_running_0 node1" [ style=bold)");
  EXPECT_PRED2(contains, result.graph, R"(priority="1000000")");
}

TEST(Graph, FencingAndShutdownTakeTheirNodeDown) {
  TestCib cib = TestCib({"node1", "node2", "node3"}).fencing().lost("node2");
  const JobResult result = graph_of(cib.transient_attribute("node3", "shutdown", "1"));
  EXPECT_EQ(lines_with(action(result, "stonith-node2-reboot"), "<node "), "<node id=\"2\"/>\n");
  EXPECT_EQ(lines_with(action(result, "do_shutdown-node3"), "<node "), "<node id=\"3\"/>\n");
  EXPECT_PRED2(contains, result.dot, R"("stonith 'reboot' node2")");
  EXPECT_PRED2(contains, result.dot, R"("do_shutdown node3")");
}

TEST(Graph, ActionsOnARemoteNodeAreRoutedThroughItsConnectionsHost) {
  TestCib cib = TestCib().resources(kRemote).primitive("web").running("far", "node1");
  cib.constraints(R"(<rsc_location rsc="web" node="far" score="100"/>)");
  EXPECT_PRED2(contains, action(graph_of(cib), "web_start_0"), R"(router_node="node1")");
  cib.node_attribute("node1", "standby", "on");
  const JobResult migrating = graph_of(cib);
  EXPECT_PRED2(contains, action(migrating, "web_start_0"), R"(router_node="node2")");
  EXPECT_PRED2(lacks, action(migrating, "far_stop_0"), "<downed>");
  cib.option("stop-all-resources", "true");
  EXPECT_PRED2(contains, action(graph_of(cib), "far_stop_0"), R"(<node id="far"/>)");
}

TEST(Graph, TellsOfRemoteNodesThatEnterMaintenance) {
  const JobResult result = graph_of(TestCib()
                                        .resources(R"(
      <primitive id="far" class="ocf" provider="pacemaker" type="remote">
        <meta_attributes><nvpair name="maintenance" value="true"/></meta_attributes></primitive>)")
                                        .running("far", "node1"),
                                    {.events = {.node_down = {"far"}}});
  EXPECT_PRED2(contains, action(result, "maintenance_nodes"),
               R"(<node id="far" node_in_maintenance="1"/>)");
}

TEST(Graph, ABundledResourceLearnsItsHost) {
  const JobResult result = graph_of(TestCib({"node1"}).resources(R"(<bundle id="b">
      <podman image="i" promoted-max="1"/><network control-port="3121"/>
      <primitive id="db"/></bundle>)"));
  EXPECT_PRED2(contains, action(result, R"("b-0_start_0")"), R"(addr="node1")");
  EXPECT_PRED2(contains, action(result, R"("b-0_start_0")"), R"(CRM_meta_container="b-podman-0")");
  EXPECT_PRED2(contains, action(result, "db:0_start_0"), R"(CRM_meta_physical_host="node1")");
  EXPECT_PRED2(contains, action(result, "db:0_start_0"), R"(CRM_meta_promoted_max="1")");
}

TEST(Diagram, ShowsBlockedActionsAndOnRequestOptionalOnes) {
  TestCib cib = TestCib().primitive("web").primitive("old", {{"is-managed", "false"}});
  cib.running("old", "node2").primitive("disk", {{"target-role", "Stopped"}});
  cib.constraints(R"(<rsc_order first="disk" then="web"/>)");
  EXPECT_EQ(graph_of(cib).dot,
            " digraph \"g\" {\n"
            "\"web_start_0 node1\" [ style=dashed color=\"red\" fontcolor=\"black\"]\n}\n");
  const std::string all = graph_of(cib, {.all_actions = true, .action_ids = true}).dot;
  EXPECT_PRED2(contains, lines_with(all, "\"old_start_0 node2 ("), R"(fontcolor="purple")");
  EXPECT_PRED2(contains, all, R"(color="blue")");
  EXPECT_PRED2(contains, all, "[ style = dashed]");
}

TEST(Diagram, NamesACancellationAfterWhatItCancels) {
  TestCib cib = TestCib().primitive("web").running("web", "node1");
  EXPECT_PRED2(contains, graph_of(cib.result("web", "node1", "monitor", 5000, 0)).dot,
               R"("Cancel web_monitor_5000 node1")");
}

TEST(Diagram, AQuoteCannotEndAName) {
  EXPECT_PRED2(contains, graph_of(TestCib({"a\"b\\"}).primitive("web")).dot,
               R"("web_start_0 a\"b\\" [)");
}

}  // namespace
}  // namespace forebeat
