#include "engine/cib/release_of.h"

#include <gtest/gtest.h>

#include "engine/base/rules.h"
#include "engine/cib/reader.h"
#include "engine/testing/refused.h"
#include "engine/testing/test_cib.h"

namespace forebeat {
namespace {

TestCib written_by(std::string_view build, std::string_view feature_set,
                   std::string_view schema = "pacemaker-3.5") {
  TestCib cib;
  if (!build.empty()) cib.option("dc-version", build);
  return cib.cib_attribute("crm_feature_set", feature_set).cib_attribute("validate-with", schema);
}

Document read_as_its_own(const TestCib& cib) {
  return read_cib(cib.xml(), {}, kReleaseOfCib).document;
}

std::string release_in(const TestCib& cib) { return release_text(read_as_its_own(cib).release()); }

TEST(ReleaseOf, TakesTheLeadingNumbersOfEachVendorsDcVersion) {
  for (const char* build : {"2.1.5", "2.1.5-a3f44794f94", "2.1.5-9.el9_2.3-a3f44794f94",
                            "2.1.5+20221208.a3f44794f-150500.4.9-2.1.5+20221208.a3f44794f"}) {
    EXPECT_EQ(release_in(written_by(build, "3.16.2")), "Pacemaker 2.1.5 (from dc-version)");
  }
  EXPECT_EQ(release_in(written_by("2.1.10-1.el9", "3.19.6")), "Pacemaker 2.1.10 (from dc-version)");
  EXPECT_FALSE(release_assumption(read_as_its_own(written_by("2.1.5", "3.16.2"))));
}

TEST(ReleaseOf, FallsBackOnTheFeatureSetAndThenOnTheDefault) {
  EXPECT_EQ(release_in(written_by("", "3.13.0")), "Pacemaker 2.1.2 (from crm_feature_set)");
  EXPECT_EQ(release_in(written_by("", "3.20.1")), "Pacemaker 3.0.1 (from crm_feature_set)");
  EXPECT_EQ(release_in(written_by("", "")), "Pacemaker 3.0.1 (the CIB names no release)");
}

TEST(ReleaseOf, AnUnknownReleaseGetsTheNearestAsAnAssumption) {
  const auto assumed = [](const TestCib& cib) {
    return release_assumption(read_as_its_own(cib)).value_or("");
  };
  EXPECT_EQ(assumed(written_by("1.1.23-1.el7", "3.0.14")),
            "The CIB was written by Pacemaker 1.1.23, which is taken to decide as 2.0.5 does, the "
            "nearest known release.");
  EXPECT_TRUE(assumed(written_by("3.1.0", "3.21.0")).find("as 3.0.3") != std::string::npos);
  EXPECT_TRUE(assumed(written_by("", "3.0.9")).find("as 2.0.5") != std::string::npos);
  EXPECT_TRUE(assumed(written_by("2.1.3-node: 5523", "")).find("Heartbeat") != std::string::npos);
  EXPECT_EQ(assumed(written_by("2.1.5", "3.16.1", "pacemaker-4.0")),
            "The CIB names Pacemaker 2.1.5, which does not know its schema, so the cluster is "
            "taken to run 3.0.1.");
}

TEST(ReleaseOf, FollowsAVendorsDefaultsAndBackports) {
  const Release upstream = read_as_its_own(written_by("2.1.2-ada5c3b36e2", "3.11.0")).release();
  EXPECT_TRUE(upstream.has(Rule::kSerialFencing));
  EXPECT_TRUE(upstream.has(Rule::kNoUnhealthyExemption));
  const Release rhel = read_as_its_own(written_by("2.1.2-4.el8_6.1", "3.14.0")).release();
  EXPECT_FALSE(rhel.has(Rule::kSerialFencing));
  EXPECT_FALSE(rhel.has(Rule::kNoUnhealthyExemption));
  EXPECT_TRUE(rhel.has(Rule::kNoStopUnexpected));
}

TEST(ReleaseChoice, OverrulesTheCibAndStaysWithItsCopies) {
  const Cib cib = read_cib(written_by("2.1.5", "3.16.1").xml(), {}, parse_release_choice("2.1.7"));
  EXPECT_EQ(release_text(Document(cib.document).release()), "Pacemaker 2.1.7 (as requested)");
  EXPECT_FALSE(parse_release_choice("auto"));
  EXPECT_FALSE(parse_release_choice("2.1.7-5.el9").value_or(Release()).has(Rule::kSerialFencing));
  for (const char* text : {"", "2.1", "2.1.7x", "1.1.23", "latest"}) {
    EXPECT_EQ(refused([&] { parse_release_choice(text); }).diagnostic().code,
              "unknown-pacemaker-version");
  }
}

TEST(ReleaseOf, AnOldCibStaysInASchemaThatItsReleaseKnows) {
  const auto schema_of = [](const TestCib& cib) {
    return std::string(read_as_its_own(cib).root().attribute("validate-with").value_or(""));
  };
  EXPECT_EQ(schema_of(written_by("2.1.5", "3.16.1", "pacemaker-2.10")), "pacemaker-3.9");
  EXPECT_EQ(schema_of(written_by("2.0.5-9.el8", "3.7.1", "pacemaker-3.6")), "pacemaker-3.6");
  EXPECT_EQ(schema_of(written_by("3.0.0", "3.20.0")), "pacemaker-4.0");
}

TEST(ReleaseOf, ANewCibIsMadeFitForTheOldReleaseThatIsAskedFor) {
  const Cib cib = read_cib(TestCib().xml(), {}, parse_release_choice("2.1.5"));
  EXPECT_EQ(codes_of(cib.diagnostics), "schema-version-unknown");
  EXPECT_EQ(cib.document.root().attribute("validate-with"), "pacemaker-3.9");
  EXPECT_EQ(cib.document.root().attribute("crm_feature_set"), "3.16.1");
}

TEST(ReleaseFlaws, AreWhatTheClustersOwnReleaseRefusesOrIgnores) {
  const auto codes = [](const TestCib& cib) {
    return codes_of(read_cib(cib.xml(), {}, kReleaseOfCib).diagnostics);
  };
  const std::string_view promoted =
      R"(<rsc_location rsc="a" role="Promoted" node="node1" score="1"/>)";
  EXPECT_EQ(codes(written_by("2.0.5", "3.6.1").primitive("a").constraints(promoted)),
            "schema-too-new");
  EXPECT_EQ(codes(written_by("2.1.0", "3.10.0").primitive("a").constraints(promoted)), "");
  EXPECT_EQ(codes(written_by("2.0.5", "3.6.1").primitive("a", {{"critical", "false"}})),
            "unknown-to-release");
  EXPECT_EQ(codes(written_by("3.0.1", "3.20.1").option("fencing-enabled", "true")),
            "unknown-to-release");
  EXPECT_EQ(codes(written_by("3.0.2", "3.20.5").option("fencing-enabled", "true")), "");
}

TEST(ReleaseOf, AnOldCibKeepsWhatSchema4Drops) {
  const Cib cib = read_cib(written_by("2.1.5", "3.16.1")
                               .resources(R"(<master id="m"><primitive id="a"/></master>)"
                                          R"(<primitive id="n" class="nagios" type="check_tcp"/>)")
                               .xml(),
                           {}, kReleaseOfCib);
  EXPECT_EQ(codes_of(cib.diagnostics), "");
  const Element& resources = *cib.document.root().child("configuration")->child("resources");
  EXPECT_NE(resources.child("primitive", "n"), nullptr);
  EXPECT_NE(resources.child("clone", "m"), nullptr);
}

}  // namespace
}  // namespace forebeat
