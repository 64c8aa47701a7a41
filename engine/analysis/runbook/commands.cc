#include "engine/analysis/runbook/commands.h"

#include <algorithm>
#include <iterator>

#include "engine/analysis/runbook/sequence.h"
#include "engine/shells/writing/commands.h"
#include "engine/world/commands.h"
#include "engine/world/events.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {

Commands commands_of(std::span<const scenario::Change> changes, shells::Language language,
                     world::Situation situation) {
  const auto [ordered, is_faithful] = sequence_of(changes, situation);
  Commands commands;
  if (!is_faithful) {
    commands.emplace_back(
        "# The cluster acts after each of these, and so does more than is shown, or ends "
        "otherwise.");
  }
  Diagnostics ignored;
  for (const scenario::Change& change : ordered) {
    // Such text may hold passwords, and its author has it.
    if (const auto given = shells::language_of(change)) {
      commands.push_back(
          concat({"# Here go the ", program_of(*given), " commands that were given."}));
    }
    std::ranges::move(shells::commands_for(change, language, situation.cib, *situation.status),
                      std::back_inserter(commands));
    if (change.kind == scenario::Change::Kind::kNodeUp && &change != &ordered.back())
      commands.emplace_back("# Wait until it is online and the cluster is idle.");
    // It returns before its probes have run.
    if (change.kind == scenario::Change::Kind::kRefresh && &change != &ordered.back())
      commands.emplace_back(shells::kWaitCommand);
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
