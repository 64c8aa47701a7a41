#include "engine/analysis/validate/hazards.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "engine/analysis/effects/effects.h"
#include "engine/analysis/validate/checks.h"
#include "engine/analysis/validate/order_graph.h"
#include "engine/analysis/validate/storage_ties.h"
#include "engine/analysis/validate/validate.h"
#include "engine/scenario/edits.h"

namespace forebeat::analysis {

namespace {

// Every plan asks, so the scheduler runs only where its constraints are needed.
std::vector<Finding> look_for_hazards(const world::Situation& situation) {
  Run run = world::load_run(situation);
  WorkingSet& cluster = run.cluster();
  Findings findings;
  check_watchdog_timeout(cluster, findings);
  if (cluster.options.fencing_enabled) check_fence_targets(cluster, findings);
  check_timeouts(cluster, findings);
  check_transition_delay(cluster, findings);
  if (const std::vector<StorageUse> uses = storage_uses(cluster); !uses.empty()) {
    run.schedule(kNoOutcome);
    FreshIds ids(cluster.document);
    check_storage(cluster, uses, OrderGraph(cluster), ids, findings);
  }
  std::vector<Finding> list = std::move(findings).take();
  rank(list);
  return list;
}

// The id of the primitive that is the element, or holds it. Empty if there is none.
std::optional<std::string_view> primitive_around(const Element& element, std::string_view id,
                                                 std::string_view around = {}) {
  if (element.name() == "primitive") around = element.id();
  if (element.id() == id) return around;
  for (const Element* child : element.children()) {
    if (const auto found = primitive_around(*child, id, around)) return found;
  }
  return std::nullopt;
}

bool lies_in_the_way(const Finding& hazard, const world::Plan& plan,
                     std::span<const Effect> effects) {
  if (is_one_of(hazard.code, {"shared-fence-target", "watchdog-timeout-without-sbd"}))
    return !plan.fenced_nodes.empty();
  const Element& resources = *plan.end.cib.root().child("configuration")->child("resources");
  const std::string_view primitive = primitive_around(resources, hazard.xml_id).value_or("");
  return primitive.empty() || std::ranges::any_of(effects, [&](const Effect& effect) {
           return effect.changed() &&
                  (effect.resource == primitive ||
                   std::ranges::count(hazard.also_concerns, effect.resource) > 0);
         });
}

}  // namespace

std::vector<std::string> hazards_among(std::span<const Finding> findings) {
  std::vector<std::string> messages;
  for (const Finding& finding : findings) {
    if (is_hazard(finding)) messages.push_back(finding.message);
  }
  return messages;
}

std::vector<Finding> hazards_of(const world::Situation& saved, const world::Situation& end,
                                std::span<const Waiver> waivers) {
  world::Situation edited = saved;
  scenario::replace_configuration(edited.cib, end.cib);
  std::vector<Finding> findings = look_for_hazards(edited);
  std::erase_if(findings, std::not_fn(is_hazard));
  drop_waived(findings, waivers, edited.cib);
  return findings;
}

std::vector<Finding> hazards_met_by(const world::Plan& plan, const world::Situation& saved,
                                    std::span<const Waiver> waivers) {
  if (plan.rounds == 0) return {};
  std::vector<Finding> hazards = hazards_of(saved, plan.end, waivers);
  if (hazards.empty()) return hazards;
  const std::vector<Effect> effects = effects_of(plan);
  std::erase_if(hazards,
                [&](const Finding& each) { return !lies_in_the_way(each, plan, effects); });
  return hazards;
}

}  // namespace forebeat::analysis
