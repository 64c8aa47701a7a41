// Runs each fuzz target on its seeds, among which are the inputs that once broke it.

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "fuzz/targets.h"

namespace forebeat {
namespace {

// A seed is accepted unless its name begins with "refused".
void run_seeds(const char* folder, bool (*target)(std::string_view)) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    std::stringstream bytes;
    bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    EXPECT_EQ(target(bytes.str()), !entry.path().filename().string().starts_with("refused"))
        << entry.path();
  }
}

TEST(Seeds, Cibs) {
  run_seeds("examples", fuzz_cib);
  run_seeds("fuzz/seeds/cib", fuzz_cib);
}

TEST(Seeds, Sweeps) {
  run_seeds("examples", fuzz_sweeps);
  run_seeds("fuzz/seeds/sweeps", fuzz_sweeps);
}

TEST(Seeds, Values) { run_seeds("fuzz/seeds/values", fuzz_values); }
TEST(Seeds, Shells) { run_seeds("fuzz/seeds/shells", fuzz_shells); }
TEST(Seeds, Reports) { run_seeds("fuzz/seeds/reports", fuzz_reports); }
TEST(Seeds, Files) { run_seeds("fuzz/seeds/files", fuzz_files); }

}  // namespace
}  // namespace forebeat
