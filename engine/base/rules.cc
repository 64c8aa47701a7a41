// The table of releases, and of the rules that set each apart from 3.0.1. The lists in
// docs/releases.md are made from it.

#include "engine/base/rules.h"

#include <array>

namespace forebeat {
namespace {

using enum Rule;

constexpr std::string_view kProgram = "the program itself";
constexpr std::string_view kTests = "the answers in its own scheduler tests";

// By version. That is not the order of their fixes: 2.1.10 has some that 3.0.0 lacks.
constexpr auto kReleases = std::to_array<ReleaseRow>({
    {"2.0.5", "3.6.1", "3.5", kProgram},
    {"2.1.0", "3.10.0", "3.7", kTests},
    {"2.1.1", "3.10.2", "3.7", kTests},
    {"2.1.2", "3.11.0", "3.7", kTests},
    {"2.1.3", "3.15.0", "3.8", kTests},
    {"2.1.4", "3.15.0", "3.8", kTests},
    {"2.1.5", "3.16.1", "3.9", kProgram},
    {"2.1.6", "3.17.4", "3.9", kTests},
    {"2.1.7", "3.19.0", "3.9", kTests},
    {"2.1.8", "3.19.5", "3.10", kTests},
    {"2.1.9", "3.19.6", "3.10", kTests},
    {"2.1.10", "3.19.6", "3.10", kTests},
    {"2.1.11", "3.19.6", "3.10", kTests},
    {"3.0.0", "3.20.0", "4.0", kProgram},
    {"3.0.1", "3.20.1", "4.0", kProgram},
    {"3.0.2", "3.20.5", "4.0", kTests},
    {"3.0.3", "3.20.5", "4.0", kProgram},
});

// A version that is not in the table does not compile.
consteval ReleaseSet only(std::string_view version) {
  std::size_t position = 0;
  while (kReleases.at(position).version != version) ++position;
  return ReleaseSet{1} << position;
}
consteval ReleaseSet to(std::string_view last) { return (only(last) * 2) - 1; }
consteval ReleaseSet from(std::string_view first) {
  return to(kReleases.back().version) & ~(only(first) - 1);
}
consteval ReleaseSet between(std::string_view first, std::string_view last) {
  return from(first) & to(last);
}

constexpr ReleaseSet kAllOf2 = to("2.1.11");

// clang-format off
constexpr auto kRules = std::to_array<RuleRow>({
    {kFencingNames, "fencing-names", from("3.0.2"),
     "The options `fencing-enabled`, `stop-removed-resources` and the like are known, beside "
     "their older names."},
    {kPromotedPartnerByAttribute, "promoted-partner-by-attribute", from("3.0.2"),
     "A colocation between two promoted roles honours its `node-attribute`."},
    {kStricterParsing, "stricter-parsing", from("3.0.2"),
     "An offset attached to a time counts, an empty time is invalid, and a name at either end of"
     " a parameter list is listed."},
    {kUnmanagedParents, "unmanaged-parents", to("2.1.9") | only("3.0.0"),
     "The group or clone of an unmanaged resource does not count as active on an offline node."},
    {kNodelessCollectivesHidden, "nodeless-collectives-hidden", between("2.1.0", "2.1.9") | only("3.0.0"),
     "`simulate` only: the status leaves out such a group or clone if it is active nowhere else."},
    {kRemoteFencing, "remote-fencing", between("2.1.10", "2.1.11"),
     "`fence-remote-without-quorum` defaults to true."},
    {kNoRemoteFencingOption, "no-remote-fencing-option", to("2.1.9") | only("3.0.0"),
     "`fence-remote-without-quorum` is unknown, and remote nodes are fenced as if it were true."},
    {kSerialFencing, "serial-fencing", kAllOf2,
     "`concurrent-fencing` defaults to false, except in RHEL's builds."},
    {kFenceDelayInTimeout, "fence-delay-in-timeout", kAllOf2,
     "The fencer's timeout does not allow for `pcmk_delay_base`. That was seen on 2.1.5, and is "
     "assumed of the others."},
    {kAnonymousByDefault, "anonymous-by-default", kAllOf2,
     "`globally-unique` defaults to false, whatever `clone-node-max` says."},
    {kNoLastRewrite, "no-last-rewrite", kAllOf2,
     "The CIB is not upgraded to schema 4.0, so nothing in it is dropped or tidied."},
    {kSeveralLocationRules, "several-location-rules", kAllOf2,
     "Each rule of a location constraint makes a location of its own."},
    {kLifetime, "lifetime", kAllOf2,
     "A constraint applies only while its `<lifetime>` passes."},
    {kMoon, "moon", kAllOf2,
     "A `<date_spec>` can name the phase of the moon."},
    {kPingNodes, "ping-nodes", kAllOf2,
     "A node of type `ping` is always offline, and is never fenced."},
    {kOldClasses, "old-classes", kAllOf2,
     "`upstart` and `nagios` resources are scheduled."},
    {kRkt, "rkt", kAllOf2,
     "A bundle can have `rkt` as its engine."},
    {kRemoveAfterStop, "remove-after-stop", kAllOf2,
     "The option `remove-after-stop` deletes a resource's history when it stops."},
    {kRestartType, "restart-type", kAllOf2,
     "`restart-type=restart` makes an optional ordering restart its `then` resource."},
    {kRoleAfterFailure, "role-after-failure", kAllOf2,
     "An operation's `role_after_failure` sets the role that a failure leads to."},
    {kCanFail, "can-fail", kAllOf2,
     "What waits for an operation with `can_fail` goes ahead even if it fails."},
    {kProbeAgain, "probe-again", kAllOf2,
     "A node whose `probe_complete` attribute is not true gets one `probe_again` and no probes."},
    {kOverwritingSets, "overwriting-sets", kAllOf2,
     "In an operation's meta-attributes and in transient attributes, the last of two pairs wins."},
    {kLowestSetWins, "lowest-set-wins", to("2.1.6"),
     "Among those sets, the one with the lowest score wins."},
    {kOperationRulesSeeNodes, "operation-rules-see-nodes", between("2.1.7", "2.1.11"),
     "Rules in an operation's meta-attributes and in `op_defaults` see node attributes."},
    {kMissingScoreAttribute, "missing-score-attribute", kAllOf2,
     "A node that lacks a rule's `score-attribute` is banned, and a rule without a score gives "
     "0."},
    {kLenientRules, "lenient-rules", kAllOf2,
     "A rule passes over a needless or missing `value`, and over a date or field that cannot be "
     "read."},
    {kEmptyValueIsAbsent, "empty-value-is-absent", between("2.1.0", "2.1.11"),
     "An expression with an empty `value` has none."},
    {kLenientScores, "lenient-scores", kAllOf2,
     "A score that cannot be read is 0, and a negative `migration-threshold` is 1."},
    {kUnreadableScoreIsNegative, "unreadable-score-is-negative", only("2.0.5"),
     "A score that cannot be read is -1."},
    {kAnyOperationCounts, "any-operation-counts", kAllOf2,
     "The history of any operation but `notify` and `meta-data` bears on a resource's state."},
    {kAnyResultCounts, "any-result-counts", kAllOf2,
     "A result outside 0 to 255 is read as 1, and not ignored."},
    {kFirstCallCancelled, "first-call-cancelled", kAllOf2,
     "Of two entries of a monitor that is cancelled, the older gives the call id."},
    {kWholeResourceFailCounts, "whole-resource-fail-counts", kAllOf2,
     "In a CIB with a feature set below 3.0.13, fail counts are per resource and not per "
     "operation."},
    {kEntriesWithoutNode, "entries-without-node", kAllOf2,
     "A history entry without `on_node` belongs to the node that it stands under."},
    {kNoFencePolicy, "no-fence-policy", to("2.1.8"),
     "`no-quorum-policy=fence` is invalid, so `stop` applies. `suicide` works."},
    {kMissingCapacity, "missing-capacity", to("2.1.8"),
     "A capacity that a node lacks stays at 0 when a resource takes from it."},
    {kPromotionMergesPrimaries, "promotion-merges-primaries", to("2.1.7"),
     "The preferences of what a promoted role is colocated with are merged into the choice of "
     "the promoted instance."},
    {kPriorityEffect, "priority-effect", to("2.1.7"),
     "A mandatory colocation with a stopped resource does not prevent promotion, and one with a "
     "resource elsewhere does, whatever its role."},
    {kGroupPriorityUntouched, "group-priority-untouched", to("2.1.7"),
     "A colocation does not change the promotion rank of a cloned group."},
    {kInactiveRank, "inactive-rank", to("2.1.7"),
     "An instance without a node has a promotion rank of 0."},
    {kNoGroupLocationsInMerge, "no-group-locations-in-merge", to("2.1.7"),
     "A later member of a group does not pass the group's locations on to what it is colocated "
     "with."},
    {kOrRulesAddBaseScore, "or-rules-add-base-score", to("2.1.7"),
     "A location rule with `boolean-op=\"or\"` adds the node's own score, which bans an offline "
     "node."},
    {kIdRefSeesAll, "id-ref-sees-all", to("2.1.7"),
     "An `id-ref` in a cloned, bundled or templated resource can point outside it."},
    {kProviderMustMatch, "provider-must-match", to("2.1.7"),
     "An `rsc_expression` without a provider never matches an `ocf` agent."},
    {kExpressionNeedsNode, "expression-needs-node", to("2.1.7"),
     "An `<expression>` never passes where there is no node, and never for `#role`."},
    {kZeroTimeout, "zero-timeout", to("2.1.7"),
     "A timeout of 0 stays 0, and one with a sign is invalid."},
    {kFirstValueStays, "first-value-stays", to("2.1.7"),
     "The scheduler does not replace a configured `record-pending`, or the notification lists of"
     " a fenced instance."},
    {kInjectedCount, "injected-count", to("2.1.9"),
     "`simulate` only: an injected failure never sets the fail count to INFINITY."},
    {kInjectedCountIsOne, "injected-count-is-one", to("2.1.7"),
     "`simulate` only: an injected failure always sets the fail count to 1."},
    {kSingleEarlyAttempt, "single-early-attempt", to("2.1.6"),
     "A clone instance leaves its node as soon as a free node scores higher, even if another "
     "instance would start there."},
    {kSelectiveInheritance, "selective-inheritance", to("2.1.6"),
     "Instances of a clone that fills the cluster inherit only its negative colocations, and "
     "those at INFINITY that it depends on."},
    {kCollectiveListsInComparison, "collective-lists-in-comparison", to("2.1.6"),
     "Instances are ranked by the colocations of their clone or bundle, and not by their own."},
    {kSoundBatchAddition, "sound-batch-addition", to("2.1.6"),
     "A resource with colocations of its own inherits each of its parent's once, and not the "
     "first of them several times."},
    {kMembersKeepTheirColocations, "members-keep-their-colocations", to("2.1.6"),
     "A colocation of a group's member does not apply to the group."},
    {kNoDoubleNegative, "no-double-negative", to("2.1.6"),
     "A resource never makes way for one that must stay apart from it and has no other node."},
    {kNegativeRolesInverted, "negative-roles-inverted", to("2.1.6"),
     "A negative colocation that names a role acts when the resource is *not* to have that role."},
    {kRestrictionAddsEntries, "restriction-adds-entries", to("2.1.6"),
     "A mandatory colocation with a clone or bundle lists, at -INFINITY, nodes that the "
     "dependent had no score for."},
    {kColocationSets, "colocation-sets", to("2.1.6"),
     "In a `listed` set, influence comes from the dependent. An unknown resource ends the "
     "pairing of two sets."},
    {kBundlesBlindToRoles, "bundles-blind-to-roles", to("2.1.6"),
     "Colocations do not see the role or the host of a bundled resource, so an anti-colocation "
     "with a promoted bundle covers all its hosts."},
    {kScoreFromCurrentHost, "score-from-current-host", to("2.1.6"),
     "A bundle's promotion score is read from the host where the container is, so a replica that"
     " is about to start has none."},
    {kBundleRecordOrder, "bundle-record-order", to("2.1.6"),
     "A bundle is ordered against its inner clone before its replicas are."},
    {kNeighboursOnly, "neighbours-only", to("2.1.6"),
     "An ordered clone orders each instance against its neighbour, and not against all later "
     "ones."},
    {kSerializeIsPlain, "serialize-is-plain", to("2.1.6"),
     "A `Serialize` ordering is interleaved like an optional one."},
    {kNotifyingGroups, "notifying-groups", to("2.1.6"),
     "What follows a group with `notify` waits only for the group to begin starting or stopping."},
    {kBooleanMembership, "boolean-membership", to("2.1.6"),
     "`in_ccm` and `crmd` are never times, and `node-pending-timeout` is unknown.",
     "3.18.0"},
    {kOnFailText, "on-fail-text", to("2.1.6"),
     "The graph shows `on-fail` as configured, and a demote borrows that of the first promoted "
     "monitor."},
    {kCancelByKey, "cancel-by-key", to("2.1.6"),
     "The cancellation of a monitor that is still in flight has that monitor's settings."},
    {kStoredLists, "stored-lists", to("2.1.5"),
     "Members and instances receive their parent's colocations only when its placement begins, "
     "and a group then loses them."},
    {kTwoPasses, "two-passes", to("2.1.5"),
     "Mandatory colocations are not applied before optional ones."},
    {kNoAttenuation, "no-attenuation", to("2.1.5"),
     "Preferences pass along a chain of colocations without being weakened by the earlier "
     "scores."},
    {kGroupMergedTwice, "group-merged-twice", to("2.1.5"),
     "The preferences of what depends on a group's last member count twice."},
    {kNoStopBeforeEarlierStart, "no-stop-before-earlier-start", to("2.1.5"),
     "A member of a group can start while a later one still runs."},
    {kContainersInterleave, "containers-interleave", to("2.1.5"),
     "Interleaved bundles order their containers, and not the resources inside."},
    {kProbeGatesClone, "probe-gates-clone", to("2.1.5"),
     "A probe that cannot run blocks the start of its whole clone."},
    {kSetGatesByTarget, "set-gates-by-target", to("2.1.5"),
     "Between two ordered sets, the later set's action decides whether the earlier must be able "
     "to run."},
    {kNodeMaintenance, "node-maintenance", to("2.1.5"),
     "A resource on a node in maintenance is unmanaged, but keeps its monitors on other nodes."},
    {kNoTransientCapacity, "no-transient-capacity", to("2.1.5"),
     "Utilization among a node's transient attributes is ignored."},
    {kExpiredResultsAct, "expired-results-act", between("2.1.3", "2.1.5"),
     "An expired result still sets the promoted role, or blocks a resource that failed to stop."},
    {kDegradedMonitorsOnly, "degraded-monitors-only", to("2.1.5"),
     "Only a monitor can report a degraded resource."},
    {kPendingOutlivesFailure, "pending-outlives-failure", to("2.1.5"),
     "An operation still counts as in flight after a newer failure of it."},
    {kCleanedTarget, "cleaned-target", to("2.1.5"),
     "A migration counts as partial if its target has any history at all, even a probe in flight."},
    {kAppendedLists, "appended-lists", to("2.1.4"),
     "A group's colocations come after its members' own, whatever their rank."},
    {kOutermostGroupMerge, "outermost-group-merge", to("2.1.4"),
     "What depends on a group pulls on the group's primary at its own full score."},
    {kInstanceTies, "instance-ties", to("2.1.4"),
     "Instances that tie are ranked by the text of their ids, so `r:10` goes before `r:2`."},
    {kConnectionsPullContainers, "connections-pull-containers", to("2.1.4"),
     "A bundle's connection can move a healthy container."},
    {kGroupPromotionSum, "group-promotion-sum", to("2.1.4"),
     "A member without a promotion score counts as -1 in its group's."},
    {kOnlyStartsBlock, "only-starts-block", to("2.1.4"),
     "A promotion that cannot run does not block what is colocated with it."},
    {kLastMemberStop, "last-member-stop", to("2.1.4"),
     "An ordered group's stop requires that of its last member."},
    {kMigrationByCallId, "migration-by-call-id", to("2.1.4"),
     "The history of a live migration is read by call ids."},
    {kOnNodeIgnored, "on-node-ignored", to("2.1.4"),
     "The entries of one resource on one node are ordered without regard to `on_node`."},
    {kMaintenanceSkipsStoppedMonitors, "maintenance-skips-stopped-monitors", to("2.1.4"),
     "A resource on a node in maintenance gets no monitors for the Stopped role."},
    {kOldSecureDigest, "old-secure-digest", to("2.1.4"),
     "The digest that leaves out passwords also leaves out an operation's own parameters.",
     "3.16.0"},
    {kExtraParametersReload, "extra-parameters-reload", to("2.1.4"),
     "A change to an operation's own parameters can end in a reload, and not a restart."},
    {kDigestsForRemotesOnly, "digests-for-remotes-only", to("2.1.4"),
     "A changed fence device unfences only remote and guest nodes again."},
    {kMoreCanRecur, "more-can-recur", to("2.1.4"),
     "Only `start`, `stop`, `promote` and `demote` are refused an interval."},
    {kDemoteSparesAllOrNone, "demote-spares-all-or-none", between("2.1.3", "2.1.4"),
     "With `multiple-active=stop_unexpected`, a resource is demoted on all its nodes or on none."},
    {kNoMaskedProbes, "no-masked-probes", to("2.1.2"),
     "A probe that finds an invalid parameter leaves the resource failed, and not stopped."},
    {kExpiryFirst, "expiry-first", to("2.1.2"),
     "An expired result is set aside before it has any effect."},
    {kCapacityNotCreated, "capacity-not-created", to("2.1.2"),
     "A capacity that a node lacks stays absent when a resource takes from it."},
    {kNegativeStickiness, "negative-stickiness", to("2.1.2"),
     "A negative `resource-stickiness` is added like any other."},
    {kCustomHealthIsPassive, "custom-health-is-passive", to("2.1.2"),
     "`node-health-strategy=custom` changes no score by itself."},
    {kNoUnhealthyExemption, "no-unhealthy-exemption", to("2.1.2"),
     "`allow-unhealthy-nodes` is ignored.",
     "3.14.0"},
    {kNoStopUnexpected, "no-stop-unexpected", to("2.1.2"),
     "`multiple-active=stop_unexpected` is unknown, so `stop_start` applies.",
     "3.15.0"},
    {kNoBundleUtilization, "no-bundle-utilization", to("2.1.2"),
     "The utilization of a bundled resource does not count on its container's host."},
    {kUncleanNodesGetActions, "unclean-nodes-get-actions", to("2.1.2"),
     "A node that is unclean but online is still sent actions."},
    {kQuorumAlone, "quorum-alone", to("2.1.1"),
     "`simulate` only: `--quorum` acts even when it is the only event."},
    {kUnmanagedStaysRunnable, "unmanaged-stays-runnable", to("2.1.0"),
     "An unmanaged resource's actions count as runnable on a pending node, or without quorum."},
    {kNoColocationPastUnmanaged, "no-colocation-past-unmanaged", to("2.1.0"),
     "Members after an unmanaged one do not take the group's mandatory colocations."},
    {kRunningStartsRunnable, "running-starts-runnable", to("2.1.0"),
     "A clone or bundle counts as able to finish starting, even if no instance can start."},
    {kUnmanagedOfflineIsInactive, "unmanaged-offline-is-inactive", to("2.1.0"),
     "An unmanaged instance on a node that is cleanly offline does not count as active."},
    {kNoInfluence, "no-influence", only("2.0.5"),
     "Every colocation has influence, and `critical` means nothing.",
     "3.7.0"},
    {kPlainReload, "plain-reload", only("2.0.5"),
     "The action `reload-agent` is named `reload`.",
     "3.10.0"},
    {kFullSecureDigest, "full-secure-digest", only("2.0.5"),
     "The digest that leaves out passwords keeps everything else, so a device with a masked "
     "password is often restarted."},
    {kParentBeforeDefaults, "parent-before-defaults", only("2.0.5"),
     "What a group or clone took from `rsc_defaults` beats a default that is meant for its "
     "child."},
    {kSetWalkJumps, "set-walk-jumps", only("2.0.5"),
     "After an attribute set given by `id-ref`, reading goes on behind the target."},
    {kValueSourceNeedsPattern, "value-source-needs-pattern", only("2.0.5"),
     "`value-source` works only with `rsc-pattern`, and falls back on the `value` itself."},
    {kEarlyRemoteShutdown, "early-remote-shutdown", only("2.0.5"),
     "History that is read later can call off the stop of a remote node that is shutting down."},
    {kCancelRoutedLate, "cancel-routed-late", only("2.0.5"),
     "A cancellation on a remote node goes through the connection's next host."},
    {kFailedResourcesHavePriority, "failed-resources-have-priority", only("2.0.5"),
     "A failed resource adds to its node's priority, for `priority-fencing-delay`."},
    {kMultiplyActiveNeverMigrates, "multiply-active-never-migrates", only("2.0.5"),
     "No live migration is considered for a resource that is active on several nodes."},
    {kUnmanagedNotWatched, "unmanaged-not-watched", only("2.0.5"),
     "An unmanaged resource gets no new monitors for the Stopped role."},
    {kUnmanagedStartOptional, "unmanaged-start-optional", only("2.0.5"),
     "A failed resource in maintenance does not set off the start of its group or clone."},
    {kInheritedInReverse, "inherited-in-reverse", only("2.0.5"),
     "An instance applies the colocations of its clone or bundle from the lowest rank to the highest."},
    {kOnlyPromotedFollowsRole, "only-promoted-follows-role", only("2.0.5"),
     "Only a promoted role's colocation with a role of a promotable clone bears on promotion."},
});
// clang-format on
static_assert(kRules.size() <= Release::kMostRules);

}  // namespace

std::span<const ReleaseRow> release_table() { return kReleases; }

std::span<const RuleRow> rule_table() { return kRules; }

}  // namespace forebeat
