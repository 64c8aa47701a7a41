#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>
#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>

#include "api/schedule.pb.h"
#include "api/sweep.pb.h"
#include "engine/base/refusal.h"
#include "service/frame/errors.h"
#include "service/frame/json.h"
#include "service/frame/method.h"

namespace forebeat::service {
namespace {

std::string problem_with(std::string_view json) {
  v1::ScheduleRequest request;
  return std::string(guarded([&] { parse_json(json, request); }).message());
}

TEST(Json, ReadsBothSpellingsAfterAByteOrderMark) {
  v1::ScheduleRequest request;
  parse_json(
      "\xEF\xBB\xBF"
      R"({"nodeFail": ["a"], "node_up": ["b"], "format": "FORMAT_XML"})",
      request);
  EXPECT_EQ(request.ShortDebugString(), R"(format: FORMAT_XML node_up: "b" node_fail: "a")");
}

TEST(Json, NamesTheFaultWithoutQuotingAValue) {
  EXPECT_EQ(problem_with(R"({"node_fial": []})"),
            "there is no field 'node_fial'; did you mean 'node_fail'?");
  EXPECT_EQ(problem_with(R"({"nodeFail": ["a"], "node_fail": ["b"]})"),
            "the field node_fail is given twice");
  EXPECT_EQ(problem_with(R"({"node_fail": [1]})"),
            "each item of the field node_fail must be text in UTF-8");
  EXPECT_EQ(problem_with(R"({"cib": {"a": 1}})"), "the field cib must be text in UTF-8");
  EXPECT_EQ(problem_with(R"({"quorum": [[true]]})"), "the field quorum must be true or false");
  EXPECT_EQ(problem_with("{\n\"cib\": hunter2}"), "the body is not valid JSON at line 2, byte 10");
  EXPECT_EQ(problem_with(""), "the body is not valid JSON at line 1, byte 1");
  EXPECT_EQ(problem_with("[]"), "the body must be a JSON object");
}

TEST(Json, PrintsDefaultsOnOneLine) { EXPECT_EQ(to_json(v1::Edge()), "{\"from\":0,\"to\":0}\n"); }

template <typename Type>
void expect_round_trip(const Type& message) {
  for (const bool indented : {false, true}) {
    Type parsed;
    const std::string json = to_json(message, indented);
    ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(json, &parsed).ok()) << json;
    EXPECT_TRUE(google::protobuf::util::MessageDifferencer::Equals(message, parsed)) << json;
  }
}

TEST(Json, PrintsWhatProtobufReadsBack) {
  v1::ScheduleResponse schedule;
  std::string every_character = "é€😀";
  for (int c = 0; c < 128; ++c) every_character += static_cast<char>(c);
  schedule.set_output(every_character);
  schedule.set_resulting_cib("");
  schedule.mutable_before();
  schedule.mutable_graph()->set_recheck_by(-(std::int64_t{1} << 60));
  v1::Action& action = *schedule.mutable_graph()->add_actions();
  action.set_timeout_ms(4'000'000'000);
  action.set_priority(-1'000'000);
  action.set_kind(v1::ACTION_KIND_CLUSTER);
  action.mutable_parameters()->insert({{"b\"", "{"}, {"a", ""}});
  expect_round_trip(schedule);

  v1::SweepResponse sweep;
  sweep.add_resources("a");
  sweep.mutable_verdict()->add_ranking(1);
  sweep.mutable_verdict()->add_ranking(0);
  for (const double seconds : {0.1, 1e300, HUGE_VAL}) {
    sweep.add_results()->set_total_timeout_seconds(seconds);
  }
  expect_round_trip(sweep);

  v1::SweepRequest request;
  request.set_cib_bytes("\xFF\xFE<");
  expect_round_trip(request);
}

TEST(Json, SortsMapsAndMendsBrokenText) {
  v1::ResourceLoad load;
  load.set_node("a\xFF");
  load.mutable_amounts()->insert({{"ram", "2"}, {"cpu", "1"}});
  EXPECT_EQ(to_json(load, true), R"({
  "resource": "",
  "node": "a?",
  "amounts": {
    "cpu": "1",
    "ram": "2"
  }
}
)");
}

TEST(Errors, SurviveTheTripThroughGrpc) {
  const absl::Status sent = guarded([] { refuse_input("odd", {"vip", 7}, "why"); });
  const absl::Status received =
      from_status_details(sent.raw_code(), "", to_status_details(sent, ""));
  EXPECT_EQ(to_json(to_error(received)), to_json(to_error(sent)));
  EXPECT_EQ(to_error(received).line(), 7);
}

TEST(Errors, AreShortAndValidText) {
  const v1::Error error = to_error(absl::InvalidArgumentError("\xFF" + std::string(9000, 'a')));
  EXPECT_EQ(error.message(), "?" + std::string(999, 'a') + "...");
}

TEST(Method, HidesTheTextOfAnException) {
  const Method method("Schedule",
                      [](const CallContext&, const Message&, const Emit<Message>&) {
                        throw std::out_of_range("hunter2");
                      },
                      {});
  const absl::Status status = method.call({}, v1::ScheduleRequest(), [](Message&) { FAIL(); });
  EXPECT_TRUE(absl::IsInternal(status));
  EXPECT_EQ(status.ToString().find("hunter2"), std::string::npos);
}

}  // namespace
}  // namespace forebeat::service
