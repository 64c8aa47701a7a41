#include "engine/analysis/validate/trials.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>

#include "engine/analysis/effects/effects.h"
#include "engine/base/refusal.h"
#include "engine/base/words.h"
#include "engine/world/settle.h"

namespace forebeat::analysis {
namespace {

struct Harm {
  bool none() const { return applies && lost.empty() && interrupted.empty() && fenced.empty(); }

  bool applies = true;
  std::vector<std::string> lost;
  std::vector<std::string> interrupted;
  std::vector<std::string> fenced;
};

Harm harm_of(std::span<Finding* const> findings, const world::Situation& rest) {
  scenario::Step step;
  for (const Finding* finding : findings) {
    for (const scenario::Change& edit : finding->edits) {
      if (std::ranges::count(step.changes, edit) == 0) step.changes.push_back(edit);
    }
  }
  Harm harm;
  try {
    const world::Plan plan = world::settle(rest, {step});
    harm.fenced = plan.fenced_nodes;
    for (const Effect& effect : effects_of(plan)) {
      if (effect.fence_device || !effect.changed()) continue;
      if (effect.lost || effect.lost_promoted) {
        harm.lost.push_back(effect.resource);
      } else if (effect.interrupted()) {
        harm.interrupted.push_back(effect.resource);
      }
    }
  } catch (const Refusal& refusal) {
    if (refusal.kind() != Refusal::Kind::kInvalidInput) throw;
    harm.applies = false;
  }
  return harm;
}

// `subject` is what does the harm.
void warn_of(const Harm& harm, std::string_view subject, Finding& finding) {
  if (!harm.fenced.empty())
    finding.fix += concat({" ", subject, " fences ", list_text(harm.fenced), "."});
  if (!harm.lost.empty()) {
    finding.fix += concat({" But as the cluster stands, ", lower_case(subject), " takes down ",
                           list_text(harm.lost), "."});
  } else if (!harm.interrupted.empty()) {
    finding.fix += concat({" ", subject, " interrupts ", list_text(harm.interrupted), "."});
  }
}

// Most advice is harmless, so it is tried together, and halved only where something comes of it.
// Returns whether anything does.
bool try_together(std::span<Finding* const> findings, const world::Situation& rest) {
  const Harm harm = harm_of(findings, rest);
  if (harm.none()) return false;
  if (findings.size() == 1) {
    warn_of(harm, "That", *findings.front());
    if (!harm.lost.empty() || !harm.applies) findings.front()->edits.clear();
    return true;
  }
  const bool in_first_half = try_together(findings.first(findings.size() / 2), rest);
  if (!try_together(findings.subspan(findings.size() / 2), rest) && !in_first_half) {
    for (Finding* finding : findings) warn_of(harm, "Along with the other fixes, that", *finding);
  }
  return true;
}

}  // namespace

void try_advice(std::vector<Finding>& findings, const world::Situation& cluster) {
  std::vector<Finding*> advising;
  for (Finding& finding : findings) {
    if (!finding.edits.empty() && advising.size() < kMostAdviceTried) advising.push_back(&finding);
  }
  if (advising.empty()) return;
  const world::Plan plan = world::settle(cluster, {});
  // Where the cluster never rests, what an edit does cannot be told from what it does anyway.
  if (plan.settles()) try_together(advising, plan.end);
}

}  // namespace forebeat::analysis
