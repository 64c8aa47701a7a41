#include "engine/analysis/explain/audit.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>
#include <unordered_set>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/model/resource_queries.h"
#include "engine/model/working_set.h"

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
    if (ends && !vague && (!reason.xml_id.empty() || reason.weight == Weight::kHalt)) return true;
  }
  return false;
}

// The status repeats ids from node to node, so an element is known by its line as well.
void index_elements(const Element& element,
                    std::multimap<std::string_view, const Element*>& index) {
  index.emplace(element.id(), &element);
  for (const Element* child : element.children()) index_elements(*child, index);
}

bool has_word(std::string_view message, std::string_view word) {
  const std::vector<std::string_view> words = split_text(message, " ,:=");
  return std::ranges::find(words, word) != words.end();
}

// Whether the message can be true of the element.
bool agrees(const Reason& reason, const Element& element) {
  const std::string_view message = reason.message;
  const auto states = [&](MaybeText text) {
    const std::optional<Score> score = text ? parse_score(*text) : std::nullopt;
    return !score || has_word(message, score_text(*score)) || has_word(message, *text);
  };
  if (reason.code == "no-promotion-score") return element.name() != "nvpair";
  if (reason.code == "fail-count" && message.find(" is 0 ") != std::string::npos) return false;
  if (is_one_of(reason.code, {"promotion-score", "fail-count", "stickiness"})) {
    return element.name() != "nvpair" || states(element.attribute("value"));
  }
  if (reason.code == "location" && element.attribute("score") && !element.child("resource_set")) {
    return message.ends_with(" bans") ? parse_score(*element.attribute("score")) == -kInfinity
                                      : states(element.attribute("score"));
  }
  if (reason.code == "failure" && element.name() == "lrm_rsc_op") {
    return has_word(message, "probe") || has_word(message, *element.attribute("operation"));
  }
  return true;
}

// "x depends on x".
bool is_tautology(const Reason& reason) {
  const std::vector<std::string_view> words = split_text(reason.message, " ");
  return reason.code.starts_with("node-") && words.size() > 1 && words.front() == words.back();
}

// Checks what holds for the wording of any explanation.
class Proofreader {
 public:
  Proofreader(const Document& cib, std::vector<std::string>& breaches) : breaches_(breaches) {
    index_elements(cib.root(), elements_);
  }

  void read(const Explanation& explanation) {
    const auto require = [&](bool holds, std::string_view breach, std::string_view text) {
      if (!holds) breaches_.push_back(concat({explanation.headline, ": ", breach, ": ", text}));
    };
    require(explanation.summary.size() <= kLongestSummary, "too long", explanation.summary);
    std::unordered_set<std::string_view> said;
    for (const Reason& reason : explanation.reasons) {
      require(said.insert(reason.message).second, "repeated", reason.message);
      require(reason.message != explanation.headline && !is_tautology(reason), "circular",
              reason.message);
      require(agrees_with_source(reason), "at odds with " + reason.xml_id, reason.message);
    }
  }

 private:
  bool agrees_with_source(const Reason& reason) const {
    const auto [first, last] = elements_.equal_range(reason.xml_id);
    return reason.xml_id.empty() || first == last ||
           std::any_of(first, last, [&](const auto& each) {
             return each.second->line() == reason.line && agrees(reason, *each.second);
           });
  }

  std::multimap<std::string_view, const Element*> elements_;
  std::vector<std::string>& breaches_;
};

// Asks about a few nodes, of the instance and of all that share its name.
void audit_nodes(const Explainer& explainer, const ExplainedPlacement& placement,
                 Proofreader& proofreader, std::vector<std::string>& breaches) {
  constexpr std::size_t kNodesAsked = 4;
  const std::string_view id = placement.resource;
  for (const ExplainedScore& score : placement.scores | std::views::take(kNodesAsked)) {
    for (const std::string_view name : std::set{id, base_name(id)}) {
      if (!explainer.knows(name)) continue;
      const Explanation explanation = explainer.explain({name, score.node, /*tables=*/false});
      if (explanation.reasons.empty()) breaches.push_back("no cause: " + explanation.summary);
      proofreader.read(explanation);
    }
  }
}

}  // namespace

std::vector<std::string> audit(const Explainer& explainer) {
  std::vector<std::string> breaches;
  Proofreader proofreader(explainer.cluster().document, breaches);
  for (const std::string_view node : explainer.nodes()) {
    proofreader.read(explainer.explain({.node = node}));
  }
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
    proofreader.read(explanation);
    audit_nodes(explainer, placement, proofreader, breaches);
  }
  return breaches;
}

}  // namespace forebeat::analysis
