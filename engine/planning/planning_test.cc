#include <gtest/gtest.h>

#include "engine/planning/operation_settings.h"
#include "engine/scheduler/scheduler.h"
#include "engine/testing/test_plan.h"

namespace forebeat {
namespace {

TestCib with_operations(std::string_view operations) {
  return TestCib({"node1"}).resources(
      concat({R"(<primitive id="web"><operations>)", operations, "</operations></primitive>"}));
}

TEST(OperationSettings, AProbeBorrowsTheTimeoutOfTheMostFrequentMonitor) {
  const TestPlan plan = with_operations(R"(<op name="monitor" interval="60s" timeout="6s"/>
                                           <op name="monitor" interval="10s" timeout="1min"/>)");
  EXPECT_EQ(plan.attribute("web_monitor_0", "CRM_meta_timeout"), "60000");
  EXPECT_EQ(plan.attribute("web_start_0", "CRM_meta_timeout"), "20000");
}

TEST(OperationSettings, DefaultsFillTheGaps) {
  const TestPlan plan =
      with_operations(R"(<op name="start" interval="0" timeout="5s" start-delay="2s">)" +
                      parameters({{"depth", "10"}}) + "</op>")
          .configuration("<op_defaults>" + meta({{"timeout", "9s"}, {"record-pending", "false"}}) +
                         "</op_defaults>");
  EXPECT_EQ(plan.attribute("web_start_0", "CRM_meta_timeout"), "5000");
  EXPECT_EQ(plan.attribute("web_start_0", "CRM_meta_start_delay"), "2000");
  EXPECT_EQ(plan.attribute("web_start_0", "CRM_meta_record_pending"), "false");
  EXPECT_EQ(plan.attribute("web_start_0", "depth"), "10");
  EXPECT_EQ(plan.attribute("web_monitor_0", "CRM_meta_timeout"), "9000");
}

TEST(OperationSettings, AnOriginBecomesADelay) {
  const TestPlan plan = with_operations(
      R"(<op name="monitor" interval="1h" interval-origin="2020-01-01 00:10:00Z"/>)");
  EXPECT_EQ(plan.attribute("web_monitor_3600000", "CRM_meta_start_delay"), "600000");
}

TEST(OperationSettings, DemoteIsNoAnswerToAFailedStart) {
  const TestPlan plan = with_operations(R"(<op name="start" interval="0" on-fail="demote"/>)");
  EXPECT_EQ(plan.codes(), "on-fail-not-allowed");
  EXPECT_EQ(plan.attribute("web_start_0", "CRM_meta_on_fail"), "(unset)");
}

TEST(Parameters, CanDependOnTheNode) {
  const TestPlan plan =
      TestCib().offline("node1").resources(R"(<primitive id="web"><instance_attributes score="1">
      <rule><expression attribute="#uname" operation="eq" value="node2"/></rule><nvpair name="nic" value="eth2"/>
      </instance_attributes>)" + parameters({{"nic", "eth0"}}) +
                                           "</primitive>");
  EXPECT_EQ(plan.attribute("web_start_0", "nic"), "eth2");
}

TEST(Fencing, TheMoreValuableHalfOfASplitGetsADelay) {
  const auto delay = [](std::string_view home) {
    return TestPlan(TestCib()
                        .fencing()
                        .option("priority-fencing-delay", "15s")
                        .primitive("web", {{"priority", "1"}})
                        .running("web", home)
                        .lost("node2"))
        .attribute("stonith-node2-reboot", "CRM_meta_priority_fencing_delay");
  };
  EXPECT_EQ(delay("node2"), "15");
  EXPECT_EQ(delay("node1"), "0");
}

TestCib with_unfencing() {
  return TestCib({"node1"})
      .option("stonith-enabled", "true")
      .primitive("web")
      .resources(R"(<primitive id="scsi" class="stonith" type="fence_scsi">)" +
                 meta({{"provides", "unfencing"}}) +
                 parameters({{"pcmk_monitor_timeout", "3s"}, {"passwd", "x"}}) + "</primitive>");
}

TEST(Unfencing, PrecedesProbesAndStarts) {
  const TestPlan plan = with_unfencing();
  EXPECT_PRED2(contains, plan.decisions(), "Fence (on) node1 'required by web monitor'");
  EXPECT_TRUE(plan.waits("web_monitor_0 node1", "stonith 'on' node1"));
  EXPECT_TRUE(plan.waits("web_start_0 node1", "stonith 'on' node1"));
  EXPECT_EQ(plan.attribute("scsi_start_0", "CRM_meta_timeout"), "3000");
}

TEST(Unfencing, IsRepeatedOnlyIfTheDeviceHasChanged) {
  const auto unfenced = [](std::string_view digests) {
    return TestPlan(with_unfencing()
                        .running("web", "node1")
                        .running("scsi", "node1")
                        .transient_attribute("node1", "#node-unfenced", "1")
                        .transient_attribute("node1", "#digests-all", "older")
                        .transient_attribute("node1", "#digests-secure", digests));
  };
  const TestPlan changed = unfenced("older");
  EXPECT_PRED2(contains, changed.decisions(), "Restart web (node1) due to required stonith");
  EXPECT_EQ(unfenced(changed.attribute("stonith-node1-on", "CRM_meta_digests_secure")).actions(),
            "");
}

TestCib notifying() {
  return TestCib()
      .probed()
      .transient_attribute("node1", "master-db", "1")
      .resources(R"(<clone id="all">)" + meta({{"notify", "true"}, {"promotable", "true"}}) +
                 R"(<primitive id="db"/></clone>)")
      .running("db", "node1");
}

TEST(Notifications, SurroundEachEvent) {
  const TestPlan plan = notifying();
  EXPECT_EQ(plan.actions("notify_start_0 "), "db_pre_notify_start_0 node1");
  EXPECT_TRUE(plan.waits("all_start_0", "all_confirmed-pre_notify_start_0"));
  EXPECT_TRUE(plan.waits("all_pre_notify_promote_0", "all_confirmed-post_notify_running_0"));
  EXPECT_EQ(plan.attribute("db_promote_0", "CRM_meta_notify_start_uname"), "node2");
  EXPECT_EQ(plan.attribute("db_promote_0", "CRM_meta_notify_promote_resource"), "db:0");
  EXPECT_EQ(plan.attribute("db_promote_0", "CRM_meta_notify_stop_resource"), " ");
}

TEST(Notifications, TellSurvivorsOfAFencedPeer) {
  const TestPlan plan = notifying().fencing().running("db", "node2").lost("node2");
  EXPECT_EQ(plan.actions("db_post_notify_stonith_0 "), "db_post_notify_stonith_0 node1");
  EXPECT_EQ(plan.attribute("db_promote_0", "CRM_meta_notify_stop_uname"), "node2");
}

TEST(OperationSettings, DefaultsAreJudgedForEachResource) {
  const auto with_defaults = [](const std::string& set) {
    return TestCib()
        .primitive("web")
        .resources(R"(<primitive id="db" class="ocf" provider="heartbeat" type="mysql"/>)")
        .probed()
        .configuration("<op_defaults><meta_attributes>" + set + "</meta_attributes></op_defaults>");
  };
  const TestPlan by_agent = with_defaults(
      R"(<rule score="INFINITY"><rsc_expression type="mysql"/></rule><nvpair name="timeout" value="90s"/>)");
  EXPECT_EQ(by_agent.attribute("web_start_0", "CRM_meta_timeout"), "20000");
  EXPECT_EQ(by_agent.attribute("db_start_0", "CRM_meta_timeout"), "90000");
  EXPECT_EQ(TestPlan(with_defaults(R"(<nvpair name="on-fail" value="demote"/>)")).codes(),
            "on-fail-not-allowed on-fail-not-allowed");
}

TEST(OperationSettings, AreFoundAgainAfterTheAskersTextIsGone) {
  const forebeat::Run run = forebeat::Run::load(TestCib().primitive("web").document(), {});
  const Resource& web = *run.cluster().resources.with_id("web");
  std::string name = "start";
  const NameValues* first = operation_settings(run.cluster(), web, name, 5000, nullptr).values;
  name.replace(0, name.size(), "other");
  EXPECT_EQ(operation_settings(run.cluster(), web, "start", 5000, nullptr).values, first);
}

}  // namespace
}  // namespace forebeat
