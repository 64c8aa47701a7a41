// Measures `fix`. It breaks each CIB named with one to three random edits or failures, a few times
// over, and asks for a fix: first of one resource that went down, and then, where the cluster had
// nothing to mend before, of everything. The same arguments give the same breakages.
//
// A breakage counts only if taking it back brings the services up again. That fails where the
// cluster could not have started them in the first place, as without quorum.

#include <algorithm>
#include <ctime>
#include <fstream>
#include <iostream>
#include <optional>
#include <random>
#include <span>
#include <sstream>

#include "engine/analysis/explain/absences.h"
#include "engine/analysis/fix/fix.h"
#include "engine/analysis/validate/edits.h"
#include "engine/base/refusal.h"
#include "engine/cib/reader.h"
#include "engine/scenario/vocabulary.h"

namespace forebeat::analysis {
namespace {

using scenario::Change;
using Kind = Change::Kind;

constexpr int kBreakagesPerCib = 2;
constexpr int kDrawsPerCib = 8;

struct Tally {
  int irreversible = 0;
  int asked = 0;
  int by_edits = 0;     // Mended with no more edits than broke it.
  int with_person = 0;  // Likewise, counting a step such as bringing a node back as one.
  double slowest_seconds = 0;
};

class Saboteur {
 public:
  Saboteur(const Snapshot& cluster, std::uint32_t seed) : random_(seed) {
    for (const Snapshot::Resource& each : cluster.resources) {
      if (each.works() && !each.orphan && !each.fence_device) resources_.push_back(&each);
    }
    for (const Snapshot::Node& each : cluster.nodes) {
      if (each.online && each.kind == NodeStatus::Kind::kCluster) nodes_.push_back(each.name);
    }
  }

  bool has_targets() const { return !resources_.empty() && !nodes_.empty(); }
  std::size_t below(std::size_t count) { return random_() % count; }

  // The breaks mostly strike one resource, or they would seldom take anything down.
  scenario::Scenario draw() {
    const Snapshot::Resource* victim = resources_[below(resources_.size())];
    scenario::Scenario steps(1 + below(3));
    for (scenario::Step& step : steps) {
      step.changes = strike(below(4) == 0 ? *resources_[below(resources_.size())] : *victim);
    }
    return steps;
  }

 private:
  std::vector<Change> strike(const Snapshot::Resource& victim) {
    const std::string& id = victim.id;
    const std::string whole(victim.holders.empty() ? id : victim.holders.front());
    const std::string node = nodes_[below(nodes_.size())];
    const std::string name = "broken-" + std::to_string(++serial_);
    const Snapshot::Resource& other = *resources_[below(resources_.size())];
    switch (below(10)) {
      case 0:
        return {{.kind = Kind::kDisable, .resource = id}};
      case 1:
      case 2:
        return {{.kind = Kind::kBan, .resource = id, .node = node}};
      case 3:
      case 4:
        return {{.kind = Kind::kStandby, .node = node}};
      case 5:
        return {{.kind = Kind::kResourceFail, .resource = id},
                {.kind = Kind::kOpFail, .resource = id}};
      case 6:
        return {{.kind = Kind::kNodeFail, .node = node}};
      case 7:
        return {
            add_constraint("rsc_location",
                           {{"id", name}, {"rsc", whole}, {"node", node}, {"score", "-INFINITY"}})};
      case 8:
        if (other.id == id || other.id == whole || other.parent() == whole) return strike(victim);
        return {
            add_constraint("rsc_colocation",
                           {{"id", name},
                            {"rsc", whole},
                            {"with-rsc", other.holders.empty() ? other.id : other.holders.front()},
                            {"score", "-INFINITY"}})};
      default:
        return {below(4) == 0 ? set_option("stop-all-resources", "true")
                              : Change{.kind = Kind::kMove, .resource = id, .node = node}};
    }
  }

