#include "engine/analysis/sweep/sweep.h"

#include <gtest/gtest.h>

#include "engine/testing/refused.h"
#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using Names = std::vector<std::string>;

struct Swept {
  SweepVerdict verdict;
  Names order;
  std::map<std::string, Damage> damage;
};

Swept swept(const TestCib& cib, const SweepScope& scope = {},
            const Executor& executor = run_serially) {
  const world::Situation start = world::settled(cib);
  const std::vector<Failure> failures = list_failures(*start.status, scope, 1000);
  Swept result;
  result.verdict = sweep(start, failures, executor, [&](std::size_t index, const Damage& damage) {
    result.order.push_back(failures[index].name);
    result.damage[failures[index].name] = damage;
  });
  return result;
}

TestCib shop() {
  return TestCib({"node1", "node2", "node3"})
      .fencing()
      .resources(R"(<group id="shop">)" + world::monitored("ip") + world::monitored("web") +
                 "</group>")
      .constraints(R"(<rsc_location rsc="shop" node="node2" score="50"/>)");
}

TEST(Sweep, TriesEachNodeResourceAndStop) {
  EXPECT_EQ(swept(shop()).order,
            (Names{"node1 fails", "node2 fails", "node3 fails", "fence fails on node1",
                   "ip fails on node2", "web fails on node2", "fence fails to stop on node1",
                   "ip fails to stop on node2", "web fails to stop on node2"}));
}

TEST(Sweep, TellsCollateralFromRecovery) {
  Swept result = swept(shop());
  EXPECT_TRUE(result.verdict.fatal_nodes.empty());
  EXPECT_EQ(result.damage["node2 fails"].impact, Impact::kRecovered);
  EXPECT_EQ(result.damage["web fails on node2"].impact, Impact::kRecovered);
  EXPECT_EQ(result.damage["ip fails on node2"].collateral, Names{"web"});
  EXPECT_EQ(result.damage["web fails to stop on node2"].collateral, Names{"ip"});
  EXPECT_EQ(result.damage["web fails to stop on node2"].fenced_nodes, Names{"node2"});
}

TEST(Sweep, RanksTheLossOfAPinnedServiceFirst) {
  Swept result = swept(shop().primitive("tape").constraints(R"(
      <rsc_location rsc="tape" node="node1" score="-INFINITY"/>
      <rsc_location rsc="tape" node="node2" score="-INFINITY"/>)"));
  EXPECT_EQ(result.verdict.fatal_nodes, Names{"node3"});
  EXPECT_EQ(result.order[result.verdict.ranking.front()], "node3 fails");
  EXPECT_EQ(result.damage["node3 fails"].lost, Names{"tape"});
}

TEST(Sweep, CountsFewerInstancesAsDegradation) {
  Swept result = swept(TestCib()
                           .fencing()
                           .resources(world::promotable("db"))
                           .transient_attribute("node1", "master-db", "10")
                           .transient_attribute("node2", "master-db", "-1"));
  EXPECT_TRUE(result.verdict.fatal_nodes.empty());
  EXPECT_EQ(result.damage["node2 fails"].impact, Impact::kDegraded);
  EXPECT_EQ(result.damage["node1 fails"].lost_promoted, Names{"db"});
}

TEST(Sweep, DoesNotCountTheConnectionToAFailedRemoteNode) {
  Swept result =
      swept(shop().resources(world::remote_node("far")), {.resources = false, .stops = false});
  EXPECT_EQ(result.damage.at("far fails").impact, Impact::kRecovered);
}

TEST(Sweep, PairsOfNodesDoNotDecideTheVerdict) {
  Swept result = swept(shop(), {.resources = false, .stops = false, .node_pairs = true});
  EXPECT_EQ(result.order.size(), 6);
  EXPECT_EQ(result.damage["node1 and node3 fail"].lost, (Names{"ip", "web"}));
  EXPECT_TRUE(result.verdict.fatal_nodes.empty());
}

TEST(Sweep, ReportsInOrderHoweverTheWorkFinishes) {
  const Executor backwards = [](std::size_t count, const std::function<void(std::size_t)>& work) {
    while (count > 0) work(--count);
  };
  EXPECT_EQ(swept(shop(), {}, backwards).order, swept(shop()).order);
}

TEST(Sweep, RefusesTooManyFailures) {
  EXPECT_EQ(refused([&] { list_failures(*world::settled(shop()).status, {}, 8); }).kind(),
            Refusal::Kind::kOverLimit);
}

}  // namespace
}  // namespace forebeat::analysis
