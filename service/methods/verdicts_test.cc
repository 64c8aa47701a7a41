// The first lines of plan, sweep and diff, which people act on.

#include <gtest/gtest.h>

#include "api/diff.pb.h"
#include "api/plan.pb.h"
#include "api/sweep.pb.h"
#include "engine/world/testing/stories.h"
#include "service/methods/methods.h"
#include "service/methods/scenarios.h"

namespace forebeat::service {
namespace {

using world::monitored;

bool holds(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

template <typename Response, typename Request>
Response answer(std::string_view method, Request request, const TestCib& cib,
                const world::Story& story) {
  const std::string xml = cib.xml();
  request.set_cib(xml.substr(0, xml.find("<status")) + "</cib>");
  request.set_format(v1::FORMAT_TEXT);
  to_proto(world::scenario_of(story), *request.mutable_scenario());
  Response whole;
  const absl::Status status = find_method(method)->call(
      {}, request, [&](Message& part) { whole.MergeFrom(static_cast<Response&>(part)); });
  EXPECT_TRUE(status.ok()) << status;
  return whole;
}

v1::PlanResponse plan(const TestCib& cib, const world::Story& story) {
  return answer<v1::PlanResponse>("Plan", v1::PlanRequest(), cib, story);
}

v1::SweepVerdict sweep(const TestCib& cib, const world::Story& story) {
  v1::SweepRequest request;
  request.add_only("nodes");
  return answer<v1::SweepResponse>("Sweep", request, cib, story).verdict();
}

v1::DiffResponse diff(const TestCib& current, const TestCib& proposed) {
  v1::DiffRequest request;
  request.set_proposed(proposed.xml());
  return answer<v1::DiffResponse>("Diff", request, current, {});
}

TestCib cluster(const std::string& resources) {
  return TestCib({"node1", "node2", "node3"}).fencing().resources(resources);
}

TestCib web_with(std::string_view name, std::string_view value) {
  return cluster(monitored("web", world::pair_set("instance_attributes", name, value)));
}

TEST(PlanHeadline, TellsAnOutageOnTheWayAndNotJustARestart) {
  EXPECT_EQ(
      plan(cluster(monitored("web")), {"disable web", "then", "wait 26h", "then", "enable web"})
          .summary(),
      "web is down for 1d2h, from step 1 to step 3.");
}

TEST(PlanHeadline, TellsAPromotionInABundleThatLosesAReplica) {
  const TestCib cib = cluster(
      R"(<bundle id="box"><podman image="db" replicas="3" promoted-max="1"/><network control-port="3121"/>)" +
      monitored("db") + "</bundle>");
  const std::string summary = plan(cib, {"node_fail node2"}).summary();
  EXPECT_TRUE(holds(summary, "db is promoted on")) << summary;
  EXPECT_FALSE(holds(summary, "blocked")) << summary;
}

TEST(PlanHeadline, TellsAMoveThatComesToNothing) {
  const v1::PlanResponse found =
      plan(cluster(monitored("web")), {"standby node3", "move web@node3"});
  EXPECT_EQ(found.summary(), "web does not get to node3.");
  EXPECT_TRUE(holds(found.missed_aims(0).reason(), "standby"));
}

TEST(PlanText, ListsWhatRunsOnAGuestOnce) {
  const TestCib cib =
      TestCib({"node1"})
          .primitive("vm", {{"remote-node", "guest"}})
          .primitive("app")
          .constraints(R"(<rsc_location rsc="app" node="guest" score="INFINITY"/>)");
  EXPECT_TRUE(holds(plan(cib, {}).output(), "  guest: app\n  node1: vm\n"));
}

TEST(SweepHeadline, SaysWhichConditionFails) {
  const TestCib cib = cluster(monitored("web") + monitored("mail"));
  const auto expect = [&](const world::Story& story, std::string_view opening) {
    const v1::SweepVerdict verdict = sweep(cib, story);
    EXPECT_TRUE(verdict.summary().starts_with(opening)) << verdict.summary();
    EXPECT_FALSE(verdict.survives_any_node() || holds(verdict.summary(), "survives"));
  };
  expect({"quorum false"}, "The cluster has no quorum. web and mail are already down.");
  expect({"option stonith-enabled=false"}, "Fencing is disabled");
  expect({"disable web", "disable mail"}, "No service runs. web and mail are disabled.");
  expect({"ban web@node1", "ban web@node3"}, "Losing node2 leaves web down.");
  expect({"standby node3", "fence_fail node3"},
         "Losing node3 leaves the cluster stuck: node3 cannot be fenced: the scenario says so.");
}

TEST(SweepHeadline, NamesWhatIsDisabledEvenIfItPasses) {
  const v1::SweepVerdict verdict =
      sweep(cluster(monitored("web") + monitored("mail")), {"disable mail"});
  EXPECT_TRUE(verdict.survives_any_node());
  EXPECT_TRUE(verdict.summary().ends_with(" mail is disabled."));
}

TEST(DiffHeadline, DoesNotReassureOfAChangeThatOnlyHurtsLater) {
  const v1::DiffResponse found =
      diff(cluster(monitored("web")), cluster(monitored("web")).constraints(R"(
      <rsc_location id="a" rsc="web" node="node1" score="-INFINITY"/>
      <rsc_location id="b" rsc="web" node="node3" score="-INFINITY"/>)"));
  EXPECT_EQ(found.summary(), "Unsafe: losing node2 now costs web.");
  EXPECT_TRUE(found.unsafe() && !found.disruptive());
}

TEST(DiffHeadline, SaysBothOfAMaskThatReplacesAPassword) {
  EXPECT_EQ(diff(web_with("passwd", "hunter2"), web_with("passwd", "****")).summary(),
            "Disruptive: web restarts. Unsafe: it overwrites a password with a mask.");
}

TEST(DiffText, ShowsOldAndNewValuesUnlessTheyCouldBeSecrets) {
  EXPECT_TRUE(
      holds(diff(web_with("port", "80"), web_with("port", "81")).output(), "port: 80 -> 81"));
  const v1::DiffResponse found = diff(web_with("args", "-phunter2"), web_with("args", "-phunter3"));
  EXPECT_TRUE(holds(found.output(), "args: (hidden) -> (hidden)"));
  EXPECT_FALSE(holds(found.DebugString(), "hunter"));
}

}  // namespace
}  // namespace forebeat::service
