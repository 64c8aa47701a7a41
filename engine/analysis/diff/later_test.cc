#include "engine/analysis/diff/later.h"

#include <gtest/gtest.h>

#include "engine/analysis/diff/commands_diff.h"
#include "engine/analysis/diff/diff.h"
#include "engine/analysis/diff/overruling.h"
#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view kBanEverywhere = R"(<rsc_location id="ban" rsc="db">
    <rule score="-INFINITY"><expression attribute="#uname" operation="defined"/></rule></rsc_location>)";

TestCib trio(std::string_view meta = "") {
  return TestCib({"node1", "node2", "node3"})
      .fencing()
      .resources(world::monitored("db", meta))
      .running("db", "node1")
      .probed();
}

std::string meta(std::string_view name, std::string_view value) {
  return world::pair_set("meta_attributes", name, value);
}

std::string ban_when(std::string_view date_expression) {
  return concat({R"(<rsc_location id="ban" rsc="db"><rule score="-INFINITY">)", date_expression,
                 "</rule></rsc_location>"});
}

std::string nightly_ban() {
  return ban_when(
      R"(<date_expression operation="date_spec"><date_spec hours="3-4"/></date_expression>)");
}

Diff compare(const TestCib& current, const TestCib& proposed) {
  return diff(world::settled(current), {}, read_cib(proposed.xml()), run_serially);
}

// "db stopped: ban".
std::string later_text(const Diff& found) {
  std::string text;
  for (const LaterHarm& harm : found.later) {
    for (const auto& [effect, changes] : harm.effects) {
      text += concat({effect.resource, " ", effect_name(effect.kind), ":"});
      for (const std::size_t change : changes) text += " " + found.changes[change].xml_id;
    }
  }
  return text;
}

TEST(LaterHarm, ComesOnceMaintenanceEndsWhereverItIsSet) {
  for (const TestCib& held :
       {trio().option("maintenance-mode", "true"), trio(meta("maintenance", "true")),
        trio(meta("is-managed", "false")), trio().node_attribute("node1", "maintenance", "on"),
        trio().transient_attribute("node1", "maintenance", "on"),
        trio().configuration("<rsc_defaults>" + meta("is-managed", "no") + "</rsc_defaults>")}) {
    const Diff found = compare(held, TestCib(held).constraints(kBanEverywhere));
    EXPECT_TRUE(found.disruptive() && !found.disrupts_at_once) << held.xml();
    EXPECT_TRUE(later_text(found).starts_with("db stopped: ban")) << later_text(found);
  }
}

TEST(LaterHarm, ComesOfAProposalThatBeginsMaintenanceItself) {
  const Diff found =
      compare(trio(), trio().option("maintenance-mode", "true").constraints(kBanEverywhere));
  EXPECT_EQ(later_text(found), "db stopped: ban");
}

TEST(LaterHarm, IsNotWhatMaintenanceHoldsBackAnyway) {
  const TestCib held = trio().option("maintenance-mode", "true").constraints(kBanEverywhere);
  EXPECT_TRUE(compare(held, TestCib(held).resources(world::monitored("web"))).later.empty());
}

TEST(LaterHarm, IncludesALossThatIsFatalOnceANodeIsBack) {
  const TestCib pair = TestCib().fencing().resources(world::monitored("db"));
  for (const TestCib& alone :
       {TestCib(pair).node_attribute("node2", "standby", "on"), TestCib(pair).offline("node2")}) {
    const Diff found =
        compare(alone, TestCib(alone).constraints(
                           R"(<rsc_location id="ban" rsc="db" node="node2" score="-INFINITY"/>)"));
    EXPECT_TRUE(found.unsafe() && !found.disruptive());
    EXPECT_EQ(found.later.at(0).course.returning_nodes, Names{"node2"});
    EXPECT_EQ(found.later.at(0).losses.at(0).now_lost, Names{"db"});
    EXPECT_EQ(found.changes.at(found.later[0].losses[0].changes.at(0)).xml_id, "ban");
  }
}

TEST(LaterHarm, ComesAtADateHoweverFarOff) {
  const Diff found = compare(
      trio(), trio().constraints(
                  ban_when(R"(<date_expression operation="gt" start="2026-07-01 00:00:00Z"/>)")));
  EXPECT_EQ(later_text(found), "db stopped: ban");
  EXPECT_NEAR(found.later.at(0).seconds, 181 * 24 * 3600, 60);
}

