#include "service/methods/audit.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/world/testing/stories.h"

namespace forebeat::service {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TestCib unfenced(std::string_view name) {
  return TestCib({"node1", "node2", "node3"})
      .option("cluster-name", name)
      .resources(world::monitored("web"))
      .running("web", "node1")
      .probed();
}

TestCib sound(std::string_view name) { return unfenced(name).fencing(); }

v1::AuditRequest request_for(const std::vector<std::string>& cibs) {
  v1::AuditRequest request;
  for (const std::string& cib : cibs) {
    v1::AuditInput& input = *request.add_clusters();
    input.set_source(std::to_string(request.clusters_size()) + ".xml");
    input.set_cib(cib);
  }
  return request;
}

v1::AuditResponse audited(const v1::AuditRequest& request,
                          const CallContext& context = {.threads = 3}) {
  v1::AuditResponse whole;
  handle_audit(context, request, [&](v1::AuditResponse& part) { whole.MergeFrom(part); });
  return whole;
}

std::vector<std::string> names_in(const v1::AuditResponse& response) {
  std::vector<std::string> names;
  for (const v1::ClusterAudit& row : response.clusters()) names.push_back(row.name());
  return names;
}

TEST(AuditHandler, TheWorstComesFirst) {
  const v1::AuditResponse response =
      audited(request_for({sound("a").xml(), unfenced("b").xml(), "<cib",
                           sound("d").resources(world::monitored("stopped")).xml()}));
  EXPECT_THAT(names_in(response), ElementsAre("3.xml", "d", "b", "a"));
  EXPECT_EQ(response.summary().text(), "Of 4 clusters, 2 need attention and 1 has no answer.");
}

TEST(AuditHandler, TheSummaryOfFineClustersTellsOfAFatalPartition) {
  const std::string racing = TestCib({"node1", "node2"})
                                 .fencing()
                                 .resources(world::monitored("web"))
                                 .running("web", "node1")
                                 .probed()
                                 .xml();
  EXPECT_EQ(audited(request_for({sound("a").xml()})).summary().text(), "The cluster is fine.");
  EXPECT_EQ(audited(request_for({racing})).summary().text(),
            "The cluster is fine, but it may not survive a partition.");
  EXPECT_EQ(audited(request_for({racing, sound("a").xml()})).summary().text(),
            "All 2 clusters are fine, but 1 may not survive a partition.");
}

TEST(AuditHandler, NoTwoRowsHaveOneName) {
  v1::AuditRequest request = request_for({sound("a").xml(), sound("a").xml(), sound("a").xml()});
  request.mutable_clusters(2)->set_source("1.xml");
  EXPECT_THAT(names_in(audited(request)), ElementsAre("a (1.xml)", "a (1.xml) #3", "a (2.xml)"));
}

TEST(AuditHandler, AWaiverSilencesAFindingButChangesNoVerdict) {
  v1::AuditRequest request =
      request_for({sound("a").option("maintenence-mode", "true").xml(), unfenced("b").xml()});
  request.set_strict(true);
  EXPECT_EQ(audited(request).summary().attention(), 2);
  for (const char* code : {"misspelled-name", "fencing-disabled", "leftover-ban"}) {
    request.add_ignore(code);
  }
  const v1::AuditResponse response = audited(request);
  EXPECT_EQ(response.summary().attention(), 1);
  EXPECT_EQ(response.clusters(0).fencing().grade(), v1::GRADE_BAD);
  EXPECT_EQ(response.clusters(0).ignored_count(), 1);
  ASSERT_EQ(response.diagnostics_size(), 1);
  EXPECT_THAT(response.diagnostics(0).message(), HasSubstr("leftover-ban"));
}

TEST(AuditHandler, AConfigurationAloneSaysNothingOfHealth) {
  std::string xml = sound("a").xml();
  xml.erase(xml.find("<status"), xml.find("</cib>") - xml.find("<status"));
  const v1::ClusterAudit row = audited(request_for({xml})).clusters(0);
  EXPECT_EQ(row.health().grade(), v1::GRADE_UNSPECIFIED);
  EXPECT_EQ(row.node_loss().grade(), v1::GRADE_GOOD);
}

TEST(AuditHandler, ALimitCostsOneRowAndADeadlineTheRequest) {
  const v1::AuditRequest request = request_for({sound("a").xml()});
  const v1::ClusterAudit row = audited(request, {.limits = {.scenarios = 2}}).clusters(0);
  EXPECT_EQ(row.name(), "a");
  EXPECT_EQ(row.error().code(), "too-many-scenarios");
  CallContext late;
  late.limits.work.interrupted = [] { return std::optional(Refusal::Kind::kDeadline); };
  EXPECT_THROW(audited(request, late), Refusal);
}

TEST(AuditHandler, NamesStayTextInMarkdown) {
  v1::AuditRequest request = request_for({unfenced("a|b`@c").xml()});
  request.set_format(v1::FORMAT_MARKDOWN);
  EXPECT_THAT(audited(request).output(), HasSubstr("| `` a\\|b`@c `` | 3.0."));
}

}  // namespace
}  // namespace forebeat::service
