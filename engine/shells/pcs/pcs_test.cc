#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/shells/outline_test.h"

namespace forebeat::shells {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view kThree =
    "pcs resource create a lsb:a\npcs resource create b lsb:b\npcs resource create c lsb:c\n";

std::string after(std::string_view commands, std::string_view id) {
  return outline_of_text(concat({kThree, commands}), id);
}

TEST(Pcs, CreatesAPrimitiveWithItsParts) {
  EXPECT_EQ(
      outline_of_text("pcs resource create --force -- vip ocf:heartbeat:IPaddr2 ip=192.0.2.1 "
                      "op monitor interval=5 OCF_CHECK_LEVEL=10 start timeout=3 meta priority=-1",
                      "vip"),
      "primitive vip class=ocf provider=heartbeat type=IPaddr2 [instance_attributes "
      "[ip=192.0.2.1], "
      "meta_attributes [priority=-1], operations [op name=monitor interval=5 [instance_attributes "
      "[OCF_CHECK_LEVEL=10]], op name=start interval=0s timeout=3]]");
}

TEST(Pcs, ListsWhatComesFromMetadataAsAssumed) {
  const Cib cib = read_cib_or_text("pcs resource create p ping");
  EXPECT_THAT(
      outline(cib.document, "p"),
      HasSubstr("provider=pacemaker type=ping [operations [op name=monitor interval=60s]]"));
  ASSERT_EQ(cib.assumptions.size(), 3);
  EXPECT_EQ(cib.assumptions[0].code, "agent-guessed");
  EXPECT_THAT(cib.assumptions[2].message, HasSubstr("pcs gives p the monitors"));
}

TEST(Pcs, GivesMetaAfterACloneToThePrimitiveUnlessToldOtherwise) {
  const std::string create = "pcs resource create d lsb:d promotable meta notify=true --disabled";
  EXPECT_EQ(outline_of_text(create, "d-meta_attributes"), "meta_attributes [notify=true]");
  EXPECT_EQ(outline_of_text(create + " --future", "d-clone-meta_attributes"),
            "meta_attributes [promotable=true, notify=true, target-role=Stopped]");
}

TEST(Pcs, UpdateResetsTheOperationThatItNames) {
  EXPECT_EQ(after("pcs resource update a op monitor interval=9 timeout=1\npcs resource update a op "
                  "monitor on-fail=stop",
                  "operations"),
            "operations [op name=monitor interval=60s on-fail=stop]");
}

TEST(Pcs, OrdersTheMembersOfAGroup) {
  EXPECT_THAT(after("pcs resource group add g a\npcs resource group add g b c --before a", "g"),
              ::testing::ContainsRegex("primitive b.*primitive c.*primitive a"));
}

TEST(Pcs, MovesConstraintsToANewCloneAndDropsThemWithIt) {
  const std::string clone = "pcs constraint order a then b\npcs resource clone a\n";
  EXPECT_THAT(after(clone, "constraints"), HasSubstr("first=a-clone"));
  EXPECT_EQ(after(clone + "pcs resource unclone a", "constraints"), "constraints");
}

TEST(Pcs, DeletesWhatADeletionLeavesEmpty) {
  const std::string text =
      "pcs resource group add g a\npcs resource clone g\npcs tag create t a\n"
      "pcs constraint order set g-clone set t\npcs resource delete a";
  EXPECT_EQ(after(text, "g-clone") + after(text, "t") + after(text, "constraints"),
            "nonenoneconstraints");
}

TEST(Pcs, ReadsConstraintsInOldAndNewSpellings) {
  for (const char* rest : {"master a with b -5 id=x", "Master a with b score=-5 id=x"}) {
    EXPECT_EQ(after(concat({"pcs constraint colocation add ", rest}), "x"),
              "rsc_colocation x rsc-role=Master rsc=a with-rsc=b score=-5");
  }
  EXPECT_EQ(after("pcs constraint order promote a then b", "constraints"),
            "constraints [rsc_order order-a-b-mandatory first-action=promote then-action=start "
            "first=a then=b]");
  EXPECT_EQ(after("pcs constraint location a prefers n1=3\npcs constraint location a avoids n1",
                  "constraints"),
            "constraints [rsc_location location-a-n1--INFINITY rsc=a node=n1 score=-INFINITY]");
}

TEST(Pcs, GivesAndNoPrecedenceOverOr) {
  for (const char* rule : {"'defined x or y lt integer 1 and (date gt 2030-01-01)'",
                           "defined x or y lt integer 1 and \\( date gt 2030-01-01 \\)"}) {
    EXPECT_EQ(after(concat({"pcs constraint location a rule score=5 ", rule}), "rule"),
              "rule score=5 boolean-op=and [rule boolean-op=or [expression attribute=x "
              "operation=defined, "
              "expression attribute=y operation=lt value=1 type=integer], rule [date_expression "
              "operation=gt start=2030-01-01]]");
  }
}

TEST(Pcs, BuildsBundlesLevelsAndDefaults) {
  EXPECT_EQ(
      after("pcs resource bundle create box container podman image=i network control-port=3121 "
            "port-map port=80\n"
            "pcs resource bundle update box container replicas=2 port-map remove box-port-map-80",
            "box"),
      "bundle box [podman image=i replicas=2, network control-port=3121]");
  EXPECT_EQ(after("pcs stonith level add 1 attrib%rack=1 a b", "fencing-level"),
            "fencing-level index=1 devices=a,b target-attribute=rack target-value=1");
  EXPECT_EQ(after("pcs resource op defaults set create id=s meta timeout=5 rule resource "
                  "ocf::Dummy and op stop",
                  "s"),
            "meta_attributes [rule score=INFINITY boolean-op=and [rsc_expression class=ocf "
            "type=Dummy, op_expression name=stop], timeout=5]");
}

TEST(Pcs, TakesALevelThatIsPrintedTwice) {
  const std::string level = "pcs stonith level add 1 n1 a id=l\n";
  EXPECT_EQ(after(level + level, "fencing-topology"), after(level, "fencing-topology"));
}

TEST(Pcs, TakesTheNodesOfAGuide) {
  const Cib cib = read_cib_or_text(
      "pcs host auth a b -u hacluster\npcs cluster setup shop a addr=192.0.2.1 b --start\npcs "
      "cluster start --all");
  EXPECT_TRUE(cib.lists_nodes);
  EXPECT_EQ(outline(cib.document, "nodes"), "nodes [node 1 uname=a, node 2 uname=b]");
}

TEST(Pcs, NamesTheLineOfAMistake) {
  EXPECT_EQ(problem_of_text("pcs resource create vip lsb:a\n\npcs resource meta vipp a=b"),
            "line 3: there is no resource 'vipp'; did you mean 'vip'?");
  EXPECT_THAT(problem_of_text("pcs resource craete a"), HasSubstr("did you mean 'create'?"));
  EXPECT_THAT(problem_of_text(concat({kThree, "pcs resource create a lsb:a"})),
              HasSubstr("line 4: the id 'a'"));
  EXPECT_THAT(problem_of_text(concat({kThree, "pcs constraint order a then b knid=Optional"})),
              HasSubstr("at line 4"));
}

}  // namespace
}  // namespace forebeat::shells
