#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/analysis/explain/audit.h"
#include "engine/analysis/explain/replay.h"
#include "engine/testing/refused.h"
#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

// Every cluster that a test explains is also audited whole.
Explanation explain(const TestCib& cib, std::string_view resource, std::string_view node = {}) {
  const DateTime now{TestCib::kNow};
  const Explainer explainer(cib.document(), {.now = now, .wall_clock = now});
  EXPECT_THAT(audit(explainer), IsEmpty());
  return explainer.explain({resource, node});
}

// What the cluster, once settled, last does to the resource in the story.
Explanation explain_after(const TestCib& cib, const world::Story& story,
                          std::string_view resource) {
  Replay replay(world::settled(cib), world::scenario_of(story));
  return replay.explain(replay.latest_acting_on(resource), {resource});
}

// The codes and ids along the first chain: "colocation:vip-with-db > location:ban".
std::string chain(const Explanation& explanation) {
  std::string text;
  int depth = 0;
  for (const Reason& reason : explanation.reasons) {
    if (reason.depth != depth++) break;
    text += concat(
        {text.empty() ? "" : " > ", reason.code, reason.xml_id.empty() ? "" : ":", reason.xml_id});
  }
  return text;
}

std::string messages(const Explanation& explanation) {
  std::string text;
  for (const Reason& reason : explanation.reasons) text += reason.message + "\n";
  return text;
}

std::string location(std::string_view id, std::string_view resource, std::string_view node,
                     std::string_view score, std::string_view more = "") {
  return concat({R"(<rsc_location id=")", id, R"(" rsc=")", resource, R"(" node=")", node,
                 R"(" score=")", score, "\" ", more, "/>"});
}

std::string meta(std::string_view id, std::string_view name, std::string_view value) {
  return concat({R"(<meta_attributes><nvpair id=")", id, R"(" name=")", name, R"(" value=")", value,
                 R"("/></meta_attributes>)"});
}

TestCib web() { return TestCib().primitive("web"); }

TestCib database() {
  return TestCib()
      .resources(world::promotable("db"))
      .primitive("vip")
      .constraints(R"(<rsc_colocation id="vip-with-db" rsc="vip" with-rsc="db-clone"
                                      with-rsc-role="Promoted" score="INFINITY"/>)")
      .transient_attribute("node1", "master-db", "10")
      .transient_attribute("node2", "master-db", "5");
}

TEST(Explain, APreferenceWinsANode) {
  const auto why = explain(web().constraints(location("home", "web", "node2", "50")), "web");
  EXPECT_EQ(why.summary,
            "web is being started on node2 because it scores 50 on node2 and only 0 on node1; home "
            "gives web 50 on node2");
  EXPECT_EQ(chain(why), "higher-score > location:home");
  EXPECT_GT(why.reasons.back().line, 0);
}

TEST(Explain, TheTableHasEveryStep) {
  const TestCib cib =
      TestCib()
          .resources(world::monitored("web", meta("sticky", "resource-stickiness", "100")))
          .constraints(location("away", "web", "node1", "-30"))
          .running("web", "node1");
  const ExplainedPlacement placement = explain(cib, "web").placements.at(0);
  EXPECT_EQ(placement.fate, Fate::kStays);
  const ExplainedScore& node1 = placement.scores.at(0);
  EXPECT_TRUE(node1.chosen);
  EXPECT_EQ(node1.score, 70);
  std::string steps;
  for (const ExplainedStep& step : node1.steps) {
    if (step.amount != 0) steps += concat({step.xml_id, "=", score_text(step.total), " "});
  }
  EXPECT_EQ(steps, "away=-30 sticky=70 ");
}

TEST(Explain, TheTableOfALaterMemberShowsItsGroupsBanAsOne) {
  const TestCib cib =
      TestCib()
          .resources(R"(<group id="shop"><primitive id="disk"/><primitive id="web"/></group>)")
          .constraints(location("ban", "shop", "node1", "-INFINITY") +
                       location("home", "shop", "node2", "50"));
  std::string steps;
  const Explanation explanation = explain(cib, "web");
  for (const ExplainedScore& score : explanation.placements.at(0).scores) {
    for (const ExplainedStep& step : score.steps) {
      if (step.code == "location") steps += concat({step.xml_id, "=", score_text(step.amount)});
    }
  }
  EXPECT_EQ(steps, "ban=-INFINITY");
}

