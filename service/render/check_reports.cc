#include "service/render/check_reports.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "absl/strings/str_join.h"
#include "engine/base/text.h"
#include "engine/base/words.h"
#include "engine/world/provisos.h"
#include "service/render/analysis_text.h"
#include "service/render/explain_text.h"
#include "service/render/markdown.h"

namespace forebeat::service {
namespace {

using Result = v1::CheckResult;

// GitHub refuses a comment of more than 65,536 characters.
constexpr std::size_t kLongestComment = 60'000;

bool passed(const Result& result) { return result.status() == v1::CHECK_STATUS_PASSED; }

std::string verdict_of(const v1::CheckSummary& summary) {
  const std::size_t total = summary.passed() + summary.failed() + summary.errors();
  if (summary.status() == v1::CHECK_STATUS_PASSED) {
    return total == 1 ? "The check passed." : "All " + count_text(total, "check") + " passed.";
  }
  std::vector<std::string> parts;
  if (summary.failed() > 0) parts.push_back(std::to_string(summary.failed()) + " failed");
  if (summary.errors() > 0) parts.push_back(std::to_string(summary.errors()) + " had no answer");
  parts.push_back(std::to_string(summary.passed()) + " passed");
  return concat({"Of ", count_text(total, "check"), ", ", list_text(parts), "."});
}

std::string title_of(const Result& result) {
  if (result.name().empty()) return "reading the CIB";
  const bool names_node = result.name().find(result.node()) != std::string::npos;
  return names_node ? result.name() : concat({result.name(), " (", result.node(), ")"});
}

std::string at_line(int line) { return line > 0 ? "line " + std::to_string(line) + ": " : ""; }

std::string error_text(const Result& result) {
  return at_line(result.error().line()) + result.error().message();
}

// What went wrong, in lines that all start with `indent`.
std::string details_of(const Result& result, std::string_view indent, Style style) {
  if (result.has_error()) return concat({indent, style.plain(error_text(result)), "\n"});
  std::string text;
  for (const v1::ExpectationResult& each : result.expectations()) {
    if (each.passed()) continue;
    text += concat({indent, "expected: ", style.plain(each.expected()), "  ",
                    style.dim("[suite line " + std::to_string(each.line()) + "]"), "\n", indent,
                    "but:      ", style.bad(each.actual()), "\n",
                    reasons_text(each.reasons(), concat({indent, "  "}), style)});
  }
  return text;
}

google::protobuf::RepeatedPtrField<v1::Assumption> assumptions_of(const v1::CheckResponse& run) {
  google::protobuf::RepeatedPtrField<v1::Assumption> all;
  std::set<std::string_view> seen;
  for (const Result& result : run.results()) {
    for (const v1::Assumption& each : result.assumptions()) {
      if (seen.insert(each.message()).second) *all.Add() = each;
    }
  }
  return all;
}

google::protobuf::RepeatedPtrField<v1::Diagnostic> diagnostics_of(const v1::CheckResponse& run) {
  google::protobuf::RepeatedPtrField<v1::Diagnostic> diagnostics;
  for (const v1::CibDiagnostic& each : run.diagnostics()) {
    v1::Diagnostic& named = *diagnostics.Add() = each.diagnostic();
    if (!each.cib().empty()) named.set_message(concat({each.cib(), ": ", named.message()}));
  }
  return diagnostics;
}

// Provisos can be of many clusters, so their text is left to the list of assumptions.
std::string headline_of(const v1::CheckResponse& run) {
  std::string line = verdict_of(run.summary());
  if (run.summary().status() != v1::CHECK_STATUS_PASSED) return line;
  const auto is_proviso = [](const v1::Assumption& each) { return world::is_proviso(each.code()); };
  if (std::ranges::none_of(assumptions_of(run), is_proviso)) return line;
  return line + " But a CIB shows its cluster with work undone; see the assumptions.";
}

std::string text_report(const v1::CheckResponse& run, Style style) {
  const std::string verdict = headline_of(run);
  const bool fine = run.summary().status() == v1::CHECK_STATUS_PASSED;
  std::string text = (fine ? style.good(verdict) : style.bad(verdict)) + "\n";
  const std::string* cib = nullptr;
  for (const Result& result : run.results()) {
    if (cib == nullptr || *cib != result.cib()) {
      cib = &result.cib();
      text += cib->empty() ? "\n" : concat({"\n", style.bold(*cib + ":"), "\n"});
    }
    const std::string mark = passed(result)       ? style.good("ok   ")
                             : result.has_error() ? style.bad("ERROR")
                                                  : style.bad("FAIL ");
    text += concat({"  ", mark, " ", style.plain(title_of(result)), "\n",
                    details_of(result, "          ", style)});
  }
  return concat({text, assumptions_text(assumptions_of(run), style),
                 diagnostics_text(diagnostics_of(run), style),
                 release_line(absl::StrJoin(run.summary().pacemaker_releases(), "; "), style)});
}

// XML cannot hold control characters, even as references.
std::string xml_text(std::string_view text) {
  std::string escaped;
  append_xml_escaped(escaped, Style().plain(text));
  return escaped;
}

// CI systems show only one of the cases that share a class and a name.
class CaseNames {
 public:
  std::string next(const Result& result) {
    const std::string title = title_of(result);
    std::size_t& uses = uses_[{result.cib(), title}];
    std::string name = title;
    while (!given_.emplace(result.cib(), name).second) {
      name = concat({title, " (", std::to_string(++uses + 1), ")"});
    }
    return name;
  }

