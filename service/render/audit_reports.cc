#include "service/render/audit_reports.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/base/words.h"
#include "service/render/markdown.h"
#include "service/render/text_parts.h"

namespace forebeat::service {
namespace {

constexpr std::size_t kWidestColumn = 44;
constexpr std::size_t kLongestFix = 56;
constexpr int kMostFindings = 5;

struct Column {
  std::string_view title;
  const v1::Aspect& (v1::ClusterAudit::*aspect)() const;
};

constexpr auto kColumns = std::to_array<Column>({
    {"Healthy", &v1::ClusterAudit::health},
    {"Survives node", &v1::ClusterAudit::node_loss},
    {"Partition", &v1::ClusterAudit::partition},
    {"Fencing", &v1::ClusterAudit::fencing},
    {"Findings", &v1::ClusterAudit::validation},
    {"Spare", &v1::ClusterAudit::capacity},
});

struct Cell {
  std::string text;
  v1::Grade grade = v1::GRADE_UNSPECIFIED;
};
using Line = std::vector<Cell>;

bool has_answer(const v1::ClusterAudit& row) { return row.status() != v1::AUDIT_STATUS_NO_ANSWER; }

// Cut between words.
std::string shortened(const std::string& text) {
  if (text.size() <= kLongestFix) return text;
  const std::size_t gap = text.rfind(' ', kLongestFix - 3);
  return gap == std::string::npos ? text : text.substr(0, gap) + "...";
}

// The titles, and then a line for each cluster.
std::vector<Line> table_of(const v1::AuditResponse& audit) {
  const bool shows_spare = std::ranges::any_of(
      audit.clusters(), [](const v1::ClusterAudit& row) { return !row.spare().empty(); });
  const std::span columns = std::span(kColumns).first(kColumns.size() - (shows_spare ? 0 : 1));
  std::vector<Line> table = {{{"Cluster"}, {"Release"}}};
  for (const Column& column : columns) table.front().push_back({std::string(column.title)});
  table.front().push_back({"First fix"});
  for (const v1::ClusterAudit& row : audit.clusters()) {
    Line& line = table.emplace_back(Line{{row.name()}, {row.pacemaker_version()}});
    for (const Column& column : columns) {
      const v1::Aspect& aspect = (row.*column.aspect)();
      line.push_back({aspect.text(), aspect.grade()});
    }
    line.push_back({shortened(has_answer(row) ? row.first_fix().text() : row.summary())});
    if (!has_answer(row)) line[2] = {"no answer", v1::GRADE_BAD};
    for (Cell& cell : line) {
      if (cell.text.empty()) cell.text = "-";
    }
  }
  return table;
}

std::string dressed(std::string_view text, v1::Grade grade, Style style) {
  if (grade == v1::GRADE_BAD) return style.bad(text);
  if (grade == v1::GRADE_WARNING) return style.warning(text);
  return grade == v1::GRADE_GOOD ? style.good(text) : style.plain(text);
}

// In characters, not bytes.
std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(Style().plain(text),
                               [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

std::string table_text(const std::vector<Line>& table, Style style) {
  std::vector<std::size_t> widths(table.front().size());
  for (const Line& line : table) {
    for (std::size_t place = 0; place < line.size(); ++place) {
      const std::size_t width = width_of(line[place].text);
      if (place == 0 || width <= kWidestColumn) widths[place] = std::max(widths[place], width);
    }
  }
  widths.front() = std::min(widths.front(), 2 * kWidestColumn);
  std::string text;
  for (const Line& line : table) {
    for (std::size_t place = 0; place < line.size(); ++place) {
      const Cell& cell = line[place];
      text +=
          &line == &table.front() ? style.bold(cell.text) : dressed(cell.text, cell.grade, style);
      const std::size_t gap = widths[place] - std::min(widths[place], width_of(cell.text)) + 2;
      text += place + 1 == line.size() ? "\n" : std::string(gap, ' ');
    }
  }
  return text;
}

// Lines under one label.
std::string entry(std::string_view label, const std::vector<std::string>& lines, Style style) {
  constexpr std::size_t kLabelWidth = 9;
  std::string text;
  for (const std::string& line : lines) {
    text += concat(
        {"  ", style.dim(padded(text.empty() ? label : "", kLabelWidth)), style.plain(line), "\n"});
  }
  return text;
}

std::vector<std::string> finding_lines(const v1::ClusterAudit& row) {
  std::vector<std::string> lines;
  for (const v1::Finding& finding : row.findings()) {
    if (lines.size() == kMostFindings && row.findings_size() > kMostFindings + 1) {
      lines.push_back(concat({"and ", std::to_string(row.findings_size() - kMostFindings),
                              " more, which validate lists"}));
      break;
    }
    lines.push_back(concat({finding.severity() == v1::SEVERITY_ERROR ? "error [" : "risk [",
                            finding.code(), "] ", finding.message()}));
  }
  return lines;
}

std::string details_of(const v1::ClusterAudit& row, Style style) {
  const auto lines = [](const auto& field) {
    return std::vector<std::string>(field.begin(), field.end());
  };
  const bool names_source = row.name().find(row.source()) != std::string::npos;
  std::string text = names_source ? "" : entry("Source", {row.source()}, style);
  if (!has_answer(row)) {
    const std::string place = "line " + std::to_string(row.error().line());
    const bool placed = row.error().line() == 0 || row.summary().find(place) != std::string::npos;
    return text + entry("No answer", {concat({placed ? "" : place + ": ", row.summary()})}, style);
  }
  text += entry("Health", lines(row.health().details()), style);
  text += entry("Node loss", lines(row.node_loss().details()), style);
  text += entry("Partition", lines(row.partition().details()), style);
  text += entry("Fencing", lines(row.fencing().details()), style);
  text += entry("Capacity", lines(row.capacity().details()), style);
  text += entry("Findings", finding_lines(row), style);
  std::vector<std::string> fix = {row.first_fix().description()};
  for (const std::string& command : row.first_fix().commands()) fix.push_back("  " + command);
  return text + entry("First fix", fix, style);
}

std::string notes_of(const v1::AuditResponse& audit, Style style) {
  std::string text;
  for (const v1::Diagnostic& note : audit.diagnostics()) {
    text += style.dim("Note: " + note.message()) + "\n";
  }
  return text;
}

std::string text_of(const v1::AuditResponse& audit, Style style) {
  const bool fine = audit.summary().status() == v1::AUDIT_STATUS_FINE;
  std::string text =
      concat({dressed(audit.summary().text(), fine ? v1::GRADE_GOOD : v1::GRADE_BAD, style), "\n\n",
              table_text(table_of(audit), style)});
  for (const v1::ClusterAudit& row : audit.clusters()) {
    if (row.status() == v1::AUDIT_STATUS_FINE) continue;
    text += heading(row.name(), style) + details_of(row, style);
  }
  return audit.diagnostics().empty() ? text : concat({text, "\n", notes_of(audit, style)});
}

// `ours` says that no name from a CIB or of a file can be in it.
std::string markdown_cell(const Cell& cell, bool ours) {
  const bool harmless = std::ranges::all_of(cell.text, [](char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || c == ' ' || c == ',';
  });
  const std::string text = ours || harmless || cell.text == "-"
                               ? cell.text
                               : absl::StrReplaceAll(code_span(cell.text), {{"|", "\\|"}});
  return cell.grade == v1::GRADE_BAD ? concat({"**", text, "**"}) : text;
}

std::string markdown_of(const v1::AuditResponse& audit) {
  constexpr std::size_t kReleaseColumn = 1;
  std::string text = concat({"## ", audit.summary().text(), "\n\n"});
  const std::vector<Line> table = table_of(audit);
  for (const Line& line : table) {
    const bool is_title = &line == &table.front();
    for (std::size_t place = 0; place < line.size(); ++place) {
      text += concat({"| ", markdown_cell(line[place], is_title || place == kReleaseColumn), " "});
    }
    text += "|\n";
    if (is_title)
      text += absl::StrJoin(std::vector<std::string>(line.size(), "| --- "), "") + "|\n";
  }
  for (const v1::ClusterAudit& row : audit.clusters()) {
    if (row.status() == v1::AUDIT_STATUS_FINE) continue;
    text += concat({"\n### ", code_span(row.name()), "\n\n", code_block(details_of(row, {}))});
  }
  return audit.diagnostics().empty() ? text : concat({text, "\n", code_block(notes_of(audit, {}))});
}

}  // namespace

std::string report_of(const v1::AuditResponse& audit, v1::Format format, Style style) {
  if (format == v1::FORMAT_PROMETHEUS) return metrics_of(audit);
  return format == v1::FORMAT_MARKDOWN ? markdown_of(audit) : text_of(audit, style);
}

}  // namespace forebeat::service
