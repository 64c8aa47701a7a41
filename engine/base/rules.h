#pragma once

// The ways in which other releases of Pacemaker differ from 3.0.1. rules.cc says what each means
// and which releases have it. Include this only in a .cc file that asks for a rule, so that a new
// rule recompiles little.

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/base/release.h"

namespace forebeat {

enum class Rule : std::uint8_t {
  kFencingNames,
  kPromotedPartnerByAttribute,
  kStricterParsing,
  kUnmanagedParents,
  kNodelessCollectivesHidden,
  kRemoteFencing,
  kNoRemoteFencingOption,
  kSerialFencing,
  kAnonymousByDefault,
  kNoLastRewrite,
  kSeveralLocationRules,
  kLifetime,
  kMoon,
  kPingNodes,
  kOldClasses,
  kRkt,
  kRemoveAfterStop,
  kRestartType,
  kRoleAfterFailure,
  kCanFail,
  kProbeAgain,
  kOverwritingSets,
  kLowestSetWins,
  kOperationRulesSeeNodes,
  kMissingScoreAttribute,
  kLenientRules,
  kEmptyValueIsAbsent,
  kLenientScores,
  kUnreadableScoreIsNegative,
  kAnyOperationCounts,
  kAnyResultCounts,
  kFirstCallCancelled,
  kWholeResourceFailCounts,
  kEntriesWithoutNode,
  kNoFencePolicy,
  kMissingCapacity,
  kPromotionMergesPrimaries,
  kPriorityEffect,
  kGroupPriorityUntouched,
  kInactiveRank,
  kNoGroupLocationsInMerge,
  kOrRulesAddBaseScore,
  kIdRefSeesAll,
  kProviderMustMatch,
  kExpressionNeedsNode,
  kZeroTimeout,
  kFirstValueStays,
  kInjectedCount,
  kInjectedCountIsOne,
  kSingleEarlyAttempt,
  kSelectiveInheritance,
  kCollectiveListsInComparison,
  kSoundBatchAddition,
  kMembersKeepTheirColocations,
  kNoDoubleNegative,
  kNegativeRolesInverted,
  kRestrictionAddsEntries,
  kColocationSets,
  kBundlesBlindToRoles,
  kScoreFromCurrentHost,
  kBundleRecordOrder,
  kNeighboursOnly,
  kSerializeIsPlain,
  kNotifyingGroups,
  kBooleanMembership,
  kOnFailText,
  kCancelByKey,
  kStoredLists,
  kTwoPasses,
  kNoAttenuation,
  kGroupMergedTwice,
  kNoStopBeforeEarlierStart,
  kContainersInterleave,
  kProbeGatesClone,
  kSetGatesByTarget,
  kNodeMaintenance,
  kNoTransientCapacity,
  kExpiredResultsAct,
  kDegradedMonitorsOnly,
  kPendingOutlivesFailure,
  kCleanedTarget,
  kAppendedLists,
  kOutermostGroupMerge,
  kInstanceTies,
  kConnectionsPullContainers,
  kGroupPromotionSum,
  kOnlyStartsBlock,
  kLastMemberStop,
  kMigrationByCallId,
  kOnNodeIgnored,
  kMaintenanceSkipsStoppedMonitors,
  kOldSecureDigest,
  kExtraParametersReload,
  kDigestsForRemotesOnly,
  kMoreCanRecur,
  kDemoteSparesAllOrNone,
  kNoMaskedProbes,
  kExpiryFirst,
  kCapacityNotCreated,
  kNegativeStickiness,
  kCustomHealthIsPassive,
  kNoUnhealthyExemption,
  kNoStopUnexpected,
  kNoBundleUtilization,
  kUncleanNodesGetActions,
  kQuorumAlone,
  kUnmanagedStaysRunnable,
  kNoColocationPastUnmanaged,
  kRunningStartsRunnable,
  kUnmanagedOfflineIsInactive,
  kNoInfluence,
  kPlainReload,
  kFullSecureDigest,
  kParentBeforeDefaults,
  kSetWalkJumps,
  kValueSourceNeedsPattern,
  kEarlyRemoteShutdown,
  kCancelRoutedLate,
  kFailedResourcesHavePriority,
  kMultiplyActiveNeverMigrates,
  kUnmanagedNotWatched,
  kUnmanagedStartOptional,
  kInheritedInReverse,
  kOnlyPromotedFollowsRole,
};

struct RuleRow {
  Rule rule;
  std::string_view name;
  ReleaseSet releases;
  std::string_view summary;  // What those releases do, in Markdown.
  // The feature set that shows that a vendor has backported the change. Empty if none does.
  std::string_view ends_at_feature_set;
};

// The most recent changes first.
std::span<const RuleRow> rule_table();

}  // namespace forebeat
