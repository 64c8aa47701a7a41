#include "service/methods/audit_row.h"

#include <algorithm>

#include "engine/analysis/audit/first_fix.h"
#include "engine/analysis/runbook/commands.h"
#include "engine/cib/release_of.h"
#include "engine/model/working_set.h"
#include "service/frame/errors.h"
#include "service/frame/utf8.h"
#include "service/methods/clock.h"
#include "service/methods/effects.h"
#include "service/methods/inputs.h"
#include "service/methods/reports.h"
#include "service/methods/scenarios.h"
#include "service/methods/validate.h"
#include "service/render/headlines.h"

namespace forebeat::service {
namespace {

using Findings = std::vector<analysis::Finding>;

v1::Grade to_proto(analysis::Grade grade) {
  switch (grade) {
    case analysis::Grade::kUnknown:
      return v1::GRADE_UNSPECIFIED;
    case analysis::Grade::kGood:
      return v1::GRADE_GOOD;
    case analysis::Grade::kWarning:
      return v1::GRADE_WARNING;
    case analysis::Grade::kBad:
      return v1::GRADE_BAD;
  }
  return v1::GRADE_UNSPECIFIED;
}

void describe(const analysis::Aspect& aspect, v1::Aspect& out) {
  out.set_grade(to_proto(aspect.grade));
  out.set_text(aspect.text);
  for (const std::string& detail : aspect.details) out.add_details(as_utf8(detail));
}

void describe_aspects(const analysis::Audit& audit, v1::ClusterAudit& out) {
  describe(audit.health.aspect, *out.mutable_health());
  describe(audit.node_loss, *out.mutable_node_loss());
  describe(audit.partition, *out.mutable_partition());
  describe(audit.fencing, *out.mutable_fencing());
  describe(audit.validation, *out.mutable_validation());
  describe(audit.capacity, *out.mutable_capacity());
  const SweepSentences sentences = sentences_of(audit.verdict);
  add_all(sentences.readiness, out.mutable_node_loss()->mutable_details());
  add_all(sentences.losses, out.mutable_node_loss()->mutable_details());
  add_all(sentences.splits, out.mutable_partition()->mutable_details());
  add_all(sentences.cuts, out.mutable_partition()->mutable_details());
}

void describe_nodes(const analysis::Audit& audit, v1::ClusterAudit& out) {
  for (const analysis::NodeAudit& node : audit.nodes) {
    v1::NodeAudit& each = *out.add_nodes();
    each.set_name(node.name);
    each.set_survives_loss(node.survives_loss);
    if (node.survives_partition) each.set_survives_partition(*node.survives_partition);
    each.set_split_brain(node.split_brain);
  }
  for (const analysis::SpareCapacity& spare : audit.spare) {
    v1::SpareCapacity& each = *out.add_spare();
    each.set_attribute(spare.attribute);
    each.set_amount(static_cast<double>(spare.amount));
    each.set_capacity(static_cast<double>(spare.capacity));
    each.set_lost_node(spare.lost_node);
  }
}

// Their edits have not been tried on the cluster, so they are not passed on.
void describe_findings(const Findings& findings, v1::ClusterAudit& out) {
  for (const analysis::Finding& finding : findings) {
    v1::Finding& each = *out.add_findings();
    service::to_proto(finding, each);
    each.clear_flags();
  }
  const auto errors = std::ranges::count(findings, Severity::kError, &analysis::Finding::severity);
  out.set_error_count(static_cast<int>(errors));
  out.set_risk_count(out.findings_size() - out.error_count());
}

void describe(const analysis::FirstFix& fix, const world::Plan& rest,
              std::optional<shells::Language> language, v1::FirstFix& out) {
  out.set_text(as_utf8(fix.text));
  out.set_description(as_utf8(fix.description));
  if (fix.edits.empty()) return;
  if (rest.rounds > 0) out.add_flags("--then");
  add_flags(fix.edits, *out.mutable_flags());
  if (!language) return;
  add_all(analysis::commands_of(fix.edits, *language, rest.end), out.mutable_commands());
}

std::string summary_of(const v1::ClusterAudit& row, bool lacks_service) {
  const v1::Aspect* const first = lacks_service ? &row.health() : &row.partition();
  for (const v1::Aspect* aspect : {first, &row.node_loss(), &row.fencing(), &row.health(),
                                   &row.partition(), &row.validation(), &row.capacity()}) {
    if (aspect->grade() == v1::GRADE_BAD && !aspect->details().empty()) return aspect->details(0);
  }
  return row.status() == v1::AUDIT_STATUS_FINE ? "Every service survives the loss of any one node."
                                               : "It needs attention.";
}

std::array<bool, 8> gravity_of(const analysis::Audit& audit) {
  const auto warns = [](const analysis::Aspect& aspect) {
    return aspect.grade == analysis::Grade::kWarning;
  };
  return {audit.health.lacks_service,
          audit.partition.bad(),
          audit.fencing.bad(),
          audit.node_loss.bad(),
          audit.health.aspect.bad(),
          audit.validation.bad(),
          warns(audit.health.aspect) || warns(audit.partition) || warns(audit.fencing),
          warns(audit.validation)};
}

// The errors and risks that are left.
Findings after_waivers(const Findings& all, const AuditTerms& terms, const Document& cib,
                       AuditRow& row) {
  for (const analysis::Waiver& waiver : terms.waivers) {
    Findings alone = all;
    row.waivers_used.push_back(analysis::waive(alone, {&waiver, 1}, cib) > 0);
  }
  Findings left = all;
  row.cluster.set_ignored_count(static_cast<int>(analysis::waive(left, terms.waivers, cib)));
  std::erase_if(left,
                [](const analysis::Finding& each) { return each.severity == Severity::kNote; });
  return left;
}

void fill(const CallContext& context, const AuditTerms& terms, const v1::AuditInput& input,
          const Executor& executor, AuditRow& row) {
  if (!input.unreadable().empty()) refuse_input("unreadable-file", {}, input.unreadable());
  ClusterFields fields = terms.fields;
  if (!input.corosync().empty()) fields.corosync = input.corosync();
  const std::optional<TakenCib> taken =
      cib_of_report(context, input.cib_bytes(), {.wants_corosync = input.corosync().empty()});
  if (taken && !taken->corosync.empty()) fields.corosync = taken->corosync;
  const Cib cib = read_request_cib(context, input.cib(), taken ? taken->bytes : input.cib_bytes(),
                                   terms.release);
  const Environment environment =
      ClusterClock(fields.effective_time, fields.time_zone).environment(context, cib.document);
  v1::ClusterAudit& out = row.cluster;
  const WorkingSet settings(cib.document, environment);
  out.set_name(std::string(settings.options.cluster_name.value_or("")));

  const world::Situation now = open_cluster(context, cib, fields);
  const Findings all =
      analysis::validate(with_nodes(cib, fields), environment,
                         world::agents::Catalogue(fields.agents), quorum_of(fields));
  const Findings findings = after_waivers(all, terms, cib.document, row);
  const analysis::AuditedCluster cluster{.now = now,
                                         .had_status = cib.had_status,
                                         .all_findings = all,
                                         .findings = findings,
                                         .strict = terms.strict,
                                         .most_failures = context.limits.scenarios};
  const analysis::Audit audit = analysis::audit(cluster, executor);

  out.set_status(audit.needs_attention() ? v1::AUDIT_STATUS_ATTENTION : v1::AUDIT_STATUS_FINE);
  out.set_pacemaker_version(std::string(cib.document.release().version()));
  out.set_pacemaker_release(release_text(cib.document.release()));
  out.set_fencing_enabled(audit.verdict.readiness.fencing_enabled);
  describe_aspects(audit, out);
  describe_nodes(audit, out);
  describe_findings(findings, out);
  add_assumptions(audit.verdict.assumptions, *out.mutable_assumptions());
  if (audit.needs_attention()) {
    describe(analysis::first_fix(cluster, audit, executor), audit.rest, terms.language,
             *out.mutable_first_fix());
  }
  out.set_summary(summary_of(out, audit.health.lacks_service));
  row.gravity = gravity_of(audit);
}

AuditRow without_answer(const std::string& name, const absl::Status& status) {
  const v1::Error error = to_error(status);
  AuditRow row;
  row.cluster.set_name(name);
  row.cluster.set_status(v1::AUDIT_STATUS_NO_ANSWER);
  row.cluster.set_summary(error.message());
  v1::Diagnostic& out = *row.cluster.mutable_error();
  out.set_severity(v1::SEVERITY_ERROR);
  out.set_code(error.code());
  out.set_message(error.message());
  out.set_xml_id(error.xml_id());
  out.set_line(error.line());
  return row;
}

}  // namespace

AuditRow audit_row(const CallContext& context, const AuditTerms& terms, const v1::AuditInput& input,
                   const Executor& executor) {
  AuditRow row;
  const absl::Status status = guarded([&] { fill(context, terms, input, executor, row); });
  if (absl::IsCancelled(status)) throw Refusal(Refusal::Kind::kCancelled, diagnostic_of(status));
  if (absl::IsDeadlineExceeded(status)) {
    throw Refusal(Refusal::Kind::kDeadline, diagnostic_of(status));
  }
  return status.ok() ? std::move(row) : without_answer(row.cluster.name(), status);
}

}  // namespace forebeat::service
