#include "service/methods/diff.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/testing/test_cib.h"

namespace forebeat::service {
namespace {

TEST(Diff, NamesInItsFirstLineWhatPendingWorkInterrupts) {
  const TestCib cib =
      TestCib().primitive("web", {{"target-role", "Stopped"}}).running("web", "node1").probed();
  v1::DiffRequest request;
  request.set_cib(cib.xml());
  request.set_proposed(TestCib(cib).option("batch-limit", "5").xml());
  v1::DiffResponse response;
  handle_diff({}, request, response);
  EXPECT_FALSE(response.disruptive());
  EXPECT_THAT(response.summary(), testing::HasSubstr("pending work, which interrupts web."));
}

TEST(Diff, DoesNotCallARestartUndisturbedWhereAStopIsPending) {
  const auto cib = [](std::string_view role, std::string_view port) {
    return TestCib().resources(
        concat({"<primitive id='web'><meta_attributes><nvpair name='target-role' value='", role,
                "'/></meta_attributes><instance_attributes><nvpair name='port' value='", port,
                "'/></instance_attributes></primitive>"}));
  };
  v1::DiffRequest request;
  request.set_cib(cib("Stopped", "80").running("web", "node1").probed().xml());
  request.set_proposed(cib("Started", "81").xml());
  v1::DiffResponse response;
  handle_diff({}, request, response);
  EXPECT_THAT(response.summary(), testing::StartsWith("Only what pending work interrupts anyway"));
}

TEST(Diff, DoesNotVouchForWhatHasNotBeenProbed) {
  const auto summary_for = [](const TestCib& cib) {
    v1::DiffRequest request;
    request.set_cib(cib.xml());
    request.set_proposed(TestCib(cib).option("stop-all-resources", "true").xml());
    v1::DiffResponse response;
    handle_diff({}, request, response);
    return response.summary();
  };
  const TestCib cib = TestCib({"node1", "node2"}).primitive("web");
  const auto doubts = testing::HasSubstr("only if probes do not find web active");
  EXPECT_THAT(summary_for(cib), doubts);
  EXPECT_THAT(summary_for(TestCib(cib).probed()), testing::Not(doubts));
}

}  // namespace
}  // namespace forebeat::service
