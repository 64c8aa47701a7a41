#include "engine/analysis/explain/audit.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "engine/base/text.h"
#include "engine/model/resource_queries.h"

namespace forebeat::analysis {
namespace {

bool adds_up(const std::vector<ExplainedStep>& steps, Score expected) {
  Score total = 0;
  for (const ExplainedStep& step : steps) {
    total = step.overwrites ? step.amount : add_scores(total, step.amount);
    if (total != step.total) return false;
  }
  return total == expected;
}

bool has_best_score(const ExplainedPlacement& placement) {
  const auto chosen = std::ranges::find(placement.scores, true, &ExplainedScore::chosen);
  if (chosen == placement.scores.end()) return placement.node.empty();
  return std::ranges::none_of(placement.scores, [&](const ExplainedScore& other) {
    return other.unavailable.empty() && other.score > chosen->score;
  });
}

// Whether some chain ends at an element, with more to say than that something else happens.
bool has_specific_cause(const std::vector<Reason>& reasons) {
  static constexpr auto kVague = std::to_array<std::string_view>({"resource", "part", "ordering"});
  for (std::size_t index = 0; index < reasons.size(); ++index) {
    const Reason& reason = reasons[index];
    const bool ends = index + 1 == reasons.size() || reasons[index + 1].depth <= reason.depth;
    const bool vague = std::ranges::find(kVague, reason.code) != kVague.end() ||
                       reason.message.ends_with(" is left alone");
    if (ends && !vague && !reason.xml_id.empty()) return true;
  }
  return false;
}

// Asks about a few nodes, of the instance and of all that share its name.
void audit_nodes(const Explainer& explainer, const ExplainedPlacement& placement,
                 std::vector<std::string>& breaches) {
  constexpr std::size_t kNodesAsked = 4;
  const std::string_view id = placement.resource;
  for (const ExplainedScore& score : placement.scores | std::views::take(kNodesAsked)) {
    for (const std::string_view name : {id, base_name(id)}) {
      if (!explainer.knows(name)) continue;
      const Explanation explanation = explainer.explain({name, score.node, /*tables=*/false});
      if (explanation.reasons.empty()) breaches.push_back("no cause: " + explanation.summary);
    }
  }
}

}  // namespace

std::vector<std::string> audit(const Explainer& explainer) {
  std::vector<std::string> breaches;
  for (const std::string_view id : explainer.primitives()) {
    const Explanation explanation = explainer.explain({.resource = id});
    const auto require = [&](bool holds, std::string_view breach) {
      if (!holds) breaches.push_back(concat({id, ": ", breach, ": ", explanation.summary}));
    };
    const ExplainedPlacement& placement = explanation.placements.front();
    for (const ExplainedScore& score : placement.scores) {
      require(adds_up(score.steps, score.score), concat({"steps do not add up on ", score.node}));
    }
    const auto has_code = [&](std::string_view code) {
      return std::ranges::find(explanation.reasons, code, &Reason::code) !=
             explanation.reasons.end();
    };
    if (placement.promotion && !has_code("unmanaged")) {
      require(adds_up(placement.promotion->steps, placement.promotion->rank),
              "steps do not add up to the rank");
    }
    require(has_best_score(placement) || has_code("unmanaged"), "another node scores higher");
    require(placement.fate == Fate::kStays ? !explanation.reasons.empty()
                                           : has_specific_cause(explanation.reasons),
            "no specific cause");
    audit_nodes(explainer, placement, breaches);
  }
  return breaches;
}

}  // namespace forebeat::analysis
