#include "service/methods/validate.h"

#include <algorithm>
#include <vector>

#include "engine/analysis/validate/trials.h"
#include "engine/analysis/validate/validate.h"
#include "engine/analysis/validate/waivers.h"
#include "engine/base/words.h"
#include "engine/cib/release_of.h"
#include "engine/shells/configuration.h"
#include "engine/shells/masked_text.h"
#include "service/frame/method.h"
#include "service/frame/utf8.h"
#include "service/methods/clock.h"
#include "service/methods/cluster.h"
#include "service/methods/convert.h"
#include "service/methods/effects.h"
#include "service/methods/inputs.h"
#include "service/methods/runbook.h"
#include "service/methods/scenarios.h"
#include "service/render/validate_text.h"

namespace forebeat::service {
namespace {

struct Examination {
  std::vector<analysis::Finding> findings;
  std::size_t waived = 0;
  std::vector<analysis::Commands> commands;  // For each finding, or for none.
};

bool has_edits(const analysis::Finding& finding) { return !finding.edits.empty(); }

Examination examine(const CallContext& context, const v1::ValidateRequest& request,
                    std::string_view bytes, v1::ValidateResponse& response) {
  const ClusterClock clock(request.effective_time(), request.time_zone());
  const ClusterFields fields = cluster_fields(request);
  const std::vector<analysis::Waiver> waivers = analysis::parse_waivers(request.ignore());
  const ReleaseChoice release = analysis_release(fields.pacemaker_version);
  std::optional<Cib> cib;
  try {
    cib = shells::inspect_cib_or_text(bytes, context.limits.read, release);
    response.set_pacemaker_release(release_text(cib->document.release()));
  } catch (const Refusal& refusal) {
    const bool is_flawed_xml = refusal.kind() == Refusal::Kind::kInvalidInput &&
                               !is_one_of(refusal.diagnostic().code,
                                          {"empty-input", "not-xml", "damaged-archive", "archive"});
    if (!is_flawed_xml) throw;
    return {{analysis::to_finding(refusal.diagnostic())}};
  }
  Examination result{
      analysis::validate(with_nodes(*cib, fields), clock.environment(context, cib->document),
                         world::agents::Catalogue(fields.agents), quorum_of(fields))};
  result.waived = analysis::waive(result.findings, waivers, cib->document);
  const std::optional<shells::Language> language = language_named(request.commands());
  // Without nodes there is no cluster on which to try the edits.
  if (cib->is_text && !with_nodes(*cib, fields).lists_nodes) {
    for (analysis::Finding& finding : result.findings) finding.edits.clear();
  }
  if (std::ranges::none_of(result.findings, has_edits)) return result;
  const world::Situation situation = open_cluster(context, *cib, fields);
  analysis::try_advice(result.findings, situation);
  if (!language) return result;
  for (const analysis::Finding& finding : result.findings) {
    result.commands.push_back(analysis::commands_of(finding.edits, *language, situation));
  }
  return result;
}

std::string summary_of(int errors, int risks, std::size_t waived) {
  const auto counted = [](int count, std::string_view noun) {
    return count == 0 ? concat({"no ", noun, "s"}) : count_text(count, noun);
  };
  return concat({"The CIB has ", counted(errors, "error"), " and ", counted(risks, "risk"),
                 waived > 0 ? concat({", besides ", std::to_string(waived), " ignored."}) : "."});
}

void describe(const Examination& examination, bool strict, v1::ValidateResponse& response) {
  const std::vector<analysis::Finding>& findings = examination.findings;
  for (const analysis::Finding& finding : findings) to_proto(finding, *response.add_findings());
  for (std::size_t place = 0; place < examination.commands.size(); ++place) {
    add_all(examination.commands[place],
            response.mutable_findings(static_cast<int>(place))->mutable_commands());
  }
  const auto count = [&](Severity severity) {
    return static_cast<int>(std::ranges::count(findings, severity, &analysis::Finding::severity));
  };
  const int errors = count(Severity::kError);
  const int risks = count(Severity::kWarning);
  response.set_error_count(errors);
  response.set_risk_count(risks);
  response.set_passed(errors == 0 && (!strict || risks == 0));
  response.set_ignored_count(static_cast<int>(examination.waived));
  response.set_summary(summary_of(errors, risks, examination.waived));
}

}  // namespace

void to_proto(const analysis::Finding& finding, v1::Finding& out) {
  out.set_severity(to_proto(finding.severity));
  out.set_code(finding.code);
  out.set_message(as_utf8(finding.message));
  out.set_xml_id(as_utf8(finding.xml_id));
  out.set_line(finding.line);
  out.set_fix(as_utf8(finding.fix));
  add_flags(finding.edits, *out.mutable_flags());
}

void handle_validate(const CallContext& context, const v1::ValidateRequest& request,
                     v1::ValidateResponse& response) {
  const std::string_view bytes = given_cib(request.cib(), request.cib_bytes());
  describe(examine(context, request, bytes, response), request.strict(), response);
  if (request.show_cib_text() || request.show_masked_cib_text()) {
    const std::string text = as_utf8(cib_text(bytes, context.limits.read));
    if (request.show_cib_text()) response.set_cib_text(text);
    if (!request.corosync().empty()) response.set_corosync(request.corosync());
    if (request.show_masked_cib_text())
      response.set_masked_cib_text(shells::mask_cib_or_text(text));
  }
  if (format_of(request) == v1::FORMAT_JSON) return;
  response.set_output(request.format() == v1::FORMAT_SARIF
                          ? sarif_of(response, request.path())
                          : text_of(response, {.color = request.color()}));
  response.clear_findings();
}

}  // namespace forebeat::service
