// The rules that bear on placement and promotion.

#include <gtest/gtest.h>

#include "engine/scheduler/releases/contrast.h"

namespace forebeat::releases_test {
namespace {

using enum Rule;

// Its promoted role is colocated with "p", and is better off on node1.
TestCib promotable_with(std::string_view score, std::string_view more = "") {
  return TestCib()
      .resources(promotable("db", primitive("d")))
      .primitive("p")
      .node_attribute("node1", "master-d", "5")
      .constraints(with("db", "p", score, concat({kAsPromoted, " ", more})));
}

// Instances 2 and 10 share a node that has room for one.
TestCib eleven_instances() {
  return TestCib({"node1"})
      .resources(clone(
          "c", meta({{"globally-unique", "true"}, {"clone-max", "11"}, {"clone-node-max", "1"}}) +
                   primitive("a")))
      .running("a:2", "node1")
      .running("a:10", "node1");
}

TEST(Rules, PromotedPartnerByAttribute) {
  const TestCib cib =
      TestCib()
          .resources(promotable("db", primitive("d")) + promotable("app", primitive("a")))
          .node_attribute("node1", "site", "x")
          .node_attribute("node2", "site", "x")
          .node_attribute("node1", "master-d", "5")
          .node_attribute("node2", "master-a", "5")
          .constraints(
              with("app", "db", "INFINITY",
                   concat({kAsPromoted, " ", kWithPromoted, R"( node-attribute="site")"})));
  EXPECT_EQ(contrast(kPromotedPartnerByAttribute, cib, actions("_promote_0 node2")),
            "a:0_promote_0 node2 | ");
}

TEST(Rules, PromotedPartnerByAttributeIsNotSoughtOnTheHostOfABundle) {
  const TestCib cib =
      TestCib()
          .resources(promotable("db", primitive("d")) + bundle("app", primitive("a")))
          .node_attribute("node1", "master-d", "5")
          .node_attribute("node1", "master-a", "5")
          .constraints(with("app", "db", "INFINITY", concat({kAsPromoted, " ", kWithPromoted})));
  EXPECT_EQ(contrast(kPromotedPartnerByAttribute, cib, actions("_promote_0 app-")), " | ");
}

TEST(Rules, MissingCapacity) {
  const TestCib cib = TestCib().resources(primitive("a", utilization({{"cpu", "2"}})));
  EXPECT_EQ(contrast(kMissingCapacity, cib, report("Remaining: node1"),
                     {.report = {.utilization = true}}),
            "Remaining: node1 capacity: cpu=0 | Remaining: node1 capacity: cpu=-2");
}

TEST(Rules, CapacityNotCreated) {
  const TestCib cib = TestCib().resources(primitive("a", utilization({{"cpu", "2"}})));
  EXPECT_EQ(contrast(kCapacityNotCreated, cib, report("Remaining: node1"),
                     {.report = {.utilization = true}}),
            "Remaining: node1 capacity: | Remaining: node1 capacity: cpu=0");
}

TEST(Rules, PromotionMergesPrimaries) {
  const TestCib cib = promotable_with("100000").constraints(prefers("p", "node1", "70"));
  EXPECT_EQ(contrast(kPromotionMergesPrimaries, cib, ranks()),
            "d:0=node1/100012 d:1=node2/-1 | d:0=node1/100005 d:1=node2/-1");
}

TEST(Rules, PriorityEffect) {
  const TestCib cib =
      promotable_with("INFINITY", kWithPromoted).constraints(prefers("p", "node2", "1"));
  EXPECT_EQ(contrast(kPriorityEffect, cib, ranks()),
            "d:1=node2/-1 d:0=node1/-INFINITY | d:0=node1/5 d:1=node2/-1");
}

TEST(Rules, GroupPriorityUntouched) {
  const TestCib cib = TestCib()
                          .resources(promotable("db", group("g", primitive("d"))))
                          .primitive("p")
                          .node_attribute("node1", "master-d", "5")
                          .constraints(with("db", "p", "100", kAsPromoted));
  EXPECT_EQ(contrast(kGroupPriorityUntouched, cib, ranks()),
            "g:1=node1/5 g:0=node2/-1 | g:1=node1/105 g:0=node2/-1");
}

TEST(Rules, InactiveRank) {
  const TestCib cib = TestCib().resources(promotable("db", primitive("d"))).offline("node2");
  EXPECT_EQ(contrast(kInactiveRank, cib, report("inactive")),
            "d:1 promotion score (inactive): 0 | d:1 promotion score (inactive): -INFINITY");
}

TEST(Rules, GroupPromotionSum) {
  const TestCib cib = TestCib()
                          .resources(promotable("db", group("g", primitive("d") + primitive("e"))))
                          .node_attribute("node1", "master-d", "5");
  EXPECT_EQ(contrast(kGroupPromotionSum, cib, report("g:0 promotion")),
            "g:0 promotion score on node1: 4 | g:0 promotion score on node1: 5");
}

TEST(Rules, NoGroupLocationsInMerge) {
  const TestCib cib = TestCib()
                          .resources(group("g", primitive("a") + primitive("b")))
                          .primitive("p")
                          .constraints(prefers("g", "node2", "5") + with("b", "p", "INFINITY"));
  EXPECT_EQ(contrast(kNoGroupLocationsInMerge, cib, scores("p")),
            "node1=0 node2=0 | node1=0 node2=5");
}

TEST(Rules, SingleEarlyAttempt) {
  const TestCib cib = TestCib()
                          .resources(clone("c", primitive("a")))
                          .running("a", "node1")
                          .constraints(prefers("c", "node2", "5"));
  EXPECT_EQ(contrast(kSingleEarlyAttempt, cib, decisions()),
            "Move a:0 (node1 -> node2); Start a:1 (node1) | Start a:1 (node2)");
}

TEST(Rules, SelectiveInheritance) {
  const TestCib cib = TestCib()
                          .resources(clone("c", primitive("a")))
                          .primitive("p")
                          .constraints(with("c", "p", "5"));
  EXPECT_EQ(contrast(kSelectiveInheritance, cib, scores("a:0")),
            "node1=0 node2=0 | node1=5 node2=0");
}

TEST(Rules, CollectiveListsInComparison) {
  const TestCib cib = TestCib()
                          .resources(clone("c", meta({{"clone-max", "2"}}) + primitive("a")))
                          .primitive("d")
                          .running("a", "node1")
                          .running("a", "node2")
                          .constraints(with("d", "c", "INFINITY") + prefers("d", "node2", "5"));
  EXPECT_EQ(contrast(kCollectiveListsInComparison, cib, scores("a:1")),
            "node1=0 node2=1 | node1=-INFINITY node2=1");
}

TEST(Rules, InstanceTies) {
  const TestCib cib = eleven_instances();
  EXPECT_EQ(contrast(kInstanceTies, cib, actions("a:2_stop")), "a:2_stop_0 node1 | ");
}

TEST(Rules, SoundBatchAddition) {
  const TestCib cib = TestCib()
                          .resources(group("g", primitive("a")))
                          .primitive("x")
                          .primitive("y")
                          .primitive("z")
                          .constraints(with("x", "g", "INFINITY") + with("y", "g", "INFINITY") +
                                       with("z", "a", "INFINITY") + prefers("x", "node1", "1") +
                                       prefers("y", "node1", "10"));
  EXPECT_EQ(contrast(kSoundBatchAddition, cib, scores("a")), "node1=11 node2=0 | node1=2 node2=0");
}

TEST(Rules, MembersKeepTheirColocations) {
  const TestCib cib = TestCib()
                          .primitive("p")
                          .resources(group("g", primitive("a") + primitive("b")))
                          .constraints(with("b", "p", "INFINITY"));
  EXPECT_EQ(contrast(kMembersKeepTheirColocations, cib, scores("a")),
            "node1=0 node2=0 | node1=0 node2=-INFINITY");
}

TEST(Rules, NoDoubleNegative) {
  const TestCib cib = TestCib().primitive("p").primitive("d").constraints(
      with("d", "p", "-INFINITY") + prefers("d", "node2", "-INFINITY"));
  EXPECT_EQ(contrast(kNoDoubleNegative, cib, scores("p")),
            "node1=0 node2=0 | node1=0 node2=INFINITY");
}

TEST(Rules, NegativeRolesInverted) {
  const TestCib cib = TestCib().primitive("p").primitive("d").constraints(
      with("d", "p", "-INFINITY", kWithPromoted));
  EXPECT_EQ(contrast(kNegativeRolesInverted, cib, scores("d")),
            "node1=-INFINITY node2=0 | node1=0 node2=0");
}

TEST(Rules, RestrictionAddsEntries) {
  const TestCib cib = TestCib()
                          .option("symmetric-cluster", "false")
                          .resources(clone("c", primitive("a")))
                          .primitive("d")
                          .constraints(prefers("c", "node1", "0") + with("d", "c", "INFINITY"));
  EXPECT_EQ(contrast(kRestrictionAddsEntries, cib, scores("d")), "node1=-INFINITY | ");
}

TEST(Rules, ColocationSets) {
  const TestCib cib =
      TestCib()
          .primitive("d", {{"critical", "false"}})
          .primitive("p")
          .running("p", "node1")
          .constraints(
              prefers("d", "node2", "5") +
              R"(<rsc_colocation score="INFINITY"><resource_set ordering="listed"><resource_ref id="d"/><resource_ref id="p"/></resource_set></rsc_colocation>)");
  EXPECT_EQ(contrast(kColocationSets, cib, scores("p")), "node1=0 node2=0 | node1=0 node2=5");
}

TEST(Rules, BundlesBlindToRoles) {
  const TestCib cib = TestCib()
                          .resources(bundle("b", primitive("db")))
                          .primitive("d")
                          .node_attribute("node1", "master-db", "5")
                          .running("b-podman-0", "node1")
                          .constraints(with("d", "b", "100", kWithPromoted));
  EXPECT_EQ(contrast(kBundlesBlindToRoles, cib, scores("d")),
            "node1=0 node2=0 | node1=100 node2=0");
}

TEST(Rules, ScoreFromCurrentHost) {
  const TestCib cib =
      TestCib().resources(bundle("b", primitive("db"))).node_attribute("node1", "master-db", "5");
  EXPECT_EQ(contrast(kScoreFromCurrentHost, cib, report("db:0 promotion")),
            "db:0 promotion score on b-0: -1 | db:0 promotion score on b-0: 5");
}

TEST(Rules, StoredLists) {
  const TestCib cib = TestCib()
                          .primitive("p")
                          .resources(group("g", primitive("a")))
                          .primitive("d")
                          .constraints(with("a", "p", "INFINITY") + with("d", "g", "INFINITY") +
                                       prefers("d", "node2", "5"));
  EXPECT_EQ(contrast(kStoredLists, cib, scores("p")), "node1=0 node2=0 | node1=0 node2=5");
}

TEST(Rules, TwoPasses) {
  const TestCib cib = TestCib().primitive("p").primitive("a").primitive("d").constraints(
      prefers("p", "node1", "INFINITY") + with("a", "p", "-5") + with("d", "a", "INFINITY") +
      prefers("d", "node2", "-INFINITY"));
  EXPECT_EQ(contrast(kTwoPasses, cib, scores("a")), "node1=-5 node2=0 | node1=0 node2=-INFINITY");
}

TEST(Rules, NoAttenuation) {
  const TestCib cib = TestCib().primitive("p").primitive("a").primitive("d").constraints(
      with("a", "p", "10") + with("d", "a", "INFINITY") + prefers("d", "node2", "500"));
  EXPECT_EQ(contrast(kNoAttenuation, cib, scores("p")), "node1=0 node2=500 | node1=0 node2=1");
}

TEST(Rules, GroupMergedTwice) {
  const TestCib cib = TestCib()
                          .primitive("p")
                          .resources(group("g", primitive("a")))
                          .primitive("d")
                          .constraints(with("g", "p", "INFINITY") + with("d", "a", "INFINITY") +
                                       prefers("d", "node2", "5"));
  EXPECT_EQ(contrast(kGroupMergedTwice, cib, scores("p")), "node1=0 node2=10 | node1=0 node2=5");
}

TEST(Rules, OutermostGroupMerge) {
  const TestCib cib = TestCib()
                          .primitive("p")
                          .resources(group("g", primitive("a")))
                          .primitive("d")
                          .constraints(with("g", "p", "INFINITY") + with("d", "g", "INFINITY") +
                                       prefers("d", "node2", "5"));
  EXPECT_EQ(contrast(kOutermostGroupMerge, cib, scores("p")), "node1=0 node2=5 | node1=0 node2=0");
}

TEST(Rules, AppendedLists) {
  const TestCib cib =
      TestCib()
          .primitive("p")
          .primitive("q")
          .resources(group("g", primitive("a")))
          .constraints(prefers("p", "node1", "INFINITY") + prefers("q", "node2", "INFINITY") +
                       with("g", "p", "-5") + with("a", "q", "-5"));
  EXPECT_EQ(contrast(kAppendedLists, cib, scores("a")), "node1=0 node2=-5 | node1=-5 node2=0");
}

TEST(Rules, ConnectionsPullContainers) {
  const TestCib cib = TestCib()
                          .resources(bundle("b", primitive("db")))
                          .running("b-podman-0", "node1")
                          .running("b-0", "node1")
                          .transient_attribute("node1", "fail-count-b-0#start_0", "INFINITY");
  EXPECT_EQ(contrast(kConnectionsPullContainers, cib, scores("b-podman-0")),
            "node1=-10000 node2=0 | node1=0 node2=0");
}

TEST(Rules, NegativeStickiness) {
  const TestCib cib =
      TestCib().primitive("a", {{"resource-stickiness", "-5"}}).running("a", "node1");
  EXPECT_EQ(contrast(kNegativeStickiness, cib, scores("a")), "node1=-5 node2=0 | node1=0 node2=0");
}

TEST(Rules, CustomHealthIsPassive) {
  const TestCib cib = TestCib()
                          .option("node-health-strategy", "custom")
                          .primitive("a")
                          .node_attribute("node1", "#health-disk", "red");
  EXPECT_EQ(contrast(kCustomHealthIsPassive, cib, scores("a")),
            "node1=0 node2=0 | node1=-INFINITY node2=0");
}

TEST(Rules, NoUnhealthyExemption) {
  const TestCib cib = TestCib()
                          .option("node-health-strategy", "migrate-on-red")
                          .primitive("a", {{"allow-unhealthy-nodes", "true"}})
                          .node_attribute("node1", "#health-disk", "red");
  EXPECT_EQ(contrast(kNoUnhealthyExemption, cib, scores("a")),
            "node1=-INFINITY node2=0 | node1=0 node2=0");
}

TEST(Rules, NoColocationPastUnmanaged) {
  const TestCib cib =
      TestCib()
          .primitive("p")
          .resources(group("g", primitive("a", meta({{"is-managed", "false"}})) + primitive("b")))
          .running("a", "node2")
          .constraints(prefers("p", "node1", "INFINITY") + prefers("p", "node2", "-INFINITY") +
                       with("g", "p", "INFINITY"));
  EXPECT_EQ(contrast(kNoColocationPastUnmanaged, cib, scores("b")),
            "node1=-INFINITY node2=0 | node1=-INFINITY node2=-INFINITY");
}

TEST(Rules, NoInfluence) {
  const TestCib cib = TestCib()
                          .primitive("p")
                          .primitive("d", {{"critical", "false"}})
                          .running("p", "node1")
                          .constraints(with("d", "p", "INFINITY") + prefers("d", "node2", "5"));
  EXPECT_EQ(contrast(kNoInfluence, cib, scores("p")), "node1=0 node2=5 | node1=0 node2=0");
}

// Of two that would leave it no node, the second is passed over.
TEST(Rules, InheritedInReverse) {
  const TestCib cib = TestCib()
                          .primitive("a")
                          .primitive("b")
                          .resources(clone("c", meta({{"clone-max", "1"}}) + primitive("r")))
                          .constraints(prefers("a", "node1", "9") + prefers("b", "node2", "9") +
                                       with("c", "a", "-5") + with("c", "b", "-5"));
  EXPECT_EQ(contrast(kInheritedInReverse, cib, scores("r:0")),
            "node1=0 node2=-5 | node1=-5 node2=0");
}

TEST(Rules, OnlyPromotedFollowsRole) {
  const TestCib cib =
      TestCib()
          .resources(promotable("db", primitive("d")) + promotable("app", primitive("a")))
          .node_attribute("node2", "master-d", "5")
          .node_attribute("node1", "master-a", "9")
          .node_attribute("node2", "master-a", "5")
          .constraints(
              with("app", "db", "-50", concat({R"(rsc-role="Unpromoted" )", kWithPromoted})));
  EXPECT_EQ(contrast(kOnlyPromotedFollowsRole, cib, actions("_promote_0 node1")),
            "a:0_promote_0 node1 | ");
}

}  // namespace
}  // namespace forebeat::releases_test
