// Sweeps the CIBs named with and without shortcuts, and exits 1 if any result differs.
//
//   compare_trials MOST_TRIALS_FOR_EACH CIB...

#include <ctime>
#include <fstream>
#include <iostream>
#include <span>
#include <sstream>

#include "engine/analysis/sweep/testing/agreement.h"

namespace forebeat::analysis {
namespace {

Baseline baseline_in(const char* path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  const Cib cib = read_cib(bytes.str());
  const DateTime now{
      parse_integer(cib.document.root().attribute("execution-date")).value_or(std::time(nullptr))};
  return baseline_after(
      world::settle(world::begin_situation(cib, {.now = now, .wall_clock = now}), {}));
}

int compare_files(std::size_t most, std::span<char*> paths) {
  std::size_t trials = 0;
  std::size_t shortened = 0;
  std::size_t shared = 0;
  std::size_t differences = 0;
  for (const char* path : paths) {
    try {
      const Agreement agreement = compare_trials(baseline_in(path), most);
      for (const std::string& each : agreement.differences)
        std::cout << path << ": " << each << "\n";
      trials += agreement.trials;
      shortened += agreement.shortened;
      shared += agreement.shared;
      differences += agreement.differences.size();
    } catch (const Refusal& refusal) {
      std::cout << path << " is refused: " << refusal.what() << "\n";
    }
  }
  std::cout << trials << " trials on " << paths.size() << " CIBs, " << shortened
            << " on an excerpt, " << shared << " with a shared sequel, " << differences
            << " differences\n";
  return differences == 0 ? 0 : 1;
}

}  // namespace
}  // namespace forebeat::analysis

int main(int argc, char** argv) {
  if (argc < 3) {
    std::cerr << "usage: compare_trials MOST_TRIALS_FOR_EACH CIB...\n";
    return 2;
  }
  return forebeat::analysis::compare_files(forebeat::parse_bounded_integer(argv[1], 1),
                                           std::span(argv, argc).subspan(2));
}
