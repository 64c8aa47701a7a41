#pragma once

// The phrases that must equal Pacemaker's, because people and scripts compare crm_simulate's
// output. These are the ones that the scheduler chooses while it decides. The rest, with the layout
// of the reports, are in engine/simulate/report. Any other message is our own, and may be reworded.

#include <string>
#include <string_view>

#include "engine/base/text.h"

namespace forebeat::pacemaker {

// Why a node is fenced.
inline constexpr std::string_view kLeftTheCluster = "peer is no longer part of the cluster";
inline constexpr std::string_view kUnexpectedlyDown = "peer is unexpectedly down";
inline constexpr std::string_view kNeverSeen = "peer has not been seen by the cluster";
inline constexpr std::string_view kMembershipRefused = "peer failed Pacemaker membership criteria";
inline constexpr std::string_view kFencingRequested = "fencing was requested";
inline constexpr std::string_view kControllerLost = "peer process is no longer available";
inline constexpr std::string_view kUnknownPeerState = "peer was in an unknown state";
inline constexpr std::string_view kPendingTooLong =
    "peer pending timed out on joining the process group";
inline constexpr std::string_view kClusterLacksQuorum = "cluster does not have quorum";
inline constexpr std::string_view kTicketLost = "deadman ticket was lost";
inline constexpr std::string_view kStopUnrunnable = "stop is unrunnable";
inline constexpr std::string_view kNodeUnclean = "node is unclean";
inline constexpr std::string_view kGuestUnclean = "guest is unclean";
inline constexpr std::string_view kConnectionFailed = "remote connection is unrecoverable";
inline constexpr std::string_view kConnectionFailedBeforeProbes = "the connection is unrecoverable";
inline constexpr std::string_view kConnectionFailedWhileUnknown =
    "resources are in unknown state and connection is unrecoverable";
inline constexpr std::string_view kConnectionFailedWhileActive =
    "resources are active but connection is unrecoverable";

// The same, after the id of a resource.
inline constexpr std::string_view kFailedThere = " failed there";
inline constexpr std::string_view kActiveThere = " is thought to be active there";
inline constexpr std::string_view kActiveThereRevocably =
    " is active there (fencing will be revoked if remote connection can be re-established "
    "elsewhere)";

// Why a node is unfenced.
inline constexpr std::string_view kDeviceRedefined = "Device definition changed";
inline constexpr std::string_view kDeviceRestarted = "Device parameters changed";
inline constexpr std::string_view kDeviceRescheduled = "Device parameters changed (reschedule)";
inline constexpr std::string_view kDeviceReloaded = "Device parameters changed (reload)";
inline constexpr std::string_view kRequiredBy = "required by ";

// Why an action is or is not taken, after "due to".
inline constexpr std::string_view kNoQuorum = "no quorum";
inline constexpr std::string_view kQuorumFreeze = "quorum freeze";
inline constexpr std::string_view kNodeAvailability = "node availability";
inline constexpr std::string_view kMultiplyActive = "being multiply active";
inline constexpr std::string_view kDefinitionChange = "resource definition change";
inline constexpr std::string_view kColocationWith = "colocation with ";
inline constexpr std::string_view kRequired = "required";
inline constexpr std::string_view kUnrunnable = "unrunnable";
inline constexpr std::string_view kUnmigratable = "unmigrateable";

// Notices that are printed among the scores.
inline std::string private_change_notice(std::string_view interval, std::string_view operation,
                                         std::string_view resource, std::string_view node,
                                         MaybeText transition_magic) {
  return concat({"Only 'private' parameters to ", interval, "-interval ", operation, " for ",
                 resource, " on ", node, " changed: ", transition_magic.value_or("(null)")});
}
inline std::string private_device_change_notice(std::string_view device, std::string_view node) {
  return concat({"Only 'private' parameters to ", device, " for unfencing ", node, " changed"});
}
inline std::string device_digest_notice(std::string_view device, std::string_view node,
                                        std::string_view digest) {
  return concat(
      {"Parameters to ", device, " for unfencing ", node, " changed, try '", digest, "'"});
}
inline std::string unfencing_notice(std::string_view device, std::string_view node) {
  return concat(
      {"notice: Unfencing node ", node, " because the definition of ", device, " changed"});
}

}  // namespace forebeat::pacemaker
