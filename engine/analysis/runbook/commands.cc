#include "engine/analysis/runbook/commands.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/shells/writing/commands.h"
#include "engine/world/commands.h"
#include "engine/world/events.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {
namespace {

using Kind = scenario::Change::Kind;

bool may_resume_managing(const scenario::Change& change) {
  const bool sets = change.kind == Kind::kMeta || change.kind == Kind::kOption;
  return change.kind == Kind::kUnmaintenance ||
         (sets && is_one_of(change.name, {"is-managed", "maintenance", "maintenance-mode"}) &&
          (change.value.empty() || is_true(change.value) == (change.name == "is-managed")));
}

// A node that is down is fenced for what it ran once that is managed again, and no cleanup reaches
// it. So both wait for it. A repair ends with a cleanup of its own.
std::vector<scenario::Change> in_working_order(std::span<const scenario::Change> changes) {
  std::vector<scenario::Change> ordered;
  for (const scenario::Change& change : changes) {
    scenario::Change repair = change;
    repair.kind = Kind::kRepair;
    if (change.kind != Kind::kCleanup || std::ranges::count(changes, repair) == 0)
      ordered.push_back(change);
  }
  const bool starts_node = std::ranges::count(changes, Kind::kNodeUp, &scenario::Change::kind) > 0;
  std::ranges::stable_sort(ordered, {}, [&](const scenario::Change& change) {
    if (change.kind == Kind::kNodeUp) return std::pair(Kind::kCleanup, 0);
    if (starts_node && may_resume_managing(change)) return std::pair(Kind::kCleanup, 1);
    return std::pair(change.kind, 2);
  });
  return ordered;
}

}  // namespace

Commands commands_of(std::span<const scenario::Change> changes, shells::Language language,
                     world::Situation situation) {
  const std::vector<scenario::Change> ordered = in_working_order(changes);
  Commands commands;
  Diagnostics ignored;
  for (const scenario::Change& change : ordered) {
    // Such text may hold passwords, and its author has it.
    if (const auto given = shells::language_of(change)) {
      commands.push_back(
          concat({"# Here go the ", program_of(*given), " commands that were given."}));
    }
    std::ranges::move(shells::commands_for(change, language, situation.cib, *situation.status),
                      std::back_inserter(commands));
    if (change.kind == Kind::kNodeUp && &change != &ordered.back())
      commands.emplace_back("# Wait until it is online and the cluster is idle.");
    // A later change may name what this one adds.
    if (!change.edits_configuration() || &change == &ordered.back()) continue;
    const scenario::Step step{.changes = {change}};
    world::apply_commands(step, situation, ignored, [] { return true; });
    world::apply_step(step, situation, ignored);
  }
  return commands;
}

std::vector<Commands> commands_by_step(const scenario::Scenario& scenario,
                                       shells::Language language, const world::Situation& start) {
  std::vector<world::Situation> before{start};
  world::settle(start, scenario, {},
                [&](std::size_t step, const world::Situation& situation,
                    const world::Activities& /*so_far*/) {
                  before.resize(step + 1, situation);
                  before.back() = situation;
                });
  std::vector<Commands> commands;
  for (std::size_t step = 0; step + 1 < before.size() && step < scenario.size(); ++step) {
    commands.push_back(commands_of(scenario[step].changes, language, before[step]));
  }
  return commands;
}

}  // namespace forebeat::analysis
