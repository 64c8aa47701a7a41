#include "engine/analysis/validate/validate.h"

#include <algorithm>
#include <utility>

#include "engine/analysis/validate/checks.h"
#include "engine/analysis/validate/order_graph.h"
#include "engine/scheduler/scheduler.h"

namespace forebeat::analysis {
namespace {

void check_cluster(WorkingSet& cluster, Findings& findings) {
  check_references(cluster, findings);
  const OrderGraph orders(cluster);
  check_cycles(orders, findings);
  check_roles(cluster, findings);
  check_pairings(cluster, orders, findings);
  check_recovery(cluster, findings);
  check_operations(cluster, findings);
}

void check_by_scheduling(const Cib& cib, const Environment& environment,
                         const world::agents::Catalogue& models, const world::Quorum& quorum,
                         Findings& findings) {
  Run run = Run::load(cib.document, environment);
  const AgentFacts agents = ask_agents(run.cluster(), models);
  // What the scheduler remarked before it gave up is worth reporting too.
  const std::optional<Refusal> refusal = refusal_of([&] { run.schedule(kNoOutcome); });
  for (const Diagnostic& diagnostic : run.diagnostics()) {
    if (is_found_elsewhere(diagnostic.code)) continue;
    // Without a status, what the scheduler makes of the nodes' absence says nothing.
    if (cib.had_status || !is_about_state(diagnostic.code)) findings.add(to_finding(diagnostic));
  }
  if (refusal) throw Refusal(*refusal);
  check_cluster(run.cluster(), findings);
  check_fencing(run.cluster(), quorum, findings);
  check_agents(run.cluster(), agents, findings);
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

void Findings::error(std::string_view code, Source source, std::string message, Remedy remedy) {
  add({{Severity::kError, std::string(code), std::move(message), std::string(source.xml_id),
        source.line},
       std::move(remedy.text),
       std::move(remedy.edits),
       std::move(remedy.action)});
}

void Findings::risk(std::string_view code, Source source, std::string message, Remedy remedy,
                    std::vector<std::string> also_concerns) {
  add({{Severity::kWarning, std::string(code), std::move(message), std::string(source.xml_id),
        source.line},
       std::move(remedy.text),
       std::move(remedy.edits),
       std::move(remedy.action),
       std::move(also_concerns)});
}

std::vector<Finding> validate(const Cib& cib, const Environment& environment,
                              const world::agents::Catalogue& models, const world::Quorum& quorum) {
  Findings findings;
  for (const Diagnostic& diagnostic : cib.diagnostics) findings.add(to_finding(diagnostic));
  check_settings(*cib.document.root().child("configuration"), findings);
  if (std::ranges::any_of(cib.diagnostics, is_error)) {
    findings.add(to_finding({Severity::kNote, "checks-skipped",
                             "constraints and state were not checked, because of the errors"}));
  } else if (const auto refusal = refusal_of(
                 [&] { check_by_scheduling(cib, environment, models, quorum, findings); })) {
    if (refusal->kind() != Refusal::Kind::kInvalidInput) throw Refusal(*refusal);
    findings.add(to_finding(refusal->diagnostic()));
  }
  std::vector<Finding> list = std::move(findings).take();
  rank(list);
  return list;
}

bool is_hazard(const Finding& finding) {
  return is_one_of(finding.code, {"storage-not-tied", "timeout-exceeded", "shared-fence-target",
                                  "recovery-delayed", "watchdog-timeout-without-sbd"});
}

}  // namespace forebeat::analysis
