#include "engine/analysis/sweep/sweep.h"

#include <gtest/gtest.h>

#include <map>

#include "engine/analysis/sweep/sites.h"
#include "engine/testing/refused.h"
#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using Names = std::vector<std::string>;
using world::monitored;

struct Swept {
  Names fatal_nodes() const {
    Names nodes;
    for (const FatalFailure& each : verdict.fatal) nodes.push_back(each.failure.nodes.front());
    return nodes;
  }

  SweepVerdict verdict;
  Names order;
  std::map<std::string, Damage> damage;
};

SweepScope only(const Names& kinds) { return scope_named(kinds); }

TEST(Readiness, DoesNotCountOnARecoveryThatIsStillToCome) {
  Readiness readiness{.serves_anything = true};
  ASSERT_TRUE(readiness.ready());
  readiness.unproven = {.unfenced = {"node1"}, .failed = {"db", "web"}};
  EXPECT_FALSE(readiness.ready());
  EXPECT_EQ(readiness.unproven.clauses(),
            (Names{"node1 is unclean, and yet to be fenced",
                   "db and web are not fully in service yet, and may keep failing"}));
}

Swept swept(const Baseline& baseline, const SweepScope& scope,
            const Executor& executor = run_serially) {
  const std::vector<Failure> failures = list_failures(baseline.snapshot, scope, 1000);
  Swept result;
  result.verdict =
      sweep(baseline, failures, executor, [&](std::size_t index, const Damage& damage) {
        result.order.push_back(failures[index].name);
        result.damage[failures[index].name] = damage;
      });
  return result;
}

Baseline after(const TestCib& cib, const world::Story& story = {}) {
  return baseline_after(world::plan_of(cib, story));
}

Swept swept(const TestCib& cib, const Names& kinds = {}) { return swept(after(cib), only(kinds)); }

TestCib shop() {
  return TestCib({"node1", "node2", "node3"})
      .fencing()
      .resources(R"(<group id="shop">)" + monitored("ip") + monitored("web") + "</group>")
      .constraints(R"(<rsc_location rsc="shop" node="node2" score="50"/>)");
}

TestCib database(std::string_view standby_score) {
  return TestCib()
      .fencing()
      .resources(world::promotable("db"))
      .transient_attribute("node1", "master-db", "10")
      .transient_attribute("node2", "master-db", standby_score);
}

TEST(Sweep, TriesEachNodeResourceStopAndStart) {
  EXPECT_EQ(
      swept(shop(), {"nodes", "resources", "stops", "starts"}).order,
      (Names{"node1 fails", "node2 fails", "node3 fails", "fence fails on node1",
             "fence fails to restart on node1", "fence fails to stop on node1", "ip fails on node2",
             "ip fails to restart on node2", "ip fails to stop on node2", "web fails on node2",
             "web fails to restart on node2", "web fails to stop on node2"}));
}

TEST(Sweep, TellsCollateralFromRecovery) {
  Swept result = swept(shop());
  EXPECT_TRUE(result.verdict.passes());
  EXPECT_EQ(result.damage["node2 fails"].impact, Impact::kRecovered);
  EXPECT_EQ(result.damage["web fails on node2"].impact, Impact::kRecovered);
  EXPECT_EQ(result.damage["ip fails on node2"].collateral, Names{"web"});
  EXPECT_EQ(result.damage["web fails to stop on node2"].collateral, Names{"ip"});
  EXPECT_EQ(result.damage["web fails to stop on node2"].fenced_nodes, Names{"node2"});
  EXPECT_EQ(result.damage["web fails to restart on node2"].collateral, Names{"ip"});
}

TestCib shop_with_tape() {
  return shop().resources(monitored("tape")).constraints(R"(
      <rsc_location rsc="tape" node="node1" score="-INFINITY"/>
      <rsc_location rsc="tape" node="node2" score="-INFINITY"/>)");
}

TEST(Sweep, RanksTheLossOfAPinnedServiceFirst) {
  Swept result = swept(shop_with_tape(), {"nodes"});
  EXPECT_EQ(result.fatal_nodes(), Names{"node3"});
  EXPECT_EQ(result.order[result.verdict.ranking.front()], "node3 fails");
  EXPECT_EQ(result.damage["node3 fails"].lost, Names{"tape"});
}

TEST(Sweep, JudgesTheLossOfNodesWhicheverFailuresItLists) {
  const Swept result = swept(shop_with_tape(), {"resources"});
  EXPECT_FALSE(result.damage.contains("node3 fails"));
  EXPECT_FALSE(result.verdict.passes());
}

