#include "engine/analysis/validate/validate.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/analysis/validate/checks.h"
#include "engine/scheduler/scheduler.h"

namespace forebeat::analysis {
namespace {

void check_cluster(WorkingSet& cluster, Findings& findings) {
  check_references(cluster, findings);
  check_orders(cluster, findings);
  check_leftovers(cluster, findings);
  check_fencing(cluster, findings);
}

void check_by_scheduling(const Cib& cib, const Environment& environment, Findings& findings) {
  Run run = Run::load(cib.document, environment);
  // What the scheduler remarked before it gave up is worth reporting too.
  const std::optional<Refusal> refusal = refusal_of([&] {
    run.schedule({.status = std::nullopt,
                  .placements = false,
                  .decisions = false,
                  .graph = false,
                  .parameters = false});
  });
  for (const Diagnostic& diagnostic : run.diagnostics()) {
    if (is_found_elsewhere(diagnostic.code)) continue;
    // Without a status, what the scheduler makes of the nodes' absence says nothing.
    if (cib.had_status || !is_about_state(diagnostic.code)) findings.add(to_finding(diagnostic));
  }
  if (refusal) throw Refusal(*refusal);
  check_cluster(run.cluster(), findings);
}

bool is_error(const Diagnostic& diagnostic) { return diagnostic.severity == Severity::kError; }

}  // namespace

void Findings::add(const Finding& finding) {
  const std::size_t count = admitted_.list().size();
  admitted_.add(finding);
  if (admitted_.list().size() == count) return;
  const Diagnostic& admitted = admitted_.list().back();
  list_.push_back(admitted.code == finding.code ? finding : to_finding(admitted));
}

void Findings::error(std::string_view code, Source source, std::string message, std::string fix) {
  add({{Severity::kError, std::string(code), std::move(message), std::string(source.xml_id),
        source.line},
       std::move(fix)});
}

void Findings::risk(std::string_view code, Source source, std::string message, std::string fix) {
  add({{Severity::kWarning, std::string(code), std::move(message), std::string(source.xml_id),
        source.line},
       std::move(fix)});
}

std::vector<Finding> validate(const Cib& cib, const Environment& environment) {
  Findings findings;
  for (const Diagnostic& diagnostic : cib.diagnostics) findings.add(to_finding(diagnostic));
  check_settings(*cib.document.root().child("configuration"), findings);
  if (std::ranges::any_of(cib.diagnostics, is_error)) {
    findings.add(to_finding({Severity::kNote, "checks-skipped",
                             "constraints and state were not checked, because of the errors"}));
  } else if (const auto refusal =
                 refusal_of([&] { check_by_scheduling(cib, environment, findings); })) {
    if (refusal->kind() != Refusal::Kind::kInvalidInput) throw Refusal(*refusal);
    findings.add(to_finding(refusal->diagnostic()));
  }
  std::vector<Finding> list = std::move(findings).take();
  std::ranges::stable_sort(list, [](const Finding& a, const Finding& b) {
    return std::tie(b.severity, a.line) < std::tie(a.severity, b.line);
  });
  return list;
}

}  // namespace forebeat::analysis
