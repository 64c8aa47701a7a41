// The rules that bear on reading the configuration.

#include <gtest/gtest.h>

#include "engine/scheduler/releases/contrast.h"

namespace forebeat::releases_test {
namespace {

using enum Rule;

TEST(Rules, FencingNames) {
  const TestCib cib = TestCib().option("fencing-enabled", "true").primitive("a").probed();
  EXPECT_EQ(contrast(kFencingNames, cib, actions("start")), " | a_start_0 node1");
}

TEST(Rules, StricterParsing) {
  const TestCib cib = TestCib().primitive("a").constraints(
      by_rule("a", R"(score="5")",
              R"(<date_expression operation="gt" start="2026-01-01T01:00:00+02:00"/>)"));
  EXPECT_EQ(contrast(kStricterParsing, cib, scores("a")), "node1=5 node2=5 | node1=0 node2=0");
}

TEST(Rules, AnonymousByDefault) {
  const TestCib cib = TestCib().resources(
      clone("c", meta({{"clone-node-max", "2"}, {"clone-max", "3"}}) + primitive("a")));
  EXPECT_EQ(contrast(kAnonymousByDefault, cib, decisions()),
            "Start a:0 (node1); Start a:1 (node2) | Start a:0 (node1); Start a:1 (node2); Start "
            "a:2 (node1)");
}

TEST(Rules, NoLastRewrite) {
  const TestCib cib = TestCib().resources(R"(<primitive id="a" class="nagios" type="check_tcp"/>)");
  EXPECT_EQ(contrast(kNoLastRewrite, cib, decisions()), "Start a (node1) | ");
}

TEST(Rules, OldClasses) {
  const TestCib cib = TestCib().resources(R"(<primitive id="a" class="upstart" type="job"/>)");
  EXPECT_EQ(contrast(kOldClasses, cib, report("start on"), {.execute = true}),
            "Resource action: a start on node1 | ");
}

TEST(Rules, SeveralLocationRules) {
  const TestCib cib = TestCib().primitive("a").constraints(
      concat({R"(<rsc_location rsc="a"><rule score="1">)", kOnNode1, R"(</rule><rule score="2">)",
              kOnNode1, "</rule></rsc_location>"}));
  EXPECT_EQ(contrast(kSeveralLocationRules, cib, scores("a")), "node1=3 node2=0 | node1=1 node2=0");
}

TEST(Rules, Lifetime) {
  const TestCib cib = TestCib().primitive("a").constraints(
      R"(<rsc_location rsc="a" node="node2" score="5"><lifetime><rule><date_expression operation="lt" end="2020-01-01"/></rule></lifetime></rsc_location>)");
  EXPECT_EQ(contrast(kLifetime, cib, scores("a")), "node1=0 node2=0 | node1=0 node2=5");
}

TEST(Rules, Moon) {
  const TestCib cib = TestCib().primitive("a").constraints(
      by_rule("a", R"(score="1")",
              R"(<date_expression operation="date_spec"><date_spec moon="3"/></date_expression>)") +
      by_rule(
          "a", R"(score="2")",
          R"(<date_expression operation="date_spec"><date_spec moon="4-7"/></date_expression>)"));
  EXPECT_EQ(contrast(kMoon, cib, scores("a")), "node1=1 node2=1 | node1=3 node2=3");
}

TEST(Rules, PingNodes) {
  const std::string cib = replaced(TestCib().fencing().lost("node2").xml(), R"(uname="node2")",
                                   R"(uname="node2" type="ping")");
  EXPECT_EQ(contrast(kPingNodes, cib, status("node2")), "OFFLINE: [ node2 ] | ");
}

TEST(Rules, Rkt) {
  const TestCib cib = TestCib().resources(
      R"(<bundle id="b"><rkt image="i"/><network><port-mapping port="80" internal-port="8"/></network><storage><storage-mapping source-dir="/s" target-dir="/t"/></storage></bundle>)");
  EXPECT_EQ(contrast(kRkt, cib, attribute("b-rkt-0_start_0", "run_opts")),
            " --environment=PCMK_stderr=1 --environment=PCMK_remote_port=3121 --volume "
            "vol0,kind=host,source=/s --mount volume=vol0,target=/t --port=8:80  | (no action)");
}

TEST(Rules, OverwritingSets) {
  const TestCib cib = TestCib().resources(
      with_op("a", R"(name="start" interval="0")", meta({{"timeout", "1s"}, {"timeout", "2s"}})));
  EXPECT_EQ(contrast(kOverwritingSets, cib, attribute("a_start_0", "CRM_meta_timeout")),
            "2000 | 1000");
}

TEST(Rules, LowestSetWins) {
  const TestCib cib = TestCib().resources(with_op(
      "a", R"(name="start" interval="0")",
      R"(<meta_attributes score="1"><nvpair name="timeout" value="1s"/></meta_attributes><meta_attributes score="2"><nvpair name="timeout" value="2s"/></meta_attributes>)"));
  EXPECT_EQ(contrast(kLowestSetWins, cib, attribute("a_start_0", "CRM_meta_timeout")),
            "1000 | 2000");
}

TEST(Rules, OperationRulesSeeNodes) {
  const TestCib cib = TestCib().primitive("a").configuration(
      concat({"<op_defaults><meta_attributes><rule>", kOnNode1,
              R"(</rule><nvpair name="timeout" value="7s"/></meta_attributes></op_defaults>)"}));
  EXPECT_EQ(contrast(kOperationRulesSeeNodes, cib, attribute("a_start_0", "CRM_meta_timeout")),
            "7000 | 20000");
}

TEST(Rules, MissingScoreAttribute) {
  const TestCib cib =
      TestCib().primitive("a").constraints(by_rule("a", R"(score-attribute="pingd")", kOnNode1));
  EXPECT_EQ(contrast(kMissingScoreAttribute, cib, scores("a")),
            "node1=-INFINITY node2=0 | node1=0 node2=0");
}

TEST(Rules, LenientRules) {
  const TestCib cib = TestCib().primitive("a").constraints(by_rule(
      "a", R"(score="5")", R"(<expression attribute="#uname" operation="defined" value="x"/>)"));
  EXPECT_EQ(contrast(kLenientRules, cib, scores("a")), "node1=5 node2=5 | node1=0 node2=0");
}

TEST(Rules, EmptyValueIsAbsent) {
  const TestCib cib = TestCib().primitive("a").constraints(
      by_rule("a", R"(score="5")", R"(<expression attribute="rack" operation="eq" value=""/>)"));
  EXPECT_EQ(contrast(kEmptyValueIsAbsent, cib, scores("a")), "node1=5 node2=5 | node1=0 node2=0");
}

TEST(Rules, LenientScores) {
  const TestCib cib = TestCib()
                          .primitive("a", {{"migration-threshold", "-1"}})
                          .transient_attribute("node1", "fail-count-a#monitor_1000", "1");
  EXPECT_EQ(contrast(kLenientScores, cib, scores("a")),
            "node1=-INFINITY node2=0 | node1=0 node2=0");
}

TEST(Rules, UnreadableScoreIsNegative) {
  const TestCib cib = TestCib()
                          .primitive("a")
                          .node_attribute("node1", "pingd", "none")
                          .constraints(by_rule("a", R"(score-attribute="pingd")", kOnNode1));
  EXPECT_EQ(contrast(kUnreadableScoreIsNegative, cib, scores("a")),
            "node1=-1 node2=0 | node1=0 node2=0");
}

TEST(Rules, NoFencePolicy) {
  const TestCib cib = TestCib()
                          .fencing()
                          .option("no-quorum-policy", "fence")
                          .cib_attribute("have-quorum", "0")
                          .cib_attribute("no-quorum-panic", "1");
  EXPECT_EQ(contrast(kNoFencePolicy, cib, actions("stonith")),
            " | stonith 'reboot' node1; stonith 'reboot' node2");
}

TEST(Rules, OrRulesAddBaseScore) {
  const TestCib cib = TestCib().primitive("a").offline("node1").constraints(
      by_rule("a", R"(score="5" boolean-op="or")", kOnNode1));
  EXPECT_EQ(contrast(kOrRulesAddBaseScore, cib, scores("a")),
            "node1=-INFINITY node2=0 | node1=5 node2=0");
}

TEST(Rules, IdRefSeesAll) {
  const TestCib cib = TestCib().resources(
      primitive(
          "a",
          R"(<instance_attributes id="shared"><nvpair name="fake" value="x"/></instance_attributes>)") +
      clone("c", primitive("b", R"(<instance_attributes id-ref="shared"/>)")));
  EXPECT_EQ(contrast(kIdRefSeesAll, cib, attribute("b:0_start_0", "fake")), "x | (unset)");
}

TEST(Rules, ProviderMustMatch) {
  const TestCib cib =
      TestCib()
          .primitive("a")
          .running("a", "node1")
          .configuration(
              R"(<rsc_defaults><meta_attributes><rule><rsc_expression type="Dummy"/></rule><nvpair name="resource-stickiness" value="5"/></meta_attributes></rsc_defaults>)");
  EXPECT_EQ(contrast(kProviderMustMatch, cib, scores("a")), "node1=0 node2=0 | node1=5 node2=0");
}

TEST(Rules, ExpressionNeedsNode) {
  const TestCib cib =
      TestCib()
          .primitive("a")
          .running("a", "node1")
          .configuration(
              R"(<rsc_defaults><meta_attributes><rule><expression attribute="rack" operation="not_defined"/></rule><nvpair name="resource-stickiness" value="5"/></meta_attributes></rsc_defaults>)");
  EXPECT_EQ(contrast(kExpressionNeedsNode, cib, scores("a")), "node1=0 node2=0 | node1=5 node2=0");
}

TEST(Rules, ZeroTimeout) {
  const TestCib cib = TestCib().resources(with_op("a", R"(name="start" interval="0" timeout="0")"));
  EXPECT_EQ(contrast(kZeroTimeout, cib, attribute("a_start_0", "CRM_meta_timeout")), "0 | 20000");
}

TEST(Rules, OnFailText) {
  const TestCib cib = TestCib()
                          .resources(with_op("a", R"(name="stop" interval="0" on-fail="standby")"))
                          .fencing()
                          .running("a", "node1")
                          .constraints(prefers("a", "node2", "5"));
  EXPECT_EQ(contrast(kOnFailText, cib, attribute("a_stop_0", "CRM_meta_on_fail")),
            "standby | (unset)");
}

TEST(Rules, NoStopUnexpected) {
  const TestCib cib = TestCib()
                          .primitive("a", {{"multiple-active", "stop_unexpected"}})
                          .running("a", "node1")
                          .running("a", "node2");
  EXPECT_EQ(contrast(kNoStopUnexpected, cib, actions("stop")),
            "a_stop_0 node1; a_stop_0 node2 | a_stop_0 node2");
}

TEST(Rules, NoBundleUtilization) {
  const TestCib cib = TestCib()
                          .option("placement-strategy", "utilization")
                          .node_xml("node2", utilization({{"cpu", "1"}}))
                          .resources(bundle("b", primitive("a", utilization({{"cpu", "1"}}))));
  EXPECT_EQ(contrast(kNoBundleUtilization, cib, actions("podman-0_start")),
            "b-podman-0_start_0 node1 | b-podman-0_start_0 node2");
}

TEST(Rules, ParentBeforeDefaults) {
  const TestCib cib =
      TestCib()
          .resources(clone("c", primitive("a")))
          .running("a", "node1")
          .configuration(
              R"(<rsc_defaults><meta_attributes><rule><rsc_expression class="ocf" provider="heartbeat" type="Dummy"/></rule><nvpair name="resource-stickiness" value="5"/></meta_attributes></rsc_defaults>)");
  EXPECT_EQ(contrast(kParentBeforeDefaults, cib, scores("a:0")),
            "node1=1 node2=0 | node1=5 node2=0");
}

TEST(Rules, SetWalkJumps) {
  const TestCib cib = TestCib().resources(
      primitive("a", R"(<instance_attributes id="shared"/>)" + parameters({{"fake", "of a"}})) +
      primitive("b", R"(<instance_attributes id-ref="shared"/>)" + parameters({{"fake", "of b"}})));
  EXPECT_EQ(contrast(kSetWalkJumps, cib, attribute("b_start_0", "fake")), "of a | of b");
}

TEST(Rules, ValueSourceNeedsPattern) {
  const TestCib cib =
      TestCib()
          .resources(primitive("a", parameters({{"node1", "node2"}})))
          .constraints(by_rule(
              "a", R"(score="5")",
              R"(<expression attribute="#uname" operation="eq" value="node1" value-source="param"/>)"));
  EXPECT_EQ(contrast(kValueSourceNeedsPattern, cib, scores("a")),
            "node1=5 node2=0 | node1=0 node2=5");
}

}  // namespace
}  // namespace forebeat::releases_test