TEST(Sweep, FailsIfTheOnlyPrimaryCanBeLost) {
  Swept result = swept(database("-1"), {"nodes"});
  EXPECT_EQ(result.fatal_nodes(), Names{"node1"});
  EXPECT_EQ(result.damage["node2 fails"].impact, Impact::kDegraded);
  EXPECT_EQ(result.damage["node1 fails"].lost_promoted, Names{"db"});
  EXPECT_TRUE(swept(database("5"), {"nodes"}).verdict.passes());
}

TEST(Sweep, FailsIfAnIdleNodeCannotBeFenced) {
  Swept result = swept(after(shop(), {"fence_fail node3"}), only({"nodes"}));
  EXPECT_EQ(result.fatal_nodes(), Names{"node3"});
  EXPECT_EQ(result.damage["node3 fails"].impact, Impact::kDegraded);
}

TEST(Readiness, NeedsQuorumFencingAndServices) {
  EXPECT_TRUE(after(shop()).readiness.ready());
  EXPECT_FALSE(after(shop(), {"option no-quorum-policy=ignore", "quorum false"}).readiness.ready());
  EXPECT_FALSE(after(shop(), {"option stonith-enabled=false"}).readiness.ready());
  EXPECT_FALSE(after(shop(), {"disable shop"}).readiness.ready());
}

TEST(Readiness, TellsWhatIsDownFromWhatIsSwitchedOff) {
  const Readiness down = after(shop_with_tape(), {"standby node3"}).readiness;
  EXPECT_EQ(down.down, Names{"tape"});
  EXPECT_FALSE(down.ready());
  const Readiness off = after(shop_with_tape(), {"disable tape", "maintenance web"}).readiness;
  EXPECT_EQ(off.disabled, Names{"tape"});
  EXPECT_EQ(off.in_maintenance, Names{"web"});
  EXPECT_TRUE(off.ready());
}

TEST(Readiness, WantsAPrimaryUnlessNoneIsAllowed) {
  EXPECT_EQ(after(database("-1"), {"standby node1"}).readiness.unpromoted, Names{"db"});
  EXPECT_TRUE(after(database("5"), {"meta db-clone:promoted-max=0"}).readiness.ready());
  EXPECT_TRUE(after(database("5"), {"meta db-clone:target-role=Unpromoted"}).readiness.ready());
}

TEST(Sweep, NeverCallsRecoveredWhatTheClusterMissesOrLeavesAlone) {
  const auto failure_of_web = [](const TestCib& cib, const world::Story& story) {
    return swept(after(cib, story), only({"resources"})).damage.at("web fails on node2");
  };
  const auto alone = [](const std::string& web) {
    return TestCib().resources(web).constraints(
        R"(<rsc_location rsc="web" node="node2" score="5"/>)");
  };
  const std::string ignoring = R"(<primitive id="web"><operations>
      <op name="monitor" interval="10s" on-fail="ignore"/></operations></primitive>)";
  for (const Damage& damage :
       {failure_of_web(shop(), {"maintenance web"}), failure_of_web(alone(ignoring), {}),
        failure_of_web(alone(R"(<primitive id="web"/>)"), {})}) {
    EXPECT_EQ(damage.lost, Names{"web"});
    EXPECT_TRUE(damage.unnoticed);
  }
  EXPECT_EQ(failure_of_web(shop(), {"meta web:is-managed=false"}).lost, Names{"web"});
}

TEST(Sweep, CountsTheConnectionToALostRemoteNodeAsDegradation) {
  Swept result = swept(shop().resources(world::remote_node("far")), {"nodes"});
  EXPECT_EQ(result.damage.at("far fails").degraded, Names{"far"});
  EXPECT_TRUE(result.verdict.passes());
}

TEST(Sweep, LosesWhatRunsOnARemoteNodeWhoseLossGoesUnnoticed) {
  const TestCib cib = shop()
                          .resources(world::remote_node("far") + monitored("app"))
                          .constraints(R"(<rsc_location rsc="app" node="far" score="50"/>)");
  EXPECT_EQ(swept(after(cib, {"maintenance cluster"}), only({"nodes"})).damage.at("far fails").lost,
            Names{"app"});
}

TEST(Sweep, TakesAnyNameForANode) {
  const Swept result = swept(TestCib({"a=b", "c@d"}).fencing().resources(monitored("web")));
  EXPECT_EQ(result.damage.at("web fails to restart on c@d").impact, Impact::kRecovered);
  EXPECT_TRUE(result.damage.contains("fence fails to stop on a=b"));
}

TEST(Sweep, PairsOfNodesDoNotDecideTheVerdict) {
  Swept result = swept(after(shop()), {{Failure::Kind::kNode, Failure::Kind::kNodePair}});
  EXPECT_EQ(result.order.size(), 6);
  EXPECT_EQ(result.damage["node1 and node3 fail"].lost, (Names{"ip", "web"}));
  EXPECT_TRUE(result.verdict.passes());
}

