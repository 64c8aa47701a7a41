// Audits the explanations of every resource and node in the CIBs named, and exits 1 on any breach.
// With --events first, it also audits each transition that follows a few failures of each cluster.

#include <ctime>
#include <fstream>
#include <iostream>
#include <span>
#include <sstream>

#include "engine/analysis/explain/audit.h"
#include "engine/analysis/explain/replay.h"
#include "engine/base/refusal.h"
#include "engine/cib/reader.h"
#include "engine/scenario/vocabulary.h"

namespace forebeat::analysis {
namespace {

using scenario::Change;

struct Tally {
  std::size_t transitions = 0;
  std::size_t resources = 0;
  std::size_t breaches = 0;
};

void audit_transition(const Explainer& explainer, std::string_view label, Tally& tally) {
  ++tally.transitions;
  tally.resources += explainer.primitives().size();
  for (const std::string& breach : audit(explainer)) {
    std::cout << label << ": " << breach << "\n";
    ++tally.breaches;
  }
}

// The first resource that works fails, fails for good, and loses its node.
std::vector<scenario::Step> events_for(const Snapshot& cluster) {
  for (const Snapshot::Resource& resource : cluster.resources) {
    if (resource.fence_device || resource.bundle || resource.orphan || !resource.works()) continue;
    const std::string& node = resource.instances.front().node;
    const Change failure{
        .kind = Change::Kind::kResourceFail, .resource = resource.id, .node = node};
    return {{{failure}},
            {{failure, {.kind = Change::Kind::kOpFail, .resource = resource.id}}},
            {{{.kind = Change::Kind::kNodeFail, .node = node}}}};
  }
  return {};
}

void audit_file(const char* path, bool with_events, Tally& tally) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  const Cib cib = read_cib(bytes.str());
  const DateTime now{
      parse_integer(cib.document.root().attribute("execution-date")).value_or(std::time(nullptr))};
  const Environment environment{.now = now, .wall_clock = now};
  audit_transition(Explainer(cib.document, environment), path, tally);
  if (!with_events) return;
  const world::Situation settled = world::settle(world::begin_situation(cib, environment), {}).end;
  for (const scenario::Step& step : events_for(snapshot_of(*settled.status))) {
    Replay replay(settled, {step});
    const std::string label = concat({path, " after ", scenario::change_text(step.changes.back())});
    for (std::size_t transition = 0; transition < replay.size(); ++transition) {
      audit_transition(replay.explainer(transition), label, tally);
    }
  }
}

int audit_files(std::span<char*> arguments) {
  const bool with_events = !arguments.empty() && std::string_view(arguments[0]) == "--events";
  const std::span<char*> paths = arguments.subspan(with_events ? 1 : 0);
  Tally tally;
  for (const char* path : paths) {
    try {
      audit_file(path, with_events, tally);
    } catch (const Refusal& refusal) {
      std::cout << path << ": " << refusal.what() << "\n";
      ++tally.breaches;
    }
  }
  std::cout << tally.resources << " resources in " << tally.transitions << " transitions of "
            << paths.size() << " CIBs, " << tally.breaches << " breaches\n";
  return tally.breaches == 0 ? 0 : 1;
}

}  // namespace
}  // namespace forebeat::analysis

int main(int argc, char** argv) {
  return forebeat::analysis::audit_files(std::span(argv, argc).subspan(1));
}
