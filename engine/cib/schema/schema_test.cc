#include <gtest/gtest.h>

#include "engine/cib/reader.h"
#include "engine/cib/writer.h"
#include "engine/testing/refused.h"
#include "engine/testing/test_cib.h"

namespace forebeat {
namespace {

TestCib of_schema(std::string_view version) {
  return TestCib().cib_attribute("validate-with", concat({"pacemaker-", version}));
}

// Each diagnostic's code, with "!" before that of an error.
std::string verdict(const std::string& xml) {
  Cib cib = inspect_cib(xml);
  for (Diagnostic& each : cib.diagnostics) {
    if (each.severity == Severity::kError) each.code.insert(0, "!");
  }
  return codes_of(cib.diagnostics);
}

std::string verdict(const TestCib& cib) { return verdict(cib.xml()); }

std::string message(const TestCib& cib) { return inspect_cib(cib.xml()).diagnostics.at(0).message; }

std::string with_constraint(std::string_view xml) {
  return verdict(TestCib().primitive("a").primitive("b").constraints(xml));
}

// An element in brief: pairs as name=value, references as @id, and the rest by name and nesting.
std::string outline(const Element& element) {
  if (const MaybeText target = element.attribute("id-ref")) return concat({"@", *target});
  if (element.name() == "nvpair") {
    return concat({*element.attribute("name"), "=", *element.attribute("value")});
  }
  std::string inside;
  for (const Element* child : element.children())
    inside += (inside.empty() ? "" : " ") + outline(*child);
  return concat({element.name().substr(0, element.name().find("_attributes")),
                 inside.empty() ? "" : "(" + inside + ")"});
}

std::string upgraded(const TestCib& cib, std::string_view section) {
  const Document document = cib.document();
  EXPECT_EQ(verdict(to_xml(document)), "");
  const Element* const found = document.root().child("configuration")->child(section);
  return found != nullptr ? outline(*found) : "";
}

bool upgrade_has(const TestCib& cib, std::string_view text) {
  return to_xml(cib.document()).find(text) != std::string::npos;
}

TEST(Schema, AnUnknownVersionIsReadAsTheNewestUnlessItIsAncient) {
  EXPECT_EQ(verdict(of_schema("1.0")), "");
  EXPECT_EQ(verdict(of_schema("3.10")), "");
  EXPECT_EQ(verdict(of_schema("4.1")), "schema-version-unknown");
  EXPECT_EQ(verdict(of_schema("next")), "schema-version-unknown");
  EXPECT_TRUE(is_schema_code(refused([&] { read_cib(of_schema("0.7").xml()); }).diagnostic().code));
}

TEST(Schema, WithoutValidationFlawsAreOnlyReported) {
  const TestCib cib =
      TestCib().cib_attribute("validate-with", "none").resources("<master id='m'/>");
  EXPECT_EQ(verdict(cib), "validation-disabled unvalidated-flaw");
  EXPECT_TRUE(upgrade_has(cib, "<master"));
}

TEST(Schema, WhatIsMissingAndHasOneMeaningIsSupplied) {
  const std::string xml =
      R"(<cib epoch="1" num_updates="0" stamp="x"><status/><configuration><nodes/><resources/>
      <crm_config><cluster_property_set/></crm_config></configuration></cib>)";
  EXPECT_EQ(verdict(xml),
            "schema-version-missing schema-unknown-attribute schema-missing-attribute "
            "schema-missing-attribute schema-misplaced-element schema-missing-element");
  EXPECT_NE(read_cib(xml).document.root().child("configuration")->child("constraints"), nullptr);
}

TEST(Schema, AnotherSpellingOfAValueIsMended) {
  const TestCib cib = TestCib().primitive("a").primitive("b").constraints(R"(
      <rsc_order first="a" then="b" kind="optional" symmetrical="No"/>
      <rsc_colocation rsc="a" with-rsc="b" score="-inf"/>)");
  EXPECT_EQ(verdict(cib), "schema-invalid-value schema-invalid-value schema-invalid-value");
  EXPECT_TRUE(upgrade_has(cib, R"(kind="Optional" symmetrical="false")"));
  EXPECT_TRUE(upgrade_has(cib, R"(score="-INFINITY")"));
}

TEST(Schema, AValueWithoutAClearMeaningIsRefused) {
  for (const char* xml : {"<rsc_order first='a' then='b' kind='Must'/>",
                          "<rsc_order first='a' then='b' symmetrical='2'/>",
                          "<rsc_location rsc='a' node='node1' score='1.5'/>"}) {
    EXPECT_EQ(with_constraint(xml), "!schema-invalid-value") << xml;
  }
  EXPECT_EQ(verdict(TestCib().primitive("db:0")), "!schema-invalid-value");
  EXPECT_EQ(verdict(TestCib().cib_attribute("epoch", "-1")), "!schema-invalid-value");
  EXPECT_EQ(verdict(TestCib().resources(R"(<bundle id="b"><podman image="i" replicas="two"/>
                <network><port-mapping range="1:2"/></network></bundle>)")),
            "!schema-invalid-value !schema-invalid-value");
  EXPECT_EQ(verdict(TestCib().configuration(R"(<fencing-topology>
                <fencing-level index="1" target="node1" devices="a, b"/></fencing-topology>)")),
            "!schema-invalid-value");
}

TEST(Schema, SlipsGetASuggestion) {
  EXPECT_EQ(message(TestCib().resources("<primitve id='a'/>")),
            "<primitve> a at line 13 is not an element that <resources> may have; did you mean "
            "primitive?");
  EXPECT_TRUE(
      message(TestCib().resources("<primitive id='a' descripton=''/>")).ends_with("description?"));
  EXPECT_TRUE(message(TestCib().primitive("web").constraints("<rsc_ticket rsc='wbe' ticket='t'/>"))
                  .ends_with("nothing has that id; did you mean web?"));
}

TEST(Schema, AlternativesMayNotBeMixedOrLeftOut) {
  for (const char* xml : {"<rsc_location rsc='a' node='node1'/>",
                          "<rsc_order first='a' then='b' score='0' kind='Optional'/>",
                          "<rsc_ticket ticket='t' rsc='a'><resource_set><resource_ref "
                          "id='b'/></resource_set></rsc_ticket>",
                          "<rsc_location rsc='a'><rule id-ref='b' score='1'/></rsc_location>",
                          "<rsc_location rsc='a'><rule><date_expression operation='gt' "
                          "end='2030-01-01'/></rule></rsc_location>"}) {
    EXPECT_EQ(with_constraint(xml), "!schema-conflict") << xml;
  }
  EXPECT_EQ(verdict(TestCib().resources("<primitive id='a' class='ocf' type='x'/>")),
            "!schema-conflict");
  EXPECT_EQ(with_constraint("<rsc_ticket rsc='a'/>"), "!schema-missing-attribute");
  EXPECT_EQ(verdict(TestCib().resources("<group id='g'/>")), "!schema-missing-element");
  EXPECT_EQ(verdict(TestCib().configuration("<constraints/>")), "!schema-repeated-element");
}

TEST(Schema, ARepeatedIdIsRefusedOnlyIfSomethingGoesByIt) {
  const std::string twice = R"(<meta_attributes id="m"/><meta_attributes id="m"/>)";
  EXPECT_EQ(verdict(TestCib().resources("<primitive id='a'>" + twice + "</primitive>")),
            "schema-duplicate-id");
  EXPECT_EQ(verdict(TestCib().resources("<primitive id='a'><meta_attributes id-ref='m'/>" + twice +
                                        "</primitive>")),
            "schema-duplicate-id !schema-duplicate-id");
  EXPECT_EQ(
      refused([&] { read_cib(TestCib().primitive("a").primitive("a").primitive("a").xml()); })
          .diagnostic()
          .message,
      "<primitive> a at line 14 has the same id as <primitive> a at line 13 (and 1 more, which "
      "validate lists)");
}

TEST(Schema, FlawsInAlertsAndAclsDoNotPreventAnAnswer) {
  EXPECT_EQ(verdict(TestCib().configuration("<alerts><alert id='a'/></alerts>")),
            "schema-missing-attribute");
}

TEST(UpgradeTo2, GivesAUsersPermissionsARole) {
  EXPECT_EQ(upgraded(of_schema("1.2").configuration(R"(<acls>
                <acl_user id="ann"><write id="w" tag="nodes"/></acl_user></acls>)"),
                     "acls"),
            "acls(acl_target(role) acl_role(acl_permission))");
}

TEST(UpgradeTo3, RenamesAndMovesOptions) {
  const TestCib cib = of_schema("2.10")
                          .option("default-action-timeout", "5")
                          .option("default_resource_failure_stickiness", "-INFINITY")
                          .option("default-resource-stickiness", "9")
                          .option("expected-quorum-votes", "2")
                          .option("no_quorum_policy", "ignore");
  EXPECT_EQ(upgraded(cib, "crm_config"),
            "crm_config(cluster_property_set(no-quorum-policy=ignore stonith-enabled=false))");
  EXPECT_EQ(upgraded(cib, "op_defaults"), "op_defaults(meta(timeout=5))");
  EXPECT_EQ(upgraded(cib, "rsc_defaults"),
            "rsc_defaults(meta(resource-stickiness=9 migration-threshold=1))");
  EXPECT_EQ(verdict(cib), "dropped-by-upgrade");
}

TEST(UpgradeTo3, LosesADefaultIfItsSectionHasNoSetToTakeIt) {
  const TestCib cib =
      of_schema("2.10").option("is-managed-default", "false").configuration("<rsc_defaults/>");
  EXPECT_EQ(upgraded(cib, "rsc_defaults"), "rsc_defaults");
  EXPECT_NE(message(cib).find("is-managed-default"), std::string::npos);
}

TEST(UpgradeTo3, KeepsThatDefaultForAClusterThatStillRunsPacemaker1) {
  const std::string xml = of_schema("2.10")
                              .option("dc-version", "1.1.23-1.el7")
                              .option("default-resource-stickiness", "100")
                              .configuration("<rsc_defaults/>")
                              .xml();
  const std::string read = to_xml(inspect_cib(xml, {}, kReleaseOfCib).document);
  EXPECT_NE(read.find(R"(name="resource-stickiness" value="100")"), std::string::npos);
}

TEST(UpgradeTo3, IsSkippedIfTheCibUsesNewerSyntax) {
  const TestCib cib = of_schema("2.10").option("default-action-timeout", "5");
  for (const char* xml : {"<tags><tag id='t'><obj_ref id='nothing'/></tag></tags>",
                          "<op_defaults><meta_attributes><rule><expression attribute='a' "
                          "operation='defined'/></rule></meta_attributes></op_defaults>"}) {
    EXPECT_EQ(verdict(TestCib(cib).configuration(xml)), "obsolete-option") << xml;
  }
}

TEST(UpgradeTo3, RewritesParametersAndMetaAttributes) {
  EXPECT_EQ(upgraded(of_schema("2.0").resources(R"(<primitive id="a">
                <instance_attributes><nvpair name="pcmk_off_cmd" value="halt"/>
                  <nvpair name="pcmk_arg_map" value="port:host"/></instance_attributes>
                <meta_attributes><nvpair name="isolation" value="docker"/>
                  <nvpair name="resource-failure-stickiness" value="-INFINITY"/></meta_attributes>
                </primitive>)"),
                     "resources"),
            "resources(primitive(instance(pcmk_off_action=halt pcmk_host_argument=host) "
            "meta(target-role=Stopped migration-threshold=1)))");
}

TEST(UpgradeTo3, FailureStickinessAloneTriggersNothing) {
  EXPECT_TRUE(
      upgrade_has(of_schema("2.0").primitive("a", {{"resource-failure-stickiness", "-INFINITY"}}),
                  "resource-failure-stickiness"));
}

TEST(UpgradeTo3, MovesSettingsOutOfOperations) {
  EXPECT_EQ(
      upgraded(of_schema("2.0").resources(R"(<primitive id="a"><operations>
                <op name="start" interval="0" requires="nothing"><instance_attributes>
                  <nvpair name="timeout" value="9"/><nvpair name="requires" value="quorum"/>
                </instance_attributes></op>
                <op name="stop" interval="0" requires="fencing"/></operations></primitive>)"),
               "resources"),
      "resources(primitive(operations(op(instance meta(timeout=9)) op) meta(requires=nothing)))");
}

TEST(UpgradeTo3, RewritesASharedSetByWhereEachUseStands) {
  EXPECT_EQ(
      upgraded(of_schema("2.0").option("stonith_action", "off").resources(R"(<primitive id="a">
                <instance_attributes id="shared"><nvpair name="timeout" value="9"/></instance_attributes>
                <operations><op name="start" interval="0"><instance_attributes id-ref="shared"/></op>
                </operations></primitive>)"),
               "resources"),
      "resources(primitive(instance(timeout=9) operations(op(instance meta(timeout=9)))))");
}

TEST(UpgradeTo4, MakesAMasterAPromotableClone) {
  const std::string master = "<master id='m'><primitive id='a'/></master>";
  EXPECT_EQ(upgraded(of_schema("3.9").resources(master), "resources"),
            "resources(clone(meta(promotable=true) primitive))");
  EXPECT_EQ(verdict(of_schema("4.0").resources(master)), "schema-obsolete-syntax");
}

TEST(UpgradeTo4, RenamesAndDropsOldSettings) {
  const TestCib cib = of_schema("3.9")
                          .option("crmd-integration-timeout", "1")
                          .option("remove-after-stop", "true")
                          .option("stonith-action", "poweroff")
                          .primitive("a", {{"restart-type", "restart"}})
                          .resources("<bundle id='b'><docker image='i' masters='1'/></bundle>");
  EXPECT_EQ(upgraded(cib, "crm_config"),
            "crm_config(cluster_property_set(join-integration-timeout=1 stonith-action=off "
            "stonith-enabled=false))");
  EXPECT_TRUE(upgrade_has(cib, "promoted-max"));
  EXPECT_EQ(verdict(cib), "dropped-by-upgrade dropped-by-upgrade");
}

TEST(UpgradeTo4, TidiesSetsOnceItRuns) {
  EXPECT_EQ(upgraded(of_schema("3.9").resources(R"(<primitive id="a">
                <meta_attributes><nvpair name="none"/><nvpair id="x1" name="x" value="1"/>
                  <nvpair name="x" value="#default"/><nvpair name="x" value="2"/></meta_attributes>
                <instance_attributes score="5"><nvpair id-ref="x1"/><nvpair id-ref="x1" name="y"/>
                </instance_attributes><operations/></primitive>)"),
                     "resources"),
            "resources(primitive(operations instance(x=1 y=1) meta(x=2)))");
}

TEST(UpgradeTo4, DropsNagiosAndWhatNeedsIt) {
  const TestCib cib = of_schema("3.9")
                          .resources(R"(
      <clone id="c"><group id="g"><primitive id="n" class="nagios" type="x">
        <meta_attributes id="m"><nvpair name="kept" value="1"/></meta_attributes>
      </primitive></group></clone>
      <primitive id="a"><meta_attributes id-ref="m"/></primitive>)")
                          .constraints(R"(
      <rsc_order first="c" then="a"/>
      <rsc_order><resource_set><resource_ref id="n"/></resource_set>
        <resource_set><resource_ref id="a"/><resource_ref id="g"/></resource_set></rsc_order>)");
  EXPECT_EQ(upgraded(cib, "resources"), "resources(primitive(meta(kept=1)))");
  EXPECT_EQ(upgraded(cib, "constraints"), "constraints(rsc_order(resource_set(resource_ref)))");
}

constexpr const char* kRule =
    "<rule score='1'><expression attribute='a' operation='defined'/></rule>";

TEST(UpgradeTo4, SplitsALocationByItsRules) {
  const TestCib cib = of_schema("3.9").primitive("a").constraints(
      concat({"<rsc_location id='l'><resource_set id='s'><resource_ref id='a'/></resource_set>",
              kRule, kRule, "</rsc_location>"}));
  EXPECT_EQ(upgraded(cib, "constraints"),
            "constraints(rsc_location(resource_set(resource_ref) rule(expression)) rsc_location(@s "
            "rule(expression)))");
  EXPECT_TRUE(upgrade_has(cib, "pcmk__3_10_upgrade-l-2"));
}

TEST(UpgradeTo4, ALifetimeDisablesALocationAndVanishesFromAnOrder) {
  const std::string lifetime = concat({"<lifetime>", kRule, "</lifetime>"});
  const TestCib cib = of_schema("3.9").primitive("a").primitive("b").constraints(
      "<rsc_location rsc='a' node='node1' score='5'>" + lifetime + "</rsc_location>" +
      "<rsc_order first='a' then='b'>" + lifetime + "</rsc_order>");
  EXPECT_EQ(upgraded(cib, "constraints"),
            "constraints(rsc_location(rule(rule(expression) rule(expression))) rsc_order)");
  EXPECT_TRUE(upgrade_has(cib, R"(lifetime-and-rule" boolean-op="and">)"));
  EXPECT_EQ(verdict(cib), "dropped-by-upgrade dropped-by-upgrade");
}

TEST(UpgradeTo4, BansEverythingFromAPingNode) {
  const Cib cib = read_cib(R"(<configuration><crm_config/><resources/><constraints/>
      <nodes><node id="1" uname="n1" type="ping"/></nodes></configuration>)");
  const Element& ban =
      *cib.document.root().child("configuration")->child("constraints")->children()[0];
  EXPECT_EQ(ban.attribute("node"), "n1");
  EXPECT_EQ(ban.attribute("score"), "-INFINITY");
}

TEST(UpgradeTo4, RefusesToMultiplyTheDocument) {
  std::string location = "<rsc_location rsc-pattern='" + std::string(1 << 20, 'a') + "'>";
  for (int i = 0; i < 200; ++i) location += kRule;
  const std::string xml = of_schema("3.9").constraints(location + "</rsc_location>").xml();
  EXPECT_EQ(refused([&] { read_cib(xml); }).diagnostic().code, "upgrade-limit");
}

}  // namespace
}  // namespace forebeat