TEST(Sweep, ReportsInOrderHoweverTheWorkFinishes) {
  const Executor backwards = [](std::size_t count, const std::function<void(std::size_t)>& work) {
    while (count > 0) work(--count);
  };
  EXPECT_EQ(swept(after(shop()), only({}), backwards).order, swept(shop()).order);
}

TEST(Sweep, RefusesTooManyFailuresAndUnknownKinds) {
  EXPECT_EQ(refused([] { list_failures(after(shop()).snapshot, only({}), 8); }).diagnostic().code,
            "too-many-scenarios");
  EXPECT_EQ(refused([] { only({"disks"}); }).diagnostic().code, "unknown-failure-kind");
}

TEST(Sweep, ACutThatFencingSettlesIsSurvived) {
  const Swept result = swept(shop(), {"partitions"});
  EXPECT_EQ(result.order, (Names{"node1 is cut off", "node2 is cut off", "node3 is cut off"}));
  EXPECT_EQ(result.damage.at("node2 is cut off").fenced_nodes, Names{"node2"});
  EXPECT_TRUE(result.verdict.passes());
}

TEST(Sweep, ASplitBrainIsTheWorstThatCanHappen) {
  const Swept result = swept(TestCib().resources(monitored("web")), {"partitions"});
  EXPECT_EQ(result.damage.at("node1 is cut off").split_brain, Names{"web"});
  EXPECT_EQ(result.damage.at("node1 is cut off").impact, Impact::kSplitBrain);
}

TEST(Sweep, ARaceCountsWithItsWorstOutcome) {
  const TestCib pair = TestCib().fencing().resources(monitored("web"));
  const Swept result = swept(pair, {"partitions"});
  EXPECT_EQ(result.damage.at("node1 is cut off").race_outcome, "node1 and node2 fence each other");
  EXPECT_TRUE(result.verdict.survives_any_node());
  const SweepVerdict by_default = swept(pair).verdict;
  EXPECT_TRUE(by_default.passes());
  EXPECT_EQ(by_default.advisory.size(), 2U);
  EXPECT_FALSE(result.verdict.passes());
  EXPECT_TRUE(swept(after(pair, {"param fence:pcmk_delay_max=15s"}), only({"partitions"}))
                  .verdict.passes());
}

TEST(Sweep, LosesAndCutsOffEachSite) {
  const Baseline baseline = after(shop()
                                      .node_attribute("node1", "site", "a")
                                      .node_attribute("node2", "site", "a")
                                      .node_attribute("node3", "site", "b"));
  SweepScope scope;
  add_sites(baseline.situation, "site", scope);
  const Swept result = swept(baseline, scope);
  EXPECT_EQ(result.order,
            (Names{"site a fails", "site b fails", "site a is cut off", "site b is cut off"}));
  ASSERT_EQ(result.verdict.fatal.size(), 1U);
  EXPECT_EQ(result.verdict.fatal.front().failure.name, "site a fails");
  EXPECT_EQ(refused([&] { add_sites(baseline.situation, "sight", scope); }).diagnostic().code,
            "unknown-attribute");
}

TEST(Sweep, KeepsTheFailuresOfAnInstanceTogetherAlsoInShares) {
  const Baseline baseline = after(shop());
  const std::vector<Failure> failures = list_failures(baseline.snapshot, only({}), 1000);
  std::map<std::string, std::set<int>> shares_by_resource;
  std::size_t tried = 0;
  for (int share = 0; share < 3; ++share) {
    sweep_share(baseline, failures, {share, 3}, run_serially,
                [&](std::size_t index, const Damage&) {
                  shares_by_resource[failures[index].resource].insert(share);
                  ++tried;
                });
  }
  EXPECT_EQ(tried, failures.size());
  for (const auto& [resource, shares] : shares_by_resource) {
    EXPECT_EQ(shares.size(), resource.empty() ? 3U : 1U) << resource;
  }
}

TEST(Readiness, IsLostWithAServiceThatTheScenarioLeavesActiveTwice) {
  const TestCib cib = TestCib({"node1", "node2", "node3"}).resources(world::monitored("web"));
  const world::Plan plan = world::plan_of(
      cib, {"maintenance web", "then", "node_shutdown node1", "then", "unmaintenance web"});
  EXPECT_EQ(baseline_after(plan).readiness.active_twice, std::vector<std::string>{"web"});
}

TEST(Readiness, IsLostWithAServiceThatTheClusterLeavesActiveTwice) {
  const TestCib cib = TestCib()
                          .primitive("web", {{"multiple-active", "block"}})
                          .running("web", "node1")
                          .running("web", "node2");
  EXPECT_EQ(baseline_after(world::plan_of(cib, {})).readiness.active_twice,
            std::vector<std::string>{"web"});
}

}  // namespace
}  // namespace forebeat::analysis
