#include "service/render/analysis_text.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "service/render/partition_text.h"

namespace forebeat::service {
namespace {

template <typename Item>
using Repeated = google::protobuf::RepeatedPtrField<Item>;

// Longer lists are for the JSON.
constexpr int kMostDecisions = 40;
constexpr int kMostRounds = 20;
constexpr int kMostSweepRows = 60;
constexpr std::size_t kWidestColumn = 44;

std::string heading(std::string_view title, Style style) { return "\n" + style.bold(title) + "\n"; }

std::string padded(std::string_view text, std::size_t width) {
  return concat({text, std::string(width - std::min(width, text.size()) + 2, ' ')});
}

std::string more_line(int count, std::string_view noun, Style style) {
  return concat(
      {"  ", style.dim(concat({"and ", count_text(count, noun), "; JSON has them all"})), "\n"});
}

std::string seconds_text(double seconds) {
  constexpr double kMost = std::numeric_limits<IntervalMs>::max();
  return interval_text(static_cast<IntervalMs>(std::min(seconds * 1000, kMost)));
}

std::string effect_text(const v1::Effect& effect, Style style) {
  const std::string text = effect.description() + (effect.rests_on_promotion_scores() ? " *" : "");
  if (effect.kind() >= v1::EFFECT_KIND_DEMOTED) return style.bad(text);
  return effect.interrupted() ? style.warning(text) : style.good(text);
}

struct EffectRow {
  const v1::Effect* effect = nullptr;
  std::vector<std::string> notes;
};

// Worst first.
std::string effect_table(std::vector<EffectRow> rows, Style style) {
  std::ranges::stable_sort(rows, std::greater(),
                           [](const EffectRow& row) { return row.effect->kind(); });
  std::size_t width = 0;
  for (const EffectRow& row : rows) width = std::max(width, row.effect->resource().size());
  width = std::min(width, kWidestColumn);
  std::string text;
  bool rests = false;
  for (const EffectRow& row : rows) {
    text += concat({"  ", style.plain(padded(row.effect->resource(), width)),
                    effect_text(*row.effect, style), "\n"});
    for (const std::string& note : row.notes) {
      text += concat({"  ", padded("", width), style.plain(note), "\n"});
    }
    rests |= row.effect->rests_on_promotion_scores();
  }
  if (rests)
    text += concat({"  ", style.dim("* rests on promotion scores, which agents set"), "\n"});
  return text;
}

std::string decision_text(const v1::Decision& decision) {
  const std::string_view kind = v1::DecisionKind_Name(decision.kind());
  std::string text = lower_case(kind.substr(kind.rfind('_') + 1));
  if (decision.fence_action() == "on") text = "unfence";
  text += concat({" ", decision.resource(), decision.node()});
  const std::string& from = decision.from_node();
  const std::string& to = decision.to_node();
  if (!from.empty() && !to.empty() && from != to) {
    text += concat({" from ", from, " to ", to});
  } else if (!from.empty() || !to.empty()) {
    text += concat({" on ", to.empty() ? from : to});
  }
  // This reason stands for anything that leaves a resource without a node, and so says nothing.
  if (!decision.reason().empty() && decision.reason() != "node availability") {
    text += concat({" (", decision.reason(), ")"});
  }
  return text;
}

std::string decision_lines(const Repeated<v1::Decision>& decisions, bool blocked, Style style) {
  std::string text;
  int count = 0;
  for (const v1::Decision& decision : decisions) {
    if (decision.blocked() != blocked || ++count > kMostDecisions) continue;
    text += concat({"  ", style.plain(decision_text(decision)), "\n"});
  }
  return count > kMostDecisions ? text + more_line(count - kMostDecisions, "more decision", style)
                                : text;
}

std::string rounds_text(const v1::PlanResponse& plan, Style style) {
  const bool in_steps =
      std::ranges::any_of(plan.rounds(), [](auto& round) { return round.step() > 1; });
  std::string text;
  for (int index = 0; index < std::min(plan.rounds_size(), kMostRounds); ++index) {
    const v1::Round& round = plan.rounds(index);
    text +=
        heading(concat({"Round ", std::to_string(index + 1),
                        in_steps ? ", after step " + std::to_string(round.step()) : "",
                        round.side().empty()
                            ? ""
                            : ", on the side of " + list_text(std::vector<std::string>(
                                                        round.side().begin(), round.side().end())),
                        round.has_quorum() ? "" : ", without quorum"}),
                style);
    const std::string decisions = decision_lines(round.decisions(), false, style);
    text += decisions.empty() ? "  probes, monitors and other housekeeping\n" : decisions;
    for (const std::string& failure : round.failures()) {
      text += concat({"  ", style.bad("but " + failure), "\n"});
    }
  }
  const int unshown = plan.rounds_size() - kMostRounds;
  return unshown > 0 ? text + more_line(unshown, "more round", style) : text;
}

std::string end_state_text(const v1::PlanResponse& plan, Style style) {
  std::vector<std::string> lines;
  for (const v1::NodeState& node : plan.after().nodes()) {
    if (node.kind() == v1::NODE_KIND_BUNDLE) continue;
    std::vector<std::string> resources;
    for (const v1::Effect& effect : plan.effects()) {
      for (const v1::Instance& instance : effect.after()) {
        if (instance.node() != node.name() && instance.host() != node.name()) continue;
        resources.push_back(effect.resource() +
                            (instance.role() == v1::ROLE_PROMOTED ? " (promoted)" : ""));
      }
    }
    constexpr std::size_t kMostNames = 8;
    lines.push_back(
        concat({node.name(), node.online() ? "" : " (offline)", node.unclean() ? " (unclean)" : "",
                node.standby() ? " (standby)" : "", node.maintenance() ? " (maintenance)" : "",
                resources.empty() ? "" : ": ", list_text(resources, kMostNames)}));
  }
  std::string text = heading("At the end", style);
  for (const std::string& line : lines) text += concat({"  ", style.plain(line), "\n"});
  return text;
}

std::string path_text(const v1::CriticalPath& path, Style style) {
  if (path.total_timeout_seconds() == 0) return {};
  std::string text = heading(
      concat({"Critical path: timeouts add up to ", seconds_text(path.total_timeout_seconds())}),
      style);
  constexpr std::size_t kTimeWidth = 6;
  int count = 0;
  for (const v1::PathAction& action : path.actions()) {
    if (action.timeout_ms() == 0 || ++count > kMostDecisions) continue;
    text += concat({"  ", padded(interval_text(action.timeout_ms()), kTimeWidth),
                    style.plain(concat({action.key(), " on ", action.node()})), "\n"});
  }
  if (count > kMostDecisions) text += more_line(count - kMostDecisions, "more action", style);
  return concat({text, "  ", style.dim(path.caveat()), "\n"});
}

// A stuck cluster's reason is in the summary of a plan.
std::string ending_text(const std::string& reason, Style style) {
  return reason.empty() ? "" : style.bad(concat({"It does not end well: ", reason, "."})) + "\n";
}

std::string names_text(const Repeated<std::string>& names) {
  constexpr std::size_t kMostNames = 3;
  const std::vector<std::string> all(names.begin(), names.end());
  return all.empty() ? "-" : list_text(all, kMostNames);
}

std::string sweep_matrix(const std::vector<const v1::SweepResult*>& results, Style style) {
  std::vector<std::vector<std::string>> rows = {
      {"failure", "lost", "not promoted", "collateral", "degraded"}};
  for (const v1::SweepResult* result : results) {
    std::string_view ending =
        result->ending() == v1::ENDING_STUCK ? " (stuck)" : " (never settles)";
    if (result->ending() == v1::ENDING_QUIET) ending = "";
    rows.push_back({concat({result->name(), ending}), names_text(result->lost()),
                    names_text(result->lost_promoted()), names_text(result->collateral()),
                    names_text(result->degraded())});
  }
  std::vector<std::size_t> widths(rows.front().size());
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  std::string text = "\n";
  for (std::size_t place = 0; place < rows.size(); ++place) {
    std::string line;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      line += padded(rows[place][column], widths[column]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    const v1::Impact impact = place == 0 ? v1::IMPACT_UNSPECIFIED : results[place - 1]->impact();
    auto dress = place == 0 ? &Style::bold : &Style::plain;
    if (impact == v1::IMPACT_COLLATERAL) dress = &Style::warning;
    if (impact >= v1::IMPACT_LOST_PROMOTED) dress = &Style::bad;
    text += concat({"  ", (style.*dress)(line), "\n"});
  }
  return text;
}

std::string change_text(const v1::ConfigurationChange& change) {
  std::string place = change.xml_id();
  if (change.line() > 0) {
    place +=
        concat({place.empty() ? "" : ", ", change.kind() == v1::CHANGE_KIND_REMOVED ? "old " : "",
                "line ", std::to_string(change.line())});
  }
  return place.empty() ? change.description() : concat({change.description(), " (", place, ")"});
}

}  // namespace

std::string text_of(const v1::PlanResponse& plan, Style style) {
  std::string text = style.bold(plan.summary()) + "\n";
  if (plan.ending() != v1::ENDING_STUCK) text += ending_text(plan.ending_reason(), style);
  text += partition_text(plan, style);
  std::vector<EffectRow> rows;
  for (const v1::Effect& effect : plan.effects()) {
    if (effect.kind() != v1::EFFECT_KIND_UNTOUCHED) rows.push_back({&effect});
  }
  const std::size_t untouched = plan.effects_size() - rows.size();
  if (!rows.empty()) text += "\n" + effect_table(rows, style);
  if (!rows.empty() && untouched > 0) {
    text += concat({"  ", style.dim(count_text(untouched, "resource") + " untouched"), "\n"});
  }
  text += diagnostics_text(plan.diagnostics(), style) + rounds_text(plan, style);
  if (!plan.blocked().empty()) {
    text +=
        heading("Wanted, but cannot be done", style) + decision_lines(plan.blocked(), true, style);
  }
  return concat({text, end_state_text(plan, style), path_text(plan.critical_path(), style),
                 assumptions_text(plan.assumptions(), style)});
}

std::string text_of(const v1::SweepResponse& sweep, Style style) {
  std::string text = style.bold(sweep.verdict().summary()) + "\n";
  std::vector<const v1::SweepResult*> rows;
  int unshown = 0;
  int harmless = 0;
  for (const int index : sweep.verdict().ranking()) {
    if (index < 0 || index >= sweep.results_size()) continue;
    const v1::SweepResult& result = sweep.results(index);
    if (result.impact() == v1::IMPACT_RECOVERED && result.ending() == v1::ENDING_QUIET) {
      ++harmless;
    } else if (std::ssize(rows) < kMostSweepRows) {
      rows.push_back(&result);
    } else {
      ++unshown;
    }
  }
  if (!rows.empty()) text += sweep_matrix(rows, style);
  if (unshown > 0) text += more_line(unshown, "milder failure", style);
  if (harmless > 0) {
    text += concat(
        {"  ", style.dim(count_text(harmless, "failure") + " recovered without harm to others"),
         "\n"});
  }
  return concat({text, diagnostics_text(sweep.diagnostics(), style),
                 assumptions_text(sweep.assumptions(), style)});
}

std::string text_of(const v1::DiffResponse& diff, Style style) {
  std::string text = style.bold(diff.summary()) + "\n" + ending_text(diff.ending_reason(), style);
  std::vector<EffectRow> rows;
  for (const v1::CausedEffect& caused : diff.effects()) {
    EffectRow& row = rows.emplace_back(EffectRow{&caused.effect()});
    for (const int change : caused.changes()) {
      if (change < 0 || change >= diff.changes_size()) continue;
      row.notes.push_back("because " + change_text(diff.changes(change)));
    }
  }
  if (!rows.empty()) text += "\n" + effect_table(rows, style);
  text += diagnostics_text(diff.diagnostics(), style);
  if (!diff.changes().empty()) text += heading("Changes", style);
  for (const v1::ConfigurationChange& change : diff.changes()) {
    text += concat({"  ", style.plain(change_text(change)), "\n"});
  }
  rows.clear();
  for (const v1::Effect& effect : diff.pending()) rows.push_back({&effect});
  if (!rows.empty())
    text += heading("Pending with or without them", style) + effect_table(rows, style);
  return text + assumptions_text(diff.assumptions(), style);
}

std::string assumptions_text(const Repeated<v1::Assumption>& assumptions, Style style) {
  std::string text = assumptions.empty() ? "" : heading("Assumptions", style);
  for (const v1::Assumption& assumption : assumptions) {
    text += concat({"  ", style.plain(assumption.message()), "\n"});
  }
  return text;
}

std::string diagnostics_text(const Repeated<v1::Diagnostic>& diagnostics, Style style) {
  std::string text;
  for (const v1::Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity() < v1::SEVERITY_WARNING) continue;
    const std::string line =
        diagnostic.line() > 0 ? concat({"line ", std::to_string(diagnostic.line()), ": "}) : "";
    text += concat({"  ", style.warning(line + diagnostic.message()), "\n"});
  }
  return text.empty() ? text : heading("Warnings", style) + text;
}

}  // namespace forebeat::service
