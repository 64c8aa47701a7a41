#include "engine/analysis/history/history.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/analysis/history/narrow.h"
#include "engine/testing/test_cib.h"

namespace forebeat::history {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr EpochSeconds kStart = TestCib::kNow;

// One saved input, `second` seconds into the story.
class Input {
 public:
  Input(int second, TestCib cib) : second_(second), cib_(std::move(cib)) {}

  // A result with a transition key of its own.
  Input& did(std::string_view operation, std::string_view resource, std::string_view node,
             int second, int code = 0) {
    const std::string key =
        concat({"1:", std::to_string(second + 100), ":0:", std::string(36, 'a')});
    cib_.result(resource, node, operation, operation == "monitor" ? 10'000 : 0, code)
        .with("transition-key", key)
        .with("last-rc-change", std::to_string(kStart + second));
    return *this;
  }

  Input& with(std::string_view name, std::string_view value) {
    cib_.with(name, value);
    return *this;
  }

  std::string xml() const {
    return TestCib(cib_)
        .cib_attribute("execution-date", std::to_string(kStart + second_))
        .cib_attribute("num_updates", std::to_string(second_ + 1))
        .xml();
  }

 private:
  int second_;
  TestCib cib_;
};

Timeline told(const std::vector<std::pair<std::string, std::string>>& files) {
  reports::Report report;
  for (const auto& [name, bytes] : files) report.add_file(name, bytes);
  return tell(report, {});
}

Timeline told(const std::vector<Input>& inputs) {
  std::vector<std::pair<std::string, std::string>> files;
  files.reserve(inputs.size());
  for (const Input& input : inputs) {
    files.emplace_back("pe-input-" + std::to_string(files.size()), input.xml());
  }
  return told(files);
}

TestCib shop() {
  return TestCib({"node1", "node2", "node3"})
      .fencing()
      .primitive("web")
      .running("fence", "node1")
      .constraints(
          R"(<rsc_location rsc="web" node="node2" score="20"/><rsc_location rsc="web" node="node3" score="10"/>)");
}

Input serving(int second, TestCib cib = shop()) {
  return Input(second, std::move(cib)).did("start", "web", "node2", -50);
}

Names codes_of(const Entry& entry) {
  Names codes;
  for (const Change& change : entry.changes) codes.emplace_back(change.code);
  return codes;
}

const Intent& intent_on(const Entry& entry, std::string_view resource) {
  return entry.intents.at(std::ranges::find(entry.intents, resource, &Intent::resource) -
                          entry.intents.begin());
}

std::vector<Input> crash() {
  return {serving(0), serving(100, shop().lost("node2")),
          Input(200, shop().offline("node2")).did("start", "web", "node3", 110)};
}

TEST(History, TellsACrashWithItsFencingAndItsOutage) {
  const Timeline timeline = told(crash());
  ASSERT_EQ(timeline.incidents.size(), 1);
  const Incident& incident = timeline.incidents[0];
  EXPECT_EQ(incident.cause.description, "node2 was lost");
  EXPECT_THAT(incident.fenced, ElementsAre("node2"));
  ASSERT_EQ(incident.outages.size(), 1);
  EXPECT_EQ(incident.outages[0].min_seconds(), 9);
  EXPECT_EQ(incident.outages[0].max_seconds(), 111);
  EXPECT_EQ(timeline.nodes.at(1).spans.back().state, "fenced");
  EXPECT_EQ(timeline.nodes[1].spans.back().from, kStart + 110);
  const Intent& move = intent_on(timeline.entries[1], "web");
  EXPECT_EQ(move.description, "move web from node2 to node3");
  EXPECT_THAT(move.why, HasSubstr("node2"));
  EXPECT_EQ(move.result, Result::kDone);
}

TEST(History, ClaimsNoFencingThatNoInputShows) {
  const Timeline timeline = told({serving(0), serving(100, shop().lost("node2"))});
  EXPECT_THAT(timeline.incidents.at(0).fenced, IsEmpty());
  EXPECT_THAT(timeline.incidents[0].unconfirmed, ElementsAre("node2"));
  EXPECT_EQ(timeline.entries[1].result, Result::kUnknown);
  EXPECT_FALSE(timeline.incidents[0].outages.at(0).ended);
}

TEST(History, TakesANodeThatCameBackByItselfAsNotFenced) {
  const Timeline timeline =
      told({serving(0), serving(100, shop().lost("node2")), Input(120, shop())});
  EXPECT_THAT(timeline.incidents.at(0).fenced, IsEmpty());
  EXPECT_THAT(timeline.incidents[0].unfenced, ElementsAre("node2"));
}

TEST(History, GivesAFailureItsMeaningAndKeepsItsAftermathInOneIncident) {
  const auto failed = [](int second, TestCib cib) {
    return serving(second, std::move(cib))
        .did("monitor", "web", "node2", 100, 7)
        .with("exit-reason", "no pid file");
  };
  const TestCib counted = shop().transient_attribute("node2", "fail-count-web#monitor_10000", "1");
  const Timeline timeline = told({serving(0), failed(100, shop()), failed(101, counted)});
  ASSERT_EQ(timeline.incidents.size(), 1);
  EXPECT_EQ(timeline.incidents[0].cause.description,
            "the monitor of web failed on node2: not running (exit code 7), \"no pid file\"");
  EXPECT_EQ(timeline.entries[1].result, Result::kInterrupted);
  EXPECT_THAT(codes_of(timeline.entries[2]), ElementsAre("fail-count"));
}

TEST(History, NamesAnEditAndItsAuthorButNoSecret) {
  const auto with_password = [](std::string_view password, std::string_view epoch) {
    return shop()
        .cib_attribute("epoch", epoch)
        .cib_attribute("update-user", "ops")
        .resources(
            concat({R"(<primitive id="db"><instance_attributes><nvpair name="password" value=")",
                    password, R"("/></instance_attributes></primitive>)"}));
  };
  const Timeline timeline = told(
      {serving(0, with_password("hunter1", "1")), serving(100, with_password("hunter2", "2"))
                                                      .did("start", "db", "node1", 50, 1)
                                                      .with("exit-reason", "bad login hunter2")});
  for (const Change& change : timeline.entries.at(1).changes) {
    EXPECT_THAT(change.description + change.exit_reason, Not(HasSubstr("hunter")));
  }
  const Change& edit = timeline.entries[1].changes.at(1);
  EXPECT_EQ(edit.description, "parameter password of primitive db is changed");
  EXPECT_EQ(edit.values.at(0).new_value, "****");
  EXPECT_EQ(edit.user, "ops");
}

TEST(History, FoldsIdleInputsAndDropsCopies) {
  const Timeline timeline = told({{"a/pe-input-0", serving(0).xml()},
                                  {"a/pe-input-1", serving(900).xml()},
                                  {"b/pe-input-1", serving(900).xml()},
                                  {"a/pe-input-2", serving(1800).xml()}});
  ASSERT_EQ(timeline.entries.size(), 1);
  EXPECT_EQ(timeline.entries[0].idle_inputs, 2);
  EXPECT_EQ(timeline.copies, 1);
  EXPECT_THAT(timeline.incidents, IsEmpty());
}

TEST(History, ReportsGapsAndDamageInPlaceAndJudgesNothingAcrossThem) {
  const std::vector<Input> inputs = crash();
  for (const bool is_damaged : {false, true}) {
    std::vector<std::pair<std::string, std::string>> files = {{"pe-input-1", inputs[1].xml()},
                                                              {"pe-input-3", inputs[2].xml()}};
    if (is_damaged) files.emplace_back("pe-input-2", "<cib><config");
    const Timeline timeline = told(files);
    ASSERT_EQ(timeline.entries.size(), 3);
    EXPECT_EQ(timeline.entries[1].kind, is_damaged ? Entry::Kind::kDamaged : Entry::Kind::kGap);
    EXPECT_EQ(timeline.entries[0].result, Result::kUnknown);
  }
}

TEST(History, SaysWhatWasDoneThoughItWouldNotHavePlannedIt) {
  const Timeline timeline = told({serving(0), serving(100).did("stop", "web", "node2", 20)});
  EXPECT_THAT(timeline.entries[0].unplanned, ElementsAre("the stop of web on node2"));
}

TEST(History, TakesAnErasedHistoryForNoOutage) {
  const Timeline timeline = told({serving(0), Input(100, shop()), serving(101)});
  for (const Incident& incident : timeline.incidents) EXPECT_THAT(incident.outages, IsEmpty());
}

Input failed_at(int second, TestCib cib = shop()) {
  return serving(second, std::move(cib)).did("monitor", "web", "node2", second, 7);
}

// A probe has found it running there.
Input found(int second, std::string_view node, TestCib cib = shop()) {
  return {second, cib.result("web", node, "monitor", 0, 0, 7)
                      .with("last-rc-change", std::to_string(kStart + second))};
}

std::string joined_at(int second) {
  return concat({"in_ccm=\"", std::to_string(kStart + second),
                 R"(" crmd="online" join="member" expected="member")"});
}

std::vector<Outage> outages_in(const Timeline& timeline) {
  std::vector<Outage> all;
  for (const Incident& each : timeline.incidents)
    all.insert(all.end(), each.outages.begin(), each.outages.end());
  return all;
}

TEST(History, ClaimsNoDowntimeForARecoveryWhoseResultWasErased) {
  const Timeline timeline =
      told({serving(0), failed_at(100), Input(5000, shop()), found(5001, "node2")});
  const Outage outage = outages_in(timeline).at(0);
  EXPECT_EQ(outage.min_seconds(), 0);
  EXPECT_GT(outage.max_seconds(), 4900);
  EXPECT_EQ(timeline.services.at(0).spans.at(2).state, "unknown");
}

TEST(History, TellsTheOutageOfAnErasedMoveOnlyIfItWasMade) {
  const TestCib moved =
      shop()
          .cib_attribute("epoch", "9")
          .constraints(R"(<rsc_location id="go" rsc="web" node="node3" score="500"/>)");
  const auto outages_if_on = [&](std::string_view node) {
    return outages_in(
        told({serving(0), serving(100, moved), Input(200, moved), found(201, node, moved)}));
  };
  EXPECT_EQ(outages_if_on("node3").at(0).max_seconds(), 102);
  EXPECT_THAT(outages_if_on("node2"), IsEmpty());
}

TEST(History, BlamesAPowerCutOnNoEarlierIncident) {
  TestCib rebooted = TestCib({"node1", "node2", "node3"}).fencing().primitive("web");
  for (const auto* node : {"node1", "node2", "node3"}) {
    rebooted.membership(node, joined_at(950));
  }
  const Timeline timeline = told({serving(0), failed_at(100), Input(1000, rebooted)});
  ASSERT_EQ(timeline.incidents.size(), 2);
  EXPECT_EQ(timeline.incidents[0].outages.at(0).min_seconds(), 0);
  EXPECT_THAT(timeline.incidents[1].cause.description,
              HasSubstr("no input shows it shutting down"));
  EXPECT_EQ(timeline.incidents[1].outages.at(0).min_seconds(), 49);
}

TEST(History, AllowsForADeathDuringMaintenance) {
  const auto outage_if_found_at = [](int second) {
    return outages_in(told({serving(0), serving(100, shop().option("maintenance-mode", "true")),
                            serving(500), failed_at(second)}))
        .at(0);
  };
  EXPECT_EQ(outage_if_found_at(501).earliest, kStart + 90);
  EXPECT_EQ(outage_if_found_at(900).earliest, kStart + 890);
}

TEST(History, KeepsAServiceDownWhoseFailureIsIgnored) {
  const TestCib ignoring = shop().configuration(
      R"(<op_defaults><meta_attributes><nvpair name="on-fail" value="ignore"/></meta_attributes></op_defaults>)");
  const Timeline timeline = told({serving(0, ignoring), failed_at(100, ignoring),
                                  serving(400, ignoring).did("monitor", "web", "node2", 100, 7)});
  EXPECT_FALSE(outages_in(timeline).at(0).ended);
  EXPECT_EQ(outages_in(timeline).at(0).min_seconds(), 299);
}

TEST(History, NamesACleanupAndGivesNoBoundToADeathThatNoMonitorWatched) {
  const TestCib cleaned = shop().cib_attribute("epoch", "9").option("last-lrm-refresh", "2");
  const Timeline timeline =
      told({serving(0, shop().option("last-lrm-refresh", "1")), Input(100, cleaned),
            Input(200, cleaned).did("start", "web", "node2", 101)});
  EXPECT_EQ(timeline.incidents.at(0).cause.description,
            "a cleanup or refresh erased the history of web on node2");
  EXPECT_EQ(outages_in(timeline).at(0).max_seconds(), std::nullopt);
}

TEST(History, TellsAMonitorThatKeepsFailingAsOneIncident) {
  const auto again = [](int second) {
    return Input(second, shop())
        .did("start", "web", "node2", second - 1)
        .did("monitor", "web", "node2", second, 7);
  };
  EXPECT_EQ(told({serving(0), failed_at(100), again(102)}).incidents.size(), 1);
}

TEST(History, ShowsAGapWhereTheDcWasAway) {
  const TestCib returned = shop().membership("node1", joined_at(50));
  const Timeline timeline = told({serving(0), serving(100, returned)});
  EXPECT_EQ(timeline.entries.at(1).kind, Entry::Kind::kGap);
}

TEST(History, CountsWhatALostNodeRanAsDownWithoutFencing) {
  const Timeline timeline =
      told({serving(0, shop().option("stonith-enabled", "false").lost("node2"))});
  EXPECT_EQ(outages_in(timeline).at(0).resource, "web");
}

TEST(History, TellsASplitBrainWhenTheSidesJoin) {
  const TestCib unfenced = shop().option("stonith-enabled", "false");
  const Timeline timeline = told(
      {{"node1/pe-input-0", serving(0, unfenced).xml()},
       {"node1/pe-input-1", serving(100, TestCib(unfenced).lost("node2")).xml()},
       {"node2/pe-input-0",
        serving(104, TestCib(unfenced).cib_attribute("dc-uuid", "2").lost("node1").lost("node3"))
            .xml()},
       {"node1/pe-input-2", serving(130, unfenced).did("start", "web", "node3", 101).xml()}});
  EXPECT_EQ(timeline.incidents.at(0).setbacks.back().description,
            "there was a split brain, with web active on both sides");
}

TestCib shutting_down(TestCib cib, std::initializer_list<std::string_view> nodes) {
  for (const std::string_view node : nodes) cib.transient_attribute(node, "shutdown", "1");
  return cib;
}

TEST(History, TakesARestartDuringMaintenanceForNoOutage) {
  const TestCib held = shop().option("maintenance-mode", "true");
  const TestCib fresh = TestCib({"node1", "node2", "node3"})
                            .fencing()
                            .primitive("web")
                            .option("maintenance-mode", "true");
  const Timeline timeline =
      told({serving(0, held), serving(100, shutting_down(held, {"node1", "node2", "node3"})),
            Input(200, fresh), found(201, "node2", fresh)});
  EXPECT_THAT(outages_in(timeline), IsEmpty());
}

TEST(History, TellsAStopOfTheWholeClusterAsOneIncidentWithItsDowntime) {
  constexpr int kMorning = 30'000;
  const Timeline timeline =
      told({serving(0), serving(100, shutting_down(shop(), {"node3"})),
            serving(110, shutting_down(shop(), {"node1", "node2", "node3"})),
            Input(kMorning, TestCib({"node1", "node2", "node3"}).fencing().primitive("web"))});
  ASSERT_EQ(timeline.incidents.size(), 2);
  EXPECT_EQ(timeline.incidents[0].cause.description,
            "node3, node1 and node2 were told to shut down");
  EXPECT_GT(timeline.incidents[0].outages.at(0).min_seconds(), kMorning - 300);
  Names states;
  for (const Span& span : timeline.services.at(0).spans) states.emplace_back(span.state);
  EXPECT_THAT(states, ElementsAre("running", "unknown", "down"));
}

TEST(History, DoesNotDateAMonitorThatFailedWithItsConnectionByItsRecord) {
  const Timeline timeline =
      told({serving(0), serving(500).did("monitor", "web", "node2", 0, 1).with("op-status", "8"),
            Input(600, shop()).did("start", "web", "node2", 510)});
  EXPECT_EQ(outages_in(timeline).at(0).min_seconds(), 9);
}

TEST(History, BlamesWhatAnAttributeSetsOffOnNoEarlierIncident) {
  const auto pinged = [](std::string_view value) {
    return shop()
        .transient_attribute("node2", "pingd", value)
        .constraints(
            R"(<rsc_location rsc="web"><rule score="-INFINITY"><expression attribute="pingd" operation="eq" value="0"/></rule></rsc_location>)");
  };
  const auto with_mail = [&](int second, std::string_view value) {
    return serving(second, pinged(value).primitive("mail"));
  };
  const Timeline timeline = told({serving(0, pinged("1")), with_mail(100, "1"),
                                  with_mail(130, "0").did("start", "mail", "node3", 101)});
  ASSERT_EQ(timeline.incidents.size(), 2);
  EXPECT_THAT(timeline.incidents[1].cause.description, HasSubstr("pingd of node2"));
}

TEST(History, NamesAFailureThatExpiresAsTheCauseOfAFailBack) {
  const auto failed_over = [](int second) {
    return Input(second, shop()
                             .configuration(R"(<rsc_defaults><meta_attributes>
                    <nvpair name="migration-threshold" value="1"/><nvpair name="failure-timeout" value="5m"/>
                    </meta_attributes></rsc_defaults>)")
                             .transient_attribute("node2", "fail-count-web#monitor_10000", "1")
                             .transient_attribute("node2", "last-failure-web#monitor_10000",
                                                  std::to_string(kStart - 100)))
        .did("monitor", "web", "node2", -100, 7)
        .did("stop", "web", "node2", -99)
        .did("start", "web", "node3", -98);
  };
  EXPECT_EQ(told({failed_over(0), failed_over(201)}).incidents.at(0).cause.description,
            "the failure of web on node2 expired after 5m");
}

TEST(History, BeginsAnIncidentWithTheCleanupJustBeforeItsFirstDecision) {
  const TestCib blocking = shop().configuration(
      R"(<op_defaults><meta_attributes><nvpair name="on-fail" value="block"/></meta_attributes></op_defaults>)");
  const TestCib counted =
      TestCib(blocking).transient_attribute("node2", "fail-count-web#monitor_10000", "1");
  const Timeline timeline =
      told({serving(0, blocking), failed_at(100, counted),
            serving(500, blocking).did("monitor", "web", "node2", 100, 7), Input(501, blocking)});
  EXPECT_THAT(timeline.incidents.at(0).cause.description,
              HasSubstr("it is not recovered, since its on-fail is block"));
  EXPECT_EQ(timeline.incidents.at(1).cause.code, "cleanup");
}

TEST(History, DoesNotShowAServiceRunningThroughARestartWhoseStopIsOverwritten) {
  const TestCib changed = shop()
                              .resources(R"(<primitive id="disk"/>)")
                              .constraints(R"(<rsc_order first="disk" then="web"/>)");
  const Timeline timeline = told(
      {serving(0), serving(100, changed),
       Input(200, changed).did("start", "disk", "node3", 101).did("start", "web", "node2", 150)});
  const Span& span = timeline.services.at(0).spans.at(1);
  EXPECT_EQ(span.state, "unknown");
  EXPECT_EQ(span.from, kStart + 100);
}

TEST(History, ShowsAGapWhereANewDcHasActedBeforeItsFirstInput) {
  const Timeline timeline =
      told({serving(0),
            Input(100, shop().cib_attribute("dc-uuid", "3")).did("start", "web", "node3", 50)});
  EXPECT_EQ(timeline.entries.at(1).kind, Entry::Kind::kGap);
  for (const Span& span : timeline.services.at(0).spans) EXPECT_LE(span.nodes.size(), 1);
}

TEST(History, BlamesWhatADateRuleSetsOffOnNoEarlierIncident) {
  const TestCib timed = shop().constraints(R"(<rsc_location rsc="web"><rule score="-INFINITY">
      <date_expression operation="gt" start="2026-01-01 00:02:00Z"/></rule></rsc_location>)");
  const TestCib grown = TestCib(timed).primitive("mail");
  EXPECT_EQ(told({serving(0, timed), serving(100, grown),
                  serving(130, grown).did("start", "mail", "node3", 101)})
                .incidents.at(1)
                .cause.code,
            "decision");
}

TEST(History, KeepsOneOutageThroughAStartThatACleanupHasErased) {
  const TestCib fresh = shop();
  const Timeline timeline = told({serving(0), failed_at(100), Input(110, fresh),
                                  Input(120, fresh).did("start", "web", "node2", 111, 1),
                                  Input(200, fresh).did("start", "web", "node3", 130)});
  ASSERT_EQ(outages_in(timeline).size(), 1);
  EXPECT_EQ(outages_in(timeline)[0].min_seconds(), 29);
}

TEST(History, TellsFencingThatTookASecondAttempt) {
  const Timeline timeline =
      told({serving(0), serving(100, shop().lost("node2")), serving(130, shop().lost("node2"))});
  EXPECT_EQ(timeline.incidents.at(0).setbacks.at(0).description,
            "node2 was not fenced at the first attempt");
}

TEST(History, NamesANodeThatIsLostInTheMiddleOfAMove) {
  const TestCib pinned =
      shop().constraints(R"(<rsc_location id="pin" rsc="web" node="node3" score="INFINITY"/>)");
  const Timeline timeline =
      told({serving(0), serving(100, pinned), serving(110, TestCib(pinned).lost("node3"))});
  EXPECT_EQ(timeline.incidents.at(0).setbacks.at(0).description, "node3 was lost");
}

TEST(History, TakesBackTheOutageOfWhatRanOnBeyondAPartition) {
  const TestCib alone = shop().lost("node2").lost("node3").cib_attribute("have-quorum", "0");
  EXPECT_THAT(outages_in(told({serving(0), serving(100, alone), serving(200)})), IsEmpty());
}

TEST(History, ShowsAGapWhereAnotherControllerHasActed) {
  const std::string key = concat({"1:1:0:", std::string(36, 'b')});
  const Timeline timeline =
      told({serving(0),
            Input(100, shop()).did("start", "web", "node3", 50).with("transition-key", key)});
  EXPECT_EQ(timeline.entries.at(1).kind, Entry::Kind::kGap);
}

TEST(History, DoesNotBeginWithAFailureThatWasRecoveredBeforeTheFirstInput) {
  const Timeline timeline = told(
      {Input(30, shop()).did("monitor", "web", "node2", 0, 7).did("start", "web", "node2", 2)});
  EXPECT_THAT(codes_of(timeline.entries.at(0)), IsEmpty());
}

TEST(History, TakesANodeThatGoesWithoutBeingAskedAsLost) {
  const Timeline timeline = told(
      {serving(0),
       serving(100, shop().membership(
                        "node3", R"(in_ccm="false" crmd="offline" join="down" expected="down")"))});
  EXPECT_EQ(timeline.incidents.at(0).cause.description, "node3 was lost");
}

TEST(History, RefusesTheInputsOfTwoClusters) {
  const std::optional<Refusal> refusal =
      refusal_of([] { told({serving(0), Input(5, TestCib({"east", "west"}))}); });
  ASSERT_TRUE(refusal);
  EXPECT_THAT(refusal->what(), HasSubstr("pe-input-0 and pe-input-1 have no node in common"));
}

TEST(History, TellsTheOutageOfAShutdownWhoseStopsTheRebootErased) {
  const Timeline timeline = told({serving(0), serving(100, shutting_down(shop(), {"node2"})),
                                  Input(200, shop()).did("start", "web", "node3", 104)});
  EXPECT_EQ(outages_in(timeline).at(0).max_seconds(), 5);
  EXPECT_THAT(timeline.services.at(0).spans.back().nodes, ElementsAre("node3"));
}

TEST(History, ShowsAGapAndNoRestartWhereOnlyAnotherDcsInputsAreMissing) {
  TestCib later = TestCib({"node1", "node2", "node3"}).fencing().primitive("web");
  for (const auto* node : {"node1", "node2", "node3"}) later.membership(node, joined_at(90));
  const Timeline timeline = told({serving(0), Input(100, later).did("start", "web", "node3", 30)});
  EXPECT_EQ(timeline.entries.at(1).kind, Entry::Kind::kGap);
  EXPECT_THAT(codes_of(timeline.entries.at(2)), Not(::testing::Contains("cluster-started")));
}

TEST(History, EndsAnOutageWithAStartThatFollowsACleanup) {
  const Timeline timeline = told({serving(0), failed_at(100), Input(105, shop()),
                                  Input(500, shop()).did("start", "web", "node2", 120)});
  ASSERT_EQ(outages_in(timeline).size(), 1);
  EXPECT_EQ(outages_in(timeline)[0].min_seconds(), 19);
  EXPECT_EQ(outages_in(timeline)[0].max_seconds(), 31);
}

TEST(History, TakesARefreshOfARemoteConnectionForNoLoss) {
  const TestCib remote =
      shop()
          .resources(R"(<primitive id="far" class="ocf" provider="pacemaker" type="remote"/>)")
          .remote_state("far");
  const Timeline timeline =
      told({Input(0, remote).did("start", "far", "node1", -60).did("start", "web", "far", -50),
            Input(100, remote).did("start", "web", "far", -50)});
  EXPECT_THAT(codes_of(timeline.entries.at(1)),
              Not(::testing::Contains(::testing::AnyOf("node-lost", "node-left"))));
  EXPECT_THAT(outages_in(timeline), IsEmpty());
}

TEST(History, HidesAnotherResourcesPasswordInAnExitReason) {
  const TestCib cib = shop().resources(R"(<primitive id="db"><instance_attributes>
      <nvpair name="password" value="hunter2"/></instance_attributes></primitive>)");
  for (const auto* reason : {"tried hunter2", "mysql -u root -phunter3", "ipmitool -P hunter3",
                             "curl -u me:hunter3", "sqlplus sys/hunter3@db"}) {
    const Timeline timeline = told({failed_at(100, cib).with("exit-reason", reason)});
    EXPECT_EQ(timeline.incidents.at(0).cause.exit_reason, "****") << reason;
  }
}

TEST(History, EndsTheOutageOfAMoveBeforeItsTargetIsFenced) {
  const auto moved = [](TestCib cib) {
    return cib.cib_attribute("epoch", "9")
        .constraints(R"(<rsc_location id="go" rsc="web" node="node3" score="500"/>)");
  };
  const TestCib fenced = moved(shop()).membership(
      "node3", R"(in_ccm="false" crmd="offline" join="down" expected="down")");
  const Timeline timeline = told({serving(0), serving(100, moved(shop())),
                                  serving(900, fenced).did("stop", "web", "node2", 101),
                                  serving(950, fenced).did("start", "web", "node2", 901)});
  ASSERT_THAT(outages_in(timeline), Not(IsEmpty()));
  for (const Outage& outage : outages_in(timeline)) EXPECT_LT(outage.min_seconds(), 5);
}

TEST(History, DatesTheDeathOfWhatWasLeftOnARebootedNodeFromItsShutdown) {
  const TestCib drained = shop().node_attribute("node2", "standby", "on");
  const TestCib held = shop().option("maintenance-mode", "true");
  const Timeline timeline =
      told({serving(50, held), serving(100, shutting_down(held, {"node2"})), Input(200, held),
            Input(300, drained), Input(400, drained).did("start", "web", "node3", 301)});
  EXPECT_LE(outages_in(timeline).at(0).earliest, kStart + 100);
  EXPECT_THAT(timeline.services.at(0).spans.back().nodes, ElementsAre("node3"));
}

TEST(History, GoesBackByTheMonitorsIntervalForADeathThatARefreshFinds) {
  const Timeline timeline =
      told({serving(0).did("monitor", "web", "node2", -49), Input(100, shop()),
            Input(200, shop()).did("start", "web", "node2", 101)});
  EXPECT_EQ(outages_in(timeline).at(0).earliest, kStart + 90);
}

TEST(History, ShowsOnePrimaryAfterASwitchoverWhoseDemotionWasErased) {
  const auto scored = [](std::string_view second_score) {
    return TestCib()
        .resources(
            R"(<clone id="dbs"><meta_attributes><nvpair name="promotable" value="true"/></meta_attributes>
                                  <primitive id="db"/></clone>)")
        .transient_attribute("node1", "master-db", "10")
        .transient_attribute("node2", "master-db", second_score);
  };
  const auto before = [&](int second, std::string_view score) {
    return Input(second, scored(score))
        .did("promote", "db", "node1", -50)
        .did("start", "db", "node2", -50);
  };
  const Timeline timeline = told({before(0, "5"), before(100, "500"),
                                  Input(200, scored("500")).did("promote", "db", "node2", 102)});
  for (const Span& span : timeline.services.at(0).spans) EXPECT_LE(span.promoted_nodes.size(), 1);
  EXPECT_EQ(outages_in(timeline).at(0).max_seconds(), 3);
}

TEST(History, TakesAStopThatWasAskedForAsNoOutage) {
  const TestCib stopped =
      shop()
          .cib_attribute("epoch", "9")
          .configuration(
              R"(<rsc_defaults><meta_attributes><nvpair name="target-role" value="Stopped"/></meta_attributes></rsc_defaults>)");
  const Timeline timeline = told(
      {serving(0), serving(100, stopped), serving(500, stopped).did("stop", "web", "node2", 101)});
  EXPECT_THAT(timeline.incidents.at(0).outages, IsEmpty());
  EXPECT_EQ(timeline.services.at(0).spans.back().state, "stopped");
}

TEST(History, ShowsTwoDcsAsAPartitionInWhichTheServiceStayedUp) {
  const Timeline timeline =
      told({{"node1/pe-input-0", serving(0).xml()},
            {"node1/pe-input-1", serving(100, shop().lost("node2")).xml()},
            {"node2/pe-input-0", serving(104, shop()
                                                  .cib_attribute("dc-uuid", "2")
                                                  .cib_attribute("have-quorum", "0")
                                                  .lost("node1")
                                                  .lost("node3"))
                                     .xml()}});
  ASSERT_EQ(timeline.incidents.size(), 1);
  EXPECT_TRUE(timeline.incidents[0].partition);
  EXPECT_THAT(timeline.incidents[0].outages, IsEmpty());
  EXPECT_THAT(timeline.entries[1].side, ElementsAre("node1", "node3"));
  EXPECT_THAT(timeline.entries[2].side, ElementsAre("node2"));
}

TEST(History, NarrowsByTimeResourceAndNode) {
  const auto incidents = [](const Focus& focus) {
    Timeline timeline = told(crash());
    narrow(timeline, focus);
    return timeline.incidents.size();
  };
  EXPECT_EQ(incidents({.resources = {"web"}}), 1);
  EXPECT_EQ(incidents({.nodes = {"node3"}}), 1);
  EXPECT_EQ(incidents({.nodes = {"node1"}}), 0);
  EXPECT_EQ(incidents({.to = kStart + 50}), 0);
  EXPECT_EQ(incidents({.from = kStart + 105}), 1);
  EXPECT_THROW(incidents({.resources = {"wbe"}}), Refusal);
}

// Seven inputs that are all alike, but for number 3.
std::vector<std::pair<std::string, std::string>> run_with(const std::string& odd) {
  std::vector<std::pair<std::string, std::string>> files;
  files.reserve(7);
  for (int number = 0; number < 7; ++number) {
    files.emplace_back("pe-input-" + std::to_string(number),
                       number == 3 ? odd : serving(100 * number).xml());
  }
  return files;
}

TEST(History, DatesEachInputOfARunByItsOwnContents) {
  const Timeline timeline = told(run_with(serving(320, shop().lost("node3")).xml()));
  ASSERT_GT(timeline.entries.size(), 1);
  EXPECT_EQ(timeline.entries[0].idle_inputs, 2);
  EXPECT_EQ(timeline.entries[1].time, kStart + 320);
}

TEST(History, OrdersByDateWhereTheNumbersOfARunMislead) {
  const Timeline timeline = told(run_with(serving(900, shop().lost("node3")).xml()));
  EXPECT_EQ(timeline.inputs, 7);
  EXPECT_EQ(timeline.entries.back().input, "pe-input-3");
  EXPECT_EQ(timeline.to, kStart + 900);
}

TEST(History, ReportsAnUnreadableInputInTheMiddleOfARun) {
  const Timeline timeline = told(run_with("BZh9 and no more"));
  EXPECT_EQ(timeline.inputs, 6);
  ASSERT_GT(timeline.entries.size(), 1);
  EXPECT_EQ(timeline.entries[1].kind, Entry::Kind::kDamaged);
  EXPECT_EQ(timeline.entries[1].time, kStart + 200);
}

TEST(History, ReadsAnOptionFromTheSetThatTheSchedulerHeeds) {
  const auto state_under = [](std::string_view heeded, std::string_view overruled) {
    std::string xml = Input(100, shop().option("stop-all-resources", heeded))
                          .did("stop", "web", "node2", 90)
                          .xml();
    xml.insert(xml.find("<cluster_property_set"),
               concat({R"(<cluster_property_set id="old"><nvpair id="stops" )",
                       R"(name="stop-all-resources" value=")", overruled,
                       R"("/></cluster_property_set>)"}));
    const Timeline timeline = told({{"pe-input-0", serving(0).xml()}, {"pe-input-1", xml}});
    return timeline.services.at(0).spans.back().state;
  };
  EXPECT_EQ(state_under("false", "true"), "down");
  EXPECT_EQ(state_under("true", "false"), "stopped");
}

Names setbacks_of(const Incident& incident) {
  Names texts;
  for (const Change& each : incident.setbacks) texts.push_back(each.description);
  return texts;
}

TestCib with_ban(TestCib cib, std::string_view node) {
  return cib.constraints(concat({R"(<rsc_location id="cli-ban-web-on-)", node,
                                 R"(" rsc="web" score="-INFINITY" node=")", node, R"("/>)"}));
}

TEST(History, NamesTheForgottenBanThatKeptAServiceDown) {
  const TestCib banned = with_ban(with_ban(shop(), "node1"), "node3");
  const Timeline timeline = told({serving(0, banned), serving(100, TestCib(banned).lost("node2"))});
  EXPECT_THAT(setbacks_of(timeline.incidents.at(0)),
              ElementsAre(HasSubstr("cli-ban-web-on-node1 bans")));
}

TEST(History, NamesEachEditOfOneCommand) {
  const TestCib banned = with_ban(with_ban(shop(), "node2"), "node3").cib_attribute("epoch", "9");
  const Incident incident = told({serving(0), serving(100, banned)}).incidents.at(0);
  EXPECT_THAT(incident.cause.description, HasSubstr("cli-ban-web-on-node2"));
  EXPECT_THAT(setbacks_of(incident), ElementsAre(HasSubstr("cli-ban-web-on-node3")));
}

TEST(History, SaysWhenAFailCountReachesItsThreshold) {
  const TestCib cib = shop().configuration(
      R"(<rsc_defaults><meta_attributes><nvpair name="migration-threshold" value="2"/></meta_attributes></rsc_defaults>)");
  const TestCib counted =
      TestCib(cib).transient_attribute("node2", "fail-count-web#monitor_10000", "2");
  const Timeline timeline =
      told({serving(0, cib), serving(100, counted).did("monitor", "web", "node2", 100, 7)});
  EXPECT_THAT(setbacks_of(timeline.incidents.at(0)),
              ElementsAre(HasSubstr("migration-threshold 2")));
}

TEST(History, SaysThatMaintenanceMayHaveHiddenAFailure) {
  const TestCib ended = shop().option("maintenance-mode", "false").cib_attribute("epoch", "9");
  const Timeline timeline =
      told({serving(0, shop().option("maintenance-mode", "true")), serving(99, ended),
            serving(100, ended).did("monitor", "web", "node2", 100, 7)});
  EXPECT_THAT(setbacks_of(timeline.incidents.at(0)),
              ElementsAre(HasSubstr("maintenance had just ended")));
}

TEST(History, SaysThatAServiceHadStoppedBeforeMaintenanceEnded) {
  const TestCib ended = shop().option("maintenance-mode", "false").cib_attribute("epoch", "9");
  const Timeline timeline = told({serving(0, shop().option("maintenance-mode", "true")),
                                  Input(100, TestCib(ended).probed()),
                                  Input(200, ended).did("start", "web", "node2", 101)});
  EXPECT_THAT(setbacks_of(timeline.incidents.at(0)), ElementsAre("web had stopped before that"));
}

TEST(History, TellsAStartThatFailsOnSeveralNodesOnce) {
  const Timeline timeline = told(
      {serving(0), failed_at(100), failed_at(102).did("start", "web", "node3", 101, 1),
       failed_at(104).did("start", "web", "node3", 101, 1).did("start", "web", "node1", 103, 1)});
  EXPECT_THAT(setbacks_of(timeline.incidents.at(0)),
              ElementsAre(HasSubstr("the start of web failed on node3 and node1: ")));
}

TEST(History, AddsUpTheFailCountsOfAllOperations) {
  const TestCib once = shop().transient_attribute("node2", "fail-count-web#monitor_10000", "1");
  const Timeline timeline = told(
      {serving(0, once),
       serving(9, TestCib(once).transient_attribute("node2", "fail-count-web#demote_0", "1"))});
  EXPECT_EQ(timeline.entries.at(1).changes.at(0).description,
            "the fail count of web on node2 is 2");
}

TEST(History, SaysThatAFencingHadToBeDecidedAgain) {
  const auto setbacks_if_again_at = [](int second) {
    return setbacks_of(
        told({serving(0), serving(100, shop().lost("node2")), serving(second, shop().lost("node2")),
              Input(200, shop().offline("node2")).did("start", "web", "node3", 150)})
            .incidents.at(0));
  };
  EXPECT_THAT(setbacks_if_again_at(110), ElementsAre("node2 was not fenced at the first attempt"));
  EXPECT_THAT(setbacks_if_again_at(101), IsEmpty());
}

TEST(History, BeginsAnOutageWhereASideWithoutQuorumGaveUp) {
  const TestCib cut_off = shop()
                              .cib_attribute("dc-uuid", "2")
                              .cib_attribute("have-quorum", "0")
                              .lost("node1")
                              .lost("node3");
  const Timeline timeline =
      told({{"node1/pe-input-0", serving(0).xml()},
            {"node1/pe-input-1", serving(100, shop().lost("node2")).xml()},
            {"node2/pe-input-0", serving(101, cut_off).xml()},
            {"node1/pe-input-2", serving(120, shop().lost("node2")).xml()},
            {"node1/pe-input-3",
             Input(200, shop().offline("node2")).did("start", "web", "node3", 130).xml()}});
  EXPECT_EQ(timeline.incidents.at(0).outages.at(0).earliest, kStart + 101);
}

TEST(History, DoubtsTheOutagesThatOnlyASideWithoutQuorumShows) {
  const TestCib alone = shop().cib_attribute("have-quorum", "0").lost("node2").lost("node3");
  const Timeline cut_off = told({serving(0), serving(100, alone)});
  ASSERT_THAT(cut_off.incidents.back().outages, Not(IsEmpty()));
  EXPECT_TRUE(cut_off.incidents.back().is_one_sided);
  EXPECT_FALSE(
      told({serving(0), serving(100, shop().lost("node2"))}).incidents.back().is_one_sided);
}

TEST(History, TellsNoOutageOrSetbackFromWithinAGap) {
  const TestCib leaving = shutting_down(shop(), {"node1"});
  const TestCib returned = shop().membership("node1", joined_at(50));
  const Timeline timeline = told({serving(0, leaving), Input(500, TestCib(returned).lost("node3"))
                                                           .did("stop", "web", "node2", 100)
                                                           .did("start", "web", "node3", 101, 1)
                                                           .did("start", "web", "node1", 110)});
  ASSERT_EQ(timeline.incidents.size(), 2);
  EXPECT_THAT(timeline.incidents[0].outages, IsEmpty());
  EXPECT_THAT(setbacks_of(timeline.incidents[1]), IsEmpty());
}

}  // namespace
}  // namespace forebeat::history
