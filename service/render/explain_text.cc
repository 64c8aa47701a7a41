#include "service/render/explain_text.h"

#include <algorithm>
#include <vector>

#include "engine/base/score.h"
#include "engine/base/text.h"
#include "engine/base/words.h"
#include "service/render/analysis_text.h"

namespace forebeat::service {
namespace {

using Steps = google::protobuf::RepeatedPtrField<v1::ScoreStep>;

// "  [vip-with-db, line 74]".
std::string source_text(const std::string& xml_id, int line, Style style) {
  if (xml_id.empty()) return "";
  const std::string at = line > 0 ? ", line " + std::to_string(line) : "";
  return "  " + style.dim(concat({"[", xml_id, at, "]"}));
}

std::string steps_text(const Steps& steps, Style style) {
  static constexpr std::size_t kColumn = 11;
  const auto column = [](const std::string& text) {
    return std::string(kColumn - std::min(kColumn, text.size()), ' ') + text;
  };
  std::string text;
  for (const v1::ScoreStep& step : steps) {
    if (step.amount() == 0 && (step.code() == "default" || !step.overwrites())) continue;
    const std::string_view sign = step.overwrites() ? "= " : step.amount() >= 0 ? "+" : "";
    text +=
        concat({"    ", column(concat({sign, score_text(step.amount())})), "  ",
                style.plain(step.label()), source_text(step.xml_id(), step.line(), style), "\n"});
  }
  return text;
}

// Nodes whose scores came about in the same way share an entry.
struct Entry {
  std::vector<std::string> nodes;
  const v1::NodeScore* score = nullptr;
  std::string steps;
};

std::vector<Entry> entries_of(const v1::PlacementExplanation& placement, Style style) {
  std::vector<Entry> entries;
  for (const v1::NodeScore& score : placement.scores()) {
    std::string steps = steps_text(score.steps(), style);
    const auto same = std::ranges::find_if(entries, [&](const Entry& entry) {
      return !score.chosen() && !entry.score->chosen() && entry.steps == steps &&
             entry.score->unavailable() == score.unavailable();
    });
    if (same != entries.end()) {
      same->nodes.push_back(score.node());
    } else {
      entries.push_back({{score.node()}, &score, std::move(steps)});
    }
  }
  std::ranges::stable_sort(entries, std::greater(), [](const Entry& entry) {
    const v1::NodeScore& score = *entry.score;
    return std::tuple(score.chosen(), score.unavailable().empty(), score.score());
  });
  return entries;
}

std::string placement_text(const v1::PlacementExplanation& placement, Style style) {
  constexpr std::size_t kMostNodesNamed = 12;
  std::string text = concat({"\n", style.bold("Scores of " + placement.resource() + ":"), "\n"});
  if (placement.scores().empty()) text += "  No node is a candidate.\n";
  for (const Entry& entry : entries_of(placement, style)) {
    const v1::NodeScore& score = *entry.score;
    const std::string value = score_text(score.score());
    text += concat({"  ", style.plain(list_text(entry.nodes, kMostNodesNamed)), ": ",
                    score.score() < 0 ? style.bad(value) : value});
    if (score.chosen()) {
      const std::string& tie = placement.tie_break();
      text += ", " + style.good(tie.empty() ? "chosen" : "chosen by the tie-break " + tie);
    }
    if (!score.unavailable().empty()) text += ", " + style.warning(score.unavailable());
    text += concat({"\n", entry.steps});
  }
  if (!placement.has_promotion()) return text;
  const v1::PromotionRank& promotion = placement.promotion();
  return concat({text, "  Rank for promotion: ", score_text(promotion.rank()), ", ",
                 promotion.chosen() ? style.good("chosen") : "not chosen", "\n",
                 steps_text(promotion.steps(), style)});
}

}  // namespace

std::string reasons_text(const google::protobuf::RepeatedPtrField<v1::Reason>& reasons,
                         std::string_view indent, Style style) {
  std::string text;
  for (const v1::Reason& reason : reasons) {
    text += concat({indent, std::string(2 * std::max(reason.depth(), 0), ' '), "- ",
                    style.plain(reason.message()),
                    source_text(reason.xml_id(), reason.line(), style), "\n"});
  }
  return text;
}

std::string text_of(const v1::ExplainResponse& explanation, Style style) {
  std::string text = style.bold(explanation.summary() + ".") + "\n";
  if (explanation.rounds() > 1) {
    const bool at_end = explanation.round() == explanation.rounds();
    text += style.dim(at_end ? "This is once the cluster has come to rest."
                             : concat({"This is round ", std::to_string(explanation.round()),
                                       " of ", std::to_string(explanation.rounds() - 1), "."}));
    text += "\n";
  }
  if (!explanation.reasons().empty()) {
    text +=
        concat({"\n", style.bold("Causes:"), "\n", reasons_text(explanation.reasons(), "  ", style),
                explanation.truncated() ? "  There are more than can be shown.\n" : ""});
  }
  for (const auto& placement : explanation.placements()) text += placement_text(placement, style);
  return concat({text, assumptions_text(explanation.assumptions(), style),
                 diagnostics_text(explanation.diagnostics(), style),
                 release_line(explanation.pacemaker_release(), style)});
}

}  // namespace forebeat::service
