#include "engine/analysis/validate/validate.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "engine/cib/writer.h"
#include "engine/testing/refused.h"
#include "engine/testing/test_cib.h"
#include "engine/world/fencer/testing/devices.h"

namespace forebeat::analysis {
namespace {

std::vector<Finding> findings_of(const std::string& xml) {
  return validate(inspect_cib(xml), {.now = {TestCib::kNow}});
}

// The codes of the errors, each after a "!", and of the risks.
std::string verdict(const std::string& xml) {
  std::vector<Diagnostic> listed;
  for (Finding& finding : findings_of(xml)) {
    // A bare primitive has no monitor, which advice_test.cc is about.
    if (finding.severity == Severity::kNote || finding.code.starts_with("no-monitor")) continue;
    EXPECT_NE(finding.fix, "") << finding.code;
    if (finding.severity == Severity::kError) finding.code.insert(0, "!");
    listed.push_back(static_cast<const Diagnostic&>(finding));
  }
  return codes_of(listed);
}

std::string verdict(const TestCib& cib) { return verdict(cib.xml()); }
Finding first_finding(const TestCib& cib) {
  std::vector<Finding> findings = findings_of(cib.xml());
  std::erase_if(findings, [](const Finding& each) { return each.code == "no-monitor"; });
  return findings.at(0);
}

TestCib fenced() {
  return TestCib()
      .option("stonith-enabled", "true")
      .resources(world::fence_device("fence", {{"pcmk_delay_max", "15s"}}));
}

TestCib abc() { return fenced().primitive("a").primitive("b").primitive("c"); }

TestCib vip_with_promoted_db() {
  return fenced()
      .resources(R"(<clone id="db-clone"><primitive id="db"/>
          <meta_attributes><nvpair name="promotable" value="true"/></meta_attributes></clone>)")
      .primitive("vip")
      .constraints(R"(<rsc_colocation id="together" rsc="vip" with-rsc="db-clone"
          with-rsc-role="Promoted" score="INFINITY"/>)");
}

TEST(Validate, TheExamplesAreCleanWithAndWithoutTheirStatus) {
  for (const auto& entry : std::filesystem::directory_iterator("examples")) {
    std::stringstream xml;
    xml << std::ifstream(entry.path()).rdbuf();
    EXPECT_EQ(verdict(xml.str()), "") << entry.path();
    EXPECT_EQ(verdict(to_xml(*parse_document(xml.str()).root().child("configuration"))), "");
  }
}

TEST(Validate, WhatAClusterWouldRefuseIsAnErrorEvenIfItCanBeScheduled) {
  EXPECT_EQ(verdict(abc().constraints("<rsc_order first='a' then='b' kind='optional'/>")),
            "!schema-invalid-value");
}

TEST(Validate, ListsErrorsBeforeRisksEvenIfTheCibCannotBeScheduled) {
  EXPECT_EQ(
      verdict(fenced()
                  .primitive("a", {{"is_managed", "false"}})
                  .constraints("<rsc_order first='a' then='x'/><rsc_order first='y' then='a'/>")),
      "!schema-unknown-reference !schema-unknown-reference misspelled-name");
}

TEST(Validate, ANearMissGetsItsIdLineAndFix) {
  const Finding finding = first_finding(fenced().resources(R"(<primitive id="a"><meta_attributes>
      <nvpair id="sticky" name="resource-stickyness" value="1"/></meta_attributes></primitive>)"));
  EXPECT_EQ(finding.code, "misspelled-name");
  EXPECT_EQ(finding.xml_id, "sticky");
  EXPECT_EQ(finding.line, 20);
  EXPECT_EQ(finding.fix, "Rename it to resource-stickiness.");
}

TEST(Validate, NearMissesAreFoundWhereverPacemakerReadsNames) {
  for (const TestCib& cib :
       {fenced().option("maintenence-mode", "true"),
        fenced().node_attribute("node1", "stand-by", "on"),
        fenced().resources("<primitive id='a'><operations><op name='moniter' "
                           "interval='0'/></operations></primitive>"),
        fenced().configuration(
            R"(<op_defaults><meta_attributes><nvpair name="on_fail" value="block"/>
            </meta_attributes></op_defaults>)"),
        fenced().resources(R"(<primitive id="f" class="stonith" type="x"><instance_attributes>
            <nvpair name="pcmk_hostlist" value="node1"/></instance_attributes></primitive>)")}) {
    EXPECT_EQ(verdict(cib), "misspelled-name") << cib.xml();
  }
  EXPECT_EQ(verdict(fenced().option("last-lrm-refresh", "1").primitive("a", {{"owner", "ops"}})),
            "");
}

TEST(Validate, ANameInTheWrongPlaceIsARisk) {
  EXPECT_EQ(verdict(fenced().option("resource-stickiness", "1")), "misplaced-name");
  EXPECT_EQ(verdict(fenced().primitive("a", {{"on_fail", "block"}})), "misplaced-name");
  EXPECT_EQ(verdict(fenced().resources(R"(<primitive id="a"><instance_attributes>
                <nvpair name="target-role" value="Stopped"/></instance_attributes></primitive>)")),
            "misplaced-name");
}

TEST(Validate, AValueThatPacemakerCannotReadIsAnError) {
  EXPECT_EQ(verdict(fenced().primitive("a", {{"is-managed", "ture"}})), "!invalid-meta-attribute");
  EXPECT_EQ(verdict(fenced().primitive("a", {{"allow-migrate", "ture"}})), "!invalid-boolean");
  EXPECT_EQ(verdict(fenced().resources(R"(<primitive id="a"><operations>
                <op name="start" interval="0" timeout="PT1M"/></operations></primitive>)")),
            "!invalid-duration");
  EXPECT_EQ(verdict(fenced().option("no-quorum-policy", "panic")), "!invalid-option");
}

TEST(Validate, FindsReferencesThatTheSchemaDoesNotCheck) {
  const TestCib located = abc().constraints("<rsc_location rsc='a' node='nod1' score='1'/>");
  EXPECT_EQ(verdict(located), "!unknown-node");
  EXPECT_EQ(first_finding(located).fix, "Change it to node1.");
  EXPECT_EQ(verdict(abc().configuration("<tags><tag id='t'><obj_ref id='x'/></tag></tags>")),
            "!unknown-resource");
  EXPECT_EQ(verdict(abc().configuration(R"(<fencing-topology>
                <fencing-level index="1" target="node9" devices="fence,gone"/></fencing-topology>)")),
            "!unknown-node !unknown-resource");
  EXPECT_EQ(verdict(abc().constraints(R"(<rsc_location rsc="a"><rule score="1">
                <expression attribute="#uname" operation="eq" value="node9"/></rule></rsc_location>)")),
            "rule-names-no-node");
}

TEST(Validate, PrintsACycleOfOrdersOnceEvenIfAllIsRunning) {
  const TestCib cib =
      abc().running("a", "node1").running("b", "node1").running("c", "node1").constraints(R"(
      <rsc_order id="abc"><resource_set><resource_ref id="a"/><resource_ref id="b"/>
        <resource_ref id="c"/></resource_set></rsc_order>
      <rsc_order id="back" first="c" then="a"/>)");
  EXPECT_EQ(verdict(cib), "!order-cycle");
  EXPECT_TRUE(first_finding(cib).message.ends_with(
      "start a -(abc)-> start b -(abc)-> start c -(back)-> start a"));
}

TEST(Validate, FindsACycleThroughAGroupOrAPromotion) {
  EXPECT_EQ(verdict(fenced()
                        .resources("<group id='g'><primitive id='a'/><primitive id='b'/></group>")
                        .constraints("<rsc_order first='b' then='a'/>")),
            "!order-cycle");
  EXPECT_EQ(verdict(vip_with_promoted_db().constraints(R"(<rsc_order first="vip" then="db-clone"/>
                <rsc_order first="db-clone" first-action="promote" then="vip" then-action="start"/>)")),
            "!order-cycle");
}

TEST(Validate, OrdersThatOnlyLookCircularAreFine) {
  EXPECT_EQ(verdict(abc().constraints(R"(
                <rsc_order first="a" then="b" kind="Serialize"/><rsc_order first="b" then="a" kind="Serialize"/>
                <rsc_order first="a" then="c" first-action="start" then-action="stop"/>)")),
            "");
}

TEST(Validate, WhatTheSchedulerRefusesIsAFinding) {
  const Finding finding =
      first_finding(abc().constraints("<rsc_order id='loop' first='a' then='a'/>"));
  EXPECT_EQ(finding.severity, Severity::kError);
  EXPECT_EQ(finding.xml_id, "loop");
}

TEST(Validate, ACycleOfTagsOrSetsIsNamed) {
  const TestCib tags =
      abc()
          .configuration(R"(<tags><tag id="t"><obj_ref id="u"/></tag>
      <tag id="u"><obj_ref id="t"/></tag></tags>)")
          .constraints(
              "<rsc_order><resource_set><resource_ref id='t'/></resource_set></rsc_order>");
  EXPECT_TRUE(first_finding(tags).message.ends_with("t -> u -> t"));
  const TestCib sets = abc().constraints(R"(<rsc_order id="o"><resource_set id="s">
      <resource_ref id="a"/></resource_set><resource_set id-ref="s"/></rsc_order>)");
  EXPECT_EQ(first_finding(sets).message, "the reference to the set s in o leads back to itself");
}

TEST(Validate, NamesTheCloneThatIsTooLarge) {
  const TestCib cib = fenced().resources(R"(<clone id="many"><primitive id="a"/>
      <meta_attributes><nvpair name="clone-max" value="1000000"/></meta_attributes></clone>)");
  EXPECT_EQ(refused([&] { validate(read_cib(cib.xml()), {}); }).diagnostic().xml_id, "many");
}

TEST(Validate, AColocationWithThePromotedRoleWantsAnOrder) {
  EXPECT_EQ(verdict(vip_with_promoted_db()), "colocation-without-order");
  EXPECT_EQ(verdict(vip_with_promoted_db().constraints("<rsc_order first='db-clone' then='vip'/>")),
            "colocation-without-order");
  EXPECT_EQ(verdict(vip_with_promoted_db().primitive("fs").constraints(
                R"(<rsc_order first="fs" then="vip"/>
                <rsc_colocation rsc="vip" with-rsc="fs" score="INFINITY"/>
                <rsc_order first="db-clone" first-action="promote" then="fs" then-action="start"/>)")),
            "");
}

TEST(Validate, FindsWhatManualMovesLeftBehind) {
  EXPECT_EQ(verdict(abc().constraints(R"(
                <rsc_location id="cli-ban-a-on-node1" rsc="a" node="node1" score="-INFINITY"/>
                <rsc_location id="cli-prefer-b" rsc="b" node="node1" score="INFINITY"/>)")),
            "leftover-ban leftover-move");
}

TEST(Validate, FindsAFailCountThatBarsANodeUntilItExpires) {
  const auto failed = [](std::string_view count, std::string_view timeout) {
    return verdict(fenced()
                       .primitive("a", {{"migration-threshold", "2"}, {"failure-timeout", timeout}})
                       .transient_attribute("node1", "fail-count-a#monitor_10000", count)
                       .transient_attribute("node1", "last-failure-a#monitor_10000",
                                            std::to_string(TestCib::kNow - 600)));
  };
  EXPECT_EQ(failed("2", "0"), "barred-by-fail-count");
  EXPECT_EQ(failed("1", "0"), "");
  EXPECT_EQ(failed("2", "5min"), "");
}

TEST(Validate, FindsNodesThatCannotBeFenced) {
  const TestCib cib = TestCib().option("stonith-enabled", "true").resources(R"(
      <primitive id="f" class="stonith" type="x"><instance_attributes>
        <nvpair name="pcmk_host_list" value="node1"/></instance_attributes></primitive>)");
  EXPECT_EQ(verdict(cib), "unfenceable-node");
  EXPECT_TRUE(first_finding(cib).message.starts_with("no device can fence node2"));
  EXPECT_EQ(verdict(TestCib()), "fencing-disabled");
}

TEST(Validate, FailsAtALimit) {
  EXPECT_EQ(refused([&] { validate(read_cib(abc().xml()), {.limits = {.steps = 1}}); }).kind(),
            Refusal::Kind::kOverLimit);
}

}  // namespace
}  // namespace forebeat::analysis
