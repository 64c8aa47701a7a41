#include "engine/analysis/audit/first_fix.h"

#include <algorithm>
#include <optional>

#include "engine/analysis/fix/fix.h"
#include "engine/analysis/validate/trials.h"
#include "engine/base/refusal.h"
#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

// Only the first sentence, as a phrase.
std::string phrase_of(std::string_view advice) {
  advice = advice.substr(0, advice.find(". "));
  if (advice.ends_with('.')) advice.remove_suffix(1);
  std::string phrase(advice);
  if (phrase.size() > 1 && phrase[1] == lower_case(phrase[1])) phrase[0] = lower_case(phrase[0]);
  return phrase;
}

FirstFix by_hand(const std::string& advice) { return {phrase_of(advice), advice}; }

FirstFix from_finding(const Finding& finding, const world::Plan& rest) {
  if (finding.fix.empty()) return {"mend " + finding.code, finding.message + "."};
  std::vector<Finding> tried = {finding};
  if (rest.settles()) {
    try_advice(tried, rest.end);
  } else {
    tried.front().edits.clear();
  }
  // Advice such as "Remove it" leans on the finding's message.
  const std::string phrase = phrase_of(finding.fix);
  const bool leans = !finding.xml_id.empty() && phrase.find(" it") != std::string::npos;
  return {leans ? concat({finding.xml_id, ": ", phrase}) : phrase,
          leans ? concat({finding.xml_id, ": ", tried.front().fix}) : tried.front().fix,
          tried.front().edits};
}

FirstFix from_fix(const Fix& fix) {
  FirstFix first{.description = fix.summary() + "."};
  for (const Measure& measure : fix.measures) {
    first.text += concat({first.text.empty() ? "" : "; ", measure.text});
  }
  if (!fix.needs_person()) first.edits = fix.step().changes;
  return first;
}

FirstFix from_problem(const Problem& problem) {
  const std::string why = concat({problem.failure.empty() ? "" : "If " + problem.failure + ", ",
                                  problem.cause, problem.cause.ends_with('.') ? "" : "."});
  if (!problem.advice.empty()) {
    // The last sentence says what to do, and any before it why.
    const std::size_t stop = problem.advice.rfind(". ");
    return {phrase_of(problem.advice.substr(stop == std::string::npos ? 0 : stop + 2)),
            why + " " + problem.advice};
  }
  return {
      problem.resource.empty() ? "see forebeat plan" : "see forebeat explain " + problem.resource,
      why + " No safe edit mends that."};
}

// A search that fails does not cost the cluster its row.
std::optional<FirstFix> searched(const world::Plan& rest, std::string_view resource,
                                 const Executor& executor) {
  FixReport report;
  const std::optional<Refusal> refusal =
      refusal_of([&] { report = find_fixes(rest, resource, executor); });
  if (refusal && refusal->is_interruption()) throw Refusal(*refusal);
  if (!report.fixes.empty()) return from_fix(report.fixes.front());
  if (!report.unmended.empty()) return from_problem(report.unmended.front());
  return std::nullopt;
}

FirstFix bring_back(const std::vector<std::string>& nodes) {
  return by_hand(
      concat({"Bring ", nodes.empty() ? "enough nodes" : list_text(nodes, 3), " back."}));
}

std::optional<FirstFix> for_what_is_down(const Audit& audit, const Executor& executor) {
  const Readiness& readiness = audit.verdict.readiness;
  const std::vector<std::string>& down =
      readiness.down.empty() ? readiness.unpromoted : readiness.down;
  if (!readiness.has_quorum) return bring_back(audit.health.absent_nodes);
  if (!down.empty()) return searched(audit.rest, down.front(), executor);
  if (readiness.about_to_stop.empty()) return std::nullopt;
  const std::optional<world::Plan> later = world::settle_next_recheck(audit.rest.end);
  return later ? searched(*later, readiness.about_to_stop.front(), executor) : std::nullopt;
}

std::optional<FirstFix> for_node_loss(const Audit& audit, const Executor& executor) {
  const Readiness& readiness = audit.verdict.readiness;
  if (readiness.ending != world::Ending::kQuiet) {
    return FirstFix{"see forebeat plan",
                    concat({"The cluster is not quiet: ", readiness.ending_reason,
                            ". `forebeat plan` shows what it does and waits for."})};
  }
  if (!readiness.serves_anything) return by_hand("Enable or add a service.");
  if (audit.nodes.size() == 1 && audit.health.absent_nodes.empty()) return by_hand("Add a node.");
  return readiness.ready() ? searched(audit.rest, "", executor) : std::nullopt;
}

}  // namespace

FirstFix first_fix(const AuditedCluster& cluster, const Audit& audit, const Executor& executor) {
  const Finding* const gap = fencing_gap(cluster.all_findings);
  // Without a device, Pacemaker starts nothing.
  if (gap != nullptr && gap->severity == Severity::kError) return from_finding(*gap, audit.rest);
  if (auto fix = for_what_is_down(audit, executor)) return *std::move(fix);
  if (gap != nullptr) return from_finding(*gap, audit.rest);
  const Finding* const weakness = fencing_weakness(cluster.all_findings);
  if (audit.partition.bad() && weakness != nullptr) return from_finding(*weakness, audit.rest);
  const Finding* const worst = cluster.findings.empty() ? nullptr : &cluster.findings.front();
  if (worst != nullptr && worst->severity == Severity::kError) {
    return from_finding(*worst, audit.rest);
  }
  const auto hazard = std::ranges::find_if(cluster.findings, is_hazard);
  if (hazard != cluster.findings.end()) return from_finding(*hazard, audit.rest);
  if (audit.node_loss.bad() || audit.partition.bad()) {
    if (auto fix = for_node_loss(audit, executor)) return *std::move(fix);
  }
  if (!audit.health.absent_nodes.empty()) return bring_back(audit.health.absent_nodes);
  if (!audit.health.flapping.empty())
    return by_hand(concat({"Find out what makes ", list_text(audit.health.flapping, 3), " fail."}));
  if (const auto& failing = audit.verdict.readiness.unproven.failed; !failing.empty()) {
    return by_hand(concat({"Find out what keeps ", list_text(failing, 3),
                           " from coming up, unless a new CIB shows that it has."}));
  }
  if (audit.health.aspect.bad() && audit.rest.rounds > 0) {
    return by_hand("Let the cluster finish its transition. `forebeat plan` shows what it will do.");
  }
  if (audit.validation.bad() && worst != nullptr) return from_finding(*worst, audit.rest);
  return by_hand(audit.capacity.bad() ? "Add capacity." : "See forebeat explain.");
}

}  // namespace forebeat::analysis
