#include "engine/analysis/diff/upgrade.h"

#include <algorithm>
#include <utility>

#include "engine/analysis/diff/comparing.h"
#include "engine/analysis/diff/reactions.h"
#include "engine/cib/release_of.h"
#include "engine/cib/writer.h"

namespace forebeat::analysis {
namespace {

// The CIB as it is in `start`, which a scenario or a cold start may have changed, for the new
// release.
Document upgraded_document(const world::Situation& start, const Cib& cib, const Cib& reread) {
  if (&start.cib.root() == &cib.document.root()) return reread.document;
  const std::string xml = to_xml(start.cib);
  Document upgraded = inspect_cib(xml, {.bytes = xml.size()}, reread.document.release()).document;
  // The old release's reading may have rewritten what the new one would not understand.
  const Element& original = *cib.document.root().child("configuration");
  Element& configuration =
      upgraded.edit_child(upgraded.edit_root(), *upgraded.root().child("configuration"));
  for (const Element* section : start.cib.root().child("configuration")->children()) {
    if (section != original.child(section->name())) continue;
    if (const Element* written = configuration.child(section->name()))
      upgraded.remove_child(configuration, *written);
    if (const Element* own = reread.document.root().child("configuration")->child(section->name()))
      upgraded.append_copy(configuration, *own);
  }
  return upgraded;
}

bool is_dropped(const Finding& finding) { return finding.code == "dropped-by-upgrade"; }

void sort_findings(std::vector<Finding> found, Upgrade& upgrade) {
  for (Finding& finding : found) {
    if (is_dropped(finding)) {
      upgrade.dropped.push_back(std::move(finding));
    } else {
      (finding.severity == Severity::kError ? upgrade.refused : upgrade.risks)
          .push_back(std::move(finding));
    }
  }
}

bool interrupts_more(const Effect& effect, const Effects& without) {
  const auto other = without.find(effect.resource);
  return std::ranges::any_of(effect.interruptions, [&](const Instance& instance) {
    return other == without.end() || std::ranges::count(other->second.interruptions, instance) == 0;
  });
}

// Those that end up elsewhere, and those that are disturbed on the way to the same end.
std::vector<Effect> differing_effects(const world::Plan& old_plan, const Baseline& old_end,
                                      const world::Plan& new_plan, const Baseline& new_end) {
  const Effects without = by_resource(effects_of(old_plan));
  Effects with = by_resource(effects_of(new_plan));
  std::vector<Effect> effects;
  for (Effect& effect : effects_between(old_end.snapshot, new_end.snapshot)) {
    const auto own = with.find(effect.resource);
    if (effect.before != effect.after) {
      effects.push_back(std::move(effect));
    } else if (own != with.end() && interrupts_more(own->second, without)) {
      effects.push_back(std::move(own->second));
    }
  }
  return effects;
}

ToldHarm told_in(const Upgrade& upgrade) {
  ToldHarm told;
  for (const Effect& effect : upgrade.effects) told.add(effect);
  told.add(upgrade.resilience);
  return told;
}

}  // namespace

Upgrade upgrade(const world::Situation& start, const Cib& cib, const Cib& reread,
                const Executor& executor) {
  Upgrade found;
  const auto findings_in = [&](const Cib& each) {
    return validate(each, start.environment, start.agents.catalogue(), start.quorum);
  };
  std::vector<Finding> known = findings_in(cib);
  // It is read as 2.0.5, but has still to lose what that release drops.
  if (is_of_pacemaker_1(cib.document)) std::erase_if(known, is_dropped);
  sort_findings(only_in(findings_in(reread), known), found);
  if (std::ranges::count(reread.diagnostics, Severity::kError, &Diagnostic::severity) > 0)
    return found;

  world::Situation upgraded = start;
  upgraded.cib = upgraded_document(start, cib, reread);
  world::refresh_status(upgraded);
  const world::Plan old_plan = settle_unchanged(start);
  const world::Plan& new_plan = found.plan.emplace(settle_unchanged(std::move(upgraded)));
  const Baseline before = baseline_after(old_plan);
  const Baseline after = baseline_after(new_plan);

  found.effects = differing_effects(old_plan, before, new_plan, after);
  found.fenced_nodes = fenced_only_in(new_plan, old_plan);
  found.unsettles = unsettled_only_in(new_plan, old_plan);
  found.resilience = compare_resilience(before, after, {}, executor, Whereabouts::kCompared);
  Reactions reactions = compare_reactions(before, after, executor);
  found.changed = std::move(reactions.differences);
  found.untried_resources = reactions.untried_resources;
  Outlook outlook = look_ahead(old_plan, new_plan, told_in(found), {}, executor);
  outlook.list_limits(found.plan->end.assumptions);
  found.later_is_partial = outlook.is_partial();
  found.later = std::move(outlook.harm);
  return found;
}

}  // namespace forebeat::analysis