TEST(Explain, NamesTheTieBreak) {
  const TestCib cib = TestCib().primitive("a").primitive("b");
  EXPECT_EQ(explain(cib, "a").placements.at(0).tie_break, "node-name");
  EXPECT_EQ(explain(cib, "b").placements.at(0).tie_break, "fewer-resources");
  EXPECT_THAT(explain(cib, "b").summary, HasSubstr("node2 had fewer resources"));
  EXPECT_EQ(explain(web().running("web", "node2"), "web").placements.at(0).tie_break,
            "current-node");
}

TEST(Explain, SaysWhyNotOnAnotherNode) {
  const TestCib cib = TestCib({"node1", "node2", "node3"})
                          .primitive("web")
                          .constraints(location("home", "web", "node1", "50") +
                                       location("never", "web", "node2", "-INFINITY"));
  EXPECT_EQ(explain(cib, "web", "node2").summary,
            "web is not placed on node2 because it cannot run on node2, which never bans");
  EXPECT_EQ(chain(explain(cib, "web", "node3")), "higher-score > location:home");
}

TEST(Explain, TellsApartWhatPacemakerCallsNodeAvailability) {
  const auto cause = [](TestCib cib) { return chain(explain(cib.running("web", "node1"), "web")); };
  const TestCib alone = TestCib({"node1"});
  EXPECT_THAT(cause(TestCib(alone).primitive("web").node_attribute("node1", "standby", "on")),
              StartsWith("node-standby:"));
  EXPECT_EQ(cause(TestCib(alone).primitive("web").constraints(
                location("cli-ban-web", "web", "node1", "-INFINITY"))),
            "location:cli-ban-web");
  EXPECT_EQ(cause(TestCib(alone).resources(
                world::monitored("web", meta("off", "target-role", "Stopped")))),
            "target-role:off");
  EXPECT_THAT(cause(TestCib(alone).primitive("web").option("stop-all-resources", "true")),
              StartsWith("stop-all-resources:"));
}

TEST(Explain, ListsEveryBanOfANode) {
  const TestCib cib = TestCib({"node1"}).primitive("web").constraints(
      location("one", "web", "node1", "-INFINITY") + location("two", "web", "node1", "-INFINITY"));
  EXPECT_THAT(messages(explain(cib, "web")), testing::AllOf(HasSubstr("one"), HasSubstr("two")));
}

TEST(Explain, FindsASettingWhereverItIsInherited) {
  const TestCib in_group =
      TestCib().resources(R"(<group id="shop">)" + meta("off", "target-role", "Stopped") +
                          R"(<primitive id="web"/></group>)");
  EXPECT_EQ(chain(explain(in_group, "web")), "target-role:off");
  const TestCib by_default = web().configuration(
      "<rsc_defaults>" + meta("hands-off", "is-managed", "false") + "</rsc_defaults>");
  EXPECT_EQ(chain(explain(by_default, "web")), "unmanaged:hands-off");
}

TEST(Explain, FollowsAColocationToABanOnPromotion) {
  const TestCib cib = database().offline("node1").constraints(
      location("cli-ban-db", "db-clone", "node2", "-INFINITY", R"(role="Promoted")"));
  EXPECT_THAT(explain(cib, "vip").summary,
              StartsWith("vip is stopped because it must run with promoted db (vip-with-db); db "
                         "cannot be promoted on node2, which cli-ban-db bans; node1 is offline"));
}

TEST(Explain, FollowsAColocationToThePromotionScore) {
  const Explanation why = explain(database(), "vip");
  EXPECT_THAT(chain(why), StartsWith("colocation:vip-with-db > promotion-rank > promotion-score:"));
  EXPECT_THAT(messages(why), HasSubstr("db has a promotion score of 10 on node1"));
}

