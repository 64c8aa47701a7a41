#include <gtest/gtest.h>

#include <atomic>
#include <map>
#include <stdexcept>

#include "absl/status/statusor.h"
#include "api/check.pb.h"
#include "api/fix.pb.h"
#include "engine/scenario/vocabulary.h"
#include "engine/testing/refused.h"
#include "engine/world/testing/stories.h"
#include "service/files/scenario_file.h"
#include "service/frame/errors.h"
#include "service/frame/threads.h"
#include "service/methods/effects.h"
#include "service/methods/methods.h"
#include "service/methods/scenarios.h"
#include "service/render/analysis_text.h"

namespace forebeat::service {
namespace {

bool holds(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

TestCib shop(std::string_view password = "old") {
  return TestCib()
      .fencing()
      .resources(
          world::monitored("web", world::pair_set("instance_attributes", "password", password)))
      .constraints(R"(<rsc_location id="home" rsc="web" node="node2" score="50"/>)");
}

std::string without_status(const TestCib& cib) {
  const std::string xml = cib.xml();
  return xml.substr(0, xml.find("<status")) + "</cib>";
}

template <typename Response>
absl::StatusOr<Response> ask(std::string_view method, const Message& request,
                             int* messages = nullptr) {
  Response whole;
  absl::Status status = find_method(method)->call({.threads = 2}, request, [&](Message& part) {
    whole.MergeFrom(static_cast<Response&>(part));
    if (messages != nullptr) ++*messages;
  });
  if (!status.ok()) return status;
  return whole;
}

v1::PlanRequest plan_request(const world::Story& story) {
  v1::PlanRequest request;
  request.set_cib(without_status(shop()));
  to_proto(world::scenario_of(story), *request.mutable_scenario());
  return request;
}

TEST(Plan, SaysAtOnceThatARecoveryRestsOnADeathBeingReported) {
  v1::PlanRequest request;
  request.set_cib(TestCib().primitive("web").running("web", "node1").xml());
  to_proto(world::scenario_of({"resource_fail web"}), *request.mutable_scenario());
  EXPECT_EQ(
      ask<v1::PlanResponse>("Plan", request)->summary(),
      "web restarts. But no monitor watches web, so that takes somebody to tell the cluster.");
}

TEST(Plan, SaysWhatTheNextRecheckWouldChange) {
  v1::PlanRequest request;
  request.set_cib(TestCib()
                      .primitive("web", {{"multiple-active", "stop_only"}})
                      .running("web", "node1")
                      .running("web", "node2")
                      .xml());
  const v1::PlanResponse plan = *ask<v1::PlanResponse>("Plan", request);
  EXPECT_TRUE(holds(plan.summary(), "At the next recheck, in 15m, web starts")) << plan.summary();
  EXPECT_EQ(plan.next_recheck().time(), "2026-01-01T00:15:00Z");
  EXPECT_EQ(plan.next_recheck().effects_size(), 1);
}

TEST(Plan, BeginsAtTheTimeGivenInTheZoneGiven) {
  v1::PlanRequest request;
  request.set_cib(shop().xml());
  request.set_effective_time("2030-07-01T12:00");
  request.set_time_zone("Europe/Berlin");
  EXPECT_EQ(ask<v1::PlanResponse>("Plan", request)->rounds(0).time(), "2030-07-01T10:00:00Z");
  request.set_time_zone("Europe/Nowhere");
  EXPECT_EQ(diagnostic_of(ask<v1::PlanResponse>("Plan", request).status()).code,
            "invalid-time-zone");
}

TEST(Vocabulary, HasExactlyTheFieldsOfAStep) {
  EXPECT_EQ(scenario::vocabulary().size(), v1::Step::descriptor()->field_count());
  for (const scenario::Term& term : scenario::vocabulary()) {
    const scenario::Change change{
        .kind = term.kind, .resource = "r", .node = "n", .nodes = {"n"}, .name = "x", .value = "v"};
    v1::Scenario message;
    to_proto(scenario::Scenario{{.changes = {change}}}, message);
    const scenario::Change back = from_proto(message).at(0).changes.at(0);
    EXPECT_EQ(back.kind, term.kind);
    EXPECT_EQ(value_text(back), value_text(change));
  }
}

TEST(Effects, HaveTheSameNamesInTheApi) {
  for (int kind = 0; kind < v1::EffectKind_MAX; ++kind) {
    const analysis::Effect effect{.kind = static_cast<analysis::Effect::Kind>(kind)};
    v1::Effect message;
    to_proto(effect, message);
    EXPECT_EQ(lower_case(v1::EffectKind_Name(message.kind())),
              concat({"effect_kind_", analysis::effect_name(effect.kind)}));
  }
}

TEST(PlanMethod, AnswersWithRoundsEffectsAndAssumptions) {
  v1::PlanRequest request = plan_request({"node_fail node2"});
  request.set_show_round_cibs(true);
  request.set_show_graphs(true);
  const v1::PlanResponse plan = *ask<v1::PlanResponse>("Plan", request);
  EXPECT_EQ(plan.summary(), "node2 is fenced; web moves to node1.");
  EXPECT_EQ(plan.ending(), v1::ENDING_QUIET);
  ASSERT_EQ(plan.rounds_size(), 1);
  EXPECT_TRUE(holds(plan.rounds(0).input_cib(), "execution-date"));
  EXPECT_EQ(plan.rounds(0).graph().actions_size(), plan.rounds(0).action_count());
  EXPECT_EQ(plan.critical_path().total_timeout_seconds(), 100);
  EXPECT_EQ(plan.assumptions(0).code(), "cold-start");
}

TEST(PlanMethod, TextLeadsWithTheAnswerAndIsColouredOnlyOnRequest) {
  v1::PlanRequest request = plan_request({"param web:password=hunter2"});
  request.set_format(v1::FORMAT_TEXT);
  const std::string text = ask<v1::PlanResponse>("Plan", request)->output();
  EXPECT_TRUE(text.starts_with("web restarts.\n\n  web  restarted on node2\n")) << text;
  EXPECT_FALSE(holds(text, "\x1b") || holds(text, "hunter2"));
  request.set_color(true);
  EXPECT_TRUE(holds(ask<v1::PlanResponse>("Plan", request)->output(), "\x1b[33mrestarted"));
}

TEST(PlanMethod, SaysWhatIsImpliedAndWhichEffectCountsIt) {
  v1::PlanRequest request;
  request.set_cib(without_status(TestCib({"node1"}).resources(
      R"(<bundle id="box"><podman image="cache"/><network control-port="3121"/>
         <primitive id="cache"/></bundle>)")));
  const v1::PlanResponse plan = *ask<v1::PlanResponse>("Plan", request);
  std::map<std::string, std::string> parts;
  for (const v1::ResourceState& part : plan.after().resources()) {
    parts[part.configured_id()] = concat({part.implied() ? "implied " : "", part.counted_as()});
  }
  EXPECT_EQ(parts, (std::map<std::string, std::string>{{"box", ""},
                                                       {"box-podman-0", "implied box"},
                                                       {"box-0", "implied "},
                                                       {"box-clone", "implied "},
                                                       {"cache", "cache"}}));
}

TEST(PlanMethod, ListsTheReleasesAndTheConstraintsAtTheEnd) {
  const auto plan = *ask<v1::PlanResponse>("Plan", plan_request({"ban web@node2"}));
  EXPECT_EQ(plan.known_versions(0), "2.0.5");
  std::string constraints;
  for (const v1::Constraint& each : plan.constraints()) {
    constraints += concat({each.id(), "=", each.moved_resource(), " "});
  }
  EXPECT_EQ(constraints, "home= cli-ban-web-on-node2=web ");
}

TEST(PlanMethod, TellsOfWhatStartsInOneStepAndIsLostInTheNext) {
  v1::PlanRequest request;
  request.set_cib(without_status(TestCib().primitive("web", {{"target-role", "Stopped"}})));
  to_proto(world::scenario_of({"enable web", "then", "disable web"}), *request.mutable_scenario());
  EXPECT_EQ(ask<v1::PlanResponse>("Plan", request)->summary(), "web is down from step 2 on.");
}

TEST(PlanMethod, RefusesAnUnknownName) {
  EXPECT_EQ(to_error(ask<v1::PlanResponse>("Plan", plan_request({"standby nod1"})).status()).code(),
            "unknown-node");
}

TEST(PlanMethod, NamesAHazardThatTheScenarioBringsOrMeets) {
  v1::PlanRequest request;
  request.set_cib(shop().running("web", "node2").with("exec-time", "45000").xml());
  request.mutable_scenario()->add_steps()->add_standby("node2");
  EXPECT_TRUE(holds(ask<v1::PlanResponse>("Plan", request)->summary(), "It may not go so: the "));
  request.set_cib(shop().option("have-watchdog", "false").xml());
  EXPECT_EQ(ask<v1::PlanResponse>("Plan", request)->hazards_size(), 0);
  request.mutable_scenario()->add_steps()->add_option("stonith-watchdog-timeout=10s");
  EXPECT_TRUE(holds(ask<v1::PlanResponse>("Plan", request)->hazards(0), "shuts down"));
}

TEST(DiffMethod, KeepsWhatAgentsWroteDuringAColdStart) {
  const std::string text =
      "node node1\nnode node2\nprimitive db ocf:heartbeat:pgsqlms\nclone c db meta promotable=true "
      "notify=true\nproperty stonith-enabled=false\n";
  v1::DiffRequest request;
  request.set_cib(text);
  request.set_proposed(text);
  const v1::DiffResponse same = *ask<v1::DiffResponse>("Diff", request);
  EXPECT_EQ(same.changes_size(), 0);
  EXPECT_FALSE(same.disruptive());
}

TEST(DiffMethod, FailsForANewHazardUnlessItIsWaived) {
  v1::DiffRequest request;
  request.set_cib(shop().xml());
  request.set_proposed(shop().option("transition-delay", "1h").xml());
  EXPECT_TRUE(ask<v1::DiffResponse>("Diff", request)->unsafe());
  request.add_ignore("recovery-delayed");
  request.add_ignore("storage-not-tied");
  const v1::DiffResponse waived = *ask<v1::DiffResponse>("Diff", request);
  EXPECT_FALSE(waived.unsafe());
  EXPECT_EQ(waived.new_findings_size(), 0);
}

TEST(SweepMethod, FailsForAHazardUnlessItIsWaived) {
  v1::SweepRequest request;
  request.set_cib(TestCib({"node1", "node2", "node3"})
                      .fencing()
                      .primitive("web")
                      .option("transition-delay", "1h")
                      .xml());
  const v1::SweepVerdict verdict = ask<v1::SweepResponse>("Sweep", request)->verdict();
  EXPECT_FALSE(verdict.survives_any_node());
  EXPECT_TRUE(holds(verdict.summary(), "A failover may not work: " + verdict.hazards(0)));
  request.add_ignore("recovery-delayed");
  EXPECT_TRUE(ask<v1::SweepResponse>("Sweep", request)->verdict().survives_any_node());
  request.set_cib(shop().running("web", "node2").with("exec-time", "45000").xml());
  request.mutable_scenario()->add_steps()->add_standby("node2");
  EXPECT_EQ(ask<v1::SweepResponse>("Sweep", request)->verdict().hazards_size(), 1);
}

TEST(Methods, DoNotVouchForAClusterThatHasYetToRecover) {
  const TestCib cib = TestCib({"node1", "node2", "node3"})
                          .fencing()
                          .resources(world::monitored("web"))
                          .result("web", "node1", "start", 0, 1)
                          .result("web", "node1", "stop", 0, 0)
                          .probed();
  v1::SweepRequest sweep;
  sweep.set_cib(cib.xml());
  EXPECT_TRUE(holds(ask<v1::SweepResponse>("Sweep", sweep)->verdict().summary(), "holds only"));

  const std::string xml = world::dump_of(cib);
  const std::string now = "2026-01-01T00:00:00Z";
  sweep.set_cib(xml);
  sweep.set_effective_time(now);
  const v1::SweepVerdict verdict = ask<v1::SweepResponse>("Sweep", sweep)->verdict();
  EXPECT_FALSE(verdict.survives_any_node());
  EXPECT_EQ(verdict.not_recovered(0), "web");

  v1::FixRequest fix;
  fix.set_cib(xml);
  fix.set_effective_time(now);
  EXPECT_TRUE(holds(ask<v1::FixResponse>("Fix", fix)->summary(), "has yet to recover"));

  v1::CheckRequest check;
  check.set_cib(xml);
  check.set_effective_time(now);
  check.set_suite("{version: 1, checks: [{name: up, expect: {running: web}}]}");
  check.set_format(v1::FORMAT_TEXT);
  EXPECT_TRUE(holds(ask<v1::CheckResponse>("Check", check)->output(), "with work undone"));
}

TEST(SweepMethod, StreamsEachResultAndThenTheVerdict) {
  v1::SweepRequest request;
  request.set_cib(
      shop().constraints(R"(<rsc_location rsc="web" node="node1" score="-INFINITY"/>)").xml());
  request.add_only("nodes");
  int messages = 0;
  const v1::SweepResponse sweep = *ask<v1::SweepResponse>("Sweep", request, &messages);
  EXPECT_EQ(messages, 4);
  EXPECT_EQ(sweep.done(), sweep.total());
  EXPECT_FALSE(sweep.verdict().survives_any_node());
  const v1::SweepResult& worst = sweep.results(sweep.verdict().ranking(0));
  EXPECT_EQ(worst.impact(), v1::IMPACT_LOST);
  EXPECT_EQ(worst.step().node_fail(0), "node2");

  request.set_format(v1::FORMAT_TEXT);
  EXPECT_EQ(ask<v1::SweepResponse>("Sweep", request)->output(), text_of(sweep, {}));
  EXPECT_TRUE(holds(text_of(sweep, {}), "node2 fails  web"));
  request.set_depth(3);
  EXPECT_EQ(to_error(ask<v1::SweepResponse>("Sweep", request).status()).code(), "invalid-depth");
}

TEST(SweepMethod, CanLeaveOutTheEffectsAndNothingElse) {
  v1::SweepRequest request;
  request.set_cib(shop().xml());
  v1::SweepResponse whole = *ask<v1::SweepResponse>("Sweep", request);
  int effects = 0;
  for (v1::SweepResult& result : *whole.mutable_results()) {
    effects += result.effects_size();
    result.clear_effects();
  }
  EXPECT_GT(effects, 0);
  request.set_omit_effects(true);
  EXPECT_EQ(ask<v1::SweepResponse>("Sweep", request)->DebugString(), whole.DebugString());
}

TEST(SweepMethod, DoesNotWarnOfAnOperationThatOnlyAFailureTries) {
  v1::SweepRequest request;
  request.set_cib(without_status(shop()));
  request.mutable_scenario()->add_steps()->add_op_fail("web:start@node1");
  const v1::SweepResponse sweep = *ask<v1::SweepResponse>("Sweep", request);
  EXPECT_FALSE(sweep.verdict().survives_any_node());
  EXPECT_FALSE(holds(text_of(sweep, {}), "no effect"));
}

TEST(DiffMethod, DoesNotBlameTheProposalForWhatItRemoves) {
  v1::DiffRequest request;
  request.set_cib(without_status(TestCib().resources(world::promotable("db"))));
  request.set_proposed(TestCib().xml());
  EXPECT_FALSE(holds(text_of(*ask<v1::DiffResponse>("Diff", request), {}), "in the proposed"));
}

TEST(DiffMethod, NamesAChangedPasswordWithoutShowingIt) {
  const std::string xml = shop("hunter2").xml();
  const std::size_t start = xml.find("<configuration");
  v1::DiffRequest request;
  request.set_cib(without_status(shop()));
  request.set_proposed(xml.substr(start, xml.find("<status") - start));
  request.set_format(v1::FORMAT_TEXT);
  const v1::DiffResponse diff = *ask<v1::DiffResponse>("Diff", request);
  EXPECT_TRUE(diff.disruptive());
  EXPECT_TRUE(holds(diff.output(), "because parameter password of primitive web is changed"));
  EXPECT_FALSE(holds(diff.DebugString(), "hunter2"));
}

TEST(DiffMethod, TellsWhatMaintenanceHidesAndWhen) {
  v1::DiffRequest request;
  request.set_cib(
      TestCib().primitive("web").running("web", "node1").option("maintenance-mode", "true").xml());
  request.mutable_scenario()->add_steps()->add_pcs("pcs resource disable web");
  request.set_format(v1::FORMAT_TEXT);
  const v1::DiffResponse diff = *ask<v1::DiffResponse>("Diff", request);
  EXPECT_EQ(diff.summary(), "Disruptive: once maintenance ends, web stops.");
  EXPECT_TRUE(diff.disruptive() && diff.effects().empty() && diff.later(0).after_maintenance());
  EXPECT_TRUE(holds(diff.output(), "Later, once maintenance ends\n  web  stopped, was on node1\n"));
  EXPECT_TRUE(holds(diff.output(), "because meta-attribute target-role"));
}

TEST(DiffMethod, SaysWhichCibCannotBeRead) {
  v1::DiffRequest request;
  request.set_cib(shop().xml());
  request.set_proposed("<cib>");
  EXPECT_TRUE(
      holds(to_error(ask<v1::DiffResponse>("Diff", request).status()).message(), "proposed"));
}

TEST(Style, KeepsControlCharactersFromTheTerminal) {
  EXPECT_EQ(Style().plain("a\x1b[2J\n\xC2\x9B\xC3\x9B"), "a?[2J??\xC3\x9B");
}

TEST(Threads, DoAllTheWorkAndPassOnAnException) {
  std::atomic<std::size_t> sum = 0;
  executor_for({.threads = 3})(100, [&](std::size_t index) { sum += index; });
  EXPECT_EQ(sum, 4950);
  EXPECT_THROW(executor_for({.threads = 3})(9, [](std::size_t) { throw std::range_error(""); }),
               std::range_error);
}

TEST(ScenarioFile, ReadsStepsAsPeopleSaveThem) {
  const scenario::Scenario scenario = read_scenario_file(
      "\xEF\xBB\xBF---\r\nversion: 1\r\nsteps:\r\n  - standby: [a, b]  # both\r\n    quorum: "
      "yes\r\n"
      "  - {}\r\n  - node-fail: c\r\n");
  ASSERT_EQ(scenario.size(), 3);
  EXPECT_EQ(scenario::change_text(scenario[0].changes.at(1)), "standby b");
  EXPECT_EQ(scenario::change_text(scenario[2].changes.at(0)), "node_fail c");
  EXPECT_EQ(scenario[2].changes[0].line, 7);
}

TEST(ScenarioFile, RefusesWithTheCauseAndTheLine) {
  const auto refusal = [](std::string_view text) {
    const Diagnostic found = refused([&] { read_scenario_file(text); }).diagnostic();
    return concat({found.code, " ", std::to_string(found.line)});
  };
  EXPECT_EQ(refusal(""), "missing-version 0");
  EXPECT_EQ(refusal("steps: []"), "missing-version 1");
  EXPECT_EQ(refusal("version: 2\nsteps: []"), "unknown-version 1");
  EXPECT_EQ(refusal("version: 1\n"), "missing-key 1");
  EXPECT_EQ(refusal("version: 1\nsteps:\n- standbi: a"), "unknown-key 3");
  EXPECT_EQ(refusal("version: 1\nsteps:\n- standby: a\n  standby: b"), "repeated-key 4");
  EXPECT_EQ(refusal("version: 1\nsteps:\n- standby:\n- standby: b"), "invalid-value 3");
  EXPECT_EQ(refusal("version: 1\nsteps:\n- standby a"), "invalid-value 3");
  EXPECT_EQ(refusal("version: 1\nsteps:\n- move: web"), "invalid-change 3");
  EXPECT_EQ(refusal("version: 1\nsteps:\n- quorum: perhaps"), "invalid-change 3");
  EXPECT_EQ(refusal("version: 1\nsteps: &x [*x]"), "invalid-value 2");
  EXPECT_EQ(refusal("version: 1\nsteps: []\n---\nversion: 1"), "invalid-yaml 4");
}

TEST(Plan, GivesEveryOutcomeOfAFenceRace) {
  v1::PlanRequest request = plan_request({"partition node2"});
  request.set_format(v1::FORMAT_TEXT);
  const v1::PlanResponse plan = *ask<v1::PlanResponse>("Plan", request);
  EXPECT_TRUE(plan.summary().starts_with("Fence race")) << plan.summary();
  ASSERT_EQ(plan.race_outcomes_size(), 3);
  EXPECT_EQ(plan.race_outcomes(1).condition(), "node2 shoots first");
  EXPECT_EQ(plan.race_outcomes(1).fenced_nodes(0), "node1");
  EXPECT_TRUE(
      holds(plan.output(),
            "node1: quorum (1 of 2 votes, enough under two_node); shoots at once; fences node2"))
      << plan.output();
}

TEST(Plan, LeadsWithASplitBrain) {
  const v1::PlanResponse plan = *ask<v1::PlanResponse>(
      "Plan", plan_request({"option stonith-enabled=false", "partition node2"}));
  EXPECT_TRUE(plan.summary().starts_with("Split brain: web runs on both sides.")) << plan.summary();
  EXPECT_TRUE(plan.split_brain(0).lasting());
}

}  // namespace
}  // namespace forebeat::service
