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

}  // namespace
}  // namespace forebeat::service