TEST(Explain, SaysWhyAnInstanceIsNotPromoted) {
  const Explanation outranked = explain(database(), "db", "node2");
  EXPECT_EQ(outranked.headline, "db is not promoted on node2");
  EXPECT_THAT(chain(outranked), StartsWith("promoted-max:db-clone > promotion-rank"));
  const TestCib unscored = TestCib().resources(world::promotable("db"));
  EXPECT_EQ(chain(explain(unscored, "db", "node1")), "no-promotion-score:db");
}

TEST(Explain, ACloneHasAnEntryForEachInstance) {
  const Explanation why = explain_after(database(), {}, "db-clone");
  EXPECT_EQ(why.headline, "db-clone is promoted on node1, and runs unpromoted on node2");
  ASSERT_EQ(why.placements.size(), 2);
  EXPECT_EQ(std::ranges::count_if(why.placements,
                                  [](const auto& each) { return each.promotion->chosen; }),
            1);
}

TEST(Explain, ACloneRunsOutOfInstances) {
  const TestCib cib = TestCib().resources(R"(<clone id="pings">)" + meta("one", "clone-max", "1") +
                                          R"(<primitive id="ping"/></clone>)");
  EXPECT_EQ(chain(explain(cib, "ping", "node2")), "instance-limit:one");
}

TEST(Explain, ADependentKeepsItsPrimaryAway) {
  const TestCib cib = web().primitive("log").constraints(
      R"(<rsc_colocation id="log-with-web" rsc="log" with-rsc="web" score="INFINITY"/>)" +
      location("no-log", "log", "node1", "-INFINITY"));
  EXPECT_EQ(chain(explain(cib, "web", "node1")), "dependent:log-with-web > location:no-log");
}

TEST(Explain, ADependentWhoseWishWasDroppedIsNotBlamed) {
  // Taking up the preferences of nowhere would leave web no node, so they never count.
  const TestCib cib = web().primitive("log").primitive("nowhere").constraints(
      R"(<rsc_colocation id="log-with-web" rsc="log" with-rsc="web" score="INFINITY"/>
         <rsc_colocation id="with-log" rsc="nowhere" with-rsc="log" score="INFINITY"/>)" +
      location("no-log", "log", "node1", "-INFINITY") +
      location("not-here", "nowhere", "node1", "-INFINITY") +
      location("nor-there", "nowhere", "node2", "-INFINITY"));
  const std::string told = messages(explain(cib, "web", "node1"));
  EXPECT_THAT(told, HasSubstr("no-log"));
  EXPECT_THAT(told, testing::Not(HasSubstr("not-here")));
}

TEST(Explain, ADependentOfADependentIsNamed) {
  const TestCib cib = web().primitive("log").primitive("audit").constraints(
      R"(<rsc_colocation id="log-with-web" rsc="log" with-rsc="web" score="INFINITY"/>
         <rsc_colocation id="audit-with-log" rsc="audit" with-rsc="log" score="INFINITY"/>)" +
      location("no-audit", "audit", "node1", "-INFINITY"));
  EXPECT_EQ(chain(explain(cib, "web", "node1")), "dependent:log-with-web > location:no-audit");
}

TEST(Explain, AnIsManagedThatIsNoBooleanIsStillTheCause) {
  const TestCib cib =
      TestCib().resources(world::monitored("web", meta("typo", "is-managed", "ture")));
  EXPECT_EQ(chain(explain(cib, "web")), "unmanaged:typo");
}

