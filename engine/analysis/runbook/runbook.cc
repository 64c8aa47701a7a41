#include "engine/analysis/runbook/runbook.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

#include "engine/base/refusal.h"

namespace forebeat::analysis {
namespace {

// The search makes about this many visits, until there are so many nodes that each length has just
// one beginning. That is then extended by the few nodes that run least.
constexpr std::size_t kVisits = 400;
constexpr std::size_t kMostNextNodes = 8;
// Enough for every node at every step of 16 nodes.
constexpr std::size_t kFailureTrials = 1024;

struct Beginning {
  std::pair<std::size_t, std::size_t> cost;  // What is down, and what is interrupted.
  std::vector<std::string> order;
  world::Situation end;
  bool settles = true;
};

// Stably, by how many instances each runs.
void sort_by_load(std::vector<std::string>& nodes, const Snapshot& cluster) {
  std::map<std::string, std::size_t> loads;
  for (const Snapshot::Resource& resource : cluster.resources) {
    for (const Instance& instance : resource.instances)
      ++loads[instance.host.empty() ? instance.node : instance.host];
  }
  std::ranges::stable_sort(nodes, {}, [&](const std::string& node) { return loads[node]; });
}

Beginning extended(Beginning beginning, const std::string& node, const Visitor& visitor) {
  beginning.order.push_back(node);
  if (!beginning.settles) {
    ++beginning.cost.first;
    return beginning;
  }
  std::vector<Move> moves = visitor.visit(beginning.end, node);
  for (const Move& move : moves) {
    beginning.cost.first += move.down.size() + (move.trouble.empty() ? 0 : 1);
    beginning.cost.second += move.interrupted.size();
  }
  beginning.settles = moves.back().plan.settles();
  beginning.end = std::move(moves.back().plan.end);
  return beginning;
}

void choose_order(const world::Situation& start, const Visitor& visitor, const Executor& executor,
                  Runbook& runbook) {
  const std::vector<std::string> nodes = visitor.nodes();
  const std::size_t width = std::max<std::size_t>(kVisits / (nodes.size() * nodes.size()), 1);
  std::vector<Beginning> best{{.end = start}};
  for (std::size_t length = 0; length < nodes.size(); ++length) {
    std::vector<std::pair<const Beginning*, std::string>> trials;
    for (const Beginning& beginning : best) {
      std::vector<std::string> left = nodes;
      for (const std::string& done : beginning.order) std::erase(left, done);
      sort_by_load(left, snapshot_of(beginning.end));
      runbook.tried_every_order &= left.size() <= kMostNextNodes;
      left.resize(std::min(left.size(), kMostNextNodes));
      for (std::string& node : left) trials.emplace_back(&beginning, std::move(node));
    }
    std::vector<Beginning> longer;
    run_in_order<Beginning>(
        executor, trials.size(),
        [&](std::size_t index) {
          return extended(*trials[index].first, trials[index].second, visitor);
        },
        [&](std::size_t /*index*/, Beginning& result) { longer.push_back(std::move(result)); });
    std::ranges::stable_sort(longer, {}, &Beginning::cost);
    if (longer.size() > width) {
      longer.erase(longer.begin() + static_cast<std::ptrdiff_t>(width), longer.end());
      runbook.tried_every_order = false;
    }
    best = std::move(longer);
  }
  runbook.order = best.front().order;
}

void find_exposures(RunbookStep& step, std::size_t most, const Executor& executor) {
  const Baseline baseline = baseline_after(step.move.plan);
  std::vector<std::string> nodes;
  for (const Snapshot::Node& node : baseline.snapshot.nodes) {
    if (is_machine(node) && node.online && !node.unclean) nodes.push_back(node.name);
  }
  if (nodes.size() > most) {
    sort_by_load(nodes, baseline.snapshot);
    step.untried_nodes = nodes.size() - most;
    nodes.erase(nodes.begin(), nodes.end() - static_cast<std::ptrdiff_t>(most));
    std::ranges::sort(nodes,
                      [](const auto& a, const auto& b) { return compare_naturally(a, b) < 0; });
  }
  run_in_order<Damage>(
      executor, nodes.size(),
      [&](std::size_t index) { return try_failure(baseline, failure_of_nodes({nodes[index]})); },
      [&](std::size_t index, Damage& damage) {
        damage.effects.clear();
        step.exposures.push_back({nodes[index], std::move(damage)});
      });
}

// The models have a replica in sync at once. A real one takes its time, with the cluster idle.
void find_replicas_to_wait_for(const world::Situation& start, Runbook& runbook) {
  std::vector<Standby> before = standbys_in(start);
  std::ranges::copy_if(before, std::back_inserter(runbook.held_back),
                       [](const Standby& each) { return each.is_modelled && each.is_held_back(); });
  for (RunbookStep& step : runbook.steps) {
    std::vector<Standby> after = standbys_in(step.move.plan.end);
    std::ranges::copy_if(after, std::back_inserter(step.catching_up), [&](const Standby& now) {
      const auto was_in_sync = [&](const Standby& old) {
        return old.is_same_instance(now) && !old.is_held_back();
      };
      return !now.is_held_back() && std::ranges::none_of(before, was_in_sync);
    });
    before = std::move(after);
  }
}

}  // namespace

bool Runbook::keeps_services_up() const {
  return std::ranges::all_of(steps,
                             [](const RunbookStep& step) { return step.move.keeps_services_up(); });
}

Runbook rolling_runbook(const world::Plan& settled, const ExecutionTimes& times,
                        shells::Language language, const Executor& executor) {
  if (settled.ending != world::Ending::kQuiet) {
    refuse_input(
        "not-at-rest", {},
        concat({"a runbook must begin with a quiet cluster, but ", settled.ending_reason}));
  }
  const Visitor visitor(settled.end, times);
  if (visitor.nodes().empty())
    refuse_input("no-nodes", {}, "no node is online, so none can be serviced");
  const Baseline baseline = baseline_after(settled);
  Runbook runbook{.readiness = baseline.readiness};
  for (const Snapshot::Node& node : baseline.snapshot.nodes) {
    if (is_machine(node) && (!node.online || node.unclean)) runbook.skipped.push_back(node.name);
  }
  choose_order(settled.end, visitor, executor, runbook);

  world::Situation situation = settled.end;
  for (const std::string& node : runbook.order) {
    if (!runbook.steps.empty() && !runbook.steps.back().move.plan.settles()) break;
    for (Move& move : visitor.visit(situation, node)) {
      Commands commands = commands_of(move.changes, language, situation);
      situation = move.plan.end;
      Commands way_back = commands_of(move.way_back, language, situation);
      runbook.steps.push_back({std::move(move), std::move(commands), std::move(way_back)});
    }
  }
  find_replicas_to_wait_for(settled.end, runbook);
  runbook.assumptions = situation.assumptions;
  for (RunbookStep& step : runbook.steps) {
    if (!step.move.plan.settles()) continue;
    find_exposures(step, std::max<std::size_t>(kFailureTrials / runbook.steps.size(), 2), executor);
    for (const Exposure& each : step.exposures) runbook.assumptions.merge(each.damage.assumptions);
  }
  return runbook;
}

}  // namespace forebeat::analysis
