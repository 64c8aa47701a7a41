#include "service/methods/validate.h"

#include <algorithm>
#include <vector>

#include "engine/analysis/validate/validate.h"
#include "engine/base/words.h"
#include "engine/shells/configuration.h"
#include "engine/shells/masked_text.h"
#include "service/frame/method.h"
#include "service/frame/utf8.h"
#include "service/methods/clock.h"
#include "service/methods/cluster.h"
#include "service/methods/convert.h"
#include "service/methods/inputs.h"

namespace forebeat::service {
namespace {

std::vector<analysis::Finding> examine(const CallContext& context, std::string_view bytes,
                                       const ClusterClock& clock, const ClusterFields& fields) {
  std::optional<Cib> cib;
  try {
    cib = shells::inspect_cib_or_text(bytes, context.limits.read);
  } catch (const Refusal& refusal) {
    const bool is_flawed_xml =
        refusal.kind() == Refusal::Kind::kInvalidInput &&
        !is_one_of(refusal.diagnostic().code, {"empty-input", "not-xml", "damaged-archive"});
    if (!is_flawed_xml) throw;
    return {analysis::to_finding(refusal.diagnostic())};
  }
  return analysis::validate(with_nodes(*cib, fields), clock.environment(context, cib->document));
}

std::string summary_of(int errors, int risks) {
  const auto counted = [](int count, std::string_view noun) {
    return count == 0 ? concat({"no ", noun, "s"}) : count_text(count, noun);
  };
  return concat({"The CIB has ", counted(errors, "error"), " and ", counted(risks, "risk"), "."});
}

void describe(const std::vector<analysis::Finding>& findings, bool strict,
              v1::ValidateResponse& response) {
  for (const analysis::Finding& finding : findings) to_proto(finding, *response.add_findings());
  const auto count = [&](Severity severity) {
    return static_cast<int>(std::ranges::count(findings, severity, &analysis::Finding::severity));
  };
  const int errors = count(Severity::kError);
  const int risks = count(Severity::kWarning);
  response.set_error_count(errors);
  response.set_risk_count(risks);
  response.set_passed(errors == 0 && (!strict || risks == 0));
  response.set_summary(summary_of(errors, risks));
}

std::string label_of(const v1::Finding& finding, Style style) {
  if (finding.severity() == v1::SEVERITY_ERROR) return style.bad("error");
  return finding.severity() == v1::SEVERITY_WARNING ? style.warning("risk") : style.dim("note");
}

// "error [order-cycle] line 12, b-then-a", the message, and the fix.
std::string text_of(const v1::Finding& finding, Style style) {
  std::string place = finding.line() != 0 ? " line " + std::to_string(finding.line()) : "";
  if (!finding.xml_id().empty())
    place += concat({place.empty() ? " " : ", ", abridged(finding.xml_id())});
  std::string text =
      concat({"\n", label_of(finding, style), " ", style.dim("[" + finding.code() + "]"),
              style.plain(place), "\n  ", style.plain(finding.message()), "\n"});
  if (!finding.fix().empty()) text += concat({"  Fix: ", style.plain(finding.fix()), "\n"});
  return text;
}

}  // namespace

void to_proto(const analysis::Finding& finding, v1::Finding& out) {
  out.set_severity(to_proto(finding.severity));
  out.set_code(finding.code);
  out.set_message(as_utf8(finding.message));
  out.set_xml_id(as_utf8(finding.xml_id));
  out.set_line(finding.line);
  out.set_fix(as_utf8(finding.fix));
}

void handle_validate(const CallContext& context, const v1::ValidateRequest& request,
                     v1::ValidateResponse& response) {
  const ClusterClock clock(request.effective_time(), request.time_zone());
  const auto bytes = given_cib(request.cib(), request.cib_bytes());
  const auto findings = examine(context, bytes, clock, cluster_fields(request));

  describe(findings, request.strict(), response);
  if (request.show_cib_text() || request.show_masked_cib_text()) {
    const std::string text = as_utf8(cib_text(bytes, context.limits.read));
    if (request.show_cib_text()) response.set_cib_text(text);
    if (request.show_masked_cib_text())
      response.set_masked_cib_text(shells::mask_cib_or_text(text));
  }
  if (format_of(request) == v1::FORMAT_TEXT) {
    response.set_output(text_of(response, {.color = request.color()}));
    response.clear_findings();
  }
}

std::string text_of(const v1::ValidateResponse& response, Style style) {
  const std::string& summary = response.summary();
  std::string text = style.good(summary);
  if (response.risk_count() > 0) text = style.warning(summary);
  if (!response.passed()) text = style.bad(summary);
  text += "\n";
  for (const v1::Finding& finding : response.findings()) text += text_of(finding, style);
  return text;
}

}  // namespace forebeat::service
