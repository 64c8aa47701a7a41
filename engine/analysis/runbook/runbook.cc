#include "engine/analysis/runbook/runbook.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/analysis/runbook/order.h"
#include "engine/base/refusal.h"

namespace forebeat::analysis {
namespace {

// Enough for every node at every step of 16 nodes.
constexpr std::size_t kFailureTrials = 1024;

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
    if (is_machine(node) && !is_in_cluster(node)) runbook.skipped.push_back(node.name);
  }
  Order order = choose_order(settled.end, visitor, executor);
  runbook.order = std::move(order.nodes);
  runbook.tried_every_order = order.is_best_of_all;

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
