// Each hazard is found, its look-alike is not, and its advice mends it without stopping anything.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "engine/analysis/effects/effects.h"
#include "engine/analysis/validate/trials.h"
#include "engine/analysis/validate/validate.h"
#include "engine/analysis/validate/waivers.h"
#include "engine/base/words.h"
#include "engine/testing/refused.h"
#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using world::monitored;
using world::pair_set;

std::vector<Finding> findings_of(const Document& cib) {
  std::vector<Finding> findings = validate({cib}, {.now = {TestCib::kNow}});
  std::erase_if(findings, [](const Finding& each) { return each.severity == Severity::kNote; });
  return findings;
}

std::string codes(const std::vector<Finding>& findings) {
  return codes_of({findings.begin(), findings.end()});
}

std::string codes(const TestCib& cib) { return codes(findings_of(cib.document())); }

// The one finding of the CIB, which its edits must end without taking a service down.
Finding mended(const TestCib& cib) {
  const std::vector<Finding> findings = findings_of(cib.document());
  EXPECT_EQ(findings.size(), 1) << codes(findings);
  const Finding& finding = findings.at(0);
  const world::Plan plan = world::settle(world::settled(cib), {{finding.edits}});
  EXPECT_THAT(codes(findings_of(plan.end.cib)), testing::Not(HasSubstr(finding.code)));
  for (const Effect& effect : effects_of(plan)) {
    EXPECT_FALSE(effect.lost || effect.lost_promoted) << effect.resource;
  }
  return finding;
}

std::string meta(std::string_view name, std::string_view value) {
  return pair_set("meta_attributes", name, value);
}

std::string clone(std::string_view id, std::string_view settings = "") {
  return concat({"<clone id='", id, "-clone'>", monitored(id), settings, "</clone>"});
}

constexpr std::string_view kDatabase = R"(<primitive id="db"><operations>
    <op name="monitor" interval="10s" role="Promoted"/><op name="monitor" interval="11s"/>
  </operations></primitive>)";
constexpr std::string_view kWithPromoted = R"(<rsc_colocation id="with" rsc="vip"
    with-rsc="db-clone" with-rsc-role="Promoted" score="INFINITY"/>)";
constexpr std::string_view kAfterPromotion = R"(<rsc_order id="after" first="db-clone"
    first-action="promote" then="vip" then-action="start"/>)";

TestCib fenced() { return TestCib({"node1", "node2", "node3"}).fencing(); }

TestCib database(std::string_view settings = "", std::string_view standby_score = "5") {
  return fenced()
      .resources(concat({"<clone id='db-clone'>", kDatabase,
                         settings.empty() ? meta("promotable", "true") : settings, "</clone>"}))
      .resources(monitored("vip"))
      .node_attribute("node1", "master-db", standby_score)
      .node_attribute("node2", "master-db", "10")
      .node_attribute("node3", "master-db", standby_score);
}

TEST(Roles, AWholeLayoutDrawsNothing) {
  EXPECT_EQ(codes(database().constraints(kWithPromoted).constraints(kAfterPromotion)), "");
}

TEST(Roles, ACloneWithMonitorsForRolesIsMadePromotable) {
  const Finding finding = mended(database(meta("notify", "true")).constraints(kAfterPromotion));
  EXPECT_EQ(finding.message, "db-clone lacks promotable=true, so after keeps vip waiting for ever");
  EXPECT_EQ(finding.severity, Severity::kError);
}

TEST(Roles, AServiceThatHasNoRolesLosesTheRoleAndGetsNoOrder) {
  const TestCib cib =
      fenced()
          .resources(monitored("vip"))
          .constraints(kWithPromoted)
          .resources(
              R"(<clone id="db-clone"><primitive id="db" class="systemd" type="proxy"><operations>
           <op name="monitor" interval="10s"/></operations></primitive></clone>)");
  EXPECT_EQ(mended(cib).fix, "Remove with-rsc-role from with.");
}

