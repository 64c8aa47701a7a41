#include "engine/world/agents/model_reader.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "engine/testing/refused.h"
#include "engine/world/agents/catalogue.h"
#include "engine/world/agents/filters.h"

namespace forebeat::world::agents {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// "LINE: MESSAGE", for a model whose body begins on line 3.
std::string problem_with(std::string_view body) {
  const Diagnostic diagnostic =
      refused([&] { read_model(concat({"version: 1\nagent: ocf:acme:db\n", body})); }).diagnostic();
  return concat({std::to_string(diagnostic.line), ": ", diagnostic.message});
}

TEST(ModelReader, NamesTheLineOfEachFault) {
  const std::initializer_list<std::pair<std::string_view, std::string_view>> cases = {
      {"rule: []", "3: a model has no key 'rule'; did you mean 'rules'?"},
      {"rules:\n- {at: strat}", "4: there is no moment 'strat'; did you mean 'start'?"},
      {"rules:\n- {if: {alive: true}}", "4: a rule needs 'at'"},
      {"rules: {at: start}", "3: 'rules' takes a list"},
      {"rules:\n- at: start\n  if: {aliv: true}",
       "5: the model declares no 'aliv'; did you mean 'alive'?"},
      {"rules:\n- at: start\n  if: alive", "5: a condition must be written as {name: value}"},
      {"rules:\n- {at: start, if: {role: master}}", "4: a role is stopped, unpromoted or promoted"},
      {"rules:\n- {at: start, if: {score: {below: low}}}",
       "4: 'at_least' and 'below' take a number"},
      {"rules:\n- {at: start, if: {alive: 1, alive: 0}}", "4: a condition has 'alive' twice"},
      {"rules:\n- {at: start, set: {role: promoted}}", "4: 'role' cannot be set"},
      {"rules:\n- {at: start, exit: 256}", "4: 'exit' takes 0 to 255"},
      {"values:\n  a: ${node | upper}", "4: there is no filter 'upper'"},
      {"values:\n  a: ${node | word}", "4: ${node | word} lacks an argument"},
      {"values:\n  a: ${node", "4: a '${' is not closed"},
      {"values:\n  a: \"x\\0y\"", "4: a text must be one line"},
      {"values:\n  a: [1, 2]", "4: every case but the last needs 'if' and 'then'"},
      {"values:\n  a: {count: {}, among: {}}", "4: write one of count, rank, least and most"},
      {"values:\n  a: ${b}\n  b: {a: 1}", "4: 'a' depends on itself"},
      {"values:\n  node: x", "4: 'node' is a reserved name"},
      {"values: {a: 1}\nstate: {a: 2}", "4: 'a' is declared twice"},
      {"state: {score: 1}", "3: 'score' must be a node attribute"},
      {"attributes:\n  a:", "4: 'a' needs the name under which it is kept"},
      {"parameters:\n  password:", "4: 'password' may be a secret"},
      {"only_if: &x {not: *x}", "3: the model is nested deeper than the limit"},
  };
  for (const auto& [body, problem] : cases)
    EXPECT_THAT(problem_with(body), StartsWith(std::string(problem)));
}

TEST(ModelReader, RefusesWhatAliasesBlowUp) {
  std::string body = "values:\n  v0: &v0 {alive: true}\n";
  for (int each = 1; each < 9; ++each) {
    const std::string name = "v" + std::to_string(each);
    body += concat({"  ", name, ": &", name, " {any: ["});
    for (int copy = 0; copy < 10; ++copy) body += concat({"*v", std::to_string(each - 1), ", "});
    body += "]}\n";
  }
  EXPECT_THAT(problem_with(body), HasSubstr("more than the limit of 20,000 parts"));
}

TEST(ModelReader, RefusesAnAgentThatIsNotWrittenInFull) {
  for (const auto* agent : {"pgsql", "ocf:pgsql", "ocf:heartbeat:pg*", "[]"}) {
    EXPECT_THAT(refused([&] { read_model(concat({"version: 1\nagent: ", agent})); }).what(),
                HasSubstr("agent"));
  }
}

TEST(Catalogue, FindsEveryBuiltInModelByItsAgents) {
  for (const EmbeddedFile& file : built_in_files()) {
    SCOPED_TRACE(file.name);
    const Model model = read_model(file.bytes);
    if (file.name == "default.yaml") continue;
    EXPECT_FALSE(model.release.empty());
    for (const AgentPattern& agent : model.agents) {
      EXPECT_EQ(Catalogue().models_for({agent.standard, agent.provider, agent.type}).size(), 1U);
    }
  }
  EXPECT_TRUE(Catalogue().models_for({"lsb", std::nullopt, "mysql"}).empty());
}

TEST(Catalogue, SaysWhichModelIsFaulty) {
  const std::vector<std::string> texts = {"version: 1\nagent: lsb:a", "version: 1\n\nagent: b"};
  const Diagnostic diagnostic = refused([&] { return Catalogue(texts); }).diagnostic();
  EXPECT_THAT(diagnostic.message, StartsWith("agent model 2: "));
  EXPECT_EQ(diagnostic.line, 3);
}

TEST(Filters, WorkOnWordsAndNumbers) {
  using enum Filter::Kind;
  EXPECT_EQ(apply_filter(kCount, " a, b;c ", ""), "3");
  EXPECT_EQ(apply_filter(kWord, "0 10 1000", "3"), "1000");
  EXPECT_EQ(apply_filter(kWord, "0 10 1000", "4"), "");
  EXPECT_EQ(apply_filter(kBefore, "HA1_ERS10", "_"), "HA1");
  EXPECT_EQ(apply_filter(kAfter, "gcomm://a,b", "//"), "a,b");
  EXPECT_EQ(apply_filter(kIndex, "a,ab,B", "b"), "3");
  EXPECT_EQ(apply_filter(kLookup, "a:x;b:y", "b"), "y");
  EXPECT_EQ(apply_filter(kTimes, "3", "-10"), "-30");
  EXPECT_EQ(apply_filter(kPlus, "9223372036854775807", "1"), "");
  EXPECT_EQ(apply_filter(kPlus, "1x", "1"), "");
}

TEST(Filters, MatchBooleansAndScoresByMeaning) {
  EXPECT_TRUE(matches("Yes", "true"));
  EXPECT_TRUE(matches("", "false"));
  EXPECT_TRUE(matches("-1000000", "-INFINITY"));
  EXPECT_FALSE(matches("0", ""));
}

}  // namespace
}  // namespace forebeat::world::agents
