#include <gtest/gtest.h>

#include "engine/simulate/report/wording.h"
#include "engine/testing/test_job.h"

namespace forebeat::simulate {
namespace {

TestCib cold_web() { return TestCib({"n1"}).primitive("web").probed(); }

TestCib with_utilization() {
  constexpr std::string_view kTwo = R"(<utilization><nvpair name="cpu" value="2"/></utilization>)";
  return TestCib({"n1"})
      .node_xml("n1", kTwo)
      .resources(concat({R"(<primitive id="web">)", kTwo, "</primitive>"}));
}

TEST(TextReport, HasEverySectionInOrder) {
  const JobResult result = run_job(
      cold_web(), {.events = {.ticket_grant = {"t"}}, .execute = true, .report = {.scores = true}});
  EXPECT_EQ(result.report, R"(Using the original execution date of: 2026-01-01 00:00:00Z
Current cluster status:
  * Node List:
    * Online: [ n1 ]

  * Full List of Resources:
    * web	(ocf:heartbeat:Dummy):	 Stopped

Performing Requested Modifications:
  * Granting ticket t
Using the original execution date of: 2026-01-01 00:00:00Z

Assignment Scores:
  * pcmk__primitive_assign: web allocation score on n1: 0

Transition Summary:
  * Start      web     (    n1 )

Executing Cluster Transition:
  * Resource action: web             start on n1
Using the original execution date of: 2026-01-01 00:00:00Z

Revised Cluster Status:
  * Node List:
    * Online: [ n1 ]

  * Full List of Resources:
    * web	(ocf:heartbeat:Dummy):	 Started n1
)");
}

TEST(TextReport, QuietLeavesScoresAndCrmSimulatesBlankLines) {
  SimulateJob job{.execute = true, .report = {.quiet = true}};
  EXPECT_EQ(run_job(cold_web(), job).report, "");
  job.report.scores = true;
  job.events.ticket_grant = {"t"};
  EXPECT_EQ(run_job(cold_web(), job).report,
            "\npcmk__primitive_assign: web allocation score on n1: 0\n\n");
}

TEST(TextReport, UtilizationKeepsItsHeadingEvenWhenQuiet) {
  EXPECT_EQ(
      run_job(with_utilization(), {.run = true, .report = {.utilization = true, .quiet = true}})
          .report,
      "Utilization Information:\n"
      "  * Original: n1 capacity: cpu=2\n"
      "  * pcmk__assign_resource: web utilization on n1: cpu=2\n"
      "  * Remaining: n1 capacity: cpu=0\n");
}

TEST(Report, ListsPromotionScores) {
  TestCib cib = TestCib().offline("node2").transient_attribute("node1", "master-db", "7");
  cib.resources(R"(<clone id="c"><primitive id="db"/>
      <meta_attributes><nvpair name="promotable" value="true"/></meta_attributes></clone>)");
  SimulateJob job{.run = true, .report = {.scores = true}};
  EXPECT_EQ(lines_with(run_job(cib, job).report, "promotion"),
            "db:0 promotion score on node1: 7\ndb:1 promotion score (inactive): -INFINITY\n");
  job.format = ReportFormat::kXml;
  EXPECT_PRED2(contains, run_job(cib, job).report,
               R"(<promotion_score id="db:0" score="7" node="node1"/>)");
}

TEST(XmlReport, HasScoresDecisionsAndExecution) {
  const std::string xml = run_job(with_utilization(), {.execute = true,
                                                       .format = ReportFormat::kXml,
                                                       .report = {true, true},
                                                       .command_line = "crm_simulate -SsU"})
                              .report;
  for (const std::string_view part :
       {R"(<pacemaker-result api-version="2.38" request="crm_simulate -SsU">)",
        "<allocations_utilizations>\n    <capacity node=\"n1\" comment=\"Original\">\n",
        "      <cpu>2</cpu>\n",
        R"(<node_weight function="pcmk__primitive_assign" node="n1" score="0" id="web"/>)",
        R"(<rsc_action action="start" resource="web" node="n1"/>)",
        R"(<rsc_action resource="web" op="start" node="n1"/>)", "<revised_cluster_status>",
        "  <status code=\"0\" message=\"OK\"/>\n</pacemaker-result>\n"}) {
    EXPECT_PRED2(contains, xml, part);
  }
}

TEST(XmlReport, KeepsThePlanThatCrmSimulateLosesAfterEvents) {
  TestCib cib = TestCib({"n1", "n2", "n3"}).fencing().running("fence", "n2");
  const JobResult result = run_job(cib.transient_attribute("n3", "shutdown", "1").probed(),
                                   {.events = {.quorum = "true",
                                               .node_fail = {"n2"},
                                               .ticket_revoke = {"t"},
                                               .op_inject = {"fence_monitor_5@n1=1", "<x>"}},
                                    .execute = true,
                                    .format = ReportFormat::kXml});
  for (const std::string_view part :
       {R"(<modifications quorum="true"/>)", R"(<modify_node action="Failing" node="n2"/>)",
        R"(<modify_ticket action="Revoking" ticket="t"/>)",
        R"(<inject_attr name="fail-count-fence#monitor_5" value="1")",
        "<node_action task=\"Fence (reboot)\" node=\"n2\"",
        R"(<fencing_action target="n2" op="reboot"/>)", R"(<pseudo_action task="fence_stop_0"/>)",
        R"(<cluster_action task="do_shutdown" node="n3"/>)",
        "<error>'&lt;x&gt;' is not of the form RESOURCE_TASK_INTERVALMS@NODE=RC</error>"}) {
    EXPECT_PRED2(contains, result.report, part);
  }
  EXPECT_PRED2(lacks, result.complaints, "is not of the form");
}

TEST(Job, FormatNoneOnlyWritesFiles) {
  const JobResult result = run_job(cold_web(), {.format = ReportFormat::kNone, .save_dot = true});
  EXPECT_EQ(result.report, "");
  EXPECT_PRED2(contains, result.dot, "web_start_0 n1");
}

TEST(Job, UnreadableInputAndAnInvalidConfigurationHaveTheirOwnCodes) {
  const JobResult broken = run_job("<cib>\n<a", {.format = ReportFormat::kXml});
  EXPECT_EQ(broken.exit_code, 65);
  EXPECT_PRED2(contains, broken.complaints, "crm_simulate: cannot read the CIB: ");
  EXPECT_PRED2(contains, broken.report, R"(<status code="65" message="Invalid data given"/>)");
  EXPECT_EQ(run_job(TestCib().primitive("a").primitive("a"), {}).exit_code, 78);
}

TEST(Job, ACycleOfOrderingsIsAnInvalidTransition) {
  const JobResult result = run_job(TestCib().primitive("a").primitive("b").constraints(R"(
      <rsc_order first="a" then="b"/><rsc_order first="b" then="a"/>)"),
                                   {.execute = true});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_PRED2(contains, result.complaints, "the transition cannot complete");
  EXPECT_PRED2(contains, result.report, "Revised Cluster Status:");
}

TEST(Job, WarnsOfAMaskedPasswordAndOfAnOlderPacemakerEvenWhenQuiet) {
  TestCib cib = TestCib().option("dc-version", "2.1.5-a3f44794f94").resources(R"(<primitive id="db">
      <instance_attributes><nvpair name="password" value="****"/></instance_attributes></primitive>)");
  const JobResult result = run_job(cib, {.run = true, .report = {.quiet = true}});
  EXPECT_PRED2(contains, lines_with(result.complaints, "crm_simulate: note: "), "2.1.5");
  EXPECT_PRED2(contains, lines_with(result.complaints, "crm_simulate: warning: "), "masked");
  EXPECT_EQ(result.report, "");
}

TEST(Wording, CoversCodesOutsideTheTables) {
  EXPECT_EQ(exit_code_text(137), "Interrupted by signal");
  EXPECT_EQ(exit_code_text(42), "Unknown exit status");
  EXPECT_EQ(execution_status_text(99), "Unrecognized status (bug?)");
  EXPECT_EQ(local_time_text(INT64_MAX, {}), "9223372036854775807");
}

TEST(Output, PassesOnTextOfAnySizeInOrder) {
  const std::string large(100'000, 'x');
  EXPECT_EQ(to_text([&](Output& out) { (out << "a" << large).spaces(70'000) << std::int64_t{-1}; }),
            "a" + large + std::string(70'000, ' ') + "-1");
}

}  // namespace
}  // namespace forebeat::simulate
