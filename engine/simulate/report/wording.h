#pragma once

// The words that Pacemaker's text and XML reports share.

#include <string>
#include <string_view>
#include <vector>

#include "engine/model/listing.h"
#include "engine/outcome/cluster_status.h"
#include "engine/outcome/decision.h"
#include "engine/simulate/report/report_options.h"

namespace forebeat::simulate {

// Of an agent's or a program's exit code: "Not running".
std::string_view exit_code_text(int code);
// Of an op-status: "Timed out".
std::string_view execution_status_text(int status);

// "Thu Jan 15 12:00:00 2026"
std::string local_time_text(EpochSeconds time, const UtcOffset& utc_offset);

// "pcmk__clone_assign"
std::string_view score_label_text(ScoreLabel label);
inline constexpr std::string_view kAssignmentLabel = "pcmk__assign_resource";

// The revised status ignores operations that are in flight.
enum class StatusKind : std::uint8_t { kCurrent, kRevised };

// A primitive's role, or what is under way: "Started", "Promoting".
std::string_view state_text(const ResourceStatus& primitive, StatusKind kind);
bool is_monitoring(const ResourceStatus& primitive, StatusKind kind);

// "node1", "guest1 (resource: vm1)".
std::string fence_target_text(const Decision& fencing);

// One piece of what a decision says between its parentheses.
struct DecisionDetail {
  std::string_view xml_name;
  std::string_view value;
  bool after_arrow = false;
};
std::vector<DecisionDetail> details_of(const Decision& decision);

}  // namespace forebeat::simulate
