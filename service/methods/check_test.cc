#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/status/statusor.h"
#include "api/check.pb.h"
#include "engine/cib/writer.h"
#include "engine/testing/refused.h"
#include "engine/world/testing/stories.h"
#include "service/files/suite_file.h"
#include "service/frame/errors.h"
#include "service/methods/methods.h"

namespace forebeat::service {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// db is promoted on node1 with vip, the group web runs on node2, and spare is disabled.
TestCib shop() {
  return TestCib({"node1", "node2", "node3"})
      .fencing()
      .resources(world::promotable("db") + world::monitored("vip") + R"(<group id="web">)" +
                 world::monitored("web-ip") + world::monitored("web-server") + "</group>")
      .primitive("spare", {{"target-role", "Stopped"}})
      .constraints(R"(<rsc_location id="home" rsc="web" node="node2" score="50"/>
                      <rsc_colocation id="vip-with-db" rsc="vip" with-rsc="db-clone"
                                      with-rsc-role="Promoted" score="INFINITY"/>)")
      .transient_attribute("node1", "master-db", "30")
      .transient_attribute("node2", "master-db", "20")
      .transient_attribute("node3", "master-db", "10");
}

std::string running(const TestCib& cib) { return to_xml(world::settled(cib).cib); }

std::string one_check(std::string_view fields) {
  return concat({"version: 1\nchecks:\n  - {name: it works, ", fields, "}\n"});
}

v1::CheckRequest request_for(std::string_view suite, const TestCib& cib = shop()) {
  v1::CheckRequest request;
  request.set_suite(std::string(suite));
  request.set_cib(running(cib));
  return request;
}

absl::StatusOr<v1::CheckResponse> ask(const v1::CheckRequest& request,
                                      const CallContext& context = {.threads = 2}) {
  v1::CheckResponse whole;
  absl::Status status = find_method("Check")->call(context, request, [&](Message& part) {
    whole.MergeFrom(static_cast<v1::CheckResponse&>(part));
  });
  if (!status.ok()) return status;
  return whole;
}

// "ok", what happened instead, or the error.
std::string outcome(const v1::CheckResult& result) {
  if (result.has_error()) return "error: " + result.error().message();
  for (const auto& each : result.expectations()) {
    if (!each.passed()) return each.actual();
  }
  return "ok";
}

std::string judge(std::string_view expectation, std::string_view when = "",
                  const TestCib& cib = shop()) {
  const auto suite = one_check(concat({"when: [", when, "], expect: [", expectation, "]"}));
  return outcome(ask(request_for(suite, cib)).value().results(0));
}

std::string refusal(std::string_view suite) {
  const Diagnostic problem = refused([&] { read_suite_file(suite); }).diagnostic();
  return concat({std::to_string(problem.line), ": ", problem.message});
}

TEST(Expect, Running) {
  EXPECT_EQ(judge("running: [web, vip, db, db-clone, web-ip]"), "ok");
  EXPECT_EQ(judge("running: spare"), "spare is stopped");
  EXPECT_EQ(judge("running: {resource: web, node: [node1, node2]}"), "ok");
  EXPECT_EQ(judge("running: {resource: web, node: node1}"), "web runs on node2");
  EXPECT_EQ(judge("running: {resource: db, count: 3}"), "ok");
  EXPECT_EQ(judge("running: {resource: db, count: 2}"), "db runs on node1, node2 and node3");
  EXPECT_EQ(judge("running: {resource: db, role: unpromoted, count: 2}"), "ok");
  EXPECT_EQ(judge("running: {resource: db, at_least: 2}", "standby: node3"), "ok");
  EXPECT_EQ(judge("running: {resource: db, at_least: 3}", "standby: node3"),
            "db runs on node1 and node2");
}

TEST(Expect, HalfAGroupIsNeitherRunningNorStopped) {
  EXPECT_EQ(judge("running: web", "disable: web-server"),
            "web has failed or is partly stopped on node2");
  EXPECT_EQ(judge("stopped: web", "disable: web-server"), "web is active on node2");
}

TEST(Expect, WhatIsOnALostNodeIsNeitherRunningNorStopped) {
  constexpr std::string_view kLost = "{node_fail: node2, fence_fail: node2}";
  EXPECT_EQ(judge("running: web", kLost), "web is lost with node2");
  EXPECT_EQ(judge("stopped: web", kLost), "web is active on node2");
  EXPECT_THAT(judge("settles", kLost), StartsWith("the cluster is stuck"));
}

TEST(Expect, Stopped) {
  EXPECT_EQ(judge("stopped: spare"), "ok");
  EXPECT_EQ(judge("stopped: {resource: db, node: node3}", "standby: node3"), "ok");
  EXPECT_EQ(judge("stopped: db", "standby: node3"), "db is active on node1 and node2");
}

TEST(Expect, Promoted) {
  EXPECT_EQ(judge("promoted: {resource: db, count: 1, node: node2}", "node_fail: node1"), "ok");
  EXPECT_EQ(judge("promoted: {resource: db, node: node2}"), "db is promoted on node1");
  EXPECT_EQ(judge("promoted: db", "meta: 'db-clone:target-role=Unpromoted'"),
            "db is not promoted anywhere");
  EXPECT_THAT(judge("promoted: {resource: vip, count: 0}"), HasSubstr("vip is not promotable"));
}

TEST(Expect, TogetherAndApart) {
  EXPECT_EQ(judge("together: [vip, {resource: db, role: promoted}]"), "ok");
  EXPECT_EQ(judge("together: [db, web]"), "ok");
  EXPECT_EQ(judge("together: [vip, web]"), "vip runs on node1, and web runs on node2");
  EXPECT_EQ(judge("together: [vip, spare]"), "spare is stopped");
  EXPECT_EQ(judge("apart: [web, {resource: db, role: promoted}, spare]"), "ok");
  EXPECT_EQ(judge("apart: [web, db]"), "web and db both run on node2");
}

TEST(Expect, ABundleRunsOnItsHost) {
  const TestCib cib = TestCib()
                          .primitive("vip")
                          .resources(R"(<bundle id="shop"><podman image="shop"/>
                                          <network control-port="3121"/><primitive id="web"/></bundle>)")
                          .constraints(R"(<rsc_location rsc="shop" node="node2" score="50"/>
                              <rsc_colocation rsc="vip" with-rsc="shop" score="INFINITY"/>)");
  EXPECT_EQ(judge("running: {resource: web, node: node2}, together: [vip, shop]", "", cib), "ok");
  EXPECT_THAT(judge("untouched: shop", "standby: node2", cib), HasSubstr("moved"));
}

TEST(Expect, Untouched) {
  EXPECT_EQ(judge("untouched: [vip, db]", "resource_fail: web-ip"), "ok");
  EXPECT_THAT(judge("untouched: web", "resource_fail: web-ip"),
              HasSubstr("web-server is restarted"));
  EXPECT_THAT(judge("untouched: vip", "remove: vip"), HasSubstr("vip is stopped"));
}

TEST(Expect, OfTheWholeCluster) {
  EXPECT_EQ(judge("nothing_fenced, no_actions, settles, no_validation_errors"), "ok");
  EXPECT_EQ(judge("nothing_fenced: true", "node_fail: node3"), "node3 is fenced");
  EXPECT_THAT(judge("no_actions", "disable: vip"), HasSubstr("vip is stopped"));
  EXPECT_EQ(judge("timeouts_under: 21s", "disable: vip"), "ok");
  EXPECT_EQ(judge("timeouts_under: 20s", "disable: vip"), "they total 20s");
  EXPECT_EQ(
      judge("no_validation_errors", "", shop().constraints(R"(<rsc_order first="vip" then="web"/>
                                          <rsc_order first="web" then="vip"/>)")),
      "it has 1 error");
}

TEST(Expect, NothingHoldsInALoop) {
  const TestCib cib =
      TestCib().option("start-failure-is-fatal", "false").primitive("web").primitive("db");
  EXPECT_THAT(judge("running: db", "{op_fail: 'web:start', param: 'web:a=b'}", cib),
              StartsWith("the cluster does not settle"));
}

TEST(Expect, AnUnknownNameIsAnErrorWithItsLine) {
  const auto response =
      *ask(request_for("version: 1\nchecks:\n- name: a\n  expect:\n  - stopped: wbe"));
  EXPECT_EQ(response.summary().status(), v1::CHECK_STATUS_ERROR);
  EXPECT_EQ(response.results(0).error().line(), 5);
  EXPECT_THAT(outcome(response.results(0)), HasSubstr("did you mean 'web'"));
  EXPECT_THAT(judge("stopped: {resource: web, node: nod1}"), HasSubstr("did you mean 'node1'"));
  EXPECT_THAT(judge("settles", "node_fail: nod1"), HasSubstr("did you mean 'node1'"));
}

TEST(Check, AFailureHasItsCauses) {
  auto request = request_for(one_check("when: {disable: db-clone}, expect: {running: vip}"));
  request.set_format(v1::FORMAT_TEXT);
  const std::string text = ask(request)->output();
  EXPECT_THAT(text, StartsWith("Of 1 check, 1 failed and 0 passed.\n"));
  EXPECT_THAT(text, HasSubstr("expected: vip runs  [suite line 3]\n"));
  EXPECT_THAT(text, HasSubstr("but:      vip is stopped\n"));
  EXPECT_THAT(text, HasSubstr("- vip must run with promoted db  [vip-with-db, line"));
  EXPECT_THAT(text, HasSubstr("db is disabled by target-role=Stopped"));
}

TEST(Check, RepeatsForEachNode) {
  const auto outcomes = [](std::string_view nodes) {
    std::string text;
    const auto response = *ask(request_for(one_check(
        concat({"for_each_node: ", nodes, ", when: {standby: $node}, expect: {untouched: vip}"}))));
    for (const auto& each : response.results()) {
      text += concat({each.node(), "=", outcome(each).substr(0, 5), " "});
    }
    return text;
  };
  EXPECT_EQ(outcomes("true"), "node1=vip i node2=ok node3=ok ");
  EXPECT_EQ(outcomes("[node3, node9]"), "node3=ok node9=error ");
}

TEST(Check, AProposalIsPushedFirst) {
  auto request = request_for(R"(
    version: 1
    proposed: new.xml
    checks:
      - {name: the push, expect: {untouched: web}}
      - {name: afterwards, when: {standby: node3}, expect: {untouched: web}}
      - {name: its place, expect: {stopped: {resource: web, node: node2}}})");
  EXPECT_EQ(to_error(ask(request).status()).code(), "no-proposal");
  request.set_proposed(
      shop().constraints(R"(<rsc_location rsc="web" node="node1" score="500"/>)").xml());
  const v1::CheckResponse response = *ask(request);
  EXPECT_THAT(outcome(response.results(0)), HasSubstr("moved from node2 to node1"));
  EXPECT_EQ(outcome(response.results(1)), "ok");
  EXPECT_EQ(outcome(response.results(2)), "ok");
}

TEST(Check, AFlawInTheProposalIsReported) {
  auto request = request_for(one_check("expect: settles"));
  request.set_proposed(shop().cib_attribute("validate-with", "pacemaker-9.9").xml());
  EXPECT_THAT(ask(request)->diagnostics(0).diagnostic().message(),
              StartsWith("in the proposed configuration: "));
}

TEST(Check, ManyCibsKeepTheirOrderPastAnUnreadableOne) {
  v1::CheckRequest request;
  request.set_suite(one_check("expect: settles"));
  const std::string good = running(shop());
  for (int index = 0; index < 11; ++index) {
    v1::NamedCib& cib = *request.add_cibs();
    cib.set_name(std::to_string(index));
    cib.set_cib(index == 4 ? "<cib>" : good);
  }
  const v1::CheckResponse response = *ask(request);
  ASSERT_EQ(response.results_size(), 11);
  for (int index = 0; index < 11; ++index) {
    EXPECT_EQ(response.results(index).cib(), std::to_string(index));
    EXPECT_EQ(response.results(index).has_error(), index == 4);
  }
  EXPECT_EQ(response.summary().passed(), 10);
  EXPECT_EQ(response.summary().status(), v1::CHECK_STATUS_ERROR);
}

TEST(Check, StopsAtItsLimits) {
  const auto request =
      request_for(one_check("for_each_node: true, when: {standby: $node}, expect: settles"));
  EXPECT_EQ(to_error(ask(request, {.limits = {.scenarios = 2}}).status()).code(),
            "too-many-scenarios");
  CallContext late;
  late.limits.work.interrupted = [] { return Refusal::Kind::kDeadline; };
  EXPECT_TRUE(absl::IsDeadlineExceeded(ask(request, late).status()));
}

TEST(Check, TheStartingSuitePasses) {
  const TestCib cib = shop().primitive("pinned").constraints(
      R"(<rsc_location rsc="pinned" node="node2" score="-INFINITY"/>
         <rsc_location rsc="pinned" node="node3" score="-INFINITY"/>)");
  auto request = request_for("", cib);
  request.set_init(true);
  const std::string suite = ask(request)->starting_suite();
  EXPECT_THAT(suite, HasSubstr("promoted: {resource: db, count: 1}"));
  EXPECT_THAT(suite, HasSubstr("for_each_node: [node2, node3]"));
  EXPECT_THAT(suite, Not(HasSubstr("spare")));
  const v1::CheckSummary summary = ask(request_for(suite, cib))->summary();
  EXPECT_EQ(summary.status(), v1::CHECK_STATUS_PASSED);
  EXPECT_EQ(summary.passed(), 9);
  EXPECT_THAT(suite, HasSubstr("fenced: $node"));
}

TEST(SuiteFile, RefusesWhatItCannotBeSureOf) {
  EXPECT_THAT(refusal("checks: []"), HasSubstr("version: 1"));
  EXPECT_EQ(refusal("version: 1\nchecks: []"), "1: the suite has no checks");
  EXPECT_EQ(refusal("version: 1\ncheck: []"),
            "2: a suite has no key 'check'; did you mean 'checks'?");
  const std::vector<std::pair<std::string_view, std::string_view>> cases = {
      {"when: {standby: a}", "the check 'it works' expects nothing"},
      {"expect: []", "expects nothing"},
      {"expect: [{}]", "expects nothing"},
      {"expect: [setles]", "did you mean 'settles'"},
      {"expect: [running]", "'running' needs a value"},
      {"expect: {runing: web}", "did you mean 'running'"},
      {"expect: {running: []}", "at least one resource"},
      {"expect: {running: {resource: a, cuont: 1}}", "did you mean 'count'"},
      {"expect: {running: {count: 1}}", "needs 'resource'"},
      {"expect: {running: {resource: a, count: 1.5}}", "a whole number"},
      {"expect: {running: {resource: a, count: 1, at_least: 1}}", "not both"},
      {"expect: {running: {resource: a, at_least: 0}}", "always holds"},
      {"expect: {running: {resource: a, role: boss}}", "promoted, unpromoted or started"},
      {"expect: {stopped: {resource: a, count: 1}}", "has no key 'count'"},
      {"expect: {together: [a]}", "two or more"},
      {"expect: {settles: false}", "only 'true'"},
      {"expect: {timeouts_under: soon}", "a duration"},
      {"expect: settles, expect: no_actions", "twice"},
      {"when: {node_fial: a}, expect: settles", "did you mean 'node_fail'"},
      {"for_each_node: true, expect: settles", "must use $node"},
  };
  for (const auto& [fields, message] : cases) {
    EXPECT_THAT(refusal(one_check(fields)), testing::AllOf(StartsWith("3: "), HasSubstr(message)));
  }
}

TEST(SuiteFile, NamesASlipThatCannotBeSeen) {
  EXPECT_THAT(refusal("version: 1\nchecks:\n\t- name: a\n"), HasSubstr("not tabs"));
  EXPECT_THAT(refusal("version:\u00A01\nchecks: []\n"), HasSubstr("no-break spaces"));
  EXPECT_THAT(refusal("# Ours\rversion: 1\rchecks: []\r"), HasSubstr("CR alone"));
  EXPECT_THAT(refusal("```yaml\nversion: 1\n```\n"), HasSubstr("Markdown fence"));
}

TEST(SuiteFile, AliasesCannotBlowItUp) {
  std::string suite = "version: 1\nchecks:\n  - &big {name: a, expect: {running: [a";
  for (int count = 0; count < 2000; ++count) suite += ",a";
  suite += "]}}\n";
  for (int count = 0; count < 2000; ++count) suite += "  - *big\n";
  EXPECT_THAT(refusal(suite), HasSubstr("limit of 64 MiB"));
}

// Users keep files like this one, so it must go on reading the same.
TEST(SuiteFile, VersionOneReadsBackAsItIsWritten) {
  constexpr std::string_view kSuite = R"(version: 1
cib: [east.xml, sites/*.xml]
proposed: new.xml
checks:
  - name: "everything: at once"
    for_each_node: [node1, node2]
    when:
      - node_fail: $node
        standby: [node3, node4]
      - wait: 5min
    expect:
      - running: {resource: db, role: unpromoted, node: [node3], at_least: 1}
      - stopped: spare
      - promoted: {resource: db, count: 1}
      - together: [vip, {resource: db, role: promoted}]
      - apart: [a, b]
      - untouched: web
      - nothing_fenced
      - no_actions
      - settles
      - timeouts_under: 300s
      - no_validation_errors
)";
  EXPECT_EQ(write_suite_file(read_suite_file(kSuite)), kSuite);
}

TEST(SuiteFile, ReadsBackWhatConcernsFencingAndPartitions) {
  constexpr std::string_view kSuite = R"(version: 1
corosync: corosync.conf
checks:
  - name: cut
    when:
      - partition: node3,node4
      - heal: true
    expect:
      - fenced: node3
      - blocked: web
      - nothing_lost
      - never_active_twice
      - never_active_twice: db
)";
  EXPECT_EQ(write_suite_file(read_suite_file(kSuite)), kSuite);
}

TEST(Check, CountsVotesByTheCorosyncConfThatItsSuiteNames) {
  auto request = request_for("corosync: c.conf\n" +
                             one_check("when: {node_fail: node3}, expect: nothing_lost"));
  EXPECT_THAT(std::string(ask(request).status().message()), HasSubstr("none was sent"));
  request.set_corosync("quorum {\nprovider: corosync_votequorum\nexpected_votes: 5\n}\n");
  EXPECT_THAT(outcome(ask(request)->results(0)), HasSubstr("is lost"));
}

TEST(Check, ReportsForPipelinesCarryTheWarnings) {
  auto request = request_for(one_check("when: [{unstandby: node1}], expect: settles"));
  for (const v1::Format format : {v1::FORMAT_JUNIT, v1::FORMAT_MARKDOWN}) {
    request.set_format(format);
    EXPECT_THAT(ask(request)->output(), HasSubstr("has no effect"));
  }
}

TEST(Check, JunitCasesHaveNamesOfTheirOwn) {
  auto request =
      request_for(one_check("expect: settles") + "  - {name: it works, expect: settles}\n");
  request.set_format(v1::FORMAT_JUNIT);
  EXPECT_THAT(ask(request)->output(), HasSubstr("name=\"it works (2)\""));
}

}  // namespace
}  // namespace forebeat::service
