#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "api/check.pb.h"
#include "api/explain.pb.h"
#include "api/validate.pb.h"
#include "engine/archive/test_tar.h"
#include "engine/testing/test_cib.h"
#include "service/methods/methods.h"

namespace forebeat::service {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr std::string_view kCorosync =
    "quorum {\nprovider: corosync_votequorum\ntwo_node: 1\n}\nnodelist {\n"
    "node {\nname: node1\nnodeid: 1\n}\nnode {\nname: node2\nnodeid: 2\n}\n}\n";

std::string web_on(std::string_view node, std::string_view date) {
  return TestCib()
      .cib_attribute("execution-date", date)
      .primitive("web")
      .running("web", node)
      .probed()
      .xml();
}

std::string report(std::string_view corosync = kCorosync) {
  return reports::tar_of({{"r/pe-input-1.bz2", reports::packed(web_on("node1", "1767225600"))},
                          {"r/pe-input-2.bz2", reports::packed(web_on("node2", "1767229200"))},
                          {"r/corosync.conf", std::string(corosync)}},
                         reports::Packing::kGzip);
}

template <typename Response>
Response answer(std::string_view method, const Message& request) {
  Response whole;
  const absl::Status status =
      find_method(method)->call({}, request, [&](Message& part) { whole.MergeFrom(part); });
  if (!status.ok()) whole.set_output(std::string(status.message()));
  return whole;
}

std::string explained(const std::string& bytes, const std::string& input) {
  v1::ExplainRequest request;
  request.set_cib_bytes(bytes);
  request.set_resource("web");
  request.set_input(input);
  request.set_format(v1::FORMAT_TEXT);
  return answer<v1::ExplainResponse>("Explain", request).output();
}

TEST(Reports, AMethodTakesTheNewestCibAndSaysWhich) {
  EXPECT_THAT(explained(report(), ""),
              StartsWith("using r/pe-input-2.bz2 (the newest CIB in the report, saved at "
                         "2026-01-01 01:00:00Z), with r/corosync.conf\nweb "));
}

TEST(Reports, InputPicksByNameOrTime) {
  EXPECT_THAT(explained(report(), "pe-input-1"), StartsWith("using r/pe-input-1.bz2"));
  EXPECT_THAT(explained(report(), "2026-01-01 00:59"), StartsWith("using r/pe-input-1.bz2"));
  EXPECT_THAT(explained(web_on("node1", "1767225600"), "pe-input-1"), HasSubstr("a single CIB"));
}

TEST(Reports, ValidateHandsBackTheFilesOfAMoment) {
  v1::ValidateRequest request;
  request.set_cib_bytes(report());
  request.set_input("pe-input-1");
  request.set_show_cib_text(true);
  auto response = answer<v1::ValidateResponse>("Validate", request);
  EXPECT_EQ(response.cib_text(), web_on("node1", "1767225600"));
  EXPECT_EQ(response.corosync(), kCorosync);

  request.set_cib_bytes(report("quorum {"));
  response = answer<v1::ValidateResponse>("Validate", request);
  EXPECT_FALSE(response.has_corosync());
  EXPECT_THAT(response.diagnostics(1).message(), StartsWith("r/corosync.conf is not used"));
}

TEST(Reports, EachCibOfACheckMayBeOne) {
  v1::CheckRequest request;
  request.set_init(true);
  request.add_cibs()->set_cib_bytes(report());
  const auto response = answer<v1::CheckResponse>("Check", request);
  EXPECT_THAT(response.starting_suite(), HasSubstr("running: web"));
  EXPECT_EQ(response.diagnostics(0).diagnostic().code(), "report-input");
}

}  // namespace
}  // namespace forebeat::service