TEST(Roles, APrimitiveHasNoRole) {
  const TestCib cib = database().constraints(R"(<rsc_colocation id="with" rsc="vip"
      rsc-role="Promoted" with-rsc="db-clone" with-rsc-role="Promoted" score="INFINITY"/>)");
  EXPECT_EQ(mended(cib).message, "vip is not promotable, so with does not tie vip to db-clone");
  EXPECT_EQ(
      mended(fenced()
                 .resources(monitored("vip"))
                 .constraints("<rsc_location rsc='vip' role='Promoted' node='node1' score='5'/>"))
          .code,
      "impossible-role");
}

TEST(Roles, AThenActionThatIsLeftOutIsAPromotionToo) {
  const TestCib cib = database().constraints(
      "<rsc_order id='after' first='db-clone' first-action='promote' then='vip'/>");
  EXPECT_EQ(mended(cib).fix, "Give after then-action=\"start\".");
}

TEST(Pairings, AnOrderAndAColocationWantEachOther) {
  EXPECT_EQ(mended(database().constraints(kAfterPromotion)).code, "order-without-colocation");
  EXPECT_EQ(mended(database().constraints(kWithPromoted)).code, "colocation-without-order");
}

// Its parameters are NAME=VALUE.
std::string agent(std::string_view id, std::string_view type,
                  std::initializer_list<std::string_view> parameters) {
  std::string pairs;
  for (const std::string_view parameter : parameters) {
    const auto [name, value] = split_once(parameter, '=');
    pairs += concat({"<nvpair name='", name, "' value='", *value, "'/>"});
  }
  return concat({"<primitive id='", id, "' class='ocf' provider='acme' type='", type,
                 "'><instance_attributes>", pairs, R"(</instance_attributes><operations>
                 <op name="monitor" interval="10s"/></operations></primitive>)"});
}

std::string mount(std::string_view device = "/dev/sdb") {
  return agent("fs", "Filesystem", {concat({"device=", device}), "directory=/srv/data/"});
}

std::string group_of(std::string_view first, std::string_view second) {
  return concat({"<group id='all'>", first, second, "</group>"});
}

TEST(Storage, AServiceIsTiedToTheMountThatHoldsItsFiles) {
  const std::string app = agent("app", "ledger", {"books=/srv//data/books"});
  const TestCib apart = fenced().resources(mount() + app);
  EXPECT_EQ(mended(apart).message,
            "app has its books on fs, but nothing orders them or keeps them on one node");
  EXPECT_EQ(mended(TestCib(apart).constraints("<rsc_order first='fs' then='app'/>")).fix,
            "If it needs that storage, colocate app with fs.");
  EXPECT_EQ(codes(fenced().resources(group_of(mount(), app))), "");
  EXPECT_THAT(findings_of(fenced().resources(group_of(app, mount())).document()).at(0).fix,
              HasSubstr("Put fs before app in all"));
  EXPECT_EQ(codes(fenced().resources(mount() + agent("app", "ledger", {"books=/srv/database"}))),
            "");
}

TEST(Storage, NoPreferenceOrRuleIsATieButAPinOrBeingDisabledNeedsNone) {
  const auto ordered = [](std::string_view constraint) {
    return fenced()
        .resources(mount() + agent("app", "ledger", {"books=/srv/data"}))
        .constraints(concat({"<rsc_order first='fs' then='app'/>", constraint}));
  };
  EXPECT_EQ(codes(ordered("<rsc_colocation rsc='app' with-rsc='fs' score='100'/>")),
            "storage-not-tied");
  const auto banned = [&](std::string_view operation) {
    return ordered(
        concat({"<rsc_location rsc='app'><rule score='-INFINITY'><expression attribute='#uname' "
                "value='node1' operation='",
                operation, "'/></rule></rsc_location>"}));
  };
  EXPECT_EQ(codes(banned("eq")), "storage-not-tied");
  EXPECT_EQ(codes(banned("ne")), "");
  EXPECT_THAT(findings_of(world::plan_of(ordered(""), {"disable app"}).end.cib), IsEmpty());
}

TEST(Storage, AMountIsTiedToItsVolumeGroupAndToTheMountAboveIt) {
  const std::string volumes = agent("vg", "LVM-activate", {"vgname=shop-1"});
  for (const auto* device : {"/dev/shop-1/data", "/dev/mapper/shop--1-data"})
    EXPECT_EQ(mended(fenced().resources(volumes + mount(device))).xml_id, "fs") << device;
  const std::string logs = agent("logs", "Filesystem", {"directory=/srv/data/logs"});
  EXPECT_EQ(mended(fenced().resources(mount() + logs)).xml_id, "logs");
}

TEST(Storage, AClonedMountNeedsOnlyAnOrderAndOneOfTwoAlikeWillDo) {
  const std::string app = agent("app", "ledger", {"books=/srv/data"});
  const TestCib shared = fenced().resources("<clone id='fs-clone'>" + mount() + "</clone>" + app);
  EXPECT_EQ(mended(shared).edits.size(), 1);
  const std::string spare = agent("spare", "Filesystem", {"directory=/srv/data"});
  EXPECT_EQ(codes(fenced().resources(spare + group_of(mount(), app))), "");
  EXPECT_EQ(
      codes(fenced().resources(spare + mount() + "<clone id='app-clone'>" + app + "</clone>")), "");
}

TEST(Storage, AMountOnDrbdIsTiedToItsPromotionAndReportedOnce) {
  const auto on_drbd = [](std::string_view device, std::string_view constraint) {
    std::vector<Finding> findings = findings_of(
        fenced()
            .resources(concat({"<clone id='db-clone'>", agent("db", "drbd", {"drbd_resource=r0"}),
                               meta("promotable", "true"), "</clone>",
                               agent("vip", "Filesystem", {concat({"device=", device})})}))
            .constraints(constraint)
            .document());
    std::erase_if(findings, [](const Finding& each) { return each.code.starts_with("no-"); });
    return codes(findings);
  };
  EXPECT_EQ(on_drbd("/dev/drbd0", kWithPromoted), "storage-not-tied");
  EXPECT_EQ(on_drbd("/dev/drbd/by-res/r0/0", kAfterPromotion), "storage-not-tied");
  EXPECT_EQ(on_drbd("/dev/drbd0", concat({kWithPromoted, kAfterPromotion})), "");
  EXPECT_EQ(on_drbd("/dev/drbd/by-res/r1/0", ""), "");
}

TEST(Storage, AKnownServerIsTiedToTheMountOfItsUsualFolder) {
  const std::string data = agent("fs", "Filesystem", {"directory=/var/lib/pgsql/data"});
  const std::string server = agent("db", "pgsql", {"pgport=5432"});
  EXPECT_EQ(mended(fenced().resources(data + server)).code, "storage-not-tied");
  EXPECT_EQ(codes(fenced().resources(group_of(server, data))), "storage-not-tied");
  EXPECT_EQ(codes(fenced().resources(group_of(data, server))), "");
  EXPECT_EQ(codes(fenced().resources(data + agent("db", "pgsql", {"pgdata=/local"}))), "");
  EXPECT_EQ(
      codes(fenced().resources(group_of(data, server) + agent("other", "pgsql", {"pgport=1"}))),
      "");
}

TEST(Storage, AVolumeGroupThatIsHalfTiedToDrbdIsTakenToLieOnIt) {
  const auto with = [](std::string_view constraint) {
    const std::vector<Finding> findings = findings_of(
        fenced()
            .resources(concat({"<clone id='db-clone'>", agent("db", "drbd", {"drbd_resource=r0"}),
                               meta("promotable", "true"), "</clone>",
                               agent("vip", "LVM-activate", {"vgname=shop"})}))
            .constraints(constraint)
            .document());
    return std::ranges::count(findings, "storage-not-tied", &Finding::code);
  };
  EXPECT_EQ(with(kWithPromoted), 1);
  EXPECT_EQ(with(kAfterPromotion), 1);
  EXPECT_EQ(with(concat({kWithPromoted, kAfterPromotion})), 0);
  EXPECT_EQ(with(""), 0);
}

TEST(Pairings, NeitherIsMissedWhereItWasConsidered) {
  EXPECT_EQ(codes(database().constraints(R"(<rsc_colocation rsc="vip" with-rsc="db-clone"
                with-rsc-role="Promoted" score="2000"/>)")),
            "");
  EXPECT_EQ(codes(database().constraints(kAfterPromotion).resources(monitored("fs")).constraints(R"(
                <rsc_colocation rsc="fs" with-rsc="db-clone" with-rsc-role="Promoted" score="500"/>
                <rsc_colocation rsc="vip" with-rsc="fs" score="INFINITY"/>)")),
            "");
}

TEST(Pairings, OrderedClonesAreInterleavedOnlyWhereEachInstanceHasAPartner) {
  const auto ordered = [](std::string_view settings) {
    return fenced()
        .resources(clone("server") + clone("agent", settings))
        .constraints("<rsc_order first='server-clone' then='agent-clone'/>");
  };
  EXPECT_EQ(mended(ordered("")).code, "clone-not-interleaved");
  EXPECT_EQ(codes(ordered(meta("interleave", "false"))), "");
  EXPECT_EQ(codes(ordered("").constraints(
                "<rsc_location rsc='server-clone' node='node1' score='-INFINITY'/>")),
            "");
}

TEST(Recovery, SwitchesThatWereLeftOffAreFound) {
  const TestCib web = fenced().resources(monitored("web"));
  EXPECT_EQ(mended(TestCib(web).option("maintenance-mode", "true")).code, "maintenance-left-on");
  EXPECT_EQ(mended(TestCib(web).node_attribute("node2", "maintenance", "on")).code,
            "maintenance-left-on");
  EXPECT_EQ(mended(TestCib(web).option("stop-all-resources", "true")).code,
            "all-resources-stopped");
  EXPECT_EQ(mended(fenced().resources(monitored("web", meta("maintenance", "true")))).code,
            "maintenance-left-on");
  EXPECT_EQ(mended(fenced().resources(clone("web", meta("is-managed", "false")))).message,
            "web-clone is unmanaged, so it is not recovered when it fails");
}

TEST(Recovery, ASwitchInATemplateIsFoundForEachResource) {
  const TestCib cib =
      fenced().resources(R"(<template id="vm" class="ocf" provider="pacemaker" type="Dummy">)" +
                         meta("is-managed", "false") +
                         R"(<operations><op name="monitor" interval="10s"/></operations></template>
      <primitive id="a" template="vm"/><primitive id="b" template="vm"/>)");
  std::vector<Finding> findings = findings_of(cib.document());
  try_advice(findings, world::situation_of(cib.xml()));
  ASSERT_EQ(codes(findings), "unmanaged-resource unmanaged-resource");
  EXPECT_EQ(findings[1].edits.at(0).resource, "b");
  EXPECT_EQ(findings[1].edits.at(0).value, "true");
}

TEST(Recovery, QuorumMayBeIgnoredByTwoNodesOnly) {
  EXPECT_EQ(mended(fenced().option("no-quorum-policy", "ignore")).code, "quorum-ignored");
  EXPECT_THAT(codes(TestCib().option("no-quorum-policy", "ignore")),
              testing::Not(HasSubstr("quorum-ignored")));
}

TEST(Recovery, WhatAMoveOrAFailureLeftIsCleared) {
  const TestCib web = fenced().resources(monitored("web", meta("migration-threshold", "1")));
  EXPECT_EQ(mended(TestCib(web).constraints(R"(<rsc_location id="cli-ban-web-on-node1" rsc="web"
                node="node1" score="-INFINITY"/>)"))
                .code,
            "leftover-ban");
  EXPECT_EQ(mended(TestCib(web).transient_attribute("node1", "fail-count-web#start_0", "1")).code,
            "barred-by-fail-count");
}

TEST(Recovery, APromotedInstanceNeedsAStandbyWithAScore) {
  const auto findings = [](std::string_view score) {
    return findings_of(world::settled(database("", score)).cib);
  };
  EXPECT_EQ(codes(findings("0")), "");
  EXPECT_EQ(findings("-INFINITY").at(0).message,
            "nothing could take over from promoted db: node1 has a score of -INFINITY and node3 "
            "has a score of -INFINITY");
}

TEST(Operations, EveryRoleNeedsAMonitor) {
  EXPECT_EQ(codes(fenced().primitive("web")), "no-monitor");
  EXPECT_EQ(codes(fenced().resources(R"(<primitive id="web"><operations>
                <op name="monitor" interval="10s" enabled="false"/></operations></primitive>)")),
            "no-monitor");
  EXPECT_EQ(codes(fenced().resources(clone("db", meta("promotable", "true")))),
            "no-monitor-for-role");
  EXPECT_EQ(codes(fenced().resources(R"(<primitive id="web"><operations>
                <op name="monitor" interval="10s" on-fail="ignore"/></operations></primitive>)")),
            "failures-not-recovered");
  EXPECT_EQ(codes(fenced().resources(R"(<primitive id="web"><operations>
                <op name="monitor" interval="10s"/>
                <op name="stop" interval="0" on-fail="ignore"/></operations></primitive>)")),
            "stop-failure-ignored");
}

TEST(Operations, ATimeoutIsHeldAgainstTheHistory) {
  const auto started_in = [](std::string_view ms) {
    return fenced()
        .resources(monitored("web"))
        .result("web", "node1", "start", 0, 0)
        .with("exec-time", ms);
  };
  EXPECT_EQ(findings_of(started_in("45000").document()).at(0).message,
            "the start of web took 45s on node1, and its timeout is 20s");
  EXPECT_EQ(codes(started_in("45000")), "timeout-exceeded");
  EXPECT_EQ(codes(started_in("19000")), "timeout-too-short");
  EXPECT_EQ(codes(started_in("5000")), "");
}

TEST(Operations, ASettingAmongAnOperationsParametersDoesNothing) {
  for (const std::string_view name : {"on_fail", "on-fail"}) {
    const std::string xml = fenced()
                                .resources(concat({"<primitive id='web'><operations><op "
                                                   "name='monitor' interval='10s'>",
                                                   pair_set("instance_attributes", name, "fence"),
                                                   "</op></operations></primitive>"}))
                                .xml();
    EXPECT_THAT(codes(validate(inspect_cib(xml), {})), HasSubstr("misplaced-name")) << name;
  }
}

TEST(Agents, WhatAModelNeedsIsAskedFor) {
  const TestCib cib = fenced().resources(concat({R"(<clone id="db-clone">
      <primitive id="db" class="ocf" provider="heartbeat" type="pgsqlms"><operations>
        <op name="monitor" interval="10s" role="Promoted"/><op name="monitor" interval="11s"/>
      </operations></primitive>)",
                                                 meta("promotable", "true"), "</clone>"}));
  EXPECT_EQ(mended(cib).fix, "Set the meta-attribute notify=true on db-clone.");
}

TEST(Agents, ARuleReadsWhatSomethingSets) {
  const auto reading = [](std::string_view name) {
    return fenced()
        .resources(monitored("vip") + R"(<clone id="pings">
            <primitive id="ping" class="ocf" provider="pacemaker" type="ping">
            <operations><op name="monitor" interval="10s"/></operations></primitive></clone>)")
        .node_attribute("node1", "rack", "1")
        .constraints(concat({"<rsc_location id='net' rsc='vip'><rule score='-INFINITY'>"
                             "<expression operation='not_defined' attribute='",
                             name, "'/></rule></rsc_location>"}));
  };
  EXPECT_EQ(mended(reading("router")).message,
            "net reads router, which no node has and no known agent sets: ping sets pingd");
  EXPECT_EQ(codes(reading("pingd")), "");
  EXPECT_EQ(codes(reading("rack")), "");
}

TEST(Agents, AHandlersConstraintIsLeftOverOnceThePeerIsBack) {
  TestCib cib =
      TestCib().resources(concat({R"(<clone id="disk-clone">
      <primitive id="disk" class="ocf" provider="linbit" type="drbd"/>)",
                                  meta("promotable", "true"), meta("notify", "true"), "</clone>"}));
  cib.constraints(R"(<rsc_location id="drbd-fence-by-handler-r1-disk-clone" rsc="disk-clone">
      <rule role="Promoted" score="-INFINITY">
        <expression attribute="#uname" operation="ne" value="node1"/></rule></rsc_location>)");
  EXPECT_THAT(codes(cib), HasSubstr("leftover-agent-constraint"));
  EXPECT_THAT(codes(cib.offline("node2")), testing::Not(HasSubstr("leftover-agent-constraint")));
}

TEST(Advice, WhatWouldStopAServiceSaysSoAndIsNotOfferedAsAnEdit) {
  const TestCib cib =
      fenced()
          .resources(monitored("web", meta("maintenance", "true")) + monitored("log"))
          .running("web", "node1")
          .constraints(R"(<rsc_location rsc="web"><rule score="-INFINITY">
                <expression attribute="#uname" operation="defined"/></rule></rsc_location>
              <rsc_location id="cli-prefer-log" rsc="log" node="node2" score="INFINITY"/>)");
  std::vector<Finding> findings = findings_of(cib.document());
  try_advice(findings, world::situation_of(cib.xml()));
  ASSERT_EQ(codes(findings), "maintenance-left-on leftover-move");
  EXPECT_THAT(findings[0].fix, HasSubstr("that takes down web"));
  EXPECT_THAT(findings[0].edits, IsEmpty());
  EXPECT_EQ(findings[1].edits.size(), 1);
}

TEST(Advice, ThatDoesHarmOnlyTogetherSaysSo) {
  const std::string unmanaged = meta("is-managed", "false");
  const TestCib cib =
      fenced()
          .resources(group_of(monitored("fs", unmanaged), monitored("app", unmanaged)))
          .running("fs", "node1")
          .running("app", "node1")
          .running("fs", "node2");
  std::vector<Finding> findings = findings_of(cib.document());
  try_advice(findings, world::situation_of(cib.xml()));
  EXPECT_THAT(findings.back().fix, HasSubstr("Along with the other fixes, that interrupts"));
}

TEST(Recovery, ALongTransitionDelayIsAHazard) {
  const TestCib cib = fenced().resources(monitored("web"));
  EXPECT_EQ(codes(TestCib(cib).option("transition-delay", "5s")), "");
  EXPECT_TRUE(
      is_hazard(findings_of(TestCib(cib).option("transition-delay", "1h").document()).at(0)));
}

TEST(Recovery, AShutdownNeedsTimeForItsStops) {
  const TestCib cib = fenced().resources(monitored("web"));
  EXPECT_EQ(codes(TestCib(cib).option("shutdown-escalation", "5s")), "shutdown-cut-short");
  EXPECT_EQ(codes(TestCib(cib).option("shutdown-escalation", "5min")), "");
}

TEST(Recovery, ABanOfThePromotedRoleIsToldAsOne) {
  EXPECT_THAT(mended(database().constraints(R"(<rsc_location id="cli-ban-db-clone-on-node1"
                  rsc="db-clone" role="Promoted" node="node1" score="-INFINITY"/>)"))
                  .message,
              HasSubstr("keeps the primary of db-clone off node1"));
}

TEST(Ranking, TheWorstComesFirstAndItsKindStaysTogether) {
  const TestCib cib = TestCib()
                          .primitive("a")
                          .resources(monitored("b", meta("is-managed", "false")))
                          .primitive("c");
  EXPECT_EQ(codes(cib), "fencing-disabled unmanaged-resource no-monitor no-monitor");
}

TEST(Waivers, ApplyToACodeOrToWhatLiesInAnElement) {
  const Document cib = fenced().primitive("a").primitive("b", {{"is-managed", "false"}}).document();
  const auto left = [&](std::string_view text) {
    std::vector<Finding> findings = findings_of(cib);
    waive(findings, std::vector{parse_waiver(text)}, cib);
    return codes(findings);
  };
  EXPECT_EQ(left("no-monitor"), "unmanaged-resource");
  EXPECT_EQ(left("no-monitor:a"), "unmanaged-resource no-monitor");
  EXPECT_EQ(left("unmanaged-resource:b"), "no-monitor no-monitor");
  EXPECT_EQ(left("unmanaged-resource:a"), "unmanaged-resource no-monitor no-monitor unused-waiver");
  EXPECT_EQ(refused([] { parse_waiver("No Monitor"); }).diagnostic().code, "invalid-waiver");
}

TEST(Waivers, CannotPassACibThatWasNotExamined) {
  const Cib cib = inspect_cib(fenced().constraints("<rsc_order first='a' then='b'/>").xml());
  std::vector<Finding> findings = validate(cib, {});
  EXPECT_EQ(waive(findings, std::vector{parse_waiver("schema-unknown-reference")}, cib.document),
            0);
}

}  // namespace
}  // namespace forebeat::analysis
