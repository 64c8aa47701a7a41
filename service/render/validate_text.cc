#include "service/render/validate_text.h"

#include <algorithm>
#include <iterator>

#include "engine/base/text.h"
#include "engine/base/words.h"
#include "service/render/analysis_text.h"

namespace forebeat::service {
namespace {

using Findings = google::protobuf::RepeatedPtrField<v1::Finding>;
using Iterator = Findings::const_iterator;

std::string label_of(const v1::Finding& finding, Style style) {
  if (finding.severity() == v1::SEVERITY_ERROR) return style.bad("error");
  return finding.severity() == v1::SEVERITY_WARNING ? style.warning("risk") : style.dim("note");
}

// "line 12, b-then-a".
std::string place_of(const v1::Finding& finding) {
  const std::string line = finding.line() != 0 ? "line " + std::to_string(finding.line()) : "";
  const bool both = !line.empty() && !finding.xml_id().empty();
  return concat({line, both ? ", " : "", abridged(finding.xml_id())});
}

std::string fix_text(const v1::Finding& finding, std::string_view indent, Style style) {
  std::string text =
      finding.fix().empty() ? "" : concat({indent, "Fix: ", style.plain(finding.fix()), "\n"});
  for (const std::string& command : finding.commands())
    text += concat({indent, "  ", style.plain(command), "\n"});
  return text;
}

std::string group_text(Iterator first, Iterator last, Style style) {
  const std::string heading =
      concat({"\n", label_of(*first, style), " ", style.dim("[" + first->code() + "]")});
  const auto count = static_cast<std::size_t>(std::distance(first, last));
  if (count == 1) {
    const std::string place = place_of(*first);
    return concat({heading, place.empty() ? "" : " ", style.plain(place), "\n  ",
                   style.plain(first->message()), "\n", fix_text(*first, "  ", style)});
  }
  const bool one_fix = std::all_of(first, last, [&](const v1::Finding& each) {
    return each.fix() == first->fix() && each.commands().empty();
  });
  std::string text = concat({heading, " ", count_text(count, "time"), "\n"});
  for (Iterator each = first; each != last; ++each) {
    const std::string place = place_of(*each);
    text +=
        concat({"  ", place.empty() ? "" : style.dim(place + ":") + " ",
                style.plain(each->message()), "\n", one_fix ? "" : fix_text(*each, "    ", style)});
  }
  return one_fix ? text + fix_text(*first, "  ", style) : text;
}

}  // namespace

std::string text_of(const v1::ValidateResponse& response, Style style) {
  const std::string& summary = response.summary();
  std::string text = style.good(summary);
  if (response.risk_count() > 0) text = style.warning(summary);
  if (!response.passed()) text = style.bad(summary);
  text += "\n";
  const Findings& findings = response.findings();
  for (Iterator first = findings.begin(); first != findings.end();) {
    const Iterator last = std::find_if(first, findings.end(), [&](const v1::Finding& each) {
      return each.code() != first->code() || each.severity() != first->severity();
    });
    text += group_text(first, last, style);
    first = last;
  }
  return text + release_line(response.pacemaker_release(), style);
}

}  // namespace forebeat::service
