#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/archive/choice.h"
#include "engine/archive/report.h"
#include "engine/archive/series.h"
#include "engine/archive/test_tar.h"
#include "engine/base/refusal.h"
#include "engine/base/text.h"

namespace forebeat::reports {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

// A `date` of 0 is none.
std::string cib(int date, int updates, std::string_view node = "a", bool with_status = true) {
  return concat({"<cib validate-with='pacemaker-3.9' admin_epoch='0' epoch='1' num_updates='",
                 std::to_string(updates), "' dc-uuid='", node, "'",
                 date > 0 ? " execution-date='" + std::to_string(date) + "'" : "",
                 "><configuration><crm_config/><nodes><node id='", node, "' uname='", node,
                 "'/></nodes><resources/><constraints/></configuration>",
                 with_status ? "<status><node_state id='a' uname='a'/></status>" : "", "</cib>"});
}

Report report_of(const std::string& tar, const ReportLimits& limits = {}) {
  Report report(limits);
  report.add_bytes("report", "", tar);
  return report;
}

std::vector<std::string> names(const Report& report) {
  std::vector<std::string> all;
  for (const SavedFile& file : report.files()) {
    all.push_back(file.name + (file.unreadable.empty() ? "" : " !"));
  }
  return all;
}

std::vector<std::string> names(const Series& series) {
  std::vector<std::string> all;
  all.reserve(series.moments.size());
  for (const Moment& moment : series.moments) {
    all.push_back(concat({moment.missing_before > 0 ? "... " : "", moment.file->name,
                          moment.damage.empty() ? "" : " !"}));
  }
  return all;
}

template <typename Work>
std::string message_of(Work work) {
  const std::optional<Refusal> refusal = refusal_of(work);
  return refusal ? refusal->what() : "not refused";
}

TEST(Report, KeepsOnlyOurFilesInEveryCompression) {
  for (const Packing packing : {Packing::kNone, Packing::kGzip, Packing::kBzip2, Packing::kXz}) {
    const std::string tar = tar_of({{"./r/messages", "log"},
                                    {"./r/pe-input-1.bz2", packed(cib(10, 1))},
                                    {"r/pe-input-1.dot", "digraph"},
                                    {"r/._pe-input-1.bz2", "fork"},
                                    {"r/pe-input.last", "2"},
                                    {"r/cib.xml", "", "/etc/hostname"},
                                    {"r/corosync.conf", "totem {}"}},
                                   packing);
    EXPECT_TRUE(is_archive(tar));
    EXPECT_THAT(names(report_of(tar)), ElementsAre("r/pe-input-1.bz2", "r/corosync.conf"));
  }
  EXPECT_FALSE(is_archive(packed(cib(10, 1))));
  EXPECT_FALSE(is_archive(""));
}

TEST(Report, OpensOneInnerLevel) {
  const std::string deep = tar_of({{"pe-input-3", cib(30, 3)}});
  const std::string inner =
      tar_of({{"pe-input-2", cib(20, 2)}, {"deep.tar", deep}}, Packing::kBzip2);
  EXPECT_THAT(names(report_of(tar_of({{"in.tar.bz2", inner}, {"pe-input-1", cib(10, 1)}}))),
              ElementsAre("in.tar.bz2/pe-input-2", "in.tar.bz2/deep.tar !", "pe-input-1"));
}

TEST(Report, KeepsWhatPrecedesDamage) {
  const std::string tar = tar_of({{"pe-input-1", cib(10, 1)}, {"pe-input-2", cib(20, 2)}});
  const Report report = report_of(tar.substr(0, 1600));
  EXPECT_THAT(names(report), ElementsAre("pe-input-1", "pe-input-2 !", "report !"));
  EXPECT_THAT(choose_cib(report).doubts, SizeIs(2));
}

TEST(Report, RefusesAtEachLimit) {
  const std::string tar = tar_of(
      {{"zeros", std::string(1 << 20, '\0')}, {"pe-input-1", cib(10, 1)}, {"cib.xml", cib(0, 1)}},
      Packing::kGzip);
  const auto refusal = [&](const ReportLimits& limits) {
    return message_of([&] { report_of(tar, limits); });
  };
  EXPECT_THAT(refusal({.members = 2}), HasSubstr("2 members"));
  EXPECT_THAT(refusal({.unpacked_bytes = 500'000}), HasSubstr("unpacks to more"));
  EXPECT_THAT(refusal({.files = 1}), HasSubstr("1 inputs"));
  EXPECT_THAT(refusal({.kept_bytes = 100}), HasSubstr("100 bytes of compressed"));
  EXPECT_THAT(refusal({.work = {.interrupted = [] { return Refusal::Kind::kCancelled; }}}),
              HasSubstr("cancelled"));
  EXPECT_THAT(names(report_of(tar, {.read = {.bytes = 50}})),
              ElementsAre("pe-input-1 !", "cib.xml !"));
}

TEST(Series, MergesByDateThenCountersAndDropsCopies) {
  const Report report = report_of(tar_of({{"b/pe-input-0.bz2", packed(cib(30, 1, "b"))},
                                          {"a/pe-input-10.bz2", packed(cib(20, 10))},
                                          {"a/pe-warn-0.bz2", packed(cib(20, 9))},
                                          {"copy/of/a/pe-warn-0", cib(20, 9)},
                                          {"a/pe-input-9.bz2", packed(cib(10, 30))}}));
  const Series series = order_files(report);
  EXPECT_THAT(names(series), ElementsAre("a/pe-input-9.bz2", "a/pe-warn-0.bz2", "a/pe-input-10.bz2",
                                         "b/pe-input-0.bz2"));
  EXPECT_EQ(series.copies, 1);
}

TEST(Series, TellsAGapFromDamageAndFromStartingAgain) {
  const Report report = report_of(tar_of({{"pe-input-3998", cib(10, 1)},
                                          {"pe-input-3999.bz2", "BZh9 broken"},
                                          {"pe-input-0", cib(20, 2)},
                                          {"pe-input-4", cib(30, 3)}}));
  EXPECT_THAT(names(order_files(report)),
              ElementsAre("pe-input-3998", "pe-input-3999.bz2 !", "pe-input-0", "... pe-input-4"));
}

TEST(Series, FindsAGapAfterStartingAgainButNoneWhereTheClockWasSetBack) {
  const auto order = [](const std::string& first, const std::string& second) {
    return names(
        order_files(report_of(tar_of({{"pe-input-3999", first}, {"pe-input-4", second}}))));
  };
  EXPECT_THAT(order(cib(10, 1), cib(20, 2)), ElementsAre("pe-input-3999", "... pe-input-4"));
  EXPECT_THAT(order(cib(10, 2), cib(20, 1)), ElementsAre("pe-input-3999", "pe-input-4"));
}

TEST(Choice, TakesTheNewestCibThatHasAStatus) {
  const auto chosen = [](const std::string& cib_xml) {
    const Report report = report_of(tar_of({{"cib.xml", cib_xml}, {"pe-input-1", cib(10, 5)}}));
    return choose_cib(report).cib->name;
  };
  EXPECT_EQ(chosen(cib(0, 6)), "cib.xml");
  EXPECT_EQ(chosen(cib(0, 4)), "pe-input-1");
  EXPECT_EQ(chosen(cib(0, 6, "a", /*with_status=*/false)), "pe-input-1");
}

TEST(Choice, GoesByNameOrTimeAndTakesTheNearestCorosync) {
  const Report report = report_of(tar_of({{"r/a/corosync.conf", "a"},
                                          {"r/b/corosync.conf", "b"},
                                          {"r/a/pengine/pe-input-1.bz2", packed(cib(10, 1))},
                                          {"r/a/pengine/pe-input-12.bz2", packed(cib(15, 2))},
                                          {"r/b/pengine/pe-input-1.bz2", packed(cib(20, 3))}}));
  EXPECT_EQ(choose_cib(report).corosync->bytes(), "b");
  EXPECT_THAT(choose_cib(report).doubts, IsEmpty());
  EXPECT_EQ(choose_cib(report, {"a/pe-input-1"}).cib->name, "r/a/pengine/pe-input-1.bz2");
  EXPECT_EQ(choose_cib(report, {"pe-input-12"}).corosync->bytes(), "a");
  EXPECT_EQ(choose_cib(report, {"then", 19}).cib->name, "r/a/pengine/pe-input-12.bz2");
  EXPECT_THAT(message_of([&] { choose_cib(report, {"pe-input-1"}); }), HasSubstr("which differ"));
  EXPECT_THAT(message_of([&] { choose_cib(report, {"pe-input-7"}); }), HasSubstr("neither"));
  EXPECT_THAT(message_of([&] { choose_cib(report, {"then", 9}); }), HasSubstr("its first is"));
}

TEST(Choice, RefusesNoClusterAndTwo) {
  EXPECT_THAT(message_of([] { choose_cib(report_of(tar_of({{"log", "x"}}))); }),
              HasSubstr("there is no cib.xml"));
  const std::string two = tar_of({{"x/cib.xml", cib(0, 1, "a")}, {"y/cib.xml", cib(0, 1, "b")}});
  EXPECT_THAT(message_of([&] { choose_cib(report_of(two)); }), HasSubstr("no node in common"));
}

// The inputs 0 to 99 of one DC, ten seconds apart.
Report long_run() {
  Report report;
  for (int number = 0; number < 100; ++number) {
    report.add_file("pe-input-" + std::to_string(number), cib(1000 + (10 * number), number));
  }
  return report;
}

std::ptrdiff_t presumed_in(const Report& report) {
  const Series series = order_files(report, run_serially, Presuming::kWherePossible);
  EXPECT_EQ(names(series), names(order_files(report)));
  return std::ranges::count_if(series.moments, &Moment::is_presumed);
}

TEST(Series, PresumesMostOfALongRunButNotWhereOtherFilesFallIntoIt) {
  EXPECT_EQ(presumed_in(long_run()), 95);
  Report warned = long_run();
  warned.add_file("pe-warn-1", cib(1015, 1));
  EXPECT_EQ(presumed_in(warned), 64);
  Report doubled = long_run();
  for (SavedFile& file : long_run().take_files()) doubled.add_file("copy/" + file.name, file.owned);
  EXPECT_EQ(presumed_in(doubled), 0);
}

}  // namespace
}  // namespace forebeat::reports
