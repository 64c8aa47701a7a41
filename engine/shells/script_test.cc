#include "engine/shells/script.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/scenario/edits.h"
#include "engine/scheduler/scheduler.h"
#include "engine/shells/outline_test.h"
#include "engine/shells/steering.h"
#include "engine/shells/writing/commands.h"
#include "engine/testing/test_cib.h"

namespace forebeat::shells {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Kind = scenario::Change::Kind;

TestCib shop() {
  return TestCib()
      .primitive("vip", {{"priority", "1"}})
      .resources(
          R"(<group id="web"><primitive id="fs"><meta_attributes><nvpair name="target-role" value="Stopped"/>
                    </meta_attributes></primitive><primitive id="app"/></group>)")
      .constraints(R"(<rsc_order id="o" first="vip" then="web"/>)")
      .running("vip", "node1");
}

ClusterStatus status_of(const Document& cib) {
  return load_status(cib, {.now = {.epoch = TestCib::kNow}});
}

// The configuration after each stage. Nothing is scheduled in between.
std::vector<Stage> stages_of(std::string_view text, Language language,
                             const TestCib& cluster = shop()) {
  Document cib = cluster.document();
  const ClusterStatus status = status_of(cib);
  std::vector<Stage> stages;
  for (Script script(text, language); !script.done();) {
    stages.push_back(script.next({cib, status, TestCib::kNow}, {}, Draft::Lines::kOfText));
    scenario::replace_configuration(cib, *stages.back().step.proposal);
  }
  return stages;
}

std::vector<std::string> story_of(std::string_view text, std::string_view id,
                                  Language language = Language::kPcs,
                                  const TestCib& cluster = shop()) {
  std::vector<std::string> story;
  for (const Stage& stage : stages_of(text, language, cluster))
    story.push_back(outline(*stage.step.proposal, id));
  return story;
}

TEST(Script, SettlesBeforeACommandThatTakesAnotherBack) {
  const std::string commands =
      "pcs node standby node1\npcs resource meta vip a=1\npcs node unstandby node1\n";
  EXPECT_THAT(story_of(commands, "nodes-1"),
              ElementsAre("instance_attributes [standby=on]", "instance_attributes"));
  EXPECT_EQ(
      stages_of(
          "pcs -f f node standby node1\npcs -f f node unstandby node1\npcs cluster cib-push f",
          Language::kPcs)
          .size(),
      1);
  EXPECT_EQ(
      stages_of("pcs node standby node1 --wait\npcs node standby node2", Language::kPcs).size(), 2);
}

TEST(Script, MovesAsThePcsOfTheClustersReleaseDoes) {
  const std::string constraint =
      "rsc_location cli-prefer-vip rsc=vip role=Started node=node2 score=INFINITY";
  EXPECT_THAT(story_of("pcs resource move vip node2", "cli-prefer-vip"),
              ElementsAre(constraint, "none"));
  EXPECT_THAT(story_of("pcs resource move vip node2", "cli-prefer-vip", Language::kPcs,
                       shop().option("dc-version", "2.1.7-5.el8")),
              ElementsAre(constraint));
}

TEST(Script, BansFromWhereTheResourceRunsUntilItsLifetimeEnds) {
  ASSERT_THAT(nodes_running(status_of(shop().document()), "vip", false), ElementsAre("node1"));
  EXPECT_THAT(story_of("pcs resource ban vip lifetime=PT1H", "cli-ban-vip-on-node1").back(),
              HasSubstr("end=2026-01-01 01:00:00Z"));
}

TEST(Script, StopsAResourceBeforeDeletingIt) {
  EXPECT_THAT(story_of("pcs resource delete vip", "vip"),
              ElementsAre(HasSubstr("target-role=Stopped"), "none"));
  EXPECT_EQ(stages_of("\npcs resource delete vip --force", Language::kPcs).front().removals.at("o"),
            2);
}

TEST(Script, EnablesAsEachToolDoes) {
  EXPECT_THAT(story_of("pcs resource enable web", "fs").back(), HasSubstr("Stopped"));
  EXPECT_THAT(story_of("crm resource start web", "fs", Language::kCrm).back(),
              ::testing::Not(HasSubstr("Stopped")));
}

TEST(Script, LoadsCrmTextOverWhatIsThere) {
  const std::string text = "group web app\nprimitive vip lsb:x\nproperty a=b\nclone vips vip";
  EXPECT_EQ(story_of(text, "vip", Language::kCrm).back(), "primitive vip class=lsb type=x");
  EXPECT_THAT(story_of(text, "web", Language::kCrm).back(), ::testing::Not(HasSubstr("fs")));
  EXPECT_THAT(story_of(text, "crm_config", Language::kCrm).back(),
              HasSubstr("stonith-enabled=false, a=b"));
  EXPECT_THAT(story_of(text, "o", Language::kCrm).back(), HasSubstr("first=vips"));
}

TEST(Script, MergesANodeThatIsDeclaredByItsNameAlone) {
  const TestCib cluster = shop().node_attribute("node1", "rack", "1");
  EXPECT_THAT(story_of("node node1 attributes a=b", "nodes", Language::kCrm, cluster).back(),
              HasSubstr("[a=b, rack=1]"));
  EXPECT_THAT(story_of("node 1: node1 attributes a=b", "nodes", Language::kCrm, cluster).back(),
              HasSubstr("[a=b]"));
}

TEST(Script, LeavesACleanupToTheCluster) {
  const std::vector<Stage> stages = stages_of("crm resource cleanup app node2", Language::kCrm);
  EXPECT_THAT(stages.front().step.changes,
              ElementsAre(scenario::Change{
                  .kind = Kind::kCleanup, .resource = "web", .node = "node2", .line = 1}));
}

TEST(Script, CleansUpOnlyWhatHasFailedIfNothingIsNamed) {
  const TestCib cluster = shop().transient_attribute("node1", "fail-count-app#start_0", "1");
  EXPECT_THAT(stages_of("pcs resource cleanup", Language::kPcs, cluster).front().step.changes,
              ElementsAre(scenario::Change{.kind = Kind::kCleanup, .resource = "web", .line = 1}));
}

TEST(Script, RefreshesEverythingIfNothingIsNamed) {
  EXPECT_THAT(stages_of("crm resource refresh", Language::kCrm).front().step.changes,
              ElementsAre(scenario::Change{.kind = Kind::kRefresh, .resource = "vip", .line = 1},
                          scenario::Change{.kind = Kind::kRefresh, .resource = "web", .line = 1}));
}

TEST(Script, RefusesAnUnknownNodeAndAnUnnamedOne) {
  for (const char* text :
       {"pcs node standby node9", "pcs node standby", "pcs resource ban vip node9"}) {
    EXPECT_THAT(refused([&] { stages_of(text, Language::kPcs); }).diagnostic().message,
                HasSubstr("line 1: "))
        << text;
  }
}

TEST(LayOver, GivesTextTheNodesIdsAndOrderOfTheCluster) {
  const Document current = shop().document();
  const Cib proposal = read_cib_or_text(
      "property stonith-enabled=false\nprimitive fs Dummy meta target-role=Stopped\nprimitive app "
      "Dummy\n"
      "group web fs app\norder o vip:start web\nprimitive vip Dummy meta priority=1\n");
  const Document laid = lay_over(proposal, current);
  for (const char* section : {"nodes", "resources", "constraints"}) {
    EXPECT_EQ(outline(laid, section), outline(current, section));
  }
  EXPECT_EQ(find_element(laid.root(), "meta_attributes")->id(),
            find_element(current.root(), "meta_attributes")->id());
}

std::vector<std::string> written(const scenario::Change& change, Language language,
                                 const TestCib& cluster = shop()) {
  const Document cib = cluster.document();
  return commands_for(change, language, cib, status_of(cib));
}

TEST(Commands, SuitTheRelease) {
  const scenario::Change move{.kind = Kind::kMove, .resource = "vip", .node = "node2"};
  EXPECT_THAT(written(move, Language::kPcs),
              ElementsAre("pcs resource move-with-constraint vip node2"));
  EXPECT_THAT(written(move, Language::kPcs, shop().option("dc-version", "2.1.7-5.el8")),
              ElementsAre("pcs resource move vip node2"));
  EXPECT_THAT(written(move, Language::kCrm), ElementsAre("crm resource move vip node2"));
}

TEST(Commands, MoveAnUnmanagedGroupWithoutTheToolThatRefusesTo) {
  EXPECT_THAT(written({.kind = Kind::kMove, .resource = "web", .node = "node2"}, Language::kPcs,
                      shop().running("fs", "node1").option("maintenance-mode", "true")),
              ElementsAre(HasSubstr("--clear"), HasSubstr(R"(id="cli-prefer-web" rsc="web")")));
}

TEST(Commands, KeepCrmFromStoppingTheRestOfAGroupOrSayThatItWill) {
  EXPECT_THAT(written({.kind = Kind::kRemove, .name = "fs"}, Language::kCrm),
              ElementsAre(HasSubstr("cibadmin --delete")));
  EXPECT_THAT(written({.kind = Kind::kRemove, .name = "vip"}, Language::kCrm),
              ElementsAre(HasSubstr("# crm first stops it"), "crm --force configure delete vip"));
}

TEST(Commands, AreNoneForWhatChangesNothingAndWouldFail) {
  EXPECT_TRUE(
      written({.kind = Kind::kMove, .resource = "vip", .node = "node1"}, Language::kPcs).empty());
  EXPECT_TRUE(
      written({.kind = Kind::kParam, .resource = "vip", .name = "a"}, Language::kCrm).empty());
  EXPECT_TRUE(written({.kind = Kind::kNodeAttribute, .node = "node1", .name = "a"}, Language::kPcs)
                  .empty());
}

TEST(Commands, AlsoEnableTheMembersOfAGroup) {
  EXPECT_THAT(written({.kind = Kind::kEnable, .resource = "web"}, Language::kPcs),
              ElementsAre("pcs resource meta fs target-role=Started", "pcs resource enable web"));
}

TEST(Commands, GiveCrmNoQuote) {
  for (const Kind kind : {Kind::kNodeAttribute, Kind::kMeta, Kind::kOption}) {
    const scenario::Change change{
        .kind = kind, .resource = "vip", .node = "node1", .name = "a", .value = "it's"};
    EXPECT_THAT(written(change, Language::kCrm), ElementsAre(::testing::StartsWith("crm_")));
  }
}

TEST(Commands, QuoteForAShellAndHoldNoSecret) {
  EXPECT_THAT(written({.kind = Kind::kMeta, .resource = "vip", .name = "a", .value = "it's $(x)"},
                      Language::kPcs),
              ElementsAre("pcs resource meta vip 'a=it'\\''s $(x)'"));
  EXPECT_THAT(
      written({.kind = Kind::kParam, .resource = "vip", .name = "password", .value = "s3cret"},
              Language::kCrm),
      ElementsAre("crm resource param vip set password \"${VALUE_OF_PASSWORD:?}\""));
  const std::string xml =
      R"(<primitive id="f" class="stonith" type="x"><instance_attributes id="s">)"
      R"(<nvpair id="p" name="password" value="s3cret"/></instance_attributes></primitive>)";
  EXPECT_THAT(written({.kind = Kind::kAdd, .value = xml}, Language::kPcs),
              ElementsAre(HasSubstr("value=\"'\"${VALUE_OF_PASSWORD:?}\"'\"/>")));
}

TEST(Commands, AddAConstraintThatReadsBack) {
  const scenario::Change add{
      .kind = Kind::kAdd,
      .value = R"(<rsc_colocation id="c" rsc="web" with-rsc="vip" score="-INFINITY"/>)"};
  for (const Language language : {Language::kPcs, Language::kCrm}) {
    EXPECT_THAT(story_of(written(add, language).front(), "c", language).back(),
                ::testing::AllOf(HasSubstr("rsc=web with-rsc=vip"), HasSubstr("score=-INFINITY")));
  }
}

constexpr std::string_view kStarted = R"(<nvpair name="target-role" value="Started"/>)";

// `web` has these sets, and may refer to the one of `owner`.
TestCib with_sets(std::string_view sets) {
  return TestCib().resources(
      concat({R"(<primitive id="owner"><meta_attributes id="shared">)", kStarted,
              R"(</meta_attributes></primitive><primitive id="web">)", sets, "</primitive>"}));
}

TEST(Script, WritesIntoTheSetThatTheToolWould) {
  const TestCib cib = with_sets(R"(<meta_attributes id="a"/><meta_attributes id="b"/>)");
  const auto after = [&](std::string_view text, Language language) {
    return story_of(text, "web", language, cib).back();
  };
  const std::string set = "meta_attributes [target-role=Stopped]";
  EXPECT_THAT(after("pcs resource disable web", Language::kPcs),
              HasSubstr(concat({"[", set, ", meta_attributes]"})));
  EXPECT_THAT(after("crm resource stop web", Language::kCrm),
              HasSubstr(concat({"[", set, ", ", set, "]"})));
  EXPECT_THAT(after("crm resource meta web set target-role Stopped", Language::kCrm),
              HasSubstr(concat({"[meta_attributes, meta_attributes, ", set, "]"})));
}

TEST(Script, RefusesWhereTheToolFailsOnSets) {
  const TestCib referring = with_sets(R"(<meta_attributes id-ref="shared"/>)");
  EXPECT_THROW(stages_of("pcs resource disable web", Language::kPcs, referring), Refusal);
  EXPECT_THROW(stages_of("crm resource stop web", Language::kCrm, referring), Refusal);
  const std::string set = concat({"<meta_attributes>", kStarted, "</meta_attributes>"});
  EXPECT_THROW(stages_of("crm resource meta web set target-role Stopped", Language::kCrm,
                         with_sets(set + set)),
               Refusal);
}

TEST(Script, RefusesWhatPcsIsKnownToRefuse) {
  const auto problem = [](std::string_view text, const TestCib& cib = shop()) {
    return refused([&] { stages_of(text, Language::kPcs, cib); }).diagnostic().message;
  };
  EXPECT_THAT(problem("pcs constraint order vip then web kind=Optional"),
              HasSubstr("duplicate of o"));
  EXPECT_NO_THROW(
      stages_of("pcs constraint order vip then web --force\npcs constraint order stop vip then web",
                Language::kPcs));
  EXPECT_THAT(problem("pcs constraint colocation add vip with web\npcs constraint colocation add "
                      "vip with web score=5"),
              HasSubstr("line 2: pcs refuses"));
  EXPECT_THAT(problem("pcs constraint colocation add vip with master web"),
              HasSubstr("only as Promoted"));
  EXPECT_THAT(problem("pcs resource restart vip", shop().option("maintenance-mode", "true")),
              HasSubstr("vip is unmanaged"));
}

TEST(Script, WarnsOfADisableThatIsOverruled) {
  const auto warning = [](const TestCib& cib) {
    return stages_of("pcs resource disable web", Language::kPcs, cib)
        .front()
        .diagnostics.at(0)
        .message;
  };
  EXPECT_THAT(warning(with_sets(R"(<meta_attributes/><meta_attributes id-ref="shared"/>)")),
              HasSubstr("only the first set of web"));
  EXPECT_THAT(
      warning(TestCib().resources(concat({R"(<group id="web"><primitive id="fs"><meta_attributes>)",
                                          kStarted, "</meta_attributes></primitive></group>"}))),
      HasSubstr("fs is not disabled with web"));
}

TEST(Commands, AreCibadminsWhereAReferenceOrARuleHasASay) {
  const scenario::Change disable{.kind = Kind::kDisable, .resource = "web"};
  for (const Language language : {Language::kPcs, Language::kCrm}) {
    EXPECT_THAT(
        written(disable, language, with_sets(R"(<meta_attributes id-ref="shared"/>)")),
        ElementsAre(HasSubstr(
            R"(<primitive id="web"><meta_attributes id="web-meta_attributes" score="INFINITY"><nvpair)")));
    EXPECT_THAT(
        written(
            disable, language,
            with_sets(
                R"(<meta_attributes><rule><date_expression operation="lt" end="2020-01-01"/></rule></meta_attributes>)")),
        ElementsAre(HasSubstr(R"(<meta_attributes id="web-meta_attributes"><nvpair)")));
    EXPECT_THAT(written({.kind = Kind::kMeta, .resource = "owner", .name = "target-role"}, language,
                        with_sets(R"(<meta_attributes id-ref="shared"/>)")),
                ElementsAre(HasSubstr("cibadmin --delete --scope resources")));
  }
}

TEST(Commands, NeverExposeTheValueOfATemplate) {
  const TestCib cib = TestCib().resources(R"(
      <template id="vm" class="ocf" provider="pacemaker" type="Dummy"><meta_attributes>
        <nvpair name="target-role" value="Stopped"/><nvpair name="maintenance" value="true"/></meta_attributes></template>
      <primitive id="off" template="vm"/>
      <primitive id="on" template="vm"><meta_attributes><nvpair name="target-role" value="Started"/>
        <nvpair name="maintenance" value="false"/></meta_attributes></primitive>)");
  const auto commands = [&](const scenario::Change& change) {
    return written(change, Language::kPcs, cib);
  };
  EXPECT_THAT(commands({.kind = Kind::kEnable, .resource = "on"}), ElementsAre());
  EXPECT_THAT(commands({.kind = Kind::kUnmaintenance, .name = "on"}), ElementsAre());
  EXPECT_THAT(commands({.kind = Kind::kEnable, .resource = "off"}),
              ElementsAre(HasSubstr(R"(value="Started")")));
  EXPECT_THAT(commands({.kind = Kind::kUnmaintenance, .name = "off"}),
              ElementsAre(HasSubstr(R"(value="false")")));
}

TEST(Commands, LeaveTheMaintenanceOfAGroupToTheGroup) {
  const TestCib cib = TestCib().resources(R"(<group id="web">
      <meta_attributes><nvpair name="maintenance" value="true"/></meta_attributes><primitive id="fs"/>
      <primitive id="app"><meta_attributes><nvpair name="maintenance" value="true"/></meta_attributes></primitive></group>)");
  EXPECT_THAT(written({.kind = Kind::kUnmaintenance, .name = "fs"}, Language::kPcs, cib),
              ElementsAre());
  EXPECT_THAT(written({.kind = Kind::kUnmaintenance, .name = "app"}, Language::kPcs, cib),
              ElementsAre("pcs resource meta app maintenance=false"));
}

TEST(Commands, KeepPcsFromReplacingALocation) {
  EXPECT_THAT(
      written({.kind = Kind::kAdd,
               .value = R"(<rsc_location id="l" rsc="vip" node="node1" score="9"/>)"},
              Language::kPcs,
              shop().constraints(R"(<rsc_location rsc="vip" node="node1" score="-INFINITY"/>)")),
      ElementsAre(HasSubstr("cibadmin --create")));
}

}  // namespace
}  // namespace forebeat::shells