 private:
  std::map<std::pair<std::string, std::string>, std::size_t> uses_;
  std::set<std::pair<std::string, std::string>> given_;
};

std::string junit_case(const Result& result, std::string_view name) {
  const std::string head = concat(
      {"    <testcase classname=\"", xml_text(result.cib()), "\" name=\"", xml_text(name), "\""});
  if (passed(result)) return head + "/>\n";
  const auto& expectations = result.expectations();
  const auto failed = std::ranges::find(expectations, false, &v1::ExpectationResult::passed);
  const bool is_error = failed == expectations.end();
  const std::string_view element = is_error ? "error" : "failure";
  const std::string message =
      is_error ? error_text(result)
               : concat({"expected: ", failed->expected(), "; but ", failed->actual()});
  const std::string details = details_of(result, "", {});
  std::string body;
  for (const std::string_view line : split_text(details, "\n")) body += xml_text(line) + "\n";
  return concat({head, ">\n      <", element, " type=\"",
                 xml_text(is_error ? result.error().code() : failed->kind()), "\" message=\"",
                 xml_text(message), "\">", body, "</", element, ">\n    </testcase>\n"});
}

std::string junit_remarks(const v1::CheckResponse& run, std::string_view cib) {
  std::string lines;
  for (const v1::CibDiagnostic& each : run.diagnostics()) {
    if (each.cib() == cib) lines += xml_text(each.diagnostic().message()) + "\n";
  }
  return lines.empty() ? "" : concat({"    <system-err>", lines, "</system-err>\n"});
}

template <typename Results>
std::string junit_counts(const Results& results) {
  const auto with = [&](v1::CheckStatus status) {
    return std::to_string(std::ranges::count(results, status, &Result::status));
  };
  return concat({" tests=\"", std::to_string(std::ranges::distance(results)), "\" failures=\"",
                 with(v1::CHECK_STATUS_FAILED), "\" errors=\"", with(v1::CHECK_STATUS_ERROR),
                 "\""});
}

std::string junit_report(const v1::CheckResponse& run) {
  std::string xml = concat({"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
                            "<testsuites name=\"forebeat\"", junit_counts(run.results()), ">\n"});
  CaseNames names;
  const auto end = run.results().end();
  for (auto first = run.results().begin(); first != end;) {
    const auto next =
        std::find_if(first, end, [&](const Result& each) { return each.cib() != first->cib(); });
    const std::ranges::subrange of_cib(first, next);
    xml += concat({"  <testsuite name=\"", xml_text(first->cib().empty() ? "cib" : first->cib()),
                   "\"", junit_counts(of_cib), ">\n"});
    for (const Result& result : of_cib) xml += junit_case(result, names.next(result));
    xml += junit_remarks(run, first->cib()) + "  </testsuite>\n";
    first = next;
  }
  return xml + "</testsuites>\n";
}

std::string markdown_title(const Result& result) {
  return code_span(title_of(result)) +
         (result.cib().empty() ? "" : " on " + code_span(result.cib()));
}

std::string folded(std::string_view title, std::string_view body) {
  if (body.empty()) return "";
  return concat({"\n<details><summary>", title, "</summary>\n\n", body, "\n</details>\n"});
}

std::string markdown_report(const v1::CheckResponse& run) {
  std::string text = concat({"### Forebeat: ", headline_of(run), "\n"});
  bool shortened = false;
  const auto add = [&](const std::string& part) {
    const bool fits = text.size() + part.size() <= kLongestComment;
    if (fits) text += part;
    shortened |= !fits;
  };
  std::string passes;
  for (const Result& result : run.results()) {
    if (passed(result)) {
      passes += concat({"- ", markdown_title(result), "\n"});
    } else {
      add(concat({result.has_error() ? "\n**No answer:** " : "\n**Failed:** ",
                  markdown_title(result), "\n\n", code_block(details_of(result, "", {}))}));
    }
  }
  std::string remarks;
  for (const auto& each : diagnostics_of(run)) remarks += Style().plain(each.message()) + "\n";
  if (!remarks.empty()) add("\n**Warnings**\n\n" + code_block(remarks));
  std::string assumed;
  for (const auto& each : assumptions_of(run)) assumed += Style().plain(each.message()) + "\n";
  add(folded("Assumptions", assumed.empty() ? "" : code_block(assumed)));
  add(folded("Passed", passes));
  return shortened ? text + "\nThe rest is too long for a comment; see the full report.\n" : text;
}

}  // namespace

std::string report_of(const v1::CheckResponse& run, v1::Format format, Style style) {
  if (format == v1::FORMAT_JUNIT) return junit_report(run);
  return format == v1::FORMAT_MARKDOWN ? markdown_report(run) : text_report(run, style);
}

}  // namespace forebeat::service
