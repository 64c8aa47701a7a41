#include "service/render/runbook_text.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <limits>
#include <map>
#include <vector>

#include "engine/base/words.h"
#include "engine/shells/writing/commands.h"
#include "service/render/analysis_text.h"
#include "service/render/effect_summary.h"
#include "service/render/markdown.h"
#include "service/render/text_parts.h"

namespace forebeat::service {
namespace {

using Lines = std::vector<std::string>;

// Both forms are made of these. Names come only in the lines, never in a label.
struct Part {
  enum class Kind : std::uint8_t { kProse, kWarning, kCommands };

  std::string_view label;
  Lines lines;
  Kind kind = Kind::kProse;
};

Lines lines_of(const google::protobuf::RepeatedPtrField<std::string>& texts) {
  return {texts.begin(), texts.end()};
}

Lines unless_empty(const std::string& line) { return line.empty() ? Lines() : Lines{line}; }

std::string whole_seconds(double seconds) {
  constexpr double kMost = std::numeric_limits<IntervalMs>::max();
  return interval_text(static_cast<IntervalMs>(std::min(std::ceil(seconds) * 1000, kMost)));
}

Lines time_lines(double timeouts, const v1::Estimate& estimate) {
  if (timeouts == 0) return {};
  const std::string likely = estimate_text(estimate);
  return {concat(
      {likely, likely.empty() ? "" : "; ", "the timeouts add up to ", whole_seconds(timeouts)})};
}

// Nodes whose loss costs the same share a line.
Lines exposure_lines(const v1::RunbookStep& step) {
  std::map<std::pair<bool, std::string>, Lines> by_cost;
  for (const v1::Exposure& each : step.exposures())
    by_cost[{!each.fatal(), each.cost()}].push_back(each.node());
  Lines lines;
  for (const auto& [cost, nodes] : by_cost) {
    lines.push_back(concat({"if ", nodes.size() > 1 ? "any one of " : "",
                            list_text(nodes, nodes.size()), " failed, ", cost.second}));
  }
  if (step.untried_nodes() > 0) {
    lines.push_back(
        concat({"not tried: the loss of ", count_text(step.untried_nodes(), "less busy node")}));
  }
  return lines;
}

std::vector<Part> parts_of(const v1::RunbookStep& step) {
  const auto all_of = [](const auto& names) { return list_text(lines_of(names), names.size()); };
  Lines changes;
  for (const v1::Effect& effect : step.effects())
    changes.push_back(concat({effect.resource(), " ", effect.description()}));
  const bool is_exposed = std::ranges::any_of(step.exposures(), &v1::Exposure::fatal);
  return {{"First", unless_empty(step.task())},
          {"Run", lines_of(step.commands()), Part::Kind::kCommands},
          {"Wait until", {step.wait_for()}},
          {"Time", time_lines(step.total_timeout_seconds(), step.estimate())},
          {"Interrupted", {step.interrupted().empty() ? "no service" : all_of(step.interrupted())}},
          {"Down", unless_empty(all_of(step.down())), Part::Kind::kWarning},
          {"Trouble", unless_empty(step.trouble()), Part::Kind::kWarning},
          {"Changes", changes},
          {"Expected state", lines_of(step.expected())},
          {"One more failure", exposure_lines(step),
           is_exposed ? Part::Kind::kWarning : Part::Kind::kProse},
          {"Way back", lines_of(step.way_back()), Part::Kind::kCommands}};
}

std::vector<Part> opening_of(const v1::PlanResponse& plan) {
  const v1::Runbook& runbook = plan.runbook();
  Lines warnings = lines_of(runbook.cautions());
  for (const v1::Diagnostic& diagnostic : plan.diagnostics()) {
    if (diagnostic.severity() >= v1::SEVERITY_WARNING &&
        std::ranges::count(warnings, diagnostic.message()) == 0)
      warnings.push_back(diagnostic.message());
  }
  Lines time = time_lines(plan.critical_path().total_timeout_seconds(), plan.estimate());
  if (!time.empty())
    time.emplace_back("that is the cluster's work alone, without servicing, reboots and elections");
  return {
      {"Order", {list_text(lines_of(runbook.order()), runbook.order_size())}},
      {"Time", time},
      {"Take care", warnings, Part::Kind::kWarning},
      {"State at the start", lines_of(runbook.start())},
      {"Where", {"run each command as root, on a cluster node other than the one being serviced"}}};
}

Part assumptions_of(const v1::PlanResponse& plan) {
  Part part{"Assumptions"};
  for (const v1::Assumption& assumption : plan.assumptions())
    part.lines.push_back(assumption.message());
  return part;
}

std::string terminal_text(const std::vector<Part>& parts, Style style) {
  constexpr std::size_t kLabelWidth = 18;
  std::string text;
  for (const Part& part : parts) {
    for (const std::string& line : part.lines) {
      text += concat(
          {"  ", style.dim(padded(&line == &part.lines.front() ? part.label : "", kLabelWidth)),
           part.kind == Part::Kind::kWarning ? style.warning(line) : style.plain(line), "\n"});
    }
  }
  return text;
}

std::string markdown_text(const std::vector<Part>& parts) {
  std::string text;
  for (const Part& part : parts) {
    if (part.lines.empty()) continue;
    text += concat({"\n**", part.label, ":**"});
    if (part.lines.size() == 1 && part.kind != Part::Kind::kCommands) {
      text += concat({" ", code_span(part.lines.front()), "\n"});
      continue;
    }
    std::string block;
    for (const std::string& line : part.lines) block += Style().plain(line) + "\n";
    text += "\n\n" + code_block(block, part.kind == Part::Kind::kCommands ? "sh" : "text");
  }
  return text;
}

}  // namespace

std::string headline_of(const v1::Runbook& runbook) {
  for (int index = 0; index < runbook.steps_size(); ++index) {
    const v1::RunbookStep& step = runbook.steps(index);
    if (step.down().empty() && step.trouble().empty()) continue;
    Lines clauses = unless_empty(step.trouble());
    if (!step.down().empty())
      clauses.push_back(clause_about(lines_of(step.down()), "is down", "are down"));
    return concat({runbook.tried_every_order() ? "No order" : "No order that was tried",
                   " keeps every service up. In the best, at step ", std::to_string(index + 1),
                   ", for ", step.node(), ": ", sentence_of(clauses)});
  }
  Lines interrupted;
  std::size_t interruptions = 0;
  for (const v1::RunbookStep& step : runbook.steps()) {
    for (const std::string& service : step.interrupted()) {
      ++interruptions;
      if (std::ranges::count(interrupted, service) == 0) interrupted.push_back(service);
    }
  }
  Lines clauses{concat({"Service ", few_names(lines_of(runbook.order())),
                        runbook.order_size() > 1 ? ", in that order" : ""})};
  clauses.push_back(
      interrupted.empty()
          ? "no service is interrupted"
          : clause_about(interrupted, "is interrupted", "are interrupted") +
                (interruptions == interrupted.size()
                     ? " once"
                     : concat({", ", std::to_string(interruptions), " times in all"})));
  std::ranges::copy(runbook.cautions(), std::back_inserter(clauses));
  return sentence_of(clauses);
}

std::string estimate_text(const v1::Estimate& estimate) {
  if (estimate.recorded_actions() + estimate.inferred_actions() == 0) return {};
  const int unknown = estimate.unknown_actions();
  return concat(
      {"about ", whole_seconds(estimate.seconds()), " by the history",
       unknown > 0 ? concat({", plus ", count_text(unknown, "action"), " of which it has no time"})
                   : ""});
}

std::string commands_text(const google::protobuf::RepeatedPtrField<v1::StepCommands>& steps,
                          Style style) {
  std::string text;
  for (const v1::StepCommands& step : steps) {
    if (step.commands().empty()) continue;
    if (steps.size() > 1) {
      if (!text.empty()) text += concat({"  ", shells::kWaitCommand, "\n"});
      text += concat({"  ", style.dim("# Step " + std::to_string(step.step())), "\n"});
    }
    for (const std::string& command : step.commands())
      text += concat({"  ", style.plain(command), "\n"});
  }
  return text.empty() ? text : heading("Commands", style) + text;
}

std::string runbook_text(const v1::PlanResponse& plan, Style style) {
  std::string text =
      concat({style.bold(plan.summary()), "\n\n", terminal_text(opening_of(plan), style)});
  int number = 0;
  for (const v1::RunbookStep& step : plan.runbook().steps()) {
    text += heading(concat({std::to_string(++number), ". ", step.title()}), style) +
            terminal_text(parts_of(step), style);
  }
  return text + assumptions_text(plan.assumptions(), style);
}

std::string markdown_of(const v1::PlanResponse& plan) {
  if (!plan.has_runbook()) return "### Forebeat: plan\n\n" + code_block(text_of(plan, {}));
  std::string text =
      concat({"# Runbook: servicing every node in turn\n",
              markdown_text({{"Verdict", {plan.summary()}}}), markdown_text(opening_of(plan))});
  int number = 0;
  for (const v1::RunbookStep& step : plan.runbook().steps()) {
    text += concat({"\n## Step ", std::to_string(++number), ": ", code_span(step.title()), "\n",
                    markdown_text(parts_of(step))});
  }
  return concat({text, "\n## Basis\n",
                 markdown_text({{"Answered as", unless_empty(plan.pacemaker_release())},
                                assumptions_of(plan)})});
}

}  // namespace forebeat::service
