#include "engine/analysis/sweep/trials.h"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "engine/analysis/sweep/census.h"
#include "engine/analysis/sweep/testing/agreement.h"
#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using world::monitored;
using world::pair_set;

Baseline settled(const TestCib& cib) { return baseline_after(world::plan_of(cib, {})); }

TestCib three_nodes(std::string_view stickiness = "100") {
  return TestCib({"node1", "node2", "node3"})
      .fencing()
      .configuration(
          concat({"<rsc_defaults>", pair_set("meta_attributes", "resource-stickiness", stickiness),
                  "</rsc_defaults>"}));
}

TestCib apps(TestCib cib, int count) {
  for (int number = 0; number < count; ++number)
    cib.resources(monitored("app" + std::to_string(number)));
  return cib;
}

bool are_joined(const TestCib& cib) {
  const Baseline baseline = settled(cib);
  const std::unique_ptr<const Census> census = Census::of(baseline);
  return census->parts().of("app0") == census->parts().of("app1");
}

TEST(Parts, AreJoinedByWhatLetsOneResourceReachAnother) {
  const TestCib cib = apps(three_nodes(), 2);
  const std::string tag =
      R"(<tags><tag id="both"><obj_ref id="app0"/><obj_ref id="app1"/></tag></tags>)";
  EXPECT_FALSE(are_joined(cib));
  EXPECT_TRUE(are_joined(
      TestCib(cib).constraints(R"(<rsc_order first="app0" then="app1" kind="Optional"/>)")));
  EXPECT_TRUE(are_joined(
      TestCib(cib).constraints(R"(<rsc_colocation rsc="app0" with-rsc="app1" score="-1"/>)")));
  EXPECT_TRUE(are_joined(TestCib(cib).primitive("db").configuration(tag).constraints(
      R"(<rsc_order first="db" then="both"/>)")));
  EXPECT_FALSE(are_joined(TestCib(cib).configuration(tag).constraints(
      R"(<rsc_location rsc="both" node="node1" score="5"/>)")));
  EXPECT_TRUE(
      are_joined(three_nodes()
                     .resources(monitored("app0", R"(<meta_attributes id="shared"/>)"))
                     .resources(monitored("app1", R"(<meta_attributes id-ref="shared"/>)"))));
}

TEST(Trials, TakeExcerptsEvenWhereANodeIsFencedOrLoadBreaksATie) {
  const Agreement agreement = compare_trials(settled(apps(three_nodes(), 9)));
  EXPECT_EQ(agreement.differences, std::vector<std::string>());
  EXPECT_EQ(agreement.shortened, agreement.trials);
}

TEST(Trials, SeeAnUnrelatedResourceMoveToEvenOutTheLoad) {
  const Baseline baseline = settled(apps(three_nodes("0"), 9));
  Trials trials(baseline);
  bool any_collateral = false;
  for (const Failure& failure : list_failures(baseline.snapshot, {{Failure::Kind::kStart}}, 100)) {
    any_collateral |= !trials.damages_of({&failure, 1})[0].collateral.empty();
  }
  EXPECT_TRUE(any_collateral);
  EXPECT_EQ(compare_trials(baseline).differences, std::vector<std::string>());
}

TestCib with_room(TestCib cib, const std::vector<std::string>& nodes, std::string_view cpus) {
  for (const std::string& node : nodes) cib.node_xml(node, pair_set("utilization", "cpu", cpus));
  return cib;
}

TestCib machines(std::string_view cpus_of_a_node) {
  TestCib cib = with_room(three_nodes(), {"node1", "node2", "node3"}, cpus_of_a_node);
  for (int number = 0; number < 9; ++number) {
    cib.resources(monitored("vm" + std::to_string(number),
                            pair_set("utilization", "cpu", std::to_string(1 + (number % 3)))));
  }
  return cib.option("placement-strategy", "balanced");
}

TEST(Trials, TakeExcerptsUnderAPlacementStrategy) {
  const Agreement agreement = compare_trials(settled(machines("20")));
  EXPECT_EQ(agreement.differences, std::vector<std::string>());
  EXPECT_EQ(agreement.shortened, agreement.trials);
}

TEST(Trials, SeeAnUnrelatedResourceLoseItsRoom) {
  const Baseline baseline = settled(machines("7").resources(monitored(
      "db", pair_set("utilization", "cpu", "3") + pair_set("meta_attributes", "priority", "9"))));
  Trials trials(baseline, Trials::Excerpts::kWheneverPossible);
  for (const Failure& failure : list_failures(baseline.snapshot, {{Failure::Kind::kStart}}, 100)) {
    const Damage damage = trials.damages_of({&failure, 1})[0];
    if (failure.resource != "db") continue;
    EXPECT_TRUE(!damage.collateral.empty() || !damage.lost.empty());
  }
  EXPECT_EQ(compare_trials(baseline).differences, std::vector<std::string>());
}

// Writes clusters with as many ways as it can for one part to reach another.
class Inventor {
 public:
  explicit Inventor(unsigned seed) : random_(seed) {}

  TestCib cluster() {
    TestCib cib(nodes_);
    if (!one_in(8)) cib.fencing();
    cib.configuration(concat({"<rsc_defaults>",
                              pair_set("meta_attributes", "resource-stickiness",
                                       pick({"0", "1", "100", "100", "INFINITY"})),
                              "</rsc_defaults>"}));
    if (one_in(4)) cib.option("no-quorum-policy", pick({"freeze", "ignore", "demote", "suicide"}));
    if (one_in(4)) cib.option("start-failure-is-fatal", "false");
    if (one_in(6)) cib.option("priority-fencing-delay", "15s");
    if (one_in(6)) cib.resources(world::remote_node("remote1"));
    if (one_in(3)) cib.offline("node4");
    if (one_in(2)) {
      cib.option("placement-strategy", pick({"balanced", "utilization", "minimal"}));
      cib = with_room(cib, nodes_, pick({"5", "8", "30"}));
    }
    for (int number = 0; number < 7; ++number) add_resource(cib, "r" + std::to_string(number));
    for (int number = 0; number < 5; ++number) cib.constraints(constraint());
    return cib;
  }

