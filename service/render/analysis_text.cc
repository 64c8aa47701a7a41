#include "service/render/analysis_text.h"

#include <algorithm>
#include <limits>
#include <ranges>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "service/render/partition_text.h"
#include "service/render/runbook_text.h"
#include "service/render/text_parts.h"

namespace forebeat::service {
namespace {

template <typename Item>
using Repeated = google::protobuf::RepeatedPtrField<Item>;

// Longer lists are for the JSON.
constexpr int kMostDecisions = 40;
constexpr int kMostRounds = 20;

std::string seconds_text(double seconds) {
  constexpr double kMost = std::numeric_limits<IntervalMs>::max();
  return interval_text(static_cast<IntervalMs>(std::min(seconds * 1000, kMost)));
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
    for (const std::string& handover : round.handovers() | std::views::take(kMostDecisions)) {
      text += concat({"  ", style.dim(handover), "\n"});
    }
    for (const std::string& failure : round.failures()) {
      text += concat({"  ", style.bad("but " + failure), "\n"});
    }
  }
  const int unshown = plan.rounds_size() - kMostRounds;
  return unshown > 0 ? text + more_line(unshown, "more round", style) : text;
}

std::string_view remark_on(const v1::Instance& instance) {
  if (instance.failed()) return " (down)";
  return instance.role() == v1::ROLE_PROMOTED ? " (promoted)" : "";
}

std::string aims_text(const v1::PlanResponse& plan, Style style) {
  std::string text =
      plan.missed_aims().empty() ? "" : heading("Asked for, but not achieved", style);
  for (const v1::MissedAim& aim : plan.missed_aims()) {
    text += concat({"  ", style.warning(concat({aim.change(), ": ", aim.outcome()})), "\n"});
    if (!aim.reason().empty()) text += concat({"    ", style.plain(aim.reason()), "\n"});
  }
  return text;
}

// Where all that goes down simply stays down, the effects say as much.
std::string outages_text(const v1::PlanResponse& plan, Style style) {
  const auto says_more = [](const v1::Outage& outage) {
    return outage.has_last_step() || outage.first_step() > 1 || outage.seconds() > 0;
  };
  if (std::ranges::none_of(plan.outages(), says_more)) return {};
  std::string text = heading("Outages", style);
  for (const v1::Outage& outage : plan.outages()) {
    text += concat({"  ", style.bad(outage.description()), "\n"});
  }
  return text;
}

std::string end_state_text(const v1::PlanResponse& plan, Style style) {
  std::vector<std::string> lines;
  for (const v1::NodeState& node : plan.after().nodes()) {
    if (node.kind() == v1::NODE_KIND_BUNDLE) continue;
    std::vector<std::string> resources;
    for (const v1::Effect& effect : plan.effects()) {
      for (const v1::Instance& instance : effect.after()) {
        if (instance.place() != node.name()) continue;
        resources.push_back(effect.resource() + std::string(remark_on(instance)));
      }
    }
    constexpr std::size_t kMostNames = 8;
    lines.push_back(
        concat({node.name(), node.online() ? "" : " (offline)", node.unclean() ? " (unclean)" : "",
                node.pending()   ? " (pending)"
                : node.standby() ? " (standby)"
                                 : "",
                node.maintenance() ? " (maintenance)" : "", resources.empty() ? "" : ": ",
                list_text(resources, kMostNames)}));
  }
  std::string text = heading("At the end", style);
  for (const std::string& line : lines) text += concat({"  ", style.plain(line), "\n"});
  return text;
}

std::string path_text(const v1::CriticalPath& path, const v1::Estimate& estimate, Style style) {
  const std::string likely = estimate_text(estimate);
  if (path.total_timeout_seconds() == 0) return {};
  std::string text = heading(
      concat({"Critical path: timeouts add up to ", seconds_text(path.total_timeout_seconds()),
              likely.empty() ? "" : "; ", likely}),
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

}  // namespace

std::string text_of(const v1::PlanResponse& plan, Style style) {
  if (plan.has_runbook())
    return runbook_text(plan, style) + release_line(plan.pacemaker_release(), style);
  std::string text = style.bold(plan.summary()) + "\n";
  // A stuck cluster's reason is in the summary.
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
  text += outages_text(plan, style) + aims_text(plan, style);
  text += diagnostics_text(plan.diagnostics(), style) + rounds_text(plan, style);
  if (!plan.blocked().empty()) {
    text +=
        heading("Wanted, but cannot be done", style) + decision_lines(plan.blocked(), true, style);
  }
  return concat({text, end_state_text(plan, style),
                 path_text(plan.critical_path(), plan.estimate(), style),
                 commands_text(plan.commands(), style), assumptions_text(plan.assumptions(), style),
                 release_line(plan.pacemaker_release(), style)});
}

std::string release_line(std::string_view release, Style style) {
  return release.empty() ? ""
                         : concat({"\n", style.dim(concat({"Answered as ", release, "."})), "\n"});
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
