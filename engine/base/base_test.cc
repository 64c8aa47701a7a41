#include <gtest/gtest.h>

#include <climits>
#include <cstring>
#include <string>
#include <vector>

#include "engine/base/arena.h"
#include "engine/base/budget.h"
#include "engine/base/date_time.h"
#include "engine/base/digest.h"
#include "engine/base/name_values.h"
#include "engine/base/refusal.h"
#include "engine/base/role.h"
#include "engine/base/score.h"
#include "engine/base/text_arena.h"
#include "engine/base/values.h"

namespace forebeat {
namespace {

TEST(Values, IntegersIgnoreWhatFollows) {
  EXPECT_EQ(parse_integer(" +5.9x"), 5);
  EXPECT_EQ(parse_integer("0x10"), 0);
  EXPECT_EQ(parse_integer("x"), std::nullopt);
  EXPECT_EQ(parse_integer("99999999999999999999"), std::nullopt);
  EXPECT_EQ(parse_integer("9223372036854775807"), INT64_MAX);
  EXPECT_EQ(parse_integer("9223372036854775808"), std::nullopt);
  EXPECT_EQ(parse_bounded_integer("99999999999999999999", 0), INT_MAX);
  EXPECT_EQ(parse_bounded_integer("x", INT_MIN), INT_MIN);
}

TEST(Values, BooleansHaveFiveSpellingsInAnyCase) {
  for (const char* word : {"TRUE", "on", "Yes", "y", "1"}) EXPECT_TRUE(is_true(word)) << word;
  for (const char* word : {"False", "OFF", "no", "N", "0"}) EXPECT_TRUE(is_false(word)) << word;
  EXPECT_EQ(parse_boolean(" true"), std::nullopt);
  EXPECT_FALSE(is_false(std::nullopt));
}

TEST(Values, UnitsGoByTheirFirstLetters) {
  EXPECT_EQ(parse_time_span("1.9"), 1000);
  EXPECT_EQ(parse_time_span("5 MSEC"), 5);
  EXPECT_EQ(parse_time_span("2500us"), 2);
  EXPECT_EQ(parse_time_span("2months"), 120'000);
  EXPECT_EQ(parse_time_span("-1h"), -3'600'000);
  EXPECT_EQ(parse_time_span("9223372036854775807h"), INT64_MAX);
  EXPECT_EQ(parse_time_span("1d"), std::nullopt);
  EXPECT_EQ(parse_time_span("PT30S"), std::nullopt);
}

TEST(Values, IsoIntervalsLoseADay) {
  EXPECT_EQ(parse_interval("P1D"), 0U);
  EXPECT_EQ(parse_interval("P1DT1H"), 3'600'000U);
  EXPECT_EQ(parse_interval("P1W"), 6 * 86'400'000U);
  EXPECT_EQ(parse_interval("P1M"), 30 * 86'400'000U);
  EXPECT_EQ(parse_interval("PT1M10S"), 70'000U);
  EXPECT_EQ(parse_interval("P2Y"), 4'294'967'000U);
  EXPECT_EQ(parse_interval(std::nullopt), 0U);
  for (const char* text : {"PT0S", "P1X", "P5", "PT-5S", "-1", "PT9999999999S"}) {
    EXPECT_EQ(parse_interval(text), std::nullopt) << text;
  }
}

TEST(Values, IntervalsAreRoundedAndPrinted) {
  EXPECT_EQ(to_seconds(0), 0);
  EXPECT_EQ(to_seconds(1), 1);
  EXPECT_EQ(to_seconds(2500), 3);
  EXPECT_EQ(interval_text(0), "0s");
  EXPECT_EQ(interval_text(90'000), "1m30s");
  EXPECT_EQ(interval_text(1500), "1.500s");
  EXPECT_EQ(interval_text(250), "250ms");
}

TEST(Values, VersionsCompareByNumber) {
  EXPECT_GT(compare_versions("1.10", "1.9"), 0);
  EXPECT_EQ(compare_versions("1.2.", "1.2.0"), 0);
  EXPECT_EQ(compare_versions("1..2", "1.0.2"), 0);
  EXPECT_EQ(compare_versions("1.2a", "1.2b"), 0);
  EXPECT_LT(compare_versions("", "0"), 0);
}

TEST(Scores, SaturateAndLetTheBanWin) {
  EXPECT_EQ(add_scores(kInfinity, -kInfinity), -kInfinity);
  EXPECT_EQ(add_scores(add_scores(999'999, 5), -10), kInfinity);
  EXPECT_EQ(parse_score("-3000000"), -kInfinity);
  EXPECT_EQ(parse_score("+INFINITY"), kInfinity);
  EXPECT_EQ(parse_score("infinity"), std::nullopt);
  const HealthScores colours{-7, -3, 2};
  EXPECT_EQ(parse_score("RED", colours), -7);
  EXPECT_EQ(parse_score("yellow", colours), -3);
  EXPECT_EQ(parse_score("green", colours), 2);
  EXPECT_EQ(score_text(kInfinity) + score_text(-kInfinity) + score_text(-5), "INFINITY-INFINITY-5");
}

TEST(Roles, OldNamesAreReadAndNewOnesPrinted) {
  EXPECT_EQ(role_name(parse_role("master")), "Promoted");
  EXPECT_EQ(role_name(parse_role("SLAVE")), "Unpromoted");
  EXPECT_EQ(role_name(parse_role("stopped")), "Stopped");
  EXPECT_EQ(role_name(parse_role("boss")), "Unknown");
}

TEST(Text, NodeNamesSortNaturally) {
  const std::vector<std::string_view> names = {"n-1", "n1",   "n7",  "n007",
                                               "n10", "n10a", "n_1", "na"};
  for (std::size_t i = 1; i < names.size(); ++i) {
    EXPECT_LT(compare_naturally(names[i - 1], names[i]), 0) << names[i];
  }
  EXPECT_EQ(compare_naturally("Node1", "node1"), 0);
}

TEST(Text, SuggestsOnlyNearNames) {
  const std::vector<std::string_view> names = {"on-fail", "resource-stickiness", "db"};
  EXPECT_EQ(nearest_name("ON_FAIL", names), "on-fail");
  EXPECT_EQ(nearest_name("resuorce-stickyness", names), "resource-stickiness");
  EXPECT_EQ(nearest_name("dc", names), std::nullopt);
}

TEST(Text, IsAbridgedBetweenCharacters) {
  EXPECT_EQ(abridged("short"), "short");
  EXPECT_EQ(abridged(std::string(119, 'a') + "éé"), std::string(119, 'a') + "...");
}

TEST(Text, IsEscapedForAnAttribute) {
  std::string out;
  append_xml_escaped(out, "<a&'b'>\"\n");
  EXPECT_EQ(out, "&lt;a&amp;'b'&gt;&quot;&#x0A;");
}

TEST(Text, IsEscapedAtAnyPlaceInALongValue) {
  for (std::size_t before = 0; before < 40; ++before) {
    const std::string plain = std::string(before, 'a') + "é";
    std::string out;
    append_xml_escaped(out, plain + "\x7f" + plain + "\t" + plain);
    EXPECT_EQ(out, plain + "&#x7F;" + plain + "&#x09;" + plain);
  }
}

TEST(TextArena, KeepsViewsValidAsItGrowsAndMoves) {
  TextArena arena;
  const std::string_view first = arena.join({"db", ":", "0"});
  const std::string large(100'000, 'x');
  const std::string_view second = arena.keep(large);
  const TextArena moved(std::move(arena));
  EXPECT_EQ(first, "db:0");
  EXPECT_EQ(second, large);
}

TEST(NameValues, KeepTheFirstValueAndTheOrderAtAnySize) {
  for (const int size : {3, 100}) {
    TextArena text;
    NameValues table;
    for (int i = 0; i < size; ++i) table.add(text.keep(std::to_string(i)), "first");
    table.add("1", "second");
    table.set("2", "replaced");
    table.set("new", "");
    table.erase("0");
    EXPECT_EQ(table.find("1"), "first");
    EXPECT_EQ(table.find("2"), "replaced");
    EXPECT_EQ(table.find("new"), "");
    EXPECT_FALSE(table.contains("0"));
    EXPECT_EQ(table.begin()->name, "1");
  }
}

TEST(Digest, IsTheOneThatPacemakerRecords) {
  EXPECT_EQ(digest_parameters({}), "f2317cad3d54cec5d7d7aa7d0bf35cf8");
  EXPECT_EQ(digest_parameters({{"ip", "192.0.2.10"}, {"cidr_netmask", "24"}}),
            "ae06a3ac7cfcb6a2ecf8efb773617766");
  EXPECT_FALSE(is_digested_parameter("CRM_meta_notify"));
  EXPECT_TRUE(is_digested_parameter("ip"));
}

TEST(Digest, IsCachedByNamesAndValues) {
  DigestCache cache;
  const std::vector<std::vector<NameValue>> lists = {
      {}, {{"ab", "c"}}, {{"a", "bc"}}, {{"ab", "d"}}, {{"ab", "c"}, {"e", ""}}};
  for (const std::vector<NameValue>& list : lists) {
    const std::string_view first = cache.of(std::vector(list));
    EXPECT_EQ(first, digest_parameters(list));
    EXPECT_EQ(cache.of(list).data(), first.data());
  }
}

// 2030-01-31 12:00:00 UTC, in a zone one hour to the east.
constexpr DateTime kWallClock{1'896'091'200, 3600};

std::string read_time(std::string_view text) {
  const std::optional<DateTime> time = parse_date_time(text, kWallClock);
  return time ? utc_text(time->epoch) : "invalid";
}

DateTime after(std::string_view start, const Duration& duration) {
  return add_duration(*parse_date_time(start, {}), duration);
}

TEST(Dates, HaveSeveralForms) {
  EXPECT_EQ(read_time("2030-1-2"), "2030-01-02 00:00:00Z");
  EXPECT_EQ(read_time("20300102T101112Z"), "2030-01-02 10:11:12Z");
  EXPECT_EQ(read_time("2030-02"), "2030-01-02 00:00:00Z");
  EXPECT_EQ(read_time("2030-W01-1"), "2029-12-31 00:00:00Z");
  EXPECT_EQ(read_time("Epoch"), "1970-01-01 00:00:00Z");
  EXPECT_EQ(read_time("10:00:00Z"), "2030-01-31 10:00:00Z");
  EXPECT_EQ(read_time("2030-01-01 24:00:00Z"), "2030-01-02 00:00:00Z");
  for (const char* text :
       {"", "2030", "2030-02-30", "2030-366", "2030-W54-1", "2030-01-01T10:60"}) {
    EXPECT_EQ(read_time(text), "invalid") << text;
  }
}

TEST(Dates, AnOffsetCountsOnlyAfterASpace) {
  EXPECT_EQ(read_time("2030-01-01T10:00:00 -02:30"), "2030-01-01 12:30:00Z");
  EXPECT_EQ(read_time("2030-01-01T10:00:00+05:00"), "2030-01-01 09:00:00Z");
  EXPECT_EQ(read_time("2030-01-01T10:00:00 CET"), "2030-01-01 10:00:00Z");
}

TEST(Dates, AShortTimeRunsOnIntoItsOffset) {
  EXPECT_EQ(read_time("2030-01-01T10 +02"), "2030-01-01 08:00:02Z");
  EXPECT_EQ(read_time("2030-01-01T10 -2"), "invalid");
  EXPECT_EQ(read_time("2030-01-01  "), "2030-01-01 00:00:00Z");
}

TEST(Dates, YearsKeepTheDayOfTheYearAndMonthsThatOfTheMonth) {
  EXPECT_EQ(utc_text(after("2020-02-29", {.years = 1}).epoch), "2021-03-01 00:00:00Z");
  EXPECT_EQ(utc_text(after("2021-01-31", {.months = 1}).epoch), "2021-02-28 00:00:00Z");
  EXPECT_EQ(utc_text(after("2021-01-01", {.weeks = 1, .minutes = -1}).epoch),
            "2021-01-07 23:59:00Z");
}

TEST(Dates, AMidnightReachedByAddingComesBeforeTheNextDay) {
  const DateTime end = after("2030-01-01 23:00:00Z", {.hours = 1});
  EXPECT_LT(compare_times(end, *parse_date_time("2030-01-02", {})), 0);
  EXPECT_GT(compare_times(end, *parse_date_time("2030-01-01 23:59:59Z", {})), 0);
}

TEST(Dates, FieldsAreReadInTheirOwnOffset) {
  const CalendarFields fields = calendar_fields(*parse_date_time("2029-12-31 01:02:03 +05:00", {}));
  EXPECT_EQ(fields.hour, 1);
  EXPECT_EQ(fields.day_of_year, 365);
  EXPECT_EQ(fields.week_year, 2030);
  EXPECT_EQ(fields.week, 1);
  EXPECT_EQ(fields.weekday, 1);
}

TEST(Diagnostics, DropRepeatsAndTheExcessOfOneKind) {
  Diagnostics diagnostics;
  for (int i = 0; i < 3000; ++i) diagnostics.warning("common", {"id", i / 2}, "text");
  diagnostics.error("common", {}, "text");
  ASSERT_EQ(diagnostics.list().size(), 1002U);
  EXPECT_EQ(diagnostics.list()[1000].code, "diagnostics-omitted");
  EXPECT_EQ(diagnostics.list()[1001].severity, Severity::kError);
}

TEST(Refusal, CarriesTheCodeIdAndLine) {
  const Diagnostic carried =
      refusal_of([] { refuse_input("bad", {"vip", 7}, "no"); })->diagnostic();
  EXPECT_EQ(concat({carried.code, carried.xml_id, carried.message}), "badvipno");
  EXPECT_EQ(carried.line, 7);
  EXPECT_FALSE(refusal_of([] {}));
}

TEST(Budget, RefusesAtEachLimit) {
  Budget budget({.steps = 100, .memory_bytes = 100});
  budget.charge(100);
  budget.charge_memory(100);
  EXPECT_EQ(refusal_of([&] { budget.charge(); }).value().diagnostic().code, "work-limit");
  EXPECT_EQ(refusal_of([&] { budget.charge_memory(1); }).value().diagnostic().code, "memory-limit");
}

TEST(Budget, StopsWhenTheCallerSaysSo) {
  Budget late({.interrupted = [] { return Refusal::Kind::kDeadline; }});
  Budget cancelled({.interrupted = [] { return Refusal::Kind::kCancelled; }});
  EXPECT_EQ(refusal_of([&] { late.charge(); }).value().kind(), Refusal::Kind::kDeadline);
  EXPECT_EQ(refusal_of([&] { cancelled.charge(); }).value().kind(), Refusal::Kind::kCancelled);
}

int descend(const Budget& budget, int levels) {
  budget.check_stack();
  return levels == 0 ? 0 : 1 + descend(budget, levels - 1);
}

TEST(Budget, RefusesBeforeTheStackRunsOut) {
  const Budget budget({.stack_bytes = 10'000});
  EXPECT_EQ(descend(budget, 3), 3);
  EXPECT_EQ(refusal_of([&] { descend(budget, 10'000); }).value().diagnostic().code, "stack-limit");
}

TEST(Text, NamesDifferInAnyOneByteAtAnyLength) {
  for (std::size_t size = 0; size < 40; ++size) {
    const std::string name(size, 'a');
    EXPECT_TRUE(same_name(name, std::string(size, 'a')));
    EXPECT_FALSE(same_name(name, name + "a"));
    for (std::size_t at = 0; at < size; ++at) {
      EXPECT_FALSE(same_name(name, std::string(name).replace(at, 1, "b"))) << size << " " << at;
    }
  }
}

TEST(Arena, HandsOutAlignedPiecesThatStayApartAndSurviveAMove) {
  Arena arena;
  std::vector<std::string_view> pieces;
  for (std::size_t size = 1; size < 600'000; size += 1 + (size / 3)) {
    const std::size_t alignment = std::size_t{1} << (size % 5);
    void* const piece = arena.allocate(size, alignment);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(piece) % alignment, 0U);
    std::memset(piece, static_cast<int>(pieces.size()), size);
    pieces.emplace_back(static_cast<const char*>(piece), size);
  }
  const Arena moved = std::move(arena);
  for (std::size_t place = 0; place < pieces.size(); ++place) {
    EXPECT_EQ(pieces[place].find_first_not_of(static_cast<char>(place)), std::string_view::npos);
  }
}

}  // namespace
}  // namespace forebeat
