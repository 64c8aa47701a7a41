#include "engine/cib/evaluator.h"

#include <gtest/gtest.h>

#include "engine/base/refusal.h"
#include "engine/cib/cluster_options.h"
#include "engine/cib/pattern.h"
#include "engine/testing/refused.h"
#include "engine/testing/test_cib.h"

namespace forebeat {
namespace {

// An evaluator of a document on Tuesday, 2030-01-15 at noon.
struct Evaluation {
  explicit Evaluation(Document parsed) : document(std::move(parsed)) {}
  explicit Evaluation(const std::string& xml) : Evaluation(parse_document(xml)) {}

  // What the root's sets give, as "a=1 b=2 ".
  std::string values(const ReferenceScope& scope = {}) {
    NameValues table;
    evaluator.fill(table, evaluator.sets({&document.root()}, "set", scope));
    std::string text;
    for (const auto& [name, value] : table) text += concat({name, "=", value, " "});
    return text;
  }

  std::string codes() const { return codes_of(diagnostics.list()); }

  Document document;
  Diagnostics diagnostics;
  Budget budget;
  Evaluator evaluator{
      document, *parse_date_time("2030-01-15 12:00:00Z", {}), {}, diagnostics, budget};
};

std::string pair(std::string_view name, std::string_view value) {
  return concat({"<nvpair id='", name, value, "' name='", name, "' value='", value, "'/>"});
}

// "yes", "no" or "fault", and then the time of the next change, if any.
std::string verdict(const std::string& conditions, const RuleInput& input = {},
                    const std::string& combiner = "and") {
  Evaluation run("<rule id='r' boolean-op='" + combiner + "'>" + conditions + "</rule>");
  std::string text = run.evaluator.passes(run.document.root(), input) ? "yes" : "no";
  if (run.codes() == "invalid-rule") text = "fault";
  if (const auto time = run.evaluator.recheck_time()) text += " until " + utc_text(*time);
  return text;
}

std::string compare(MaybeText left, const std::string& attributes) {
  NameValues node;
  NameValues parameters;
  if (left) node.add("a", *left);
  parameters.add("p", "7");
  return verdict("<expression id='e' attribute='a' " + attributes + "/>",
                 {.node_attributes = &node, .parameters = &parameters});
}

std::string date(const std::string& attributes, const std::string& child = "") {
  return "<date_expression id='d' " + attributes + ">" + child + "</date_expression>";
}

TEST(Sets, TheHigherScoreWinsAndAmongEqualsTheLast) {
  EXPECT_EQ(
      Evaluation("<o><set score='1'>" + pair("a", "1") + "</set><set>" + pair("a", "2") +
                 pair("b", "2") + "</set><set>" + pair("b", "3") + pair("b", "4") + "</set></o>")
          .values(),
      "a=1 b=3 ");
}

TEST(Sets, DefaultDeletesAStrongerValue) {
  Evaluation run("<o><set>" + pair("a", "#default") + "</set><set>" + pair("a", "1") +
                 "</set></o>");
  EXPECT_EQ(run.values(), "");
  EXPECT_EQ(run.codes(), "deprecated-value");
}

TEST(Sets, AReferenceCannotSeeOutsideItsScope) {
  Evaluation run("<o><set><nvpair id-ref='a1'/></set><x>" + pair("a", "1") + "</x></o>");
  EXPECT_EQ(run.values(), "a=1 ");
  EXPECT_EQ(run.values({run.document.root().child("set")}), "");
  EXPECT_EQ(run.codes(), "unresolved-id-ref");
}

TEST(Sets, KnowWhatTheirRulesDependOn) {
  Evaluation run(R"(<o><set><rule id-ref="r"/></set>
      <rule id="r"><rule id="s"><rsc_expression id="e"/></rule></rule></o>)");
  const AttributeSets sets = run.evaluator.sets({&run.document.root()}, "set");
  EXPECT_TRUE(sets.depends_on_agent);
  EXPECT_FALSE(sets.depends_on_node);
}

TEST(Rules, ACycleOfReferencesIsPrinted) {
  Evaluation run(R"(<o><set><rule id="a"><rule id-ref="b"/></rule></set>
      <rule id="b"><rule id-ref="a"/></rule></o>)");
  EXPECT_EQ(refused([&] { run.values(); }).diagnostic().message,
            "rules refer to each other in a cycle: b -> a -> b");
}

TEST(Rules, CompareByType) {
  EXPECT_EQ(compare("ABC", "operation='eq' value='abc'"), "yes");
  EXPECT_EQ(compare("9", "operation='lt' value='10'"), "yes");
  EXPECT_EQ(compare("9", "operation='lt' value='10' type='string'"), "no");
  EXPECT_EQ(compare("1.9", "operation='gt' value='1.10'"), "yes");
  EXPECT_EQ(compare("1.9", "operation='gt' value='1.10' type='version'"), "no");
  EXPECT_EQ(compare("1.9", "operation='eq' value='1.2' type='integer'"), "yes");
  EXPECT_EQ(compare("-0", "operation='eq' value='0' type='number'"), "no");
  EXPECT_EQ(compare("7", "operation='eq' value='p' value-source='param'"), "yes");
}

TEST(Rules, AnAbsentAttributeOnlyDiffers) {
  EXPECT_EQ(compare({}, "operation='ne' value='1'"), "yes");
  EXPECT_EQ(compare({}, "operation='lte' value='1'"), "no");
  EXPECT_EQ(compare({}, "operation='not_defined'"), "yes");
  EXPECT_EQ(compare({}, "operation='eq' value='absent' value-source='meta'"), "yes");
}

TEST(Rules, AFaultyConditionDoesNotPass) {
  for (const char* attributes :
       {"operation='defined' value='1'", "operation='eq'", "operation='like' value='1'",
        "operation='eq' value='1' type='x'", "operation='eq' value='1' value-source='x'"}) {
    EXPECT_EQ(compare("1", attributes), "fault") << attributes;
  }
  for (const std::string& condition :
       {date("operation='gt' start='soon'"), date("operation='lt'"), date("operation='x'"),
        date(""), date("start='2030-01-01'", "<duration days='x'/>"),
        std::string("<other id='o'/>"), date("operation='date_spec'", "<date_spec hours='9-11x'/>"),
        std::string("<op_expression id='o' name='start' interval='1d'/>")}) {
    EXPECT_EQ(verdict(condition), "fault") << condition;
  }
}

TEST(Rules, MatchAgentsAndOperations) {
  const RuleInput input{
      .agent = {"ocf", "heartbeat", "Dummy"}, .operation = "monitor", .interval = 10'000};
  EXPECT_EQ(verdict("<rsc_expression id='e' class='ocf' type='Dummy'/>", input), "yes");
  EXPECT_EQ(verdict("<rsc_expression id='e' type='dummy'/>", input), "no");
  EXPECT_EQ(verdict("<op_expression id='e' name='monitor' interval='10s'/>", input), "yes");
  EXPECT_EQ(verdict("<op_expression id='e' name='monitor' interval='0'/>", input), "no");
}

TEST(Rules, DatesSayWhenTheyNextChange) {
  EXPECT_EQ(verdict(date("operation='gt' start='2030-02-01'")), "no until 2030-02-01 00:00:01Z");
  EXPECT_EQ(verdict(date("operation='lt' end='2030-02-01'")), "yes until 2030-02-01 00:00:00Z");
  EXPECT_EQ(verdict(date("start='2030-02-01'")), "no until 2030-02-01 00:00:00Z");
  EXPECT_EQ(verdict(date("start='2030-01-01'", "<duration months='1'/>")),
            "yes until 2030-02-01 00:00:01Z");
  EXPECT_EQ(verdict(date("end='2030-01-01'")), "no");
  EXPECT_EQ(verdict(date("operation='date_spec'",
                         "<date_spec hours='9-17' weekdays='-5' years='2030'/>")),
            "yes");
  EXPECT_EQ(verdict(date("operation='date_spec'", "<date_spec hours='22-2'/>")), "no");
}

TEST(Rules, ADateBehindAShortCircuitIsNotRechecked) {
  EXPECT_EQ(verdict("<rsc_expression id='e'/>" + date("start='2030-02-01'"), {}, "or"), "yes");
}

ClusterOptions options_of(const TestCib& cib, std::string_view expected_codes = "") {
  Evaluation run(cib.document());
  const ClusterOptions options = read_cluster_options(run.document, run.evaluator, run.diagnostics);
  EXPECT_EQ(run.codes(), expected_codes);
  // Its text dies with the document.
  return {.quorum_policy = options.quorum_policy,
          .fencing_enabled = options.fencing_enabled,
          .unfencing_in_use = options.unfencing_in_use,
          .health_scores = options.health_scores};
}

TEST(Options, TheNewerNameWinsEvenIfItsValueIsInvalid) {
  EXPECT_FALSE(options_of(TestCib()).fencing_enabled);
  EXPECT_TRUE(
      options_of(TestCib().option("fencing-enabled", "maybe"), "invalid-option").fencing_enabled);
}

TEST(Options, SelfFencingNeedsFencingAndAQuorumOnceHeld) {
  TestCib cib;
  cib.option("no-quorum-policy", "suicide");
  EXPECT_EQ(options_of(cib, "fencing-required").quorum_policy, QuorumPolicy::kStop);
  EXPECT_EQ(options_of(cib.fencing()).quorum_policy, QuorumPolicy::kFence);
  EXPECT_EQ(options_of(cib.cib_attribute("have-quorum", "0"), "no-quorum").quorum_policy,
            QuorumPolicy::kStop);
}

TEST(Options, TheHealthStrategyGivesColoursTheirScores) {
  const auto yellow = [](std::string_view strategy) {
    return options_of(TestCib()
                          .option("node-health-strategy", strategy)
                          .option("node-health-yellow", "-9"))
        .health_scores.yellow;
  };
  EXPECT_EQ(yellow("migrate-on-red"), 0);
  EXPECT_EQ(yellow("only-green"), -kInfinity);
  EXPECT_EQ(yellow("progressive"), -9);
}

TEST(Options, UnfencingIsFoundByItsText) {
  EXPECT_TRUE(options_of(TestCib().primitive("a", {{"provides", "unfencing"}})).unfencing_in_use);
  EXPECT_FALSE(options_of(TestCib().primitive("a", {{"provides", "Unfencing"}})).unfencing_in_use);
}

TEST(Options, RiskyAndInvalidValuesAreReported) {
  options_of(
      TestCib().fencing().option("startup-fencing", "no").option("stop-orphan-actions", "no"),
      "startup-fencing-disabled deprecated-value");
  options_of(TestCib().option("load-threshold", "80").option("stonith-max-attempts", "0"),
             "invalid-option invalid-option");
}

// The match and its groups, as "db1|1|"; or "none", "invalid" or "refused".
std::string match(std::string_view pattern, std::string_view text) {
  std::optional<std::optional<Pattern>> compiled;
  if (refusal_of([&] { compiled = Pattern::compile(pattern, {}); })) return "refused";
  if (!*compiled) return "invalid";
  const auto groups = (*compiled)->search(text);
  if (!groups) return "none";
  std::string joined;
  for (const std::string_view group : *groups) joined += concat({group, "|"});
  return joined;
}

TEST(Patterns, MatchAsPosixDoes) {
  EXPECT_EQ(match("^db([0-9]+)$", "db12"), "db12|12|");
  EXPECT_EQ(match("a|ab", "abc"), "ab|");
  EXPECT_EQ(match("\\d", "1d"), "d|");
  EXPECT_EQ(match("\\w+\\b", "ab-c"), "ab|");
  EXPECT_EQ(match("a{,2}b{2}c{1,}", "aabbcc"), "aabbcc|");
  EXPECT_EQ(match("[\\n]+", "a\\n"), "\\n|");
  EXPECT_EQ(match("[^][:digit:]a-c]+", "]1bxy"), "xy|");
  EXPECT_EQ(match("[[.-.][=a=]]+", "x-a"), "-a|");
  EXPECT_EQ(match("a)", "a)"), "a)|");
  EXPECT_EQ(match("a+?", "aa"), "aa|");
  EXPECT_EQ(match("^x", "ax"), "none");
}

TEST(Patterns, TellTheInvalidFromTheUnsupported) {
  for (const char* pattern : {"(", "a{", "[a", "*a", "a\\", "[z-a]", "[[:nope:]]", "a{2,1}"}) {
    EXPECT_EQ(match(pattern, "a"), "invalid") << pattern;
  }
  EXPECT_EQ(match("(a)\\1", "aa"), "refused");
  EXPECT_EQ(match("((a{1,200}){1,200}){1,200}", "a"), "refused");
}

TEST(Patterns, SubmatchesAreExpanded) {
  const std::vector<std::string_view> groups = {"db1", "1"};
  EXPECT_EQ(expand_submatches("%0-%1%2-%x%", groups), "db1-1-%x%");
  EXPECT_EQ(expand_submatches("%1", {}), "%1");
}

}  // namespace
}  // namespace forebeat