 private:
  bool one_in(unsigned odds) { return random_() % odds == 0; }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[random_() % choices.size()];
  }

  std::string primitive(const std::string& id) {
    std::string meta;
    if (one_in(3)) meta += pair_set("meta_attributes", "migration-threshold", pick({"1", "2"}));
    if (one_in(5)) meta += pair_set("meta_attributes", "failure-timeout", pick({"1s", "3s", "1h"}));
    if (one_in(5)) meta += pair_set("meta_attributes", "priority", pick({"1", "10"}));
    if (one_in(12)) meta += pair_set("meta_attributes", "is-managed", "false");
    if (one_in(12)) meta += pair_set("meta_attributes", "target-role", "Stopped");
    if (!one_in(4)) meta += pair_set("utilization", "cpu", pick({"1", "1", "2", "3"}));
    if (one_in(4)) meta += pair_set("meta_attributes", "allow-migrate", "true");
    const std::string policy =
        one_in(3) ? pick({"standby", "fence", "block", "stop", "ignore"}) : "restart";
    return concat({R"(<primitive id=")", id, R"(">)", meta,
                   R"(<operations><op name="monitor" interval="10s" on-fail=")", policy,
                   R"("/></operations></primitive>)"});
  }

  void add_resource(TestCib& cib, const std::string& id) {
    switch (random_() % 8) {
      case 0:
        cib.resources(concat(
            {R"(<group id=")", id, R"(">)", primitive(id + "a"), primitive(id + "b"), "</group>"}));
        break;
      case 1:
      case 2:
        cib.resources(concat({R"(<clone id=")", id, R"(">)",
                              pair_set("meta_attributes", "clone-max", pick({"2", "3", "4"})),
                              pair_set("meta_attributes", "interleave", pick({"true", "false"})),
                              primitive(id + "a"), "</clone>"}));
        break;
      case 3:
        cib.resources(world::promotable(id));
        for (const std::string& node : nodes_)
          cib.transient_attribute(node, "master-" + id, pick({"5", "10"}));
        return names_.push_back(id + "-clone");
      default:
        cib.resources(primitive(id));
    }
    names_.push_back(id);
  }

  std::string constraint() {
    const std::string score = pick({"INFINITY", "-INFINITY", "50", "-50", "200"});
    const std::size_t place = random_() % names_.size();
    const std::string& one = names_[place];
    const std::string& other = names_[(place + 1) % names_.size()];
    switch (random_() % 12) {
      case 0:
      case 1:
        return concat({R"(<rsc_colocation rsc=")", one, R"(" with-rsc=")", other, R"(" score=")",
                       score, R"("/>)"});
      case 2:
        return concat({R"(<rsc_order first=")", other, R"(" then=")", one, R"("/>)"});
      case 3:
        return concat({R"(<rsc_location rsc=")", one, R"("><rule score=")", score,
                       R"("><expression operation="defined" attribute=")",
                       pick({"fail-count-r0#monitor_10000", "master-r1", "#uname"}),
                       R"("/></rule></rsc_location>)"});
      case 4:
        return concat(
            {R"(<rsc_location rsc=")", one,
             R"("><rule score="500"><expression attribute="#is_dc" operation="eq" value="true"/></rule></rsc_location>)"});
      case 5:
        return concat(
            {R"(<rsc_location rsc=")", one,
             R"("><rule score="-INFINITY"><date_expression operation="gt" start="2026-01-01 00:00:0)",
             pick({"3", "4", "5", "6"}), R"(Z"/></rule></rsc_location>)"});
      case 6:
        return concat({R"(<rsc_location rsc-pattern="r[0-3]" node=")", pick(nodes_), R"(" score=")",
                       score, R"("/>)"});
      default:
        return concat({R"(<rsc_location rsc=")", one, R"(" node=")", pick(nodes_), R"(" score=")",
                       score, R"("/>)"});
    }
  }

  std::mt19937 random_;
  std::vector<std::string> nodes_ = {"node1", "node2", "node3", "node4"};
  std::vector<std::string> names_;
};

// --gtest_repeat with --gtest_shuffle goes on to other clusters.
TEST(Trials, GiveTheResultsOfFullTrials) {
  constexpr unsigned kClusters = 25;
  const bool shuffles = GTEST_FLAG_GET(shuffle);
  const unsigned first = shuffles ? testing::UnitTest::GetInstance()->random_seed() * kClusters : 0;
  std::size_t trials = 0;
  std::size_t shortened = 0;
  std::size_t shared = 0;
  for (unsigned seed = first; seed < first + kClusters; ++seed) {
    const TestCib cib = Inventor(seed).cluster();
    const world::Story earlier = seed % 3 == 0 ? world::Story{"resource_fail r0"} : world::Story{};
    const Agreement agreement = compare_trials(baseline_after(world::plan_of(cib, earlier)));
    ASSERT_EQ(agreement.differences, std::vector<std::string>()) << "seed " << seed << "\n"
                                                                 << cib.xml();
    trials += agreement.trials;
    shortened += agreement.shortened;
    shared += agreement.shared;
  }
  EXPECT_GT(shortened, trials / 2);
  EXPECT_GT(shared, trials / 20);
}

}  // namespace
}  // namespace forebeat::analysis
