#include <algorithm>
#include <iterator>
#include <set>
#include <string_view>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/values.h"
#include "engine/base/words.h"
#include "engine/world/monitoring.h"
#include "service/render/effect_summary.h"
#include "service/render/headlines.h"
#include "service/render/text_parts.h"

namespace forebeat::service {
namespace {

using Clauses = std::vector<std::string>;

// Of outages, of missed aims, and of what waits for a person.
constexpr std::size_t kMostTold = 2;

void add_trouble(const world::Plan& plan, Clauses& clauses) {
  if (!plan.settles()) clauses.emplace_back("The cluster does not settle");
  if (plan.before->has_quorum != plan.end.status->has_quorum) {
    clauses.emplace_back(concat({clauses.empty() ? "Quorum is " : "quorum is ",
                                 plan.before->has_quorum ? "lost" : "gained"}));
  }
  if (plan.ending == world::Ending::kStuck) clauses.push_back(plan.ending_reason);
  if (!plan.fenced_nodes.empty()) {
    clauses.push_back(clause_about(plan.fenced_nodes, "is fenced", "are fenced"));
  }
}

// One that lasts to the end shows in the net effect, unless what is down came up only on the way.
std::vector<const analysis::Outage*> outages_to_tell(const analysis::Forecast& forecast) {
  std::set<std::string_view> lost;
  for (const analysis::Effect& effect : forecast.effects) {
    if (effect.lost || effect.lost_promoted) lost.insert(effect.resource);
  }
  const auto is_lost = [&](const std::string& resource) { return lost.contains(resource); };
  std::vector<const analysis::Outage*> outages;
  for (const analysis::Outage& outage : forecast.outages) {
    if (outage.last_step || !std::ranges::all_of(outage.resources, is_lost))
      outages.push_back(&outage);
  }
  std::ranges::stable_sort(outages, std::greater(), &analysis::Outage::seconds);
  return outages;
}

void add_outages_and_effects(const analysis::Forecast& forecast, Clauses& clauses) {
  const std::vector<const analysis::Outage*> outages = outages_to_tell(forecast);
  std::set<std::string_view> told;
  for (std::size_t index = 0; index < std::min(outages.size(), kMostTold); ++index) {
    clauses.push_back(describe(*outages[index]));
    told.insert(outages[index]->resources.begin(), outages[index]->resources.end());
  }
  if (const std::size_t more = outages.size() - std::min(outages.size(), kMostTold)) {
    clauses.push_back(
        concat({more == 1 ? "there is " : "there are ", count_text(more, "more outage")}));
  }
  std::vector<analysis::Effect> effects;
  std::ranges::copy_if(forecast.effects, std::back_inserter(effects), [&](const auto& effect) {
    return effect.kind != analysis::Effect::Kind::kUntouched &&
           (effect.kind != analysis::Effect::Kind::kRestarted || !told.contains(effect.resource));
  });
  std::ranges::move(effect_clauses(effects), std::back_inserter(clauses));
}

}  // namespace

std::string describe(const analysis::Outage& outage) {
  std::string text = outage.of_promoted_role
                         ? clause_about(outage.resources, "has no primary", "have no primary")
                         : clause_about(outage.resources, "is down", "are down");
  if (outage.seconds > 0) {
    text += concat({outage.last_step ? " for " : " for more than ", length_text(outage.seconds)});
  }
  const std::string first =
      outage.first_step == 0 ? "the start" : "step " + std::to_string(outage.first_step);
  if (outage.last_step == outage.first_step) return concat({text, " in ", first});
  return concat({text, outage.seconds > 0 ? ", from " : " from ", first,
                 outage.last_step ? " to step " + std::to_string(*outage.last_step) : " on"});
}

std::string describe(const analysis::NextRecheck& recheck) {
  Clauses clauses = effect_clauses(recheck.effects);
  if (!recheck.fenced_nodes.empty()) {
    clauses.insert(clauses.begin(), clause_about(recheck.fenced_nodes, "is fenced", "are fenced"));
  }
  return list_text(clauses);
}

std::string headline_of(const analysis::Forecast& forecast) {
  Clauses clauses;
  add_trouble(forecast.plan, clauses);
  for (std::size_t index = 0; index < std::min(forecast.missed_aims.size(), kMostTold); ++index) {
    clauses.push_back(forecast.missed_aims[index].outcome);
  }
  add_outages_and_effects(forecast, clauses);
  const std::vector<world::agents::Repair> repairs = forecast.plan.end.agents.repairs();
  for (std::size_t index = 0; index < std::min(repairs.size(), kMostTold); ++index) {
    clauses.push_back(repairs[index].outcome);
  }
  std::string headline = clauses.empty() ? "No resource is touched." : sentence_of(clauses);
  for (const world::Assumptions::Entry& each : forecast.plan.end.assumptions.entries()) {
    if (each.code != world::kFailureReported) continue;
    headline += concat({" But no monitor watches ", list_text(each.subjects),
                        ", so that takes somebody to tell the cluster."});
  }
  const std::string later = forecast.next_recheck ? describe(*forecast.next_recheck) : "";
  if (later.empty()) return headline;
  return concat({headline, " At the next recheck, in ", wait_text(forecast.next_recheck->seconds),
                 ", ", later, "."});
}

}  // namespace forebeat::service
