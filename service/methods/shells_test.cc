// pcs and crm text in requests, and commands in answers.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "api/diff.pb.h"
#include "api/fix.pb.h"
#include "api/plan.pb.h"
#include "engine/testing/test_cib.h"
#include "service/methods/methods.h"

namespace forebeat::service {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* kShop = R"(primitive fence stonith:fence_x params pcmk_host_list="a b c"
primitive vip Dummy op monitor interval=10s
location vip-on-a vip 50: a
rsc_defaults resource-stickiness=100
)";

template <typename Request>
Request about_shop(std::string_view more = "") {
  Request request;
  request.set_cib(kShop + std::string(more));
  request.add_nodes("a,b,c");
  return request;
}

template <typename Response>
Response answer(std::string_view method, const Message& request) {
  Response whole;
  const absl::Status status = find_method(method)->call(
      {.wall_clock = {TestCib::kNow}}, request,
      [&](Message& part) { whole.MergeFrom(static_cast<Response&>(part)); });
  EXPECT_TRUE(status.ok()) << status;
  return whole;
}

v1::DiffResponse diff_of(const std::string& commands) {
  auto request = about_shop<v1::DiffRequest>();
  request.mutable_scenario()->add_steps()->add_pcs(commands);
  return answer<v1::DiffResponse>("Diff", request);
}

std::vector<int> lines_behind(const v1::DiffResponse& diff, std::string_view resource) {
  std::vector<int> lines;
  for (const v1::CausedEffect& caused : diff.effects()) {
    if (caused.effect().resource() != resource) continue;
    for (const int change : caused.changes()) lines.push_back(diff.changes(change).line());
  }
  return lines;
}

TEST(Shells, DiffNamesTheLineBehindAnEffect) {
  const v1::DiffResponse diff = diff_of("pcs resource meta vip note=1\n\npcs node standby a\n");
  EXPECT_TRUE(diff.disruptive());
  EXPECT_THAT(lines_behind(diff, "vip"), ElementsAre(3));
  EXPECT_THAT(lines_behind(diff_of("\n\n\n\n\npcs resource delete vip --force"), "vip"),
              ::testing::Each(6));
}

TEST(Shells, DiffSeesAnOutageThatTheCommandsEnd) {
  const v1::DiffResponse diff = diff_of("pcs resource disable vip\npcs resource enable vip");
  EXPECT_TRUE(diff.disruptive());
  EXPECT_THAT(lines_behind(diff, "vip"), ElementsAre(1, 2));
  EXPECT_TRUE(diff_of("pcs cluster stop a").disruptive());
}

TEST(Shells, TextAsItsOwnProposalChangesNothing) {
  auto request = about_shop<v1::DiffRequest>();
  request.set_proposed(kShop);
  EXPECT_EQ(answer<v1::DiffResponse>("Diff", request).changes_size(), 0);
}

TEST(Shells, TextWithoutNodesIsRefused) {
  v1::PlanRequest request;
  request.set_cib(kShop);
  const absl::Status status = find_method("Plan")->call({}, request, [](Message& /*part*/) {});
  EXPECT_THAT(std::string(status.message()), HasSubstr("--nodes"));
}

TEST(Shells, AFixComesAsCommands) {
  auto request = about_shop<v1::FixRequest>("location cli-ban-vip vip rule -inf: defined #uname\n");
  request.set_commands("crm");
  const auto fix = answer<v1::FixResponse>("Fix", request);
  ASSERT_FALSE(fix.fixes().empty());
  EXPECT_THAT(fix.fixes(0).commands(), ElementsAre(::testing::StartsWith("crm ")));
}

TEST(Shells, ARunbookComesAsADocument) {
  auto request = about_shop<v1::PlanRequest>();
  request.set_rolling(true);
  request.set_format(v1::FORMAT_MARKDOWN);
  const auto plan = answer<v1::PlanResponse>("Plan", request);
  EXPECT_THAT(plan.output(), HasSubstr("vip is interrupted once"));
  EXPECT_THAT(plan.output(), HasSubstr("```sh\npcs node standby a\ncrm_resource --wait\n```"));
}

}  // namespace
}  // namespace forebeat::service
