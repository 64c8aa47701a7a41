#include "engine/analysis/check/doubts.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_join.h"
#include "engine/analysis/validate/hazards.h"
#include "engine/base/words.h"
#include "engine/world/provisos.h"

namespace forebeat::analysis {
namespace {

std::optional<Judgement> judge_hazards(const world::Plan& plan, const Background& background,
                                       int line) {
  if (background.saved == nullptr) return std::nullopt;
  const std::vector<Finding> hazards = hazards_met_by(plan, *background.saved, background.waivers);
  if (hazards.empty()) return std::nullopt;
  Judgement judgement{.kind = "no_hazard",
                      .line = line,
                      .expected = "no hazard lies in the way",
                      .actual = concat({"it meets ", count_text(hazards.size(), "hazard")})};
  for (const Finding& hazard : std::span(hazards).first(std::min(hazards.size(), kMostReasons))) {
    judgement.reasons.push_back({.code = "hazard",
                                 .message = concat({hazard.message, " (", hazard.code, ")"}),
                                 .xml_id = hazard.xml_id,
                                 .line = hazard.line});
  }
  return judgement;
}

// Whether it does more than let a recovery take its course, help it or make it fail.
bool asks_what_if(const scenario::Step& step) {
  using enum scenario::Change::Kind;
  constexpr std::array kOfRecovery{kWait,   kCleanup, kRefresh,  kRepair,
                                   kNodeUp, kOpFail,  kFenceFail};
  return std::ranges::any_of(step.changes, [&](const scenario::Change& change) {
    return std::ranges::count(kOfRecovery, change.kind) == 0;
  });
}

std::optional<Judgement> judge_recoveries(const world::Plan& plan,
                                          const scenario::Scenario& scenario, int line) {
  if (std::ranges::none_of(scenario, asks_what_if)) return std::nullopt;
  const std::vector<std::string> clauses = world::unproven_recoveries(plan).clauses();
  if (clauses.empty()) return std::nullopt;
  return Judgement{.kind = "recovered",
                   .line = line,
                   .expected = "the CIB is of a cluster that has recovered",
                   .actual = absl::StrJoin(clauses, "; ")};
}

}  // namespace

std::optional<Judgement> judge_doubts(const world::Plan& plan, const scenario::Scenario& scenario,
                                      const Background& background,
                                      std::span<const Expectation> expectations) {
  // An expectation of what the cluster does is only as good as the failover behind it.
  const auto trusting = std::ranges::find_if(expectations, [](const Expectation& each) {
    return each.kind != Expectation::Kind::kNoValidationErrors;
  });
  if (trusting == expectations.end()) return std::nullopt;
  if (auto doubt = judge_recoveries(plan, scenario, trusting->line)) return doubt;
  return judge_hazards(plan, background, trusting->line);
}

}  // namespace forebeat::analysis
