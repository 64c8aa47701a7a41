// Audits the explanations of every resource in the CIBs named, and exits 1 on any breach.

#include <fstream>
#include <iostream>
#include <span>
#include <sstream>

#include "engine/analysis/explain/audit.h"
#include "engine/base/refusal.h"
#include "engine/cib/reader.h"

namespace forebeat::analysis {
namespace {

struct Tally {
  std::size_t resources = 0;
  std::size_t breaches = 0;
};

void audit_file(const char* path, Tally& tally) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  const Cib cib = read_cib(bytes.str());
  const DateTime now{
      parse_integer(cib.document.root().attribute("execution-date")).value_or(std::time(nullptr))};
  const Explainer explainer(cib.document, {.now = now, .wall_clock = now});
  tally.resources += explainer.primitives().size();
  for (const std::string& breach : audit(explainer)) {
    std::cout << path << ": " << breach << "\n";
    ++tally.breaches;
  }
}

}  // namespace
}  // namespace forebeat::analysis

int main(int argc, char** argv) {
  forebeat::Tally tally;
  for (const char* path : std::span(argv, argc).subspan(1)) {
    try {
      forebeat::audit_file(path, tally);
    } catch (const forebeat::Refusal& refusal) {
      std::cout << path << ": " << refusal.what() << "\n";
      ++tally.breaches;
    }
  }
  std::cout << tally.resources << " resources in " << argc - 1 << " CIBs, " << tally.breaches
            << " breaches\n";
  return tally.breaches == 0 ? 0 : 1;
}
