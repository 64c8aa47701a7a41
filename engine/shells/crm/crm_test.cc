#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/shells/outline_test.h"

namespace forebeat::shells {
namespace {

using ::testing::HasSubstr;

std::string after(std::string_view text, std::string_view id) {
  return outline_of_text(
      concat({"primitive a lsb:a\nprimitive b lsb:b\nprimitive c lsb:c\n", text}), id);
}

TEST(Crm, ReadsAPrimitiveAndCitesEachLine) {
  const Cib cib = read_cib_or_text(
      "node 1: n1\nprimitive vip IPaddr2 \\\n\tparams ip=192.0.2.1 note=\"a \\\"b\\\"\" \\\n"
      "\top monitor interval=5 \\\n\tmeta priority=1\n");
  EXPECT_EQ(outline(cib.document, "vip"),
            "primitive vip class=ocf provider=heartbeat type=IPaddr2 [instance_attributes "
            "[ip=192.0.2.1, note=a \"b\"], "
            "operations [op name=monitor interval=5], meta_attributes [priority=1]]");
  const Element& root = cib.document.root();
  EXPECT_EQ(find_element(root, "vip")->line(), 2);
  EXPECT_EQ(find_element(root, "vip-instance_attributes-ip")->line(), 3);
  EXPECT_EQ(find_element(root, "vip-monitor-5")->line(), 4);
}

TEST(Crm, TakesADescriptionInsideASetForOneOfItsPairs) {
  EXPECT_EQ(after("primitive d lsb:d description=own meta description=meta access=private", "d"),
            "primitive d class=lsb type=d description=own [meta_attributes [description=meta, "
            "access=private]]");
}

TEST(Crm, UpgradesTheTextOfAPacemaker1Cluster) {
  const std::string text =
      "primitive d lsb:d op start interval=0 requires=nothing\n"
      "property default-resource-stickiness=7 dc-version=";
  EXPECT_THAT(outline_of_text(text + "1.1.23", "rsc_defaults"), HasSubstr("resource-stickiness=7"));
  EXPECT_THAT(outline_of_text(text + "1.1.23", "d"),
              HasSubstr("meta_attributes [requires=nothing]"));
  EXPECT_THAT(outline_of_text(text + "2.1.5", "d"),
              HasSubstr("instance_attributes [requires=nothing]"));
}

TEST(Crm, TakesDeclarationsInAnyOrder) {
  EXPECT_EQ(
      outline_of_text("location l m 5: n1\nms m g\ngroup g a\nprimitive a lsb:a", "resources"),
      "resources [clone m [group g [primitive a class=lsb type=a], meta_attributes "
      "[promotable=true]]]");
}

TEST(Crm, SplitsSetsAtBracketsAndRoles) {
  EXPECT_EQ(after("order o inf: [ a b ] c:promote a", "o"),
            "rsc_order o kind=Mandatory [resource_set sequential=false require-all=false "
            "[resource_ref a, resource_ref b], "
            "resource_set action=promote [resource_ref c], resource_set [resource_ref a]]");
  EXPECT_EQ(
      after("colocation x -inf: a b:Master node-attribute=rack", "x"),
      "rsc_colocation x score=-INFINITY rsc=a with-rsc=b with-rsc-role=Master node-attribute=rack");
  EXPECT_EQ(after("rsc_ticket t T: (a b) loss-policy=fence", "t"),
            "rsc_ticket t ticket=T loss-policy=fence [resource_set sequential=false [resource_ref "
            "a, resource_ref b]]");
}

TEST(Crm, ReadsRules) {
  EXPECT_EQ(after("location l /a.*/ rule $role=Promoted ping: x number:gt 1 or date in "
                  "start=2030-01-01 months=1",
                  "l"),
            "rsc_location l rsc-pattern=a.* [rule role=Promoted score-attribute=ping boolean-op=or "
            "[expression attribute=x "
            "operation=gt value=1 type=number, date_expression operation=in_range start=2030-01-01 "
            "[duration months=1]]]");
  EXPECT_EQ(after("primitive d lsb:d params 2: rule #uname eq n1 x=1", "d"),
            "primitive d class=lsb type=d [instance_attributes score=2 [rule score=INFINITY "
            "[expression attribute=#uname "
            "operation=eq value=n1], x=1]]");
}

TEST(Crm, ReadsReferences) {
  EXPECT_EQ(after("primitive d lsb:d params $id=s $shared:x=1\nprimitive e lsb:e params @shared "
                  "meta $id-ref=s",
                  "e"),
            "primitive e class=lsb type=e [instance_attributes [nvpair id-ref=shared], "
            "meta_attributes id-ref=s]");
}

TEST(Crm, GivesLevelsWithoutATargetToEveryNode) {
  EXPECT_EQ(after("node n1\nfencing_topology a,b c pattern:x.* a", "fencing-topology"),
            "fencing-topology [fencing-level target=n1 index=1 devices=a,b, fencing-level "
            "target=n1 index=2 devices=c, "
            "fencing-level target-pattern=x.* index=1 devices=a]");
}

TEST(Crm, ReadsXmlAndBundles) {
  EXPECT_EQ(after("xml <rsc_order id=\"o\" \\\n first=\"a\" then=\"b\"/>", "o"),
            "rsc_order o first=a then=b");
  EXPECT_EQ(
      after("bundle box docker image=i network control-port=1 port-mapping port=80 primitive a",
            "box"),
      "bundle box [docker image=i, network control-port=1 [port-mapping port=80], primitive a "
      "class=lsb type=a]");
}

TEST(Crm, TellsDefaultsInXmlByWhatTheySet) {
  const std::string set =
      R"(xml <meta_attributes id="op-x"><nvpair id="p" name="is-managed" value="0"/></meta_attributes>)";
  EXPECT_EQ(after(set, "rsc_defaults"), "rsc_defaults [meta_attributes [is-managed=0]]");
}

TEST(Crm, TakesABareDrbdForTheOneThatItPrintsSo) {
  EXPECT_THAT(after("primitive d drbd", "d"), HasSubstr("provider=heartbeat"));
}

TEST(Crm, PassesADeletedGroupsConstraintsToItsFirstMember) {
  EXPECT_EQ(after("group g a b\nlocation l g 1: n1\ncrm configure delete g", "l"),
            "rsc_location l rsc=a score=1 node=n1");
}

TEST(Crm, NamesTheLineOfAMistake) {
  EXPECT_THAT(problem_of_text("primitive a lsb:a\nprimitive a lsb:b"),
              HasSubstr("line 2: the id 'a'"));
  EXPECT_THAT(problem_of_text("primitive a lsb:a\ngroup g a\ngroup h a"),
              HasSubstr("line 3: a is already in g"));
  EXPECT_THAT(problem_of_text("primitive a lsb:a\n\nlocation l b 1: n1"),
              HasSubstr("l at line 3 has rsc=\"b\""));
  EXPECT_THAT(problem_of_text("primitive a lsb:a\nparams x=1"), HasSubstr("line 2: 'params'"));
}

}  // namespace
}  // namespace forebeat::shells
