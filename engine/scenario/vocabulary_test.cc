#include "engine/scenario/vocabulary.h"

#include <gtest/gtest.h>

#include "engine/base/refusal.h"

namespace forebeat::scenario {
namespace {

using enum Change::Kind;

Change parsed(std::string_view term, std::string_view text) {
  return parse_change(*find_term(term), text);
}

std::string problem_with(std::string_view term, std::string_view text) {
  return refusal_of([&] { parsed(term, text); }).value().what();
}

TEST(Parsing, FillsTheFieldsOfEachForm) {
  EXPECT_EQ(parsed("move", "db@node2"), (Change{.kind = kMove, .resource = "db", .node = "node2"}));
  EXPECT_EQ(parsed("cleanup", "db"), (Change{.kind = kCleanup, .resource = "db"}));
  EXPECT_EQ(parsed("param", "db:url=a:b=c"),
            (Change{.kind = kParam, .resource = "db", .name = "url", .value = "a:b=c"}));
  EXPECT_EQ(parsed("option", "x="), (Change{.kind = kOption, .name = "x"}));
  EXPECT_EQ(parsed("promotion_score", "db@node1=-INFINITY").score, -kInfinity);
  EXPECT_EQ(parsed("wait", "1h30m").duration, 5400);
  EXPECT_FALSE(parsed("quorum", "no").flag);
  EXPECT_EQ(parsed("op_fail", "old:1:probe@node1=5"), (Change{.kind = kOpFail,
                                                              .resource = "old:1",
                                                              .node = "node1",
                                                              .action = AgentAction::kProbe,
                                                              .exit_code = 5}));
}

TEST(Parsing, ReadsBackWhatIsWrittenForAnyNodeName) {
  for (const std::string node : {"node1", "a=b", "a=5", "a@b"}) {
    for (const Change& change :
         {Change{.kind = kNodeFail, .node = node},
          Change{.kind = kResourceFail, .resource = "db", .node = node},
          Change{.kind = kOpFail, .resource = "db", .node = node, .action = AgentAction::kStop},
          Change{.kind = kPromotionScore, .resource = "db", .node = node, .score = 5},
          Change{.kind = kNodeAttribute, .node = node, .name = "site", .value = "x=y"}}) {
      EXPECT_EQ(parse_change(term_of(change.kind), value_text(change)), change)
          << value_text(change);
    }
  }
  EXPECT_EQ(parsed("op_fail", "db:stop@a=b").node, "a=b");
}

TEST(Parsing, SaysWhatItExpected) {
  EXPECT_EQ(problem_with("move", "web"), "move web: expected RESOURCE@NODE");
  EXPECT_EQ(problem_with("cleanup", "web@"), "cleanup web@: expected RESOURCE[@NODE]");
  EXPECT_EQ(problem_with("standby", ""), "standby: expected NODE");
  EXPECT_EQ(problem_with("op_fail", "web:stpo"),
            "op_fail web:stpo: there is no operation 'stpo'; did you mean 'stop'?");
  EXPECT_EQ(problem_with("op_fail", "web:stop=0"),
            "op_fail web:stop=0: the exit code must be from 1 to 255");
  EXPECT_TRUE(problem_with("wait", "1h30").starts_with("wait 1h30: expected a duration"));
}

TEST(Texts, LeaveOutWhatMightBeASecret) {
  EXPECT_EQ(change_text(parsed("param", "db:password=hunter2")), "param db:password");
  EXPECT_EQ(change_text(parsed("add", "<primitive/>")), "add");
  EXPECT_EQ(problem_with("param", "db:password hunter2"), "param: expected RESOURCE:NAME=VALUE");
  EXPECT_EQ(problem_with("param", "password=hunter:2"),
            "param password: expected RESOURCE:NAME=VALUE");
}

}  // namespace
}  // namespace forebeat::scenario
