#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/testing/refused.h"
#include "engine/world/agents/adoption.h"
#include "engine/world/agents/behaviour/trial.h"

namespace forebeat::world::agents {
namespace {

using ::testing::HasSubstr;

std::string model(std::string_view agent, std::string_view body) {
  return concat({"version: 1\nagent: \"", agent, "\"\n", body});
}

TestCib stateful() { return cluster_of(2, database("pacemaker:Stateful")); }

TEST(OwnModels, SteerAnAgentThatHasNone) {
  const Trial trial(cluster_of(2, database("acme:ledger", "weight=4")),
                    {model("ocf:acme:ledger", R"(
parameters: {weight: 1}
rules:
  - {at: [start, demote], set: {score: "${weight}"}}
  - {at: promote, set: {score: "${weight | times 10}"}}
)")});
  EXPECT_EQ(trial.values_after("move db@b; clear db"), "4 40");
}

TEST(OwnModels, ReplaceABuiltInOneWhereTheyApply) {
  const std::string rules = "rules: [{at: start, set: {score: 77}}]\n";
  EXPECT_EQ(Trial(stateful(), {model("ocf:*:Stateful", rules)}).values_after(""), "77 77");
  EXPECT_EQ(Trial(stateful(), {model("ocf:*:Stateful", rules + "only_if: {RSC: other}")})
                .values_after(""),
            "10 5");
}

TEST(OwnModels, SwitchBuiltInOnesOff) {
  for (const auto* agent : {"ocf:pacemaker:Stateful", "*"}) {
    EXPECT_EQ(Trial(stateful(), {model(agent, "enabled: false")}).values_after(""), "1 1");
  }
}

TEST(OwnModels, MakeProgressByTheirState) {
  const Trial trial(
      cluster_of(1, primitive("it", "acme:slow")).option("start-failure-is-fatal", "false"),
      {model("ocf:acme:slow", R"(
state: {tries: 0}
rules:
  - {at: start, if: {tries: {below: 6}}, set: {tries: "${tries | plus 1}"}, exit: 1}
)")});
  EXPECT_EQ(trial.after("", "it"), "R");
}

TEST(OwnModels, ThatNeverComeToRestAreALoop) {
  const Trial trial(cluster_of(1, primitive("it", "acme:blink")), {model("ocf:acme:blink", R"(
attributes: {lamp: lamp, switch: switch}
rules: [{at: rest, if: {switch: true}, set: {lamp: {lamp: false}}}]
)")});
  EXPECT_EQ(trial.after("node_attribute a:switch=on", "it"), "loops");
}

TEST(OwnModels, CannotTakeForEver) {
  std::string values = "values:\n  v0: {alive: false}\n";
  for (int each = 1; each < 60; ++each) {
    const std::string before = concat({"{v", std::to_string(each - 1), ": maybe}"});
    values += concat({"  v", std::to_string(each), ": {any: [", before, ", ", before, "]}\n"});
  }
  const auto run = [&] {
    return Trial(stateful(), {model("*", values + "rules: [{at: start, if: {v59: true}}]")});
  };
  EXPECT_EQ(refused(run).diagnostic().code, "model-too-costly");
}

TEST(Models, KeepScoresThatContradictThem) {
  const Trial trial(stateful()
                        .promoted("db", "a")
                        .transient_attribute("a", "master-db", "300")
                        .running("db", "b")
                        .transient_attribute("b", "master-db", "200"));
  EXPECT_EQ(trial.values_after("move db@b; clear db"), "300 200");
  EXPECT_THAT(assumptions_of(trial.plan("")), HasSubstr("Its promotion scores stay as they are."));
}

TEST(Models, AdoptAResourceThatIsAdded) {
  const Trial trial(cluster_of(2, ""));
  EXPECT_EQ(trial.values_after(
                R"(add <primitive id="it" class="ocf" provider="pacemaker" type="attribute"/>)",
                "opa-it"),
            "- 1");
}

TEST(Models, SayWhatTheirAgentsNeed) {
  const Situation situation = Trial(cluster_of(2, database("heartbeat:pgsqlms"))).plan("").end;
  const forebeat::Run run = load_run(situation);
  const std::vector<UnmetNeed> needs = unmet_needs(situation.agents, run.cluster());
  ASSERT_EQ(needs.size(), 1U);
  EXPECT_EQ(needs.front().message,
            "the pgsqlms agent refuses to run db, because it needs notify=true");
  EXPECT_EQ(needs.front().fix, "notify=true");
}

TEST(Models, KeepABundlesAttributesOnItsHosts) {
  const Trial trial(cluster_of(
      3, concat({R"(<bundle id="box"><podman image="db" replicas="3" promoted-max="3"/>
      <network control-port="3123"/>)",
                 primitive("db", "heartbeat:galera", "wsrep_cluster_address=gcomm://a,b,c",
                           "container-attribute-target=host"),
                 "</bundle>"})));
  // The bundle's nodes come between b and c.
  EXPECT_EQ(trial.values_after(""), "100 100 - - - 100");
  EXPECT_EQ(trial.after("node_fail b; node_up b"), "- -! P P P -");
}

}  // namespace
}  // namespace forebeat::world::agents
