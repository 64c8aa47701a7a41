#include "engine/world/sequels.h"

#include <gtest/gtest.h>

#include <sstream>

#include "engine/cib/writer.h"
#include "engine/world/scheduling.h"
#include "engine/world/testing/stories.h"

namespace forebeat::world {
namespace {

// It runs on node1, and has to be started elsewhere once that is fenced.
TestCib stack() {
  return TestCib({"node1", "node2", "node3"})
      .fencing()
      .resources(concat({R"(<group id="stack">)", monitored("disk"), monitored("db"),
                         monitored("web"), "</group>"}))
      .constraints(R"(<rsc_location rsc="stack" node="node1" score="100"/>)");
}

Story failed_stop(const std::string& resource) {
  return {"resource_fail " + resource + "@node1", "op_fail " + resource + ":stop@node1"};
}

std::string account_of(const Plan& plan) {
  std::ostringstream text;
  text << effects_text(plan) << "\n"
       << assumed(plan) << "\n"
       << codes_of(plan.diagnostics) << "\n"
       << plan.rounds << " " << plan.critical_path.total_ms << " " << plan.ending_reason;
  for (const std::string& node : plan.fenced_nodes) text << " " << node;
  for (const PathAction& action : plan.critical_path.actions)
    text << "\n" << action.round << " " << action.key << " " << action.node;
  return text.str() + to_xml(plan.end.cib);
}

// Each must also end as it does alone.
std::size_t shared_among(const TestCib& cib, const std::vector<Story>& stories) {
  const Situation start = settled(cib);
  Sequels sequels;
  for (const Story& story : stories) {
    const scenario::Scenario scenario = scenario_of(story);
    EXPECT_EQ(account_of(settle_with({.sequels = &sequels}, start, scenario.front())),
              account_of(settle(start, scenario)));
  }
  return sequels.shared();
}

TEST(Sequels, AreSharedByTheFailedStopsOnOneNode) {
  EXPECT_EQ(shared_among(stack(), {failed_stop("disk"), failed_stop("db"), failed_stop("web")}),
            2U);
}

TEST(Sequels, AreNotSharedWhereAFailureHasLeftItsMarkOnAnotherNode) {
  const TestCib cib = stack()
                          .resources(monitored("report"))
                          .constraints(R"(<rsc_location rsc="report" node="node2" score="100"/>)");
  Story with_report = failed_stop("db");
  with_report.emplace_back("resource_fail report");
  EXPECT_EQ(shared_among(cib, {failed_stop("db"), with_report}), 0U);
}

TEST(Sequels, AreNotTakenWhileAnOperationMayYetFail) {
  Story with_start = failed_stop("db");
  with_start.emplace_back("op_fail web:start");
  EXPECT_EQ(shared_among(stack(), {failed_stop("db"), with_start, with_start}), 0U);
}

TEST(Sequels, AreNotSharedWhereOnlyTheTruthDiffers) {
  Story unfenceable = failed_stop("db");
  unfenceable.emplace_back("fence_fail node2");
  EXPECT_EQ(shared_among(stack(), {failed_stop("db"), unfenceable}), 0U);
}

}  // namespace
}  // namespace forebeat::world