TEST(Explain, ANodeIsGivenUpForTheFailureThatCalledForIt) {
  for (const std::string_view policy : {"standby", "fence"}) {
    const TestCib cib =
        web()
            .fencing()
            .resources(world::monitored("log") + concat({R"(<primitive id="disk"><operations>
                         <op name="monitor" interval="10s" on-fail=")",
                                                         policy, R"("/>
                       </operations></primitive>)"}))
            .running("web", "node1")
            .running("log", "node1")
            .result("log", "node1", "monitor", 10'000, 1)
            .running("disk", "node1")
            .result("disk", "node1", "monitor", 10'000, 1);
    const std::string told = messages(explain(cib, "web"));
    EXPECT_THAT(told, HasSubstr("the monitor of disk failed on node1")) << policy;
    EXPECT_THAT(told, testing::Not(HasSubstr("the monitor of log"))) << policy;
  }
}

TEST(Explain, AnAntiColocationLeavesNoNode) {
  const TestCib cib = TestCib({"node1"}).primitive("web").primitive("test").constraints(
      R"(<rsc_colocation id="apart" rsc="test" with-rsc="web" score="-INFINITY"/>)");
  EXPECT_THAT(explain(cib, "test").summary,
              StartsWith("test is stopped because it must run apart from web (apart)"));
}

TEST(Explain, AMemberStopsWithAnEarlierOne) {
  const TestCib cib =
      TestCib().resources(R"(<group id="shop"><primitive id="a"/>)" +
                          world::monitored("b", meta("off", "target-role", "Stopped")) +
                          R"(<primitive id="c"/><primitive id="d"/></group>)");
  EXPECT_EQ(chain(explain(cib, "d")), "colocation:shop > target-role:off");
}

TEST(Explain, AMemberGoesWhereTheFirstDoes) {
  const TestCib cib =
      TestCib()
          .resources(R"(<group id="shop"><primitive id="a"/><primitive id="b"/></group>)")
          .constraints(location("home", "shop", "node2", "50"));
  EXPECT_EQ(chain(explain(cib, "b")), "colocation:shop > resource > higher-score > location:home");
}

TEST(Explain, AnOptInClusterAllowsNothingByItself) {
  EXPECT_THAT(chain(explain(web().option("symmetric-cluster", "false"), "web")),
              StartsWith("not-allowed:"));
}

TEST(Explain, ANodeIsFull) {
  const TestCib cib = TestCib({"node1"})
                          .option("placement-strategy", "utilization")
                          .node_xml("node1", world::pair_set("utilization", "cpu", "2"))
                          .resources(R"(<primitive id="vm"><utilization id="needs">
                                          <nvpair name="cpu" value="4"/></utilization></primitive>)");
  EXPECT_EQ(chain(explain(cib, "vm")), "capacity:needs");
}

TEST(Explain, ATicketIsMissing) {
  const TestCib cib = web().constraints(R"(<rsc_ticket id="site" rsc="web" ticket="east"/>)");
  EXPECT_EQ(chain(explain(cib, "web")), "ticket:site");
}

TEST(Explain, AFailCountBarsANode) {
  const TestCib cib = TestCib({"node1"})
                          .primitive("web", {{"migration-threshold", "2"}})
                          .transient_attribute("node1", "fail-count-web#monitor_10000", "3");
  EXPECT_THAT(explain(cib, "web").summary,
              HasSubstr("where the fail count of web is 3 and its migration-threshold 2"));
}

TEST(Explain, AnOrderingBlocksAStart) {
  const TestCib cib =
      web()
          .resources(world::monitored("disk", meta("off", "target-role", "Stopped")))
          .constraints(R"(<rsc_order id="disk-first" first="disk" then="web"/>)");
  const Explanation why = explain(cib, "web");
  EXPECT_EQ(why.placements.at(0).fate, Fate::kBlocked);
  EXPECT_EQ(chain(why), "ordering:disk-first > resource > target-role:off");
}

TEST(Explain, NothingStartsWithoutQuorum) {
  EXPECT_THAT(explain(web().cib_attribute("have-quorum", "0"), "web").summary,
              HasSubstr("the cluster has no quorum, and no-quorum-policy is stop"));
}

TEST(Explain, ARestartThatAFrozenClusterCannotFinishHasBothCauses) {
  const TestCib cib = web()
                          .running("web", "node1")
                          .with("op-digest", "0123456789abcdef0123456789abcdef")
                          .probed()
                          .option("no-quorum-policy", "freeze")
                          .cib_attribute("have-quorum", "0");
  const Explanation why = explain(cib, "web");
  EXPECT_EQ(why.headline, "web is being stopped on node1");
  EXPECT_THAT(messages(why), testing::AllOf(HasSubstr("no quorum"), HasSubstr("other parameters")));
}

TEST(Explain, AFailedMigrationRestartsWhatItMayHaveLeftOnTheTarget) {
  const TestCib cib = web()
                          .result("web", "node2", "monitor", 0, 7, 7)
                          .running("web", "node1")
                          .result("web", "node1", "migrate_to", 0, 1)
                          .with("migrate_source", "node1")
                          .with("migrate_target", "node2")
                          .with("last-rc-change", std::to_string(TestCib::kNow - 30))
                          .result("web", "node1", "stop", 0, 0);
  EXPECT_THAT(explain(cib, "web").summary, HasSubstr("the migrate_to of web failed on node1"));
}

TEST(Explain, AFailedStopBlocks) {
  const TestCib cib = web().running("web", "node1").result("web", "node1", "stop", 0, 1);
  const Explanation why = explain(cib, "web");
  EXPECT_EQ(why.placements.at(0).fate, Fate::kBlocked);
  EXPECT_THAT(why.summary, HasSubstr("because the stop of web failed on node1 at "));
}

TEST(Explain, AnOrphanIsStopped) {
  EXPECT_THAT(explain_after(web(), {"remove web"}, "web").summary,
              HasSubstr("because it is no longer in the configuration"));
}

TEST(Explain, ARestartFollowsAnOrderingToAFailure) {
  const TestCib cib = web()
                          .resources(world::monitored("disk"))
                          .constraints(R"(<rsc_order id="disk-first" first="disk" then="web"/>)");
  const Explanation why = explain_after(cib, {"resource_fail disk"}, "web");
  EXPECT_THAT(why.headline, StartsWith("web is being restarted on"));
  EXPECT_THAT(chain(why), StartsWith("ordering:disk-first > resource > failure:"));
}

TEST(Explain, AFailureInsideALauncherRestartsIt) {
  const TestCib cib = TestCib({"node1"}).primitive("box").resources(
      world::monitored("web", meta("inside", "container", "box")));
  EXPECT_THAT(explain_after(cib, {"resource_fail web"}, "box").summary,
              HasSubstr("box is being restarted on node1 because the monitor of web failed"));
}

TEST(Explain, AFailedPromotionCountsAgainstTheRank) {
  const TestCib cib = database().running("db", "node1").result("db", "node1", "promote", 0, 1);
  EXPECT_THAT(explain(cib, "db", "node1").summary, HasSubstr("the promote of db failed on node1"));
}

TEST(Explain, ADependentBringsAnInfiniteRankDown) {
  const TestCib cib = database().constraints(
      location("wanted", "db-clone", "node1", "INFINITY", R"(role="Promoted")") +
      location("no-vip", "vip", "node1", "-INFINITY"));
  EXPECT_THAT(messages(explain(cib, "db", "node1")), HasSubstr("which no-vip bans"));
}

TEST(Explain, AChangedParameterRestartsAndIsNotShown) {
  const Explanation why = explain_after(web(), {"param web:password=hunter2"}, "web");
  EXPECT_THAT(chain(why), StartsWith("parameters-changed:"));
  EXPECT_THAT(why.summary + messages(why), testing::Not(HasSubstr("hunter2")));
}

TEST(Explain, AMoveFollowsTheLossOfANode) {
  const TestCib cib = web().fencing().constraints(location("home", "web", "node1", "50"));
  const Explanation why = explain_after(cib, {"node_fail node1"}, "web");
  EXPECT_THAT(why.summary, StartsWith("web is being moved from node1 to node2 because node1 must "
                                      "be fenced"));
}

TEST(Explain, SaysWhenTheClusterIsStuck) {
  const TestCib cib = web().fencing().constraints(location("home", "web", "node1", "50"));
  const Explanation why = explain_after(cib, {"node_fail node1", "fence_fail node1"}, "web");
  EXPECT_EQ(why.reasons.at(0).code, "stuck");
}

TEST(Explain, OnlyTheLastStepGivesCauses) {
  const Explanation why = explain_after(
      web(), {"disable web", "then", "enable web", "standby node1", "standby node2"}, "web");
  EXPECT_THAT(why.summary, StartsWith("web is stopped because node1 is in standby"));
}

TEST(Explain, AGuestGoesWithItsMachine) {
  const TestCib cib =
      web()
          .resources(world::monitored("vm", meta("guest", "remote-node", "guest1")))
          .constraints(R"(<rsc_location id="inside" rsc="web"><rule score="-INFINITY">
                              <expression attribute="#uname" operation="ne" value="guest1"/>
                            </rule></rsc_location>)");
  EXPECT_THAT(messages(explain_after(cib, {"disable vm"}, "web")),
              HasSubstr("vm is disabled by target-role=Stopped"));
}

TEST(Explain, AConnectionWithTheNameOfAClusterNode) {
  const TestCib cib = TestCib().resources(
      R"(<primitive id="node2" class="ocf" provider="pacemaker" type="remote"/>)");
  EXPECT_THAT(messages(explain(cib, "node2")), HasSubstr("a cluster node is also named node2"));
}

TEST(Explain, ABundleIsPlacedByItsHosts) {
  const TestCib cib = TestCib()
                          .resources(R"(<bundle id="shop"><podman image="shop"/>
                                          <network control-port="3121"/><primitive id="web"/></bundle>)")
                          .constraints(location("never", "shop", "node1", "-INFINITY"));
  EXPECT_EQ(explain(cib, "shop").headline, "shop is being started on node2");
  EXPECT_EQ(chain(explain(cib, "web", "node1")), "location:never");
}

TEST(Explain, ColocationsInACircleEnd) {
  const TestCib cib = web().primitive("log").constraints(
      R"(<rsc_colocation id="there" rsc="log" with-rsc="web" score="INFINITY"/>
         <rsc_colocation id="back" rsc="web" with-rsc="log" score="INFINITY"/>)");
  EXPECT_FALSE(explain(cib, "web").truncated);
}

TEST(Explain, AVeryLongChainIsCutShort) {
  TestCib cib({"node1"});
  cib.primitive("r0", {{"target-role", "Stopped"}});
  for (int link = 1; link <= kDeepestReason + 5; ++link) {
    const std::string id = "r" + std::to_string(link);
    cib.primitive(id).constraints(concat({R"(<rsc_colocation score="INFINITY" rsc=")", id,
                                          R"(" with-rsc="r)", std::to_string(link - 1), R"("/>)"}));
  }
  const DateTime now{TestCib::kNow};
  const Explanation why = Explainer(cib.document(), {now, now}).explain({"r105"});
  EXPECT_TRUE(why.truncated);
  EXPECT_EQ(why.reasons.size(), kDeepestReason);
  EXPECT_THAT(why.summary, HasSubstr("; further down, r6 must run with r5"));
}

TEST(Explain, SuggestsTheNearestName) {
  const auto refusal = [](std::string_view resource, std::string_view node) {
    return refused([&] { explain(web(), resource, node); }).diagnostic();
  };
  EXPECT_THAT(refusal("wbe", "").message, HasSubstr("did you mean 'web'"));
  EXPECT_EQ(refusal("web", "node9").code, "unknown-node");
}

TEST(Explain, SaysThatWorkWhichIsLeftWaitsForTheRecheck) {
  const TestCib held = TestCib({"node1", "node2", "node3"})
                           .fencing()
                           .primitive("web")
                           .running("web", "node1")
                           .probed()
                           .node_attribute("node1", "maintenance", "on");
  Replay replay(world::settled(held), world::scenario_of({"node_fail node1"}));
  EXPECT_THAT(replay.explain(replay.end(), {.resource = "web"}).summary,
              testing::EndsWith("the cluster is idle, and acts at its next recheck"));
}

TEST(Explain, LeadsWithADeathThatTheClusterHasNotNoticed) {
  Replay replay(world::settled(TestCib().primitive("web")),
                world::scenario_of({"maintenance web", "then", "resource_fail web"}));
  EXPECT_EQ(replay.explain(replay.end(), {.resource = "web"}).summary,
            "web has died on node1, where the cluster takes it to work");
  EXPECT_EQ(replay.explain(replay.end(), {}).reasons.at(0).code, "unnoticed");
}

}  // namespace
}  // namespace forebeat::analysis
