#include <gtest/gtest.h>

#include "engine/execution/history_edits.h"
#include "engine/execution/walk.h"
#include "engine/simulate/simulate.h"
#include "engine/testing/test_job.h"

namespace forebeat::simulate {
namespace {

TestCib web_on_node1() {
  return TestCib()
      .resources(R"(<primitive id="web">
          <instance_attributes><nvpair name="port" value="80"/></instance_attributes>
          <operations><op name="monitor" interval="10s"/></operations></primitive>)")
      .running("web", "node1")
      .result("web", "node1", "monitor", 10'000, 0)
      .probed();
}

JobResult after(const TestCib& cib, const Events& events) {
  return run_job(cib, {.events = events, .run = true, .save_output = true});
}

JobResult executed(const TestCib& cib, const std::vector<std::string>& op_fail = {}) {
  return run_job(cib, {.op_fail = op_fail, .execute = true, .save_output = true});
}

std::string execution(const JobResult& result) {
  return lines_with(result.section("Executing Cluster Transition"), "*");
}

TEST(EffectiveTime, IsTheRequestedOneOrTheExecutionDateOrTheWallClock) {
  const Document dated = TestCib().document();
  EXPECT_EQ(effective_time(dated, "1970-01-02 00:00:00Z", {5}).now.epoch, 86'400);
  EXPECT_EQ(effective_time(dated, std::nullopt, {5}).now.epoch, TestCib::kNow);
  EXPECT_EQ(effective_time(Document("cib"), std::nullopt, {5}).now.epoch, 5);
  EXPECT_EQ(effective_time(dated, "soon", {5}).now.epoch, 5);
  const JobResult result = run_job(TestCib(), {.datetime = "soon"});
  EXPECT_PRED2(contains, result.report, "Setting effective cluster time: soon\n");
  EXPECT_PRED2(contains, result.complaints, "'soon' is not an ISO 8601 date");
}

TEST(Events, AFailedNodeIsFencedAndANodeThatLeavesIsForgotten) {
  const TestCib cib = web_on_node1().fencing();
  EXPECT_PRED2(contains, after(cib, {.node_fail = {"node1"}}).report, "Fence (reboot) node1");
  const JobResult down = after(cib, {.node_down = {"node1"}});
  EXPECT_PRED2(contains, down.report, "Start      web     ( node2 )");
  EXPECT_PRED2(contains, down.output, R"(expected="down" crm-debug-origin="crm_simulate"/>)");
}

TEST(Events, ApplyInOrderOfKind) {
  const JobResult result = after(TestCib().offline("node2"), {.quorum = "0",
                                                              .watchdog = "true",
                                                              .node_up = {"node2"},
                                                              .node_down = {"node1"},
                                                              .ticket_standby = {"t"},
                                                              .ticket_activate = {"t"}});
  EXPECT_EQ(lines_with(result.section("Performing Requested Modifications"), "*"),
            "Setting quorum: 0\nSetting watchdog: true\nBringing node node2 online\n"
            "Taking node node1 offline\nMaking ticket t standby\nActivating ticket t\n");
  EXPECT_PRED2(contains, result.output, R"(epoch="2" execution-date="1767225600" have-quorum="0")");
  EXPECT_PRED2(contains, result.output, R"(name="have-watchdog" value="true")");
  EXPECT_PRED2(contains, result.output, R"(<ticket_state id="t" standby="false"/>)");
}

TEST(Events, QuorumAloneIsIgnoredWithAWarning) {
  const JobResult result = after(web_on_node1(), {.quorum = "false"});
  EXPECT_EQ(result.section("Transition Summary"), "");
  EXPECT_PRED2(contains, result.complaints, "quorum is ignored");
}

TEST(Events, ThoseThatChangeNothingDrawAWarning) {
  TestCib cib = web_on_node1().option("have-watchdog", "false");
  cib.constraints(R"(<rsc_ticket rsc="web" ticket="site"/>)");
  cib.resources(R"(<primitive id="far" class="ocf" provider="pacemaker" type="remote"/>)");
  const auto complaints = [&](const Events& events) { return after(cib, events).complaints; };
  EXPECT_PRED2(contains, complaints({.node_up = {"node1"}}), "already online");
  EXPECT_PRED2(contains, complaints({.node_fail = {"node1", "node1"}}), "already in that state");
  EXPECT_PRED2(contains, complaints({.node_fail = {"far"}}), "connection");
  EXPECT_PRED2(contains, complaints({.ticket_revoke = {"site"}}), "already in that state");
  EXPECT_PRED2(contains, complaints({.ticket_grant = {"sitte"}}), "did you mean 'site'?");
  EXPECT_PRED2(contains, complaints({.quorum = "1", .watchdog = "no"}), "quorum is already 1");
  EXPECT_EQ(complaints({.watchdog = "true", .ticket_grant = {"site"}}), "");
}

TEST(Events, AnUnknownNodeIsRefusedUnlessItIsBroughtUp) {
  const JobResult refused = after(TestCib(), {.node_fail = {"nod1"}});
  EXPECT_EQ(refused.exit_code, 105);
  EXPECT_EQ(refused.complaints, "crm_simulate: there is no node 'nod1'; did you mean 'node1'?\n");
  const JobResult added = after(TestCib(), {.node_up = {"node3"}});
  EXPECT_PRED2(contains, added.output, R"(<node id="node3" uname="node3"/>)");
  EXPECT_PRED2(contains, added.complaints, "joins as a new one");
}

TEST(Events, FindANodeInAnyCaseAndGuestsByTheirResource) {
  const TestCib cib = TestCib().primitive("vm", {{"remote-node", "guest"}});
  const std::string output = after(cib, {.node_down = {"NODE2", "guest"}}).output;
  EXPECT_PRED2(contains, output, R"(<node_state id="2" uname="NODE2" in_ccm="false")");
  EXPECT_PRED2(contains, output, R"(<node_state id="guest" uname="guest" in_ccm="false")");
}

TEST(Events, ThoseOnWhichCrmSimulateAbortsAreRefused) {
  TestCib cib = TestCib().resources(R"(<group id="g"><primitive id="a"/></group>)");
  EXPECT_EQ(after(cib, {.op_inject = {"g_start_0@node1=1"}}).exit_code, 64);
  EXPECT_EQ(after(cib, {.quorum = "maybe", .node_up = {"node1"}}).exit_code, 64);
  std::string twice = cib.xml();
  twice.insert(twice.find("</status>"), R"(<node_state id="9" uname="node1"/>)");
  EXPECT_EQ(run_job(twice, {.events = {.node_fail = {"node1"}}}).exit_code, 70);
}

TEST(Injection, RecordsAFailureAndRaisesItsCount) {
  const std::string spec = "web_monitor_10000@node1=7";
  const JobResult result = after(web_on_node1(), {.op_inject = {spec, spec}});
  EXPECT_PRED2(contains, result.report, "Recover    web");
  EXPECT_EQ(lines_with(result.output, "fail-count"),
            R"(<nvpair id="_-fail-count-web.monitor_10000" name="fail-count-web#monitor_10000")"
            " value=\"2\"/>\n");
  EXPECT_PRED2(contains, lines_with(result.output, "web_last_failure_0"),
               R"(exit-reason="Simulated action result" on_node="node1" call-id="4" rc-code="7")");
}

TEST(Injection, OnlyAFatalFailureCountsAsInfinity) {
  const Events start{.op_inject = {"web_start_0@node2=1"}};
  EXPECT_PRED2(contains, after(web_on_node1(), start).report, "fail-count-web#start_0=INFINITY");
  EXPECT_PRED2(contains, after(web_on_node1().option("start-failure-is-fatal", "no"), start).report,
               "fail-count-web#start_0=1 ");
  EXPECT_PRED2(lacks, after(web_on_node1(), {.op_inject = {"web_monitor_0@node2=7"}}).report,
               "fail-count");
}

TEST(Injection, ANotificationAlwaysSucceeds) {
  const JobResult result = after(web_on_node1(), {.op_inject = {"web_notify_0@node2=1"}});
  EXPECT_PRED2(contains, lines_with(result.output, R"(id="web_last_0")"), R"(magic="0:0;)");
}

TEST(Injection, AMalformedSpecIsSkipped) {
  const JobResult result = after(
      web_on_node1(), {.op_inject = {"web_start_0@node1=x", "web@node1=1", "wab_stop_0@n=1"}});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.complaints,
            "'web_start_0@node1=x' is not of the form RESOURCE_TASK_INTERVALMS@NODE=RC\n"
            "'web' is not of the form RESOURCE_TASK_INTERVALMS\n"
            "there is no resource 'wab'; did you mean 'web'?\n");
}

TEST(Execution, LeavesACibThatNeedsNothingMore) {
  const JobResult result = executed(web_on_node1().node_attribute("node1", "standby", "on"));
  EXPECT_EQ(execution(result),
            "Resource action: web             stop on node1\n"
            "Resource action: web             start on node2\n"
            "Resource action: web             monitor=10000 on node2\n");
  EXPECT_EQ(execution(run_job(result.output, {.execute = true})), "");
}

TEST(Execution, FencingErasesTheNodesHistory) {
  const JobResult result = executed(web_on_node1().fencing().lost("node1"));
  EXPECT_PRED2(contains, execution(result), "Fencing node1 (reboot)\n");
  EXPECT_PRED2(contains, execution(result), "Pseudo action:   web_stop_0\n");
  EXPECT_PRED2(contains, result.output, R"(crm-debug-origin="simulate_fencing_action"/>)");
}

TEST(Execution, RecordsMigrationsAndNotificationsUnderTheirOwnIds) {
  TestCib cib = TestCib().primitive("vm", {{"allow-migrate", "true"}}).running("vm", "node1");
  cib.node_attribute("node1", "standby", "on").resources(R"(<clone id="c"><primitive id="db"/>
      <meta_attributes><nvpair name="notify" value="true"/></meta_attributes></clone>)");
  const std::string output = executed(cib).output;
  EXPECT_PRED2(contains, lines_with(output, R"(id="vm_migrate_from_0")"),
               R"(migrate_source="node1" migrate_target="node2")");
  EXPECT_PRED2(contains, output, R"(id="db_post_notify_start_0" operation_key="db_notify_0")");
}

TEST(Execution, StopsAtAnInjectedFailure) {
  const JobResult result = executed(web_on_node1().node_attribute("node1", "standby", "on"),
                                    {"web_start_0@node2=x", "WEB_start_0@node2=1", "typo"});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_PRED2(contains, result.report,
               " failed with rc=1\n  * Injecting attribute fail-count-web");
  EXPECT_PRED2(lacks, execution(result), "monitor");
  EXPECT_PRED2(contains, result.section("Revised Cluster Status"), "FAILED node2");
  EXPECT_PRED2(contains, result.complaints, "is not a number");
  EXPECT_PRED2(contains, result.complaints, "no action that ran matches 'typo'");
}

TEST(Execution, StopsAtAnAgentThatCannotBeRecorded) {
  EXPECT_EQ(execution::agent_problem({"nagios", {}, "x"}, "a", "1"),
            "a has the unknown class nagios");
  EXPECT_EQ(execution::agent_problem({"ocf", {}, "x"}, "a", "1"),
            "the ocf agent of a has no provider");
  EXPECT_PRED2(contains, execution::agent_problem({}, "a", "1").value(), "no class or no type");
  TestCib cib = TestCib().cib_attribute("validate-with", "none");
  const JobResult result = executed(cib.resources(R"(<primitive id="a" class="ocf" type="x"/>)"));
  EXPECT_EQ(execution(result), "");
  EXPECT_PRED2(contains, result.complaints, "the ocf agent of a has no provider\n");
}

TEST(Execution, FoldsHistoriesWithOneIdIntoTheFirstAndCountsCallsAnew) {
  TestCib cib = TestCib({"node1"}).primitive("web", {{"target-role", "Stopped"}});
  std::string xml = cib.running("web", "node1").running("again", "node1").xml();
  xml.replace(xml.find(R"("again")"), 7, R"("web")");
  const std::string output = run_job(xml, {.execute = true, .save_output = true}).output;
  const std::string first = output.substr(0, output.find("</lrm_resource>"));
  EXPECT_PRED2(contains, first, R"(id="web_start_0")");
  EXPECT_PRED2(contains, lines_with(first, R"(id="web_last_0")"), R"(call-id="1")");
}

TEST(Events, LayARepeatedAttributeOverTheFirst) {
  std::string xml = TestCib().transient_attribute("node1", "a", "1").xml();
  xml.insert(xml.find("</instance_attributes>"),
             R"(<nvpair id="x" name="b" value="2"/><nvpair id="x" name="c" value="3"/>)");
  const JobResult result = run_job(xml, {.events = {.node_up = {"node1"}}, .save_output = true});
  EXPECT_PRED2(lacks, result.output, R"(name="b")");
  EXPECT_PRED2(contains, result.output, R"(name="a")");
}

TEST(SavedInput, HasWhatLoadingAddsAndTheOutputDoesNot) {
  TestCib cib = web_on_node1().primitive("vm", {{"remote-node", "guest"}});
  const JobResult result = run_job(cib.result("web", "node1", "monitor", 10'000, 1),
                                   {.save_input = true, .save_output = true});
  for (const std::string_view addition : {R"(<primitive id="guest")", R"(rsc-id="web")"}) {
    EXPECT_PRED2(contains, result.input, addition);
    EXPECT_PRED2(lacks, result.output, addition);
  }
}

TEST(Simulation, SumsTheTimesOfItsLoads) {
  std::chrono::nanoseconds now{};
  const Simulation simulation =
      simulate(web_on_node1().document(),
               {.events = {.node_down = {"node1"}}, .clock = [&] { return ++now; }});
  EXPECT_EQ(simulation.stage_times.at(0).stage, "load");
  EXPECT_EQ(simulation.stage_times.at(0).duration.count(), 3);
}

TEST(StatusEditor, ForgetsAHistoryThatItRemoves) {
  Document cib = web_on_node1().document();
  execution::StatusEditor editor(cib, {});
  Element& state = editor.node_state("node1");
  ASSERT_NE(editor.find_history(state, "web"), nullptr);
  editor.remove_history(state, "web");
  EXPECT_EQ(editor.find_history(state, "web"), nullptr);
  EXPECT_TRUE(state.child("lrm")->child("lrm_resources")->children().empty());
}

// The order in which the actions fire, when action 0 has this result.
std::string firing_order(const TransitionGraph& graph, execution::ActionResult first,
                         execution::TransitionEnd end) {
  std::string order;
  const auto perform = [&](ActionIndex index) {
    order += std::to_string(index);
    return index == 0 ? first : execution::ActionResult::kDone;
  };
  EXPECT_EQ(execution::walk_graph(graph, {}, perform), end);
  return order;
}

TEST(Firing, WhatBecomesReadyBehindTheCurrentActionWaitsForTheNextPass) {
  const TransitionGraph graph{.actions = {{.triggers = {1}}, {}, {.triggers = {1}}}};
  EXPECT_EQ(
      firing_order(graph, execution::ActionResult::kDone, execution::TransitionEnd::kComplete),
      "120");
}

TEST(Firing, ATriggerOutsideTheGraphNeverFires) {
  const TransitionGraph graph{.actions = {{}, {.triggers = {2}}}, .missing = {{}}};
  EXPECT_EQ(firing_order(graph, execution::ActionResult::kDone, execution::TransitionEnd::kStuck),
            "0");
}

TEST(Firing, AfterAFailureOnlyPseudoActionsAndTopPrioritiesGoOn) {
  constexpr auto kPseudo = GraphAction::Kind::kPseudo;
  const TransitionGraph graph{.actions = {{},
                                          {},
                                          {.kind = kPseudo},
                                          {.kind = kPseudo, .triggers = {0}},
                                          {.priority = kInfinity, .triggers = {0}}}};
  EXPECT_EQ(
      firing_order(graph, execution::ActionResult::kFailed, execution::TransitionEnd::kAborted),
      "024");
  EXPECT_EQ(
      firing_order(graph, execution::ActionResult::kNotRun, execution::TransitionEnd::kAborted),
      "02");
}

}  // namespace
}  // namespace forebeat::simulate
