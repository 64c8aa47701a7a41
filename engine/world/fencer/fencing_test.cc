#include "engine/world/fencer/fencing.h"

#include <gtest/gtest.h>

#include "engine/model/working_set.h"
#include "engine/scheduler/scheduler.h"
#include "engine/testing/test_cib.h"
#include "engine/world/fencer/host_names.h"
#include "engine/world/fencer/testing/devices.h"

namespace forebeat::world {
namespace {

using enum Fenceability;

constexpr NameValue kListed{"pcmk_host_list", "node1"};
constexpr NameValue kDisabled{"target-role", "Stopped"};

TestCib with(const std::string& devices) {
  return TestCib().option("stonith-enabled", "true").resources(devices);
}

TestCib with_sbd(const std::string& devices) {
  return with(devices).option("have-watchdog", "true").option("stonith-watchdog-timeout", "10s");
}

TestCib with_levels(TestCib cib, std::string_view levels) {
  return cib.configuration(concat({"<fencing-topology>", levels, "</fencing-topology>"}));
}

std::string level(int index, std::string_view devices, std::string_view target = "target='node1'") {
  return concat({"<fencing-level index='", std::to_string(index), "' devices='", devices, "' ",
                 target, "/>"});
}

// Of node1. Its source is gone with the run.
FenceVerdict verdict_of(const TestCib& cib, std::string_view verb = "reboot") {
  auto run = forebeat::Run::load(cib.document(), {.now = {TestCib::kNow}});
  run.schedule();
  WorkingSet& cluster = run.cluster();
  return Fencer(cluster).judge({*cluster.nodes.named("node1"), verb, joined_nodes(cluster)});
}

Fenceability of_node1(const TestCib& cib) { return verdict_of(cib).fenceability; }

Fenceability by_device(std::initializer_list<NameValue> parameters) {
  return of_node1(with(fence_device("a", parameters)));
}

TEST(HostNames, AListEntryCountsUpToItsFirstStrayCharacter) {
  for (const std::string_view list : {"a;b", "a, B", "a\nb", "b:1", "'a b'"}) {
    EXPECT_TRUE(lists_host(list, "b")) << list;
  }
  for (const std::string_view list : {"", "a:b", "\"b\"", "b.example.org", "*", "a/b", "bb"}) {
    EXPECT_FALSE(lists_host(list, "b")) << list;
  }
}

TEST(HostNames, AMapEntryIsNamedByWhatStandsBeforeItsLastColon) {
  for (const std::string_view map : {"a:1;b:2", "a=1 B=2", "a:b:2", "a:x\\ y;;b:2;", "a;b:2"}) {
    EXPECT_EQ(mapped_value(map, "b"), "2") << map;
  }
  EXPECT_EQ(mapped_value("a: 1; b: 2", "b"), "");
  for (const std::string_view map :
       {"a:1,b:2", "a:1\nb:2", "a:x\\;b:2", "b :2", "b", "a:b", "\\"}) {
    EXPECT_EQ(mapped_value(map, "b"), std::nullopt) << map;
  }
}

TEST(Fencer, NeedsToBeEnabledAndToHaveADevice) {
  EXPECT_EQ(of_node1(TestCib().resources(fence_device("a"))), kNotFenceable);
  EXPECT_EQ(of_node1(with("")), kNotFenceable);
  EXPECT_EQ(by_device({kListed, kDisabled}), kNotFenceable);
}

TEST(Fencer, GoesByTheHostParameters) {
  EXPECT_EQ(by_device({}), kUnknown);
  EXPECT_EQ(by_device({kListed}), kFenceable);
  EXPECT_EQ(by_device({{"pcmk_host_list", "node10 node2"}}), kNotFenceable);
  EXPECT_EQ(by_device({{"pcmk_host_list", "node2"}, {"pcmk_host_map", "node1:3"}}), kFenceable);
  EXPECT_EQ(by_device({{"pcmk_host_check", "None"}}), kFenceable);
  EXPECT_EQ(by_device({{"pcmk_host_check", "status"}, {"pcmk_host_list", "node2"}}), kUnknown);
  EXPECT_EQ(by_device({{"pcmk_host_check", "static"}, kListed}), kNotFenceable);
  EXPECT_EQ(by_device({{"pcmk_host_check", "static-list"}}), kNotFenceable);
}

TEST(Fencer, LetsANodeFenceItselfOnlyWhenItIsAlone) {
  TestCib cib = with(fence_device("a", {kListed}))
                    .constraints(R"(<rsc_location rsc="a" node="node2" score="-1"/>)");
  EXPECT_EQ(of_node1(cib), kNotFenceable);
  EXPECT_FALSE(verdict_of(cib, "on").succeeds());
  const TestCib unfencing = TestCib(cib).configuration(R"(<rsc_defaults><meta_attributes>
      <nvpair name="provides" value="unfencing"/></meta_attributes></rsc_defaults>)");
  EXPECT_TRUE(verdict_of(unfencing, "on").succeeds());
  EXPECT_EQ(of_node1(cib.offline("node2")), kFenceable);
}

TEST(Fencer, UsesADeviceWhereverItsLocationsAllow) {
  EXPECT_EQ(of_node1(with(fence_device("a")).option("symmetric-cluster", "false")), kNotFenceable);
  EXPECT_EQ(of_node1(with(fence_device("a", {kListed})).node_attribute("node2", "standby", "on")),
            kFenceable);
}

TestCib with_three_devices() {
  return with(fence_device("good", {kListed}) + fence_device("maybe") +
              fence_device("bad", {{"pcmk_host_list", "node2"}}));
}

TEST(Fencer, NeedsEveryDeviceOfSomeLevel) {
  const auto by = [](const std::string& levels) {
    return of_node1(with_levels(with_three_devices(), levels));
  };
  EXPECT_EQ(by(level(1, "good,bad")), kNotFenceable);
  EXPECT_EQ(by(level(1, "good") + level(1, "bad")), kNotFenceable);
  EXPECT_EQ(by(level(1, "good,maybe", "target-pattern='^node'")), kUnknown);
  EXPECT_EQ(by(level(1, "bad") + level(2, "good")), kFenceable);
  EXPECT_EQ(by(level(1, "bad", "target='node2'")), kFenceable);
  EXPECT_EQ(by(level(1, "bad") + level(2, "good", "target-pattern='^node'")), kNotFenceable);
  EXPECT_EQ(by(level(1, "bad", "target-pattern='1$'") + level(2, "good", "target-pattern='^node'")),
            kNotFenceable);
}

TEST(Fencer, MatchesLevelsByPermanentAttributesAlone) {
  const TestCib cib = with_levels(with_three_devices(),
                                  level(1, "bad", "target-attribute='rack' target-value='1'"));
  EXPECT_EQ(of_node1(TestCib(cib).node_attribute("node1", "rack", "1")), kNotFenceable);
  EXPECT_EQ(of_node1(TestCib(cib).transient_attribute("node1", "rack", "1")), kFenceable);
}

TEST(Fencer, AnIncompleteLevelCanCutThePower) {
  EXPECT_TRUE(verdict_of(with_levels(with_three_devices(), level(1, "good,bad"))).cuts_power);
  EXPECT_FALSE(verdict_of(with_levels(with_three_devices(), level(1, "bad,good"))).cuts_power);
}

TEST(Fencer, CountsTheWatchdogOnlyWithItsTimeout) {
  const std::string device = fence_device("watchdog", {kListed}, "fence_watchdog");
  EXPECT_EQ(of_node1(with(device).option("have-watchdog", "true")), kNotFenceable);
  EXPECT_TRUE(verdict_of(with_sbd("")).by_watchdog);
  EXPECT_EQ(verdict_of(with_sbd(device)).longest_ms(), 10'000U);
}

TEST(Fencer, AWatchdogDeviceLimitsTheNodesUnlessItIsDisabled) {
  const NameValue other{"pcmk_host_list", "node2"};
  EXPECT_EQ(of_node1(with_sbd(fence_device("watchdog", {other}, "fence_watchdog"))), kNotFenceable);
  EXPECT_EQ(of_node1(with_sbd(fence_device("watchdog", {other, kDisabled}, "fence_watchdog"))),
            kFenceable);
}

TEST(Fencer, UsesTheWatchdogAmongLevelsOnlyIfOneNamesIt) {
  const TestCib cib = with_sbd(fence_device("a", {kListed, kDisabled}));
  EXPECT_EQ(of_node1(with_levels(cib, level(1, "a"))), kNotFenceable);
  EXPECT_EQ(of_node1(with_levels(cib, level(1, "a") + level(2, "watchdog"))), kFenceable);
}

TEST(Fencer, AddsUpDelays) {
  const auto delay = [](std::initializer_list<NameValue> parameters) {
    return verdict_of(with(fence_device("a", parameters))).delay;
  };
  EXPECT_EQ(delay({{"pcmk_delay_base", "node2:9s;node1:5"}}), (FenceDelay{5000, 5000}));
  EXPECT_EQ(delay({{"pcmk_delay_base", "5s"}, {"pcmk_delay_max", "20s"}}),
            (FenceDelay{5000, 20'000}));
  EXPECT_EQ(delay({{"pcmk_delay_base", "5s"}, {"pcmk_delay_max", "2s"}}), (FenceDelay{2000, 2000}));
  EXPECT_EQ(delay({{"pcmk_delay_max", "2s"}, {"delay", "15"}}), (FenceDelay{15'000, 17'000}));
}

TEST(Fencer, AddsUpTheTimeoutsOfTheDevicesThatItCalls) {
  const TestCib cib =
      with(fence_device("a", {{"pcmk_reboot_timeout", "5s"}, {"pcmk_off_timeout", "1s"}}) +
           fence_device("b"));
  EXPECT_EQ(verdict_of(with_levels(cib, level(1, "a"))).longest_ms(), 5000U);
  EXPECT_EQ(verdict_of(with_levels(cib, level(1, "a,b"))).longest_ms(), 181'000U);
}

TEST(Fencer, CountsOnNoDeviceThatHasFailedToStartWhereItWouldBeCalled) {
  const auto failed_on = [](std::string_view node) {
    return with(fence_device("a", {kListed})).result("a", node, "start", 0, 1);
  };
  EXPECT_EQ(of_node1(failed_on("node1")), kFenceable);
  EXPECT_EQ(of_node1(failed_on("node2")), kNotFenceable);
  EXPECT_EQ(of_node1(failed_on("node2").running("a", "node2")), kFenceable);
  EXPECT_EQ(of_node1(TestCib({"node1", "node2", "node3"})
                         .option("stonith-enabled", "true")
                         .resources(fence_device("a", {kListed}))
                         .result("a", "node2", "start", 0, 1)),
            kFenceable);
}

TEST(Fencer, NeedsMoreThanKdumpOrAHeuristic) {
  for (const std::string_view type : {"fence_kdump", "fence_heuristics_ping"}) {
    const std::string weak = fence_device("weak", {kListed}, type);
    const TestCib both = with(weak + fence_device("power", {kListed}));
    EXPECT_EQ(of_node1(with(weak)), kNotFenceable) << type;
    const Fenceability as_next_choice = type == "fence_kdump" ? kFenceable : kNotFenceable;
    EXPECT_EQ(of_node1(both), as_next_choice) << type;
    EXPECT_EQ(of_node1(with_levels(both, level(1, "weak") + level(2, "power"))), as_next_choice)
        << type;
    EXPECT_EQ(of_node1(with_levels(both, level(1, "weak"))), kNotFenceable) << type;
    const std::string levels =
        type == "fence_kdump" ? level(1, "weak") + level(2, "power") : level(1, "weak,power");
    EXPECT_EQ(of_node1(with_levels(both, levels)), kFenceable) << type;
  }
}

TestCib placed_by(std::string_view constraint) {
  return with(fence_device("a", {kListed})).constraints(constraint);
}

TEST(Registry, SeesNoTransientAttributeButKnowsADeviceThatIsStarted) {
  const TestCib by_ping = placed_by(R"(<rsc_location rsc="a"><rule score="-INFINITY">
      <expression attribute="pingd" operation="not_defined"/></rule></rsc_location>)");
  const TestCib pinging = TestCib(by_ping).transient_attribute("node2", "pingd", "1");
  EXPECT_NE(verdict_of(pinging).reason.find("only where it is started"), std::string::npos);
  EXPECT_EQ(of_node1(TestCib(pinging).running("a", "node2")), kFenceable);
  EXPECT_EQ(of_node1(TestCib(by_ping).node_attribute("node2", "pingd", "1")), kFenceable);
}

TEST(Registry, DoesNotNoticeThatABanHasExpired) {
  const auto joined = [](EpochSeconds time) {
    const std::string since = concat({"'", std::to_string(time), "'"});
    return placed_by(R"(<rsc_location id="cli-ban-a-on-node2" rsc="a"><rule score="-INFINITY">
        <expression attribute="#uname" operation="eq" value="node2"/>
        <date_expression operation="lt" end="2025-12-31 12:00:00Z"/></rule></rsc_location>)")
        .membership("node2", concat({"in_ccm=", since, " crmd=", since,
                                     " join='member' expected='member'"}));
  };
  EXPECT_EQ(verdict_of(joined(TestCib::kNow - 86'400)).fix, "Remove cli-ban-a-on-node2.");
  EXPECT_EQ(of_node1(joined(TestCib::kNow - 86'400).running("a", "node2")), kFenceable);
  EXPECT_EQ(of_node1(joined(TestCib::kNow - 60)), kFenceable);
}

TEST(Registry, SeesNoTicket) {
  EXPECT_EQ(of_node1(placed_by(R"(<rsc_ticket rsc="a" ticket="east"/>)")
                         .status(R"(<tickets><ticket_state id="east" granted="true"/></tickets>)")),
            kNotFenceable);
}

TEST(Registry, HeedsExclusiveDiscoveryAndPermanentHealth) {
  EXPECT_EQ(
      of_node1(placed_by(
          R"(<rsc_location rsc="a" node="node1" score="5" resource-discovery="exclusive"/>)")),
      kNotFenceable);
  const TestCib wary = placed_by("").option("node-health-strategy", "migrate-on-red");
  EXPECT_EQ(of_node1(TestCib(wary).node_attribute("node2", "#health-disk", "red")), kNotFenceable);
  EXPECT_EQ(of_node1(TestCib(wary).transient_attribute("node2", "#health-disk", "red")),
            kFenceable);
}

TEST(Fencer, CutsOffAnAgentWhoseOwnDelayOutlastsTheTimeout) {
  EXPECT_EQ(by_device({kListed, {"delay", "90"}}), kNotFenceable);
  EXPECT_EQ(by_device({kListed, {"delay", "90"}, {"pcmk_reboot_timeout", "2min"}}), kFenceable);
  EXPECT_EQ(by_device({kListed, {"pcmk_delay_base", "90s"}}), kFenceable);
}

TEST(Fencer, CallsNoDeviceWithATimeoutOfZero) {
  EXPECT_EQ(of_node1(with(fence_device("a", {kListed})).option("stonith-timeout", "0")),
            kNotFenceable);
  EXPECT_EQ(by_device({kListed, {"pcmk_reboot_timeout", "0"}}), kFenceable);
}

TEST(Fencer, CountsOnNoDeviceBesideOneWhoseActionTurnsNothingOff) {
  EXPECT_EQ(by_device({kListed, {"pcmk_reboot_action", "off"}}), kFenceable);
  const TestCib cib = with(fence_device("idle", {kListed, {"pcmk_reboot_action", "monitor"}}) +
                           fence_device("good", {kListed}));
  EXPECT_EQ(verdict_of(cib).fix, "Remove pcmk_reboot_action from idle.");
  EXPECT_EQ(of_node1(with_levels(cib, level(1, "idle") + level(2, "good"))), kNotFenceable);
  EXPECT_EQ(of_node1(with_levels(cib, level(1, "good") + level(2, "idle"))), kFenceable);
}

TEST(Fencer, LetsALevelTurnThePowerOnAgain) {
  const TestCib cib = with(fence_device("off", {kListed}) +
                           fence_device("on", {kListed, {"pcmk_off_action", "on"}}));
  EXPECT_EQ(of_node1(with_levels(cib, level(1, "off,on"))), kFenceable);
  EXPECT_EQ(of_node1(with_levels(cib, level(1, "on,off"))), kNotFenceable);
}

TEST(Fencer, MayPreferAnAttributeToAPattern) {
  const TestCib cib = with_levels(with_three_devices().node_attribute("node1", "rack", "1"),
                                  level(1, "good", "target-pattern='node.*'") +
                                      level(1, "bad", "target-attribute='rack' target-value='1'"));
  EXPECT_EQ(of_node1(cib), kNotFenceable);
}

TEST(Fencer, KnowsNoUniqueOrEmptyCloneByItsPrimitive) {
  const auto cloned = [](std::string_view name, std::string_view value) {
    return with(concat({"<clone id='all'><meta_attributes><nvpair name='", name, "' value='", value,
                        "'/></meta_attributes>", fence_device("a", {kListed}), "</clone>"}));
  };
  EXPECT_EQ(of_node1(cloned("globally-unique", "true")), kFenceable);
  EXPECT_EQ(of_node1(with_levels(cloned("globally-unique", "true"), level(1, "a"))), kNotFenceable);
  EXPECT_EQ(of_node1(with_levels(cloned("globally-unique", "false"), level(1, "a"))), kFenceable);
  EXPECT_EQ(of_node1(cloned("clone-node-max", "0")), kNotFenceable);
}

}  // namespace
}  // namespace forebeat::world