TEST(LaterHarm, ComesOfANewDailyRuleButNotOfAnOldOne) {
  const TestCib nightly = trio().constraints(nightly_ban());
  const Diff found = compare(trio(), nightly);
  EXPECT_EQ(later_text(found), "db stopped: ban");
  EXPECT_NEAR(found.later.at(0).seconds, 3 * 3600, 15 * 60);
  EXPECT_TRUE(compare(nightly, TestCib(nightly).option("batch-limit", "30")).later.empty());
}

TEST(LaterHarm, ComesOfASecondOrLongerStopOfWhatStopsEveryNight) {
  const TestCib nightly = trio().constraints(nightly_ban());
  const auto also_off = [&](std::string_view hours) {
    return compare(nightly, TestCib(nightly).constraints(
                                concat({R"(<rsc_location id="more" rsc="db"><rule score="-INFINITY">
        <date_expression operation="date_spec"><date_spec hours=")",
                                        hours, R"("/></date_expression></rule></rsc_location>)"})));
  };
  EXPECT_EQ(later_text(also_off("12-13")), "db stopped: more");
  EXPECT_EQ(also_off("5-22").later.at(0).left_down, Names{"db"});
}

TEST(LaterHarm, ComesOfAFailureThatNowExpires) {
  const auto failed = [](std::string_view timeout) {
    return trio(meta("migration-threshold", "1") + meta("failure-timeout", timeout))
        .constraints(R"(<rsc_location rsc="db" node="node1" score="50"/>)");
  };
  const Diff found = diff(world::plan_of(failed("0"), {"resource_fail db"}).end, {},
                          read_cib(failed("2h").xml()), run_serially);
  EXPECT_TRUE(later_text(found).starts_with("db moved")) << later_text(found);
}

TEST(LaterHarm, DoesNotRepeatWhatHappensAtOnce) {
  const TestCib short_handed = trio().node_attribute("node3", "standby", "on");
  const Diff found = compare(short_handed, TestCib(short_handed).constraints(kBanEverywhere));
  EXPECT_TRUE(found.disrupts_at_once);
  EXPECT_EQ(later_text(found), "");
}

TEST(LaterHarm, ComesAtADateBeyondTheRechecksOfADailyRule) {
  const TestCib daily = trio().constraints(R"(<rsc_location rsc="db"><rule score="5">
      <date_expression operation="date_spec"><date_spec hours="9-16"/></date_expression></rule></rsc_location>)");
  const Diff found =
      compare(daily, TestCib(daily).constraints(
                         ban_when(R"(<date_expression operation="gt" start="2026-02-01"/>)")));
  EXPECT_EQ(later_text(found), "db stopped: ban");
}

TestCib with_office_hours() {
  return trio(meta("resource-stickiness", "10"))
      .constraints(R"(<rsc_location rsc="db"><rule score="-INFINITY">
      <expression attribute="#uname" operation="eq" value="node2"/>
      <date_expression operation="date_spec"><date_spec hours="9-16"/></date_expression></rule></rsc_location>)");
}

TEST(LaterHarm, ComesOfAMonthlyRuleBeyondTheRechecksOfADailyOne) {
  const std::string monthly = ban_when(
      R"(<date_expression operation="date_spec"><date_spec monthdays="28"/></date_expression>)");
  EXPECT_EQ(later_text(compare(with_office_hours(), with_office_hours().constraints(monthly))),
            "db stopped: ban");
}

std::string date_spec(std::string_view fields) {
  return concat(
      {R"(<date_expression operation="date_spec"><date_spec )", fields, "/></date_expression>"});
}

TestCib with_many_date_rules() {
  TestCib busy = trio();
  for (const auto* spec : {R"(hours="1-2")", R"(hours="6-11")", R"(hours="9-16")", R"(hours="20")",
                           R"(weekdays="1-5")", R"(weekdays="3")", R"(monthdays="10-12")"}) {
    busy.constraints(concat(
        {R"(<rsc_location rsc="db"><rule score="5">)", date_spec(spec), "</rule></rsc_location>"}));
  }
  return busy;
}

TEST(LaterHarm, ComesOfAYearlyRuleBehindManyOthers) {
  const std::string autumn = ban_when(date_spec(R"(months="10")"));
  const Diff found = compare(with_many_date_rules(), with_many_date_rules().constraints(autumn));
  EXPECT_EQ(later_text(found), "db stopped: ban");
}

TEST(LaterHarm, IncludesALossThatIsFatalOnlyInALateCombinationOfRules) {
  const std::string only_node1 =
      concat({R"(<rsc_location id="ban" rsc="db"><rule score="-INFINITY" boolean-op="and">
          <expression attribute="#uname" operation="ne" value="node1"/>)",
              date_spec(R"(hours="20")"), date_spec(R"(weekdays="7")"),
              date_spec(R"(monthdays="10-12")"), "</rule></rsc_location>"});
  const Diff found =
      compare(with_many_date_rules(), with_many_date_rules().constraints(only_node1));
  EXPECT_TRUE(found.unsafe());
  EXPECT_FALSE(found.later_is_partial);
}

TEST(LaterHarm, SaysSoIfTheClusterIsTooLargeForEveryCombination) {
  TestCib large = with_many_date_rules();
  for (std::size_t count = 0; count < kCombinationsWork / kFewestCombinations / 3; ++count) {
    large.resources(
        world::monitored("idle" + std::to_string(count), meta("target-role", "Stopped")));
  }
  large.option("enable-startup-probes", "false");
  const Diff found = compare(large, TestCib(large).option("batch-limit", "30"));
  EXPECT_TRUE(found.later_is_partial);
  EXPECT_NE(world::assumed(found.plan).find("losses-not-compared"), std::string::npos);
}

TEST(LaterHarm, SaysSoIfThereAreTooManyRechecksToFollow) {
  TestCib busy = trio();
  for (std::size_t year = 2030; year <= 2030 + kMostRechecksAhead; ++year) {
    busy.constraints(
        concat({R"(<rsc_location rsc="db"><rule score="5"><date_expression operation="gt" start=")",
                std::to_string(year), R"(-01-01"/></rule></rsc_location>)"}));
  }
  const Diff found = compare(busy, TestCib(busy).option("batch-limit", "30"));
  EXPECT_NE(world::assumed(found.plan).find("look-ahead-cut"), std::string::npos);
}

TEST(LaterHarm, IncludesALossThatIsFatalOnlyInTheHoursOfAnOldRule) {
  const Diff found = compare(with_office_hours(),
                             with_office_hours().constraints(
                                 R"(<rsc_location rsc="db" node="node3" score="-INFINITY"/>)"));
  EXPECT_TRUE(found.unsafe() && !found.disruptive());
  EXPECT_EQ(found.later.at(0).losses.at(0).node, "node1");
}

TEST(LaterHarm, IncludesALossThatIsFatalFromSomeDate) {
  const TestCib sticky = trio(meta("resource-stickiness", "10"));
  const Diff found =
      compare(sticky, TestCib(sticky).constraints(R"(<rsc_location rsc="db"><rule score="-INFINITY">
      <expression attribute="#uname" operation="ne" value="node1"/>
      <date_expression operation="gt" start="2026-02-01"/></rule></rsc_location>)"));
  EXPECT_TRUE(found.unsafe() && !found.disruptive());
  EXPECT_EQ(found.later.at(0).losses.at(0).node, "node1");
}

TEST(LaterHarm, IsNotAMoveThatIsOnlyPutOff) {
  const auto failed = [](std::string_view timeout) {
    return trio(meta("migration-threshold", "1") + meta("failure-timeout", timeout))
        .constraints(R"(<rsc_location rsc="db" node="node1" score="50"/>)");
  };
  EXPECT_TRUE(diff(world::plan_of(failed("1h"), {"resource_fail db"}).end, {},
                   read_cib(failed("2h").xml()), run_serially)
                  .later.empty());
}

TEST(LaterHarm, IncludesAServiceThatNoLongerComesBack) {
  const TestCib waiting =
      TestCib()
          .fencing()
          .resources(world::monitored("db"))
          .constraints(R"(<rsc_location rsc="db" node="node1" score="-INFINITY"/>)")
          .node_attribute("node2", "standby", "on");
  EXPECT_EQ(compare(waiting, TestCib(waiting).constraints(kBanEverywhere)).later.at(0).left_down,
            Names{"db"});
}

TEST(LaterHarm, ComesIfMaintenanceEndsBeforeANodeIsBack) {
  const TestCib held =
      trio().option("maintenance-mode", "true").node_attribute("node3", "standby", "on");
  const Diff found = compare(
      held, TestCib(held).constraints(R"(<rsc_location id="ban" rsc="db"><rule score="-INFINITY">
      <expression attribute="#uname" operation="ne" value="node3"/></rule></rsc_location>)"));
  EXPECT_EQ(later_text(found), "db stopped: ban");
}

TEST(LaterHarm, BringsBackARemoteNodeButNoRetiredOne) {
  const TestCib cib = trio().offline("node3").resources(world::remote_node("far"));
  EXPECT_EQ(nodes_out_of_service(world::plan_of(cib, {"disable far"}).end),
            (Names{"far", "node3"}));
  const TestCib two =
      TestCib()
          .fencing()
          .resources(world::monitored("db"))
          .constraints(
              R"(<rsc_location rsc="db"><rule score="-INFINITY"><expression attribute="#uname" operation="eq" value="node2"/></rule></rsc_location>)");
  EXPECT_TRUE(compare(trio().offline("node3"), two).later.empty());
}

TEST(LaterHarm, ComesOnceAGuestsMaintenanceEnds) {
  const auto guest = [](std::string_view port) {
    return TestCib()
        .fencing()
        .resources(world::monitored("vm", meta("remote-node", "guest")) +
                   world::monitored("db", world::pair_set("instance_attributes", "port", port)))
        .constraints(R"(<rsc_location rsc="db" node="guest" score="50"/>)");
  };
  const world::Situation held = world::plan_of(guest("1"), {"maintenance guest"}).end;
  std::vector<Diagnostic> remarks;
  const std::vector<scenario::Change> script = {
      {.kind = scenario::Change::Kind::kPcs, .value = "pcs resource update db port=2"}};
  EXPECT_TRUE(later_text(diff_of_commands(held, {}, script, run_serially, remarks))
                  .starts_with("db restarted"));
}

TEST(LaterHarm, IsNotWhatBefallsAServiceThatWasOff) {
  const auto nightly = [](std::string_view role) {
    return TestCib()
        .fencing()
        .resources(world::monitored("db", meta("target-role", role)))
        .constraints(nightly_ban());
  };
  EXPECT_FALSE(compare(nightly("Stopped"), nightly("Started")).disruptive());
}

TEST(Diff, JudgesWhereTheEventsOfAScriptLeaveTheCluster) {
  std::vector<Diagnostic> remarks;
  const std::vector<scenario::Change> script = {
      {.kind = scenario::Change::Kind::kPcs, .value = "pcs cluster stop node3"}};
  const world::Situation start = world::settled(trio().node_attribute("node3", "standby", "on"));
  EXPECT_TRUE(diff_of_commands(start, {}, script, run_serially, remarks).unsafe());
}

Diff diff_of_pcs(const TestCib& cib, const std::string& text) {
  std::vector<Diagnostic> remarks;
  const std::vector<scenario::Change> script = {
      {.kind = scenario::Change::Kind::kPcs, .value = text}};
  return diff_of_commands(world::settled(cib), {}, script, run_serially, remarks);
}

TEST(Diff, IsNotDisruptiveIfPacemakerRestartsInMaintenance) {
  const Diff diff = diff_of_pcs(trio().option("maintenance-mode", "true").running("db", "node2"),
                                "pcs cluster stop node2\npcs cluster start node2");
  EXPECT_FALSE(diff.disruptive());
  EXPECT_TRUE(diff.effects.empty());
  EXPECT_FALSE(diff_of_pcs(trio().running("db", "node2"),
                           "pcs property set maintenance-mode=true\npcs cluster stop node2\n"
                           "pcs cluster start node2\npcs property set maintenance-mode=false\n"
                           "pcs resource create mail ocf:heartbeat:Dummy")
                   .disrupts_at_once);
}

TEST(Diff, IsDisruptiveIfSomethingMigratesAwayAndBack) {
  const TestCib cib = trio()
                          .primitive("vm", {{"allow-migrate", "true"}})
                          .constraints(R"(<rsc_location rsc="vm" node="node2" score="INFINITY"/>)");
  EXPECT_TRUE(
      diff_of_pcs(cib, "pcs resource ban vm node2 --wait\npcs resource clear vm").disrupts_at_once);
}

TEST(Diff, IsDisruptiveByWhatHappensBetweenCommandsUnlessThatIsToTheirOwnResource) {
  const auto banned_for_a_moment = [](const std::string& id) {
    return diff_of_pcs(
        trio(), "pcs resource create mail ocf:heartbeat:Dummy --wait\npcs constraint location " +
                    id + " rule score=-INFINITY 'not_defined fit'\npcs node attribute node1 fit=1");
  };
  EXPECT_TRUE(banned_for_a_moment("db").disrupts_at_once);
  EXPECT_FALSE(banned_for_a_moment("mail").disrupts_at_once);
}

TEST(Diff, TakesTheEventsOfOneCommandTogether) {
  EXPECT_EQ(diff_of_pcs(trio(), "pcs resource refresh").changes.size(), 1);
}

TestCib replicated(std::string_view agent) {
  return TestCib().fencing().resources(concat(
      {R"(<clone id="db-clone">)", meta("promotable", "true"), meta("notify", "true"),
       R"(<primitive id="db" class="ocf" )", agent, ">",
       world::pair_set("instance_attributes", "drbd_resource", "r0"), "</primitive></clone>"}));
}

TEST(Diff, IsUnsafeIfItRaisesAScoreThatAnAgentHasLowered) {
  const auto paf = [](std::string_view score) {
    return replicated(R"(provider="heartbeat" type="pgsqlms")")
        .node_attribute("node1", "master-db", "1001")
        .node_attribute("node2", "master-db", score);
  };
  EXPECT_EQ(compare(paf("-1000"), paf("1000")).new_findings.at(0).code, kOverrulesAgent);
  EXPECT_EQ(compare(paf("-1000").offline("node2"), paf("1000")).new_findings.at(0).code,
            kOverrulesAgent);
  EXPECT_FALSE(compare(paf("1000"), paf("990")).unsafe());
}

TEST(Diff, IsUnsafeIfItClearsAHooksVerdictDuringMaintenance) {
  const TestCib hana =
      TestCib()
          .fencing()
          .resources(concat({R"(<clone id="db-clone">)", meta("promotable", "true"),
                             R"(<primitive id="db" class="ocf" provider="suse" type="SAPHana">)",
                             world::pair_set("instance_attributes", "SID", "Q07"),
                             "</primitive></clone>"}))
          .option("hana_q07_site_srHook_node2", "SFAIL")
          .node_attribute("node2", "hana_q07_site", "node2");
  const world::Situation held = world::plan_of(hana, {"maintenance cluster"}).end;
  std::vector<Diagnostic> remarks;
  const std::vector<scenario::Change> script = {
      {.kind = scenario::Change::Kind::kPcs,
       .value = "pcs property set hana_q07_site_srHook_node2=SOK --force"}};
  EXPECT_EQ(diff_of_commands(held, {}, script, run_serially, remarks).new_findings.at(0).code,
            kOverrulesAgent);
}

TEST(Diff, IsUnsafeIfItRemovesAnAgentsConstraintWhileThePeerIsAway) {
  const auto is_overruled = [](const TestCib& cib) {
    const Diff found =
        compare(TestCib(cib).constraints(
                    R"(<rsc_location id="drbd-fence-by-handler-r0-db-clone" rsc="db-clone">
        <rule role="Promoted" score="-INFINITY"><expression attribute="#uname" operation="ne" value="node1"/></rule></rsc_location>)"),
                cib);
    return std::ranges::count(found.new_findings, kOverrulesAgent, &Finding::code) > 0;
  };
  const TestCib drbd = replicated(R"(provider="linbit" type="drbd")");
  EXPECT_TRUE(is_overruled(TestCib(drbd).offline("node2")));
  EXPECT_FALSE(is_overruled(drbd));
}

TEST(Diff, IsUnsafeIfACutNewlyCausesASplitBrain) {
  const TestCib hasty = trio(meta("requires", "nothing"));
  const Diff found = compare(trio(), hasty);
  EXPECT_TRUE(found.unsafe());
  EXPECT_EQ(found.resilience.changes.at(0).now_split, Names{"db"});
  EXPECT_EQ(found.resilience.changes[0].changes.size(), 1);
  EXPECT_EQ(found.new_findings.at(0).code, "starts-before-fencing");
  EXPECT_FALSE(compare(hasty, TestCib(hasty).resources(world::monitored("web"))).unsafe());
}

TEST(Readiness, IsSpoiltByWhatTheNextRecheckStops) {
  const auto readiness = [](std::string_view start) {
    const TestCib cib = trio().constraints(
        ban_when(concat({R"(<date_expression operation="gt" start=")", start, R"("/>)"})));
    return baseline_after(world::plan_of(cib, {})).readiness;
  };
  EXPECT_EQ(readiness("2026-01-01 00:10:00Z").about_to_stop, Names{"db"});
  EXPECT_FALSE(readiness("2026-01-01 00:10:00Z").ready());
  EXPECT_TRUE(readiness("2026-01-02 00:00:00Z").ready());
}

}  // namespace
}  // namespace forebeat::analysis
