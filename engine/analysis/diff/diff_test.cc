#include "engine/analysis/diff/diff.h"

#include <gtest/gtest.h>

#include "engine/world/testing/stories.h"

namespace forebeat::analysis {
namespace {

using Lines = std::vector<std::string>;

std::string service(std::string_view id, std::string_view port, std::string_view note = "") {
  return concat({R"(<primitive id=")", id, R"(" description=")", note,
                 R"("><instance_attributes id=")", id, R"(-set"><nvpair id=")", id,
                 R"(-port" name="port" value=")", port,
                 R"("/></instance_attributes></primitive>)"});
}

TestCib cluster(const std::string& resources) { return TestCib({"node1"}).resources(resources); }

Diff compare(const world::Situation& start, const TestCib& proposed) {
  const Cib proposal = read_cib(proposed.xml());
  return diff(start, {}, proposal, run_serially);
}

Diff compare(const TestCib& current, const TestCib& proposed) {
  return compare(world::settled(current), proposed);
}

Lines causes_of(const Diff& diff) {
  Lines lines;
  for (const CausedEffect& caused : diff.effects) {
    std::string line = concat({caused.effect.resource, " ", effect_name(caused.effect.kind), ":"});
    for (const std::size_t change : caused.changes) line += " " + diff.changes[change].xml_id;
    lines.push_back(line);
  }
  return lines;
}

TEST(Diff, FindsNothingInTheSameConfiguration) {
  const Diff found = compare(cluster(service("web", "80")), cluster(service("web", "80")));
  EXPECT_TRUE(found.changes.empty());
  EXPECT_TRUE(found.effects.empty());
  EXPECT_FALSE(found.disruptive());
}

TEST(Diff, BlamesOnlyTheChangeThatMatters) {
  const auto ordered = [](const std::string& resources) {
    return cluster(resources).constraints(R"(<rsc_order id="order" first="db" then="web"/>)");
  };
  const Diff found =
      compare(ordered(service("db", "1") + service("web", "80") + service("mail", "25")),
              ordered(service("db", "2") + service("web", "80", "new") + service("mail", "26")));
  EXPECT_EQ(causes_of(found), (Lines{"db restarted: db-port", "web restarted: db-port",
                                     "mail restarted: mail-port"}));
  EXPECT_EQ(found.changes[0].description, "parameter port of primitive db is changed");
  EXPECT_TRUE(found.disruptive());
}

TEST(Diff, ShowsThatARenameStopsTheResource) {
  const Diff found = compare(cluster(service("db", "1")), cluster(service("orders", "1")));
  EXPECT_EQ(causes_of(found), (Lines{"orders started: orders", "db stopped: db"}));
  EXPECT_TRUE(found.disruptive());
}

TEST(Diff, AnAdditionIsNotDisruptive) {
  const Diff found =
      compare(cluster(service("db", "1")), cluster(service("db", "1") + service("web", "80")));
  EXPECT_EQ(causes_of(found), Lines{"web started: web"});
  EXPECT_FALSE(found.disruptive());
}

TEST(Diff, BlamesBothOfTwoChangesThatEachWouldDo) {
  const Diff found =
      compare(cluster(service("db", "1")), cluster(service("db", "1", "new")).constraints(R"(
      <rsc_location id="a" rsc="db" node="node1" score="-INFINITY"/>
      <rsc_location id="b" rsc="db" node="node1" score="-INFINITY"/>)"));
  EXPECT_EQ(causes_of(found), Lines{"db stopped: a b"});
}

TEST(Diff, SeesTheOrderOfAGroup) {
  const auto group = [](const std::string& members) {
    return cluster(R"(<group id="shop">)" + members + "</group>");
  };
  const Diff found = compare(group(service("a", "1") + service("b", "2")),
                             group(service("b", "2") + service("a", "1")));
  ASSERT_EQ(found.changes.size(), 1);
  EXPECT_EQ(found.changes[0].description, "the order within group shop is changed");
}

TestCib about_to_move() {
  return TestCib()
      .primitive("web")
      .running("web", "node1")
      .probed()
      .constraints(R"(<rsc_location id="ban" rsc="web" node="node1" score="-INFINITY"/>)");
}

TEST(Diff, SetsApartWhatWasPending) {
  const Diff found =
      compare(world::situation_of(about_to_move().xml()), about_to_move().primitive("mail"));
  EXPECT_EQ(causes_of(found), Lines{"mail started: mail"});
  EXPECT_EQ(world::effects_text(found.pending), "web moved from node1 to node2");
  EXPECT_FALSE(found.disruptive());
}

TEST(Diff, ShowsWhatAProposalAverts) {
  const Diff found =
      compare(world::situation_of(about_to_move().xml()), TestCib().primitive("web"));
  EXPECT_EQ(causes_of(found), Lines{"web untouched: ban"});
  EXPECT_FALSE(found.disruptive());
}

TEST(Diff, KeepsTheNodesThatAProposalLeavesOut) {
  const Diff found =
      compare(TestCib().primitive("a").primitive("b"), cluster("").primitive("a").primitive("b"));
  EXPECT_EQ(found.plan.end.status->nodes.size(), 2);
  EXPECT_FALSE(found.disruptive());
}

TEST(Diff, BlamesEachOfHundredsOfRestartsOnItsOwnChange) {
  const auto many = [](std::string_view port) {
    std::string resources;
    for (int index = 0; index < 150; ++index)
      resources += service("r" + std::to_string(index), port);
    return cluster(resources);
  };
  const Diff found = compare(many("1"), many("2"));
  ASSERT_EQ(found.effects.size(), 150);
  for (const CausedEffect& caused : found.effects) {
    ASSERT_EQ(caused.changes.size(), 1);
    EXPECT_EQ(found.changes[caused.changes[0]].xml_id, caused.effect.resource + "-port");
  }
}

TestCib trio() {
  return TestCib({"node1", "node2", "node3"}).fencing().resources(world::monitored("vip"));
}

TestCib pinned() {
  return trio().constraints(R"(<rsc_location id="a" rsc="vip" node="node1" score="-INFINITY"/>
                               <rsc_location id="mild" rsc="vip" node="node2" score="5"/>
                               <rsc_location id="b" rsc="vip" node="node3" score="-INFINITY"/>)");
}

TEST(Diff, FindsANodeThatBecomesFatalAndTheChangesBehindIt) {
  const Diff found = compare(trio(), pinned());
  EXPECT_TRUE(found.unsafe() && !found.disruptive());
  ASSERT_EQ(found.resilience.changes.size(), 1);
  EXPECT_EQ(found.resilience.changes[0].node, "node2");
  EXPECT_EQ(found.resilience.changes[0].now_lost, Lines{"vip"});
  EXPECT_EQ(found.resilience.changes[0].changes, (std::vector<std::size_t>{0, 2}));
}

TEST(Diff, FindsANodeThatIsNoLongerFatal) {
  const Diff found = compare(pinned(), trio());
  EXPECT_FALSE(found.unsafe());
  EXPECT_EQ(found.resilience.changes.at(0).now_safe, Lines{"vip"});
}

TEST(Diff, ANewServiceOnANodeThatWasFatalAnywayIsNotUnsafe) {
  EXPECT_FALSE(
      compare(cluster(service("db", "1")), cluster(service("db", "1") + service("web", "80")))
          .unsafe());
}

TEST(Diff, IsUnsafeIfFencingIsSwitchedOffButNotIfItWasOff) {
  const TestCib unfenced = trio().option("stonith-enabled", "false");
  EXPECT_TRUE(compare(trio(), unfenced).disables_fencing);
  EXPECT_FALSE(compare(unfenced, TestCib(unfenced).primitive("mail")).unsafe());
}

TEST(Diff, IsUnsafeWithANewErrorButNotWithAnOldOne) {
  const TestCib flawed = trio().constraints(
      R"(<rsc_order id="never" first="vip" first-action="promote" then="fence"/>)");
  EXPECT_TRUE(compare(trio(), flawed).unsafe());
  EXPECT_FALSE(compare(flawed, TestCib(flawed).resources(world::monitored("mail"))).unsafe());
  EXPECT_FALSE(compare(flawed, trio()).mended_findings.empty());
}

TEST(Diff, IsUnsafeIfItCutsAServiceFromItsStorage) {
  const auto store = [](std::string_view order) {
    return TestCib({"node1", "node2", "node3"})
        .fencing()
        .resources(R"(<primitive id="fs" class="ocf" provider="acme" type="Filesystem">)" +
                   world::pair_set("instance_attributes", "directory", "/srv") + "</primitive>")
        .resources(
            world::monitored("db", world::pair_set("instance_attributes", "data", "/srv/db")))
        .constraints(R"(<rsc_colocation rsc="db" with-rsc="fs" score="INFINITY"/>)")
        .constraints(order);
  };
  EXPECT_TRUE(compare(store(R"(<rsc_order first="fs" then="db"/>)"), store("")).unsafe());
  EXPECT_FALSE(compare(store(""), store("").option("batch-limit", "30")).unsafe());
}

TEST(Diff, NamesANewServiceThatDoesNotStart) {
  const TestCib proposed =
      cluster(service("db", "1") + service("web", "80"))
          .constraints(R"(<rsc_location rsc="web" node="node1" score="-INFINITY"/>)");
  EXPECT_EQ(compare(cluster(service("db", "1")), proposed).never_started, Lines{"web"});
}

TEST(Changes, SeeAMaskThatComesInANewSet) {
  const auto with = [](std::string_view set, std::string_view password) {
    return cluster(concat({R"(<primitive id="db"><instance_attributes id=")", set,
                           R"("><nvpair name="port" value="80"/><nvpair name="passwd" value=")",
                           password, R"("/></instance_attributes></primitive>)"}))
        .document();
  };
  const ConfigurationChange added =
      list_changes(with("old", "hunter2"), with("new", "****")).back();
  EXPECT_TRUE(added.writes_mask);
  EXPECT_EQ(added.values.at(0).new_value, "80");
  EXPECT_FALSE(list_changes(with("old", "****"), with("new", "****")).back().writes_mask);
}

TEST(Changes, HideWhatIsPassedToAContainerOrAnAlert) {
  const auto with = [](std::string_view secret) {
    return TestCib()
        .resources(concat(
            {R"(<bundle id="box"><podman image="db" options="-e X=)", secret, R"("/></bundle>)"}))
        .configuration(
            concat({R"(<alerts><alert id="mail" path="/a"><recipient id="to" value="https://x/)",
                    secret, R"("/></alert></alerts>)"}))
        .document();
  };
  const std::vector<ConfigurationChange> changes = list_changes(with("hunter2"), with("hunter3"));
  ASSERT_EQ(changes.size(), 2);
  for (const ConfigurationChange& change : changes) {
    EXPECT_EQ(change.values.at(0).old_value, kMask);
    EXPECT_EQ(change.values.at(0).new_value, kMask);
  }
}

}  // namespace
}  // namespace forebeat::analysis