  std::mt19937 random_;
  std::vector<const Snapshot::Resource*> resources_;
  std::vector<std::string> nodes_;
  int serial_ = 0;
};

void ask(const world::Plan& broken, std::string_view resource, std::size_t breaks,
         std::string_view label, Tally& tally) {
  const std::clock_t start = std::clock();
  const FixReport report = find_fixes(broken, resource, run_serially);
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  tally.slowest_seconds = std::max(tally.slowest_seconds, seconds);
  ++tally.asked;
  const bool small = std::ranges::any_of(
      report.fixes, [&](const Fix& fix) { return fix.measures.size() <= breaks; });
  // A node that is off still fails the sweep once all services are up.
  const bool is_up = report.mended || report.unmended.empty();
  if (small && is_up) {
    const bool alone = report.mended && report.fixes.front().measures.size() <= breaks;
    ++(alone ? tally.by_edits : tally.with_person);
    return;
  }
  std::cout << label << ": fix " << resource << ": " << report.summary << ": "
            << (report.unmended.empty() ? report.fixes.front().summary() : report.unmended[0].cause)
            << "\n";
}

// As a user would hand it over: a saved CIB, which has forgotten that operations were to fail.
world::Plan at_rest(const Document& cib, const Environment& environment) {
  return world::settle(world::begin_situation({cib}, environment), {});
}

std::string label_of(std::string label, const scenario::Scenario& steps) {
  for (const scenario::Step& step : steps) {
    label += " --then";
    for (const Change& change : step.changes) {
      label += concat({" --", term_of(change.kind).name, " '", value_text(change), "'"});
    }
  }
  return label;
}

bool is_reversible(const world::Plan& whole, const world::Plan& broken,
                   const scenario::Scenario& steps, std::span<const Absence> lost) {
  scenario::Step back{.proposal = whole.end.cib};
  for (const scenario::Step& step : steps) {
    const Change& change = step.changes.front();
    if (change.kind == Kind::kNodeFail)
      back.changes.push_back({.kind = Kind::kNodeUp, .node = change.node});
    if (change.kind == Kind::kResourceFail)
      back.changes.push_back({.kind = Kind::kCleanup, .resource = change.resource});
  }
  const world::Plan undone = world::settle(broken.end, {back});
  return undone.settles() &&
         std::ranges::none_of(absences_of(snapshot_of(undone.end)), [&](const Absence& each) {
           return std::ranges::count(lost, each.resource, &Absence::resource) > 0;
         });
}

void measure_file(const std::string& path, std::uint32_t seed, Tally& of_one, Tally& of_all) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  const Document cib = read_cib(bytes.str()).document;
  const DateTime now{parse_integer(cib.root().attribute("execution-date")).value_or(1'800'000'000)};
  const world::Plan whole = at_rest(cib, {.now = now, .wall_clock = now});
  const Snapshot before = snapshot_of(whole.end);
  const std::vector<Absence> absent = absences_of(before);
  Saboteur saboteur(before, seed);
  if (whole.ending != world::Ending::kQuiet || !saboteur.has_targets()) return;
  std::optional<bool> was_sound;
  for (int draws = 0, breakages = 0; draws < kDrawsPerCib && breakages < kBreakagesPerCib;
       ++draws) {
    const scenario::Scenario steps = saboteur.draw();
    std::optional<world::Plan> plan;
    if (refusal_of([&] { plan = world::settle(whole.end, steps); }) || !plan) continue;
    const world::Plan broken = at_rest(plan->end.cib, plan->end.environment);
    std::vector<Absence> lost = absences_of(snapshot_of(broken.end));
    std::erase_if(lost, [&](const Absence& each) {
      return std::ranges::count(absent, each.resource, &Absence::resource) > 0;
    });
    if (lost.empty()) continue;
    ++breakages;
    if (!is_reversible(whole, broken, steps, lost)) {
      ++of_one.irreversible;
      continue;
    }
    const std::string label = label_of(path, steps);
    ask(broken, lost[saboteur.below(lost.size())].resource, steps.size(), label, of_one);
    if (!was_sound) {
      const FixReport report = absent.empty() ? find_fixes(whole, "", run_serially) : FixReport{};
      was_sound = report.mended && report.fixes.empty();
    }
    if (*was_sound) ask(broken, "", steps.size(), label, of_all);
  }
}

void print(std::string_view title, const Tally& tally) {
  std::cout << title << ": " << tally.asked << " asked, " << tally.by_edits << " mended by edits, "
            << tally.with_person << " with a person's help, slowest " << tally.slowest_seconds
            << " s of CPU\n";
}

}  // namespace
}  // namespace forebeat::analysis

int main(int argc, char** argv) {
  forebeat::analysis::Tally of_one;
  forebeat::analysis::Tally of_all;
  std::uint32_t seed = 0;
  for (const char* path : std::span(argv, argc).subspan(1)) {
    try {
      forebeat::analysis::measure_file(path, ++seed, of_one, of_all);
    } catch (const forebeat::Refusal& refusal) {
      std::cout << path << ": " << refusal.what() << "\n";
    }
  }
  std::cout << of_one.irreversible << " breakages could not be taken back\n";
  forebeat::analysis::print("one resource", of_one);
  forebeat::analysis::print("everything", of_all);
}
