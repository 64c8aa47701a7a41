#include "clients/cli/analyses.h"
#include "clients/cli/cluster_flags.h"
#include "clients/cli/connection.h"
#include "clients/cli/console.h"
#include "clients/cli/fleet_files.h"
#include "clients/cli/progress.h"
#include "engine/base/words.h"
#include "service/frame/json.h"
#include "service/render/audit_reports.h"

namespace forebeat::cli {
namespace {

v1::AuditResponse ask_with_progress(const Connection& connection, const v1::AuditRequest& request) {
  Progress progress("auditing");
  return connection.ask<v1::AuditResponse>("Audit", request, [&](const v1::AuditResponse& part) {
    progress.show(concat(
        {std::to_string(part.done()), " of ", count_text(part.total(), "cluster"), " audited"}));
  });
}

void note_passed_over(const std::vector<std::string>& files, v1::AuditResponse& audit) {
  if (files.empty()) return;
  v1::Diagnostic& note = *audit.add_diagnostics();
  note.set_severity(v1::SEVERITY_NOTE);
  note.set_code("not-a-cib");
  note.set_message(service::as_utf8("no CIB was found in " + list_text(files, 3)));
}

std::string report_for(const Invocation& invocation, const v1::AuditResponse& audit) {
  const std::string format = invocation.value("format");
  if (format == "json") return service::to_json(audit, /*indented=*/true);
  if (format == "markdown") return service::report_of(audit, v1::FORMAT_MARKDOWN);
  if (format == "prometheus") return service::report_of(audit, v1::FORMAT_PROMETHEUS);
  const bool plain = invocation.has("output") && invocation.value("color") != "always";
  return service::report_of(audit, v1::FORMAT_TEXT,
                            plain ? service::Style() : style_for(invocation));
}

}  // namespace

int run_audit(const Invocation& invocation) {
  const Connection connection(invocation);
  v1::AuditRequest request;
  describe_cluster(invocation, request);
  request.set_strict(invocation.has("strict"));
  request.set_commands(invocation.value("commands"));
  for (const std::string& each : invocation.values("ignore")) {
    request.add_ignore(service::as_utf8(each));
  }
  const std::vector<std::string> passed_over = add_clusters(invocation.operands, request);
  v1::AuditResponse audit = ask_with_progress(connection, request);
  note_passed_over(passed_over, audit);
  save(invocation.has("output") ? invocation.value("output") : "-", report_for(invocation, audit));
  // The gauges have no room for a reason, and a timer's journal should have it.
  for (const v1::ClusterAudit& row : audit.clusters()) {
    if (row.has_error() &&
        (invocation.has("output") || invocation.value("format") == "prometheus")) {
      complain(concat({"forebeat audit: ", row.source(), ": ",
                       located(row.error().message(), row.error().line())}));
    }
  }
  if (audit.summary().status() == v1::AUDIT_STATUS_FINE) return kFine;
  return audit.summary().status() == v1::AUDIT_STATUS_ATTENTION ? kAnswerIsNo : kNoAnswer;
}

}  // namespace forebeat::cli
