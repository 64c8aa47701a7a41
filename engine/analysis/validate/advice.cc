// What the diagnostics of the reader and the scheduler mean to validation.

#include <algorithm>
#include <array>
#include <utility>

#include "engine/analysis/validate/checks.h"

namespace forebeat::analysis {
namespace {

struct Advice {
  std::string_view code;
  std::string_view fix;
  std::optional<Severity> severity;  // If it differs from the diagnostic's.
};

constexpr std::string_view kNameASchema =
    "Set validate-with to the schema that `cibadmin --empty` names on a node of the cluster.";

constexpr auto kAdvice = std::to_array<Advice>({
    // Reading.
    {"configuration-only", "", Severity::kNote},
    {"no-status", "", Severity::kNote},
    {"masked-parameter", "Put the real value back before you push this CIB."},
    {"newer-feature-set", "Check important answers against the cluster's own crm_simulate."},
    {"text-around-xml", "Remove the text."},
    {"doctype", "Remove the DOCTYPE, and write out any entities that it defines."},
    {"invalid-character", "Remove the character, or save the file as UTF-8."},
    {"unknown-encoding", "Save the file as UTF-8, and declare that."},
    {"malformed-xml", "Correct the XML at or just before that line."},
    {"second-root", "Keep one CIB in each file."},
    {"truncated-xml", "Save or copy the whole CIB again."},
    {"dropped-by-upgrade", "Remove it, or replace it before the cluster is upgraded."},
    {"obsolete-option", "Remove it, or use its present name or place.", Severity::kError},
    {"unknown-to-release", "Use its older name if it has one, or remove it.", Severity::kError},
    {"validation-disabled", kNameASchema},
    {"validate-with-missing", kNameASchema},
    {"unvalidated-flaw", "Correct the element as the message says.", Severity::kError},
    // The schema.
    {"schema-conflict", "Give the element just the attributes and children that go together."},
    {"schema-duplicate-id", "Give one of them another id."},
    {"schema-invalid-value", "Write the value as the message says."},
    {"schema-misplaced-element", "Swap the two."},
    {"schema-missing-attribute", "Add the attribute."},
    {"schema-missing-element", "Add the element."},
    {"schema-obsolete-syntax",
     "Replace what is obsolete, or name the schema that it was written for."},
    {"schema-repeated-element", "Merge the two, or remove one."},
    {"schema-stray-text", "Remove the text, or make it a comment."},
    {"schema-too-new", "Write it the older way, or upgrade Pacemaker first."},
    {"schema-unknown-attribute", "Correct its name, or remove it."},
    {"schema-unknown-element", "Correct its name, move it to where it belongs, or remove it."},
    {"schema-unknown-reference", "Correct the name, or remove what refers to it."},
    {"schema-version-missing", kNameASchema},
    {"schema-version-unknown",
     "Set validate-with to a schema that the cluster knows; pacemaker-4.0 needs Pacemaker 3."},
    {"schema-wrong-root", "Save the CIB with `cibadmin --query`."},
    // Options and rules.
    {"deprecated-value", "Remove it before a later Pacemaker does."},
    {"empty-rule", "Give the rule a condition, or remove it."},
    {"fencing-required", "Enable fencing, or choose a value that does not need it."},
    {"id-ref-cycle", "Replace one of the references by the conditions that it stands for."},
    {"invalid-option", "Correct the value, or remove the option."},
    {"invalid-rule", "Correct the condition as the message says."},
    {"startup-fencing-disabled", "Remove startup-fencing."},
    {"unresolved-id-ref", "Correct the id-ref, or replace it by a copy of its target."},
    {"unsupported-pattern", "Simplify the pattern."},
    // Nodes and resources.
    {"clone-made-anonymous", "Remove globally-unique, or use an ocf agent."},
    {"clone-node-max-ignored", "Set globally-unique=true, or remove clone-node-max."},
    {"connection-without-node", "Make the connection a resource of its own."},
    {"container-cycle", "Remove the container meta-attribute of one of them."},
    {"duplicate-node", "Remove the stale <node>."},
    {"failure-timeout-ignored", "Clean up the failure by hand, or remove on-fail=block."},
    {"invalid-interval-origin", "Write a time such as 02:00, or a date and time."},
    {"invalid-meta-attribute", "Correct the value, or remove the meta-attribute.",
     Severity::kError},
    {"invalid-on-fail", "Correct on-fail, or remove it."},
    {"invalid-recurring-operation",
     "Give each recurring operation its own interval, and the others 0."},
    {"no-fence-device", "Add a resource of class stonith."},
    {"not-promotable", "Use an ocf agent, or remove promotable."},
    {"on-fail-not-allowed", "Choose another on-fail, or remove it."},
    {"replicas-per-host-ignored", "Add an ip-range-start, or remove replicas-per-host."},
    {"unknown-container", "Name an existing resource, or remove the container meta-attribute."},
    {"unknown-template", "Name a <template>, or give the primitive an agent of its own."},
    {"unreachable-bundle", "Add a <network> with an ip-range-start or a control-port."},
    // Constraints.
    {"cannot-interleave", "Give both the same clone-node-max, or turn off interleave."},
    {"group-not-colocated", "Colocate with a member, or remove collocated=false."},
    {"invalid-influence", "Write true or false."},
    {"invalid-loss-policy", "Enable fencing, or choose another loss-policy."},
    {"invalid-pattern", "Write a POSIX extended regular expression."},
    {"no-inverse-action", "Set symmetrical to false."},
    {"ordered-before-own-guest", "Remove the order, or ban the resource from that guest.",
     Severity::kError},
    {"self-ordering", "Name two different resources or actions, or remove the order."},
    {"set-cycle", "Replace the id-ref by the resources that it stands for."},
    {"symmetrical-ignored", "Remove symmetrical."},
    {"tag-cycle", "Take the tag out of itself."},
    {"tags-on-both-sides", "Use resource sets, or name a resource on one side."},
    {"unknown-resource", "Name a resource: for one inside a clone or bundle, name that."},
    // The status.
    {"invalid-history", "Clean up the resource, so that it is probed again."},
    {"invalid-migration-history", "Clean up the resource, so that it is probed again."},
    {"multiply-active", "Find what started it outside the cluster, and stop the extra copy."},
    {"no-quorum", "Bring enough nodes back."},
    {"unclean-node-not-fenced",
     "Restore fencing and quorum, or confirm by hand that the node is off."},
});

}  // namespace

bool is_about_state(std::string_view code) {
  return is_one_of(code, {"no-quorum", "unclean-node-not-fenced"});
}

bool is_found_elsewhere(std::string_view code) {
  return is_one_of(code, {"masked-password", "unknown-node"});
}

Finding to_finding(Diagnostic diagnostic) {
  Finding finding{std::move(diagnostic)};
  if (is_schema_code(finding.code)) finding.severity = Severity::kError;
  const auto* const advice = std::ranges::find(kAdvice, finding.code, &Advice::code);
  if (advice != kAdvice.end()) {
    finding.severity = advice->severity.value_or(finding.severity);
    finding.fix = advice->fix;
  } else if (finding.severity != Severity::kNote) {
    finding.fix = "Correct or remove what the message names.";
  }
  return finding;
}

}  // namespace forebeat::analysis
