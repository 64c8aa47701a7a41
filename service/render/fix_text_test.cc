#include "service/render/fix_text.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace forebeat::service {
namespace {

TEST(FixText, SaysOnceWhatKeepsSeveralResourcesDown) {
  v1::FixResponse response;
  const auto add = [&](const std::string& resource, const std::string& failure) {
    v1::Problem& problem = *response.add_unmended();
    problem.set_resource(resource);
    problem.set_failure(failure);
    problem.set_cause(resource + " is down because the cluster is stuck");
  };
  add("fs", "node1 fails");
  add("db", "node2 fails");
  add("vip", "node1 fails");
  add("web", "node1 fails");
  response.set_unmended_count(4);
  EXPECT_THAT(text_of(response, Style{}),
              testing::HasSubstr("Why:\n"
                                 "  - If node1 fails, fs is down because the cluster is stuck.\n"
                                 "    The same holds for vip and web.\n"
                                 "  - If node2 fails, db is down because the cluster is stuck.\n"));
}

}  // namespace
}  // namespace forebeat::service
