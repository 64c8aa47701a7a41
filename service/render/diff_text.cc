#include <algorithm>
#include <string>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/cib/secrets.h"
#include "service/render/analysis_text.h"
#include "service/render/text_parts.h"

namespace forebeat::service {
namespace {

std::string change_text(const v1::ConfigurationChange& change) {
  std::string place = change.xml_id();
  if (change.line() > 0) {
    place +=
        concat({place.empty() ? "" : ", ", change.kind() == v1::CHANGE_KIND_REMOVED ? "old " : "",
                "line ", std::to_string(change.line())});
  }
  return place.empty() ? change.description() : concat({change.description(), " (", place, ")"});
}

std::vector<std::string> cause_lines(const google::protobuf::RepeatedField<int>& changes,
                                     const v1::DiffResponse& diff) {
  std::vector<std::string> lines;
  for (const int change : changes) {
    if (change < 0 || change >= diff.changes_size()) continue;
    lines.push_back("because " + change_text(diff.changes(change)));
  }
  return lines;
}

std::string caused_text(const google::protobuf::RepeatedPtrField<v1::CausedEffect>& effects,
                        const v1::DiffResponse& diff, Style style) {
  std::vector<EffectRow> rows;
  for (const v1::CausedEffect& caused : effects) {
    rows.push_back({&caused.effect(), cause_lines(caused.changes(), diff)});
    if (caused.changes().empty() && !diff.has_upgrade())
      rows.back().notes = {"its cause was not singled out"};
  }
  return effect_table(rows, style);
}

std::string losses_text(const google::protobuf::RepeatedPtrField<v1::NodeLossChange>& losses,
                        const v1::DiffResponse& diff, Style style) {
  std::string text;
  for (const v1::NodeLossChange& loss : losses) {
    auto dress = loss.now_lost().empty() ? &Style::good : &Style::warning;
    if (loss.worse()) dress = &Style::bad;
    text += concat({"  ", (style.*dress)(loss.description()), "\n"});
    for (const std::string& line : loss.divergences())
      text += concat({"    ", style.plain(line), "\n"});
    if (diff.has_upgrade()) continue;
    for (const std::string& line : cause_lines(loss.changes(), diff)) {
      text += concat({"    ", style.plain(line), "\n"});
    }
  }
  return text;
}

std::string later_text(const v1::DiffResponse& diff, Style style) {
  std::string text;
  for (const v1::LaterHarm& harm : diff.later()) {
    text += heading("Later, " + harm.occasion(), style);
    if (harm.unsettles())
      text += concat({"  ", style.bad("the cluster does not come to rest"), "\n"});
    for (const std::string& node : harm.fenced_nodes())
      text += concat({"  ", style.bad(node + " is fenced"), "\n"});
    for (const std::string& id : harm.left_down())
      text += concat({"  ", style.bad(id + " stays down, and would have started"), "\n"});
    text += caused_text(harm.effects(), diff, style) + losses_text(harm.node_losses(), diff, style);
  }
  return text;
}

std::string findings_text(std::string_view title,
                          const google::protobuf::RepeatedPtrField<v1::Finding>& findings,
                          Style style) {
  std::string text;
  for (const v1::Finding& finding : findings) {
    const bool error = finding.severity() == v1::SEVERITY_ERROR;
    const std::string line =
        finding.line() > 0 ? concat({" (line ", std::to_string(finding.line()), ")"}) : "";
    text += concat(
        {"  ", style.plain(concat({error ? "error: " : "risk: ", finding.message(), line})), "\n"});
  }
  return text.empty() ? text : heading(title, style) + text;
}

std::string warnings_text(const v1::DiffResponse& diff, Style style) {
  google::protobuf::RepeatedPtrField<v1::Diagnostic> untold;
  for (const v1::Diagnostic& diagnostic : diff.diagnostics()) {
    const auto tells_it = [&](const v1::Finding& finding) {
      return finding.code() == diagnostic.code() && finding.xml_id() == diagnostic.xml_id();
    };
    if (std::ranges::none_of(diff.new_findings(), tells_it)) *untold.Add() = diagnostic;
  }
  return diagnostics_text(untold, style);
}

std::string messages_text(std::string_view title,
                          const google::protobuf::RepeatedPtrField<v1::Finding>& findings,
                          Style style) {
  std::string text = findings.empty() ? "" : heading(title, style);
  for (const v1::Finding& finding : findings) {
    const std::string line =
        finding.line() > 0 ? concat({" (line ", std::to_string(finding.line()), ")"}) : "";
    text += concat({"  ", style.plain(finding.message() + line), "\n"});
  }
  return text;
}

std::string changes_text(const v1::DiffResponse& diff, Style style) {
  std::string text = diff.changes().empty() ? "" : heading("Changes", style);
  for (const v1::ConfigurationChange& change : diff.changes()) {
    text += concat({"  ", style.plain(change_text(change)), "\n"});
    if (change.writes_mask()) {
      text += concat(
          {"    ", style.bad("the new value is a mask, which would replace the real one"), "\n"});
    } else if (!change.values().empty()) {
      text += concat(
          {"    ",
           style.dim(values_text(change.values(), change.kind() == v1::CHANGE_KIND_MODIFIED)),
           "\n"});
    }
  }
  return text;
}

}  // namespace

std::string text_of(const v1::DiffResponse& diff, Style style) {
  std::vector<EffectRow> pending;
  for (const v1::Effect& effect : diff.pending()) pending.push_back({&effect});
  return concat({style.bold(diff.summary()), "\n", ending_text(diff.ending_reason(), style),
                 diff.effects().empty() ? "" : "\n", caused_text(diff.effects(), diff, style),
                 messages_text("Dropped", diff.upgrade().dropped(), style),
                 messages_text("Treated differently", diff.upgrade().changed(), style),
                 diff.node_losses().empty() ? "" : heading("When a node fails", style),
                 losses_text(diff.node_losses(), diff, style), later_text(diff, style),
                 findings_text("New findings", diff.new_findings(), style),
                 findings_text("Findings that it mends", diff.mended_findings(), style),
                 warnings_text(diff, style), changes_text(diff, style),
                 pending.empty() ? "" : heading("Pending with or without them", style),
                 effect_table(pending, style), assumptions_text(diff.assumptions(), style),
                 release_line(diff.pacemaker_release(), style)});
}

}  // namespace forebeat::service
