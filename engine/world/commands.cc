#include "engine/world/commands.h"

#include <optional>
#include <utility>

#include "engine/scenario/edits.h"
#include "engine/world/events.h"

namespace forebeat::world {
namespace {

// A line of its own is that of the scenario file in which the text stands.
Diagnostic about(const scenario::Change& change, Diagnostic diagnostic) {
  diagnostic.message.insert(
      0, concat({"in the ", program_of(*shells::language_of(change)), " text, "}));
  if (change.line != 0) diagnostic.line = change.line;
  return diagnostic;
}

// Bringing the status up to date loads the CIB, and seldom edits it further.
Run load_with(const Document& proposal, Situation& situation) {
  scenario::replace_configuration(situation.cib, proposal);
  const Document pushed = situation.cib;
  Run run = refresh_status(situation);
  return same_tree(pushed.root(), situation.cib.root()) ? std::move(run) : load_run(situation);
}

shells::Reaction reaction_to(const Document& proposal, Situation situation) {
  const Outcome outcome =
      load_with(proposal, situation)
          .schedule(
              {.status = std::nullopt, .placements = false, .graph = false, .parameters = false});
  auto reaction = shells::Reaction::kNone;
  for (const Decision& each : outcome.decisions) {
    using enum Decision::Kind;
    if (each.blocked) continue;
    if (each.kind != kStart && each.kind != kPromote && each.kind != kReload)
      return shells::Reaction::kDisturbs;
    reaction = shells::Reaction::kStarts;
  }
  return reaction;
}

}  // namespace

shells::Stage next_stage(const scenario::Change& change, std::optional<shells::Script>& script,
                         Situation& situation, shells::Draft::Lines lines) {
  try {
    if (!script) script.emplace(change.value, *shells::language_of(change));
    shells::Stage stage =
        script->next({situation.cib, *situation.status, situation.environment.now.epoch,
                      [&](const Document& proposal) { return reaction_to(proposal, situation); }},
                     situation.environment.limits, lines);
    for (const Diagnostic& each : stage.assumptions)
      situation.assumptions.add(each.code, each.message);
    for (Diagnostic& each : stage.diagnostics) each = about(change, std::move(each));
    return stage;
  } catch (const Refusal& refusal) {
    throw Refusal(refusal.kind(), about(change, refusal.diagnostic()));
  }
}

bool apply_commands(const scenario::Step& step, Situation& situation, Diagnostics& diagnostics,
                    const std::function<bool()>& settle) {
  for (const scenario::Change& change : step.changes) {
    if (!shells::language_of(change)) continue;
    std::optional<shells::Script> script;
    do {
      if (script && !settle()) return false;
      const shells::Stage stage =
          next_stage(change, script, situation, shells::Draft::Lines::kOfCibAlone);
      for (const Diagnostic& each : stage.diagnostics) diagnostics.add(each);
      apply_step(stage.step, situation, diagnostics);
    } while (!script->done());
  }
  return true;
}

}  // namespace forebeat::world
