// The release table: that each rule has a test, and that the docs say what the table says.

#include <gtest/gtest.h>

#include <fstream>
#include <set>
#include <sstream>

#include "engine/base/rules.h"
#include "engine/base/text.h"
#include "engine/testing/test_job.h"

namespace forebeat::releases_test {
namespace {

// "2.0.5 to 2.1.9, 3.0.0".
std::string range_text(ReleaseSet releases) {
  const auto has = [&](std::size_t row) { return row < 32 && (releases >> row & 1U) != 0; };
  std::string text;
  for (std::size_t row = 0; row < release_table().size(); ++row) {
    if (!has(row) || (has(row - 1) && has(row + 1))) continue;
    const std::string_view joint = has(row - 1) ? " to " : ", ";
    text += concat({text.empty() ? "" : joint, release_table()[row].version});
  }
  return text;
}

std::string page() {
  std::ostringstream text;
  text << std::ifstream("docs/releases.md").rdbuf();
  return text.str();
}

TEST(ReleaseTable, EveryRuleHasATestOfItsName) {
  std::set<std::string> tested;
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int index = 0; index < all.total_test_suite_count(); ++index) {
    const testing::TestSuite& suite = *all.GetTestSuite(index);
    if (suite.name() != std::string_view("Rules")) continue;
    for (int test = 0; test < suite.total_test_count(); ++test) {
      tested.insert(lower_case(suite.GetTestInfo(test)->name()));
    }
  }
  for (const RuleRow& row : rule_table()) {
    std::string name(row.name);
    std::erase(name, '-');
    EXPECT_TRUE(tested.contains(name)) << row.name;
  }
}

TEST(ReleaseTable, HasEachRuleOnceInTheOrderOfTheEnumeration) {
  std::size_t position = 0;
  for (const RuleRow& row : rule_table()) {
    EXPECT_EQ(static_cast<std::size_t>(row.rule), position++) << row.name;
  }
}

// On a failure, paste the printed rows into the page.
TEST(ReleaseTable, TheDocsListItsReleases) {
  std::string rows;
  for (const ReleaseRow& row : release_table()) {
    rows += concat({"| ", row.version, " | ", row.feature_set, " | ", row.newest_schema, " | ",
                    row.compared_with, " |\n"});
  }
  EXPECT_TRUE(contains(page(), concat({"--- |\n", rows, "\n"}))) << "\n" << rows;
}

TEST(ReleaseTable, TheDocsListItsRules) {
  std::string rows;
  for (const RuleRow& row : rule_table()) {
    const std::string_view end = row.ends_at_feature_set;
    rows += concat({"| `", row.name, "` | ", range_text(row.releases),
                    end.empty() ? "" : ", below feature set ", end, " | ", row.summary, " |\n"});
  }
  EXPECT_TRUE(page().ends_with(concat({"--- |\n", rows}))) << "\n" << rows;
}

}  // namespace
}  // namespace forebeat::releases_test
