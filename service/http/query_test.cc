#include "service/http/query.h"

#include <gtest/gtest.h>

#include "api/schedule.pb.h"
#include "api/sweep.pb.h"
#include "engine/base/refusal.h"

namespace forebeat::service {
namespace {

// The request that a query makes, or its error.
template <typename Request = v1::ScheduleRequest>
std::string read(std::string_view query) {
  Request request;
  const auto refusal = refusal_of([&] { apply_query(query, request); });
  return refusal ? refusal->what() : request.ShortDebugString();
}

TEST(Query, SetsEachKindOfField) {
  EXPECT_EQ(read("format=dot&quorum=false&show_scores"),
            "format: FORMAT_DOT quorum: false show_scores: true");
  EXPECT_EQ(read<v1::SweepRequest>("depth=2&format=FORMAT_TEXT"), "format: FORMAT_TEXT depth: 2");
}

TEST(Query, TakesEverySpellingOfAName) {
  EXPECT_EQ(read("node_fail=a&nodeFail=b&&node-fail=c"),
            R"(node_fail: "a" node_fail: "b" node_fail: "c")");
}

TEST(Query, KeepsWhatPeopleTypeUnescaped) {
  EXPECT_EQ(read("op_fail=db_start_0@[a]|b=1"), R"(op_fail: "db_start_0@[a]|b=1")");
}

TEST(Query, APlusIsASpaceUnlessItIsASign) {
  const auto value = [](const std::string& text) { return read("node_up=" + text).substr(9); };
  EXPECT_EQ(value("2030-01-31T10:00:00+02:00"), R"("2030-01-31T10:00:00+02:00")");
  EXPECT_EQ(value("2030-01-31+10%3A00%3A00+%2B02%3A00"), R"("2030-01-31 10:00:00 +02:00")");
  EXPECT_EQ(value("2030-01-31+10:00"), R"("2030-01-31 10:00")");
  EXPECT_EQ(value("db@a=+INFINITY"), R"("db@a=+INFINITY")");
  EXPECT_EQ(value("db:note=two+words"), R"("db:note=two words")");
  EXPECT_EQ(value("db:port=listen+8080"), R"("db:port=listen 8080")");
}

TEST(Query, FillsTheStepsOfAScenarioInOrder) {
  EXPECT_EQ(
      read<v1::SweepRequest>("standby=a&wait=1m&then&node_fail=b&wait=2m"),
      R"(scenario { steps { wait: "1m" standby: "a" } steps { node_fail: "b" wait: "2m" } })");
}

TEST(Query, RefusesWhatItCouldMisread) {
  EXPECT_EQ(read("fromat=xml"), "there is no query parameter 'fromat'; did you mean 'format'?");
  EXPECT_EQ(read("then"), "there is no query parameter 'then'");
  EXPECT_EQ(read("cib=x"), "there is no query parameter 'cib'");
  EXPECT_EQ(read("quorum=true&quorum=false"), "the parameter quorum is given twice");
  EXPECT_EQ(read("quorum=maybe"), "the parameter quorum must be true or false");
  EXPECT_EQ(read("quorum="), "the parameter quorum must be true or false");
  EXPECT_EQ(read("node_up=%FF"), "the parameter node_up must be text in UTF-8");
  EXPECT_EQ(read("node_up=50%"), "the query has a '%' without two hex digits; write %25");
  EXPECT_EQ(read<v1::SweepRequest>("depth=two"), "the parameter depth must be a number");
}

}  // namespace
}  // namespace forebeat::service
