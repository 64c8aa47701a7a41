#include "engine/analysis/audit/audit.h"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

#include "engine/analysis/sweep/sites.h"
#include "engine/analysis/validate/hazards.h"
#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

struct FencingFlaw {
  std::string_view code;
  Grade grade;
  std::string_view cell;
};

constexpr auto kFencingFlaws = std::to_array<FencingFlaw>({
    {"fencing-disabled", Grade::kBad, "off"},
    {"no-fence-device", Grade::kBad, "no device"},
    {"unfenceable-node", Grade::kBad, "incomplete"},
    {"watchdog-without-quorum", Grade::kBad, "unsafe"},
    {"startup-fencing-disabled", Grade::kWarning, "not at start"},
    {"quorum-ignored", Grade::kWarning, "without quorum"},
    {"two-node-misapplied", Grade::kWarning, "without quorum"},
    {"starts-before-fencing", Grade::kWarning, "not awaited"},
    {"unfencing-fails", Grade::kWarning, "no unfencing"},
    {"fence-race", Grade::kWarning, "race"},
});

const FencingFlaw* flaw_of(const Finding& finding) {
  const auto* flaw = std::ranges::find(kFencingFlaws, finding.code, &FencingFlaw::code);
  return flaw != kFencingFlaws.end() ? flaw : nullptr;
}

const Finding* first_flaw(std::span<const Finding> findings, Grade grade) {
  const auto found = std::ranges::find_if(findings, [&](const Finding& finding) {
    return flaw_of(finding) != nullptr && flaw_of(finding)->grade == grade;
  });
  return found != findings.end() ? &*found : nullptr;
}

Aspect fencing_of(const AuditedCluster& cluster) {
  Aspect aspect{.grade = Grade::kGood, .text = "on"};
  for (const Finding* finding :
       {fencing_gap(cluster.all_findings), fencing_weakness(cluster.findings)}) {
    if (finding == nullptr) continue;
    const FencingFlaw& flaw = *flaw_of(*finding);
    aspect.note(flaw.grade, std::string(flaw.cell), finding->message + ".");
  }
  return aspect;
}

Aspect validation_of(const AuditedCluster& cluster) {
  const auto count = [&](Severity severity) -> std::size_t {
    return std::ranges::count(cluster.findings, severity, &Finding::severity);
  };
  const std::size_t errors = count(Severity::kError);
  const std::size_t risks = count(Severity::kWarning);
  if (errors + risks == 0) return {.grade = Grade::kGood, .text = "none"};
  const auto hazard = std::ranges::find_if(cluster.findings, is_hazard);
  const bool has_hazard = hazard != cluster.findings.end();
  return {
      .grade = errors > 0 || has_hazard || cluster.strict ? Grade::kBad : Grade::kWarning,
      .text =
          concat({errors > 0 ? count_text(errors, "error") : "",
                  errors > 0 && risks > 0 ? ", " : "", risks > 0 ? count_text(risks, "risk") : ""}),
      .details = {(errors == 0 && has_hazard ? *hazard : cluster.findings.front()).message + "."}};
}

// "not node1", or "not 3 of 5".
std::string exceptions_text(const std::vector<std::string>& fatal, std::size_t tried) {
  if (fatal.size() == tried) return "no";
  if (fatal.size() == 1) return "not " + fatal.front();
  return concat({"not ", std::to_string(fatal.size()), " of ", std::to_string(tried)});
}

Aspect node_loss_of(const Audit& audit) {
  if (audit.verdict.survives_any_node()) return {.grade = Grade::kGood, .text = "yes"};
  std::vector<std::string> fatal;
  for (const NodeAudit& node : audit.nodes) {
    if (!node.survives_loss) fatal.push_back(node.name);
  }
  return {.grade = Grade::kBad, .text = exceptions_text(fatal, audit.nodes.size())};
}

Aspect partition_of(const Audit& audit) {
  std::size_t tried = 0;
  std::vector<std::string> fatal;
  for (const NodeAudit& node : audit.nodes) {
    if (node.split_brain) return {.grade = Grade::kBad, .text = "split brain"};
    if (!node.survives_partition) continue;
    ++tried;
    if (!*node.survives_partition) fatal.push_back(node.name);
  }
  if (tried == 0) return {};
  if (fatal.empty()) return {.grade = Grade::kGood, .text = "yes"};
  return {.grade = Grade::kWarning, .text = exceptions_text(fatal, tried)};
}

Aspect capacity_of(std::span<const SpareCapacity> spare) {
  Aspect aspect;
  for (const SpareCapacity& each : spare) {
    const bool is_short = each.amount < 0;
    aspect.note(is_short ? Grade::kBad : Grade::kGood,
                concat({std::to_string(each.amount), " ", each.attribute}),
                concat({"Without ", each.lost_node, " the nodes offer ",
                        std::to_string(each.capacity), " ", each.attribute, ", which is ",
                        std::to_string(is_short ? -each.amount : each.amount),
                        is_short ? " too few." : " more than is needed."}));
  }
  return aspect;
}

void try_failures(const AuditedCluster& cluster, const Baseline& baseline, const Executor& executor,
                  Audit& audit) {
  std::vector<std::string> hazards = hazards_among(cluster.findings);
  SweepScope scope{{Failure::Kind::kNode, Failure::Kind::kPartition}};
  drop_cuts_if_partitioned(baseline.situation, scope);
  const std::vector<Failure> failures =
      list_failures(baseline.snapshot, scope, cluster.most_failures);
  CapacityLedger ledger(baseline);
  std::map<std::string_view, std::size_t> places;
  audit.verdict = sweep(baseline, failures, executor, [&](std::size_t index, const Damage& damage) {
    const std::string& name = failures[index].nodes.front();
    const auto [place, is_new] = places.emplace(name, audit.nodes.size());
    NodeAudit& node =
        is_new ? audit.nodes.emplace_back(NodeAudit{name}) : audit.nodes[place->second];
    const bool survives = baseline.readiness.ready() && hazards.empty() && !damage.fatal();
    if (failures[index].kind == Failure::Kind::kNode) {
      node.survives_loss = survives;
      ledger.note_loss(name, damage);
    } else {
      node.survives_partition = survives;
      node.split_brain = !damage.split_brain.empty();
    }
  });
  audit.verdict.hazards = std::move(hazards);
  audit.spare = ledger.spare();
}

}  // namespace

const Finding* fencing_gap(std::span<const Finding> findings) {
  return first_flaw(findings, Grade::kBad);
}

const Finding* fencing_weakness(std::span<const Finding> findings) {
  return first_flaw(findings, Grade::kWarning);
}

bool Audit::needs_attention() const {
  return health.aspect.bad() || node_loss.bad() || partition.bad() || fencing.bad() ||
         validation.bad() || capacity.bad();
}

Audit audit(const AuditedCluster& cluster, const Executor& executor) {
  Audit result{.rest = world::settle(cluster.now, {})};
  const Baseline baseline = baseline_after(result.rest);
  try_failures(cluster, baseline, executor, result);
  result.health = cluster.had_status ? health_of(cluster.now, result.rest, baseline)
                                     : Health{.aspect = {.text = "no status"}};
  result.node_loss = node_loss_of(result);
  result.partition = partition_of(result);
  result.fencing = fencing_of(cluster);
  result.validation = validation_of(cluster);
  result.capacity = capacity_of(result.spare);
  return result;
}

}  // namespace forebeat::analysis
