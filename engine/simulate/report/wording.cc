#include "engine/simulate/report/wording.h"

#include <algorithm>
#include <array>
#include <ctime>
#include <utility>

namespace forebeat::simulate {
namespace {

constexpr auto kExitCodes = std::to_array<std::pair<int, std::string_view>>({
    {0, "OK"},
    {1, "Error occurred"},
    {2, "Invalid parameter"},
    {3, "Unimplemented"},
    {4, "Insufficient privileges"},
    {5, "Not installed"},
    {6, "Not configured"},
    {7, "Not running"},
    {8, "Promoted"},
    {9, "Failed in promoted role"},
    {64, "Incorrect usage"},
    {65, "Invalid data given"},
    {66, "Input file not available"},
    {67, "User does not exist"},
    {68, "Host does not exist"},
    {69, "Necessary service unavailable"},
    {70, "Internal software bug"},
    {71, "Operating system error occurred"},
    {72, "System file not available"},
    {73, "Cannot create output file"},
    {74, "I/O error occurred"},
    {75, "Temporary failure, try again"},
    {76, "Protocol violated"},
    {77, "Insufficient privileges"},
    {78, "Invalid configuration"},
    {100, "Fatal error occurred, will not respawn"},
    {101, "System panic required"},
    {102, "Not connected"},
    {103, "Update was older than existing configuration"},
    {104, "Digest mismatch"},
    {105, "No such object"},
    {106, "Quorum required"},
    {107, "Operation not safe"},
    {108, "Requested item already exists"},
    {109, "Multiple items match request"},
    {110, "Requested item has expired"},
    {111, "Requested item is not yet in effect"},
    {112, "Could not determine status"},
    {113, "Not applicable under current conditions"},
    {114, "DC is not yet elected"},
    {124, "Timeout occurred"},
    {190, "Service is active but might fail soon"},
    {191, "Service is promoted but might fail soon"},
    {193, "No exit status available"},
    {255, "Error occurred"},
});

}  // namespace

std::string_view exit_code_text(int code) {
  for (const auto& [known, text] : kExitCodes) {
    if (known == code) return text;
  }
  return code > 128 && code < 255 ? "Interrupted by signal" : "Unknown exit status";
}

std::string_view execution_status_text(int status) {
  constexpr auto kTexts = std::to_array<std::string_view>(
      {"Done", "Cancelled", "Timed out", "Unsupported", "Error", "Hard error", "Fatal error",
       "Not installed", "Internal communication failure", "Cannot execute now", "No fence device",
       "CIB secrets unavailable", "Unrecognized status (bug?)"});
  return kTexts[std::min(static_cast<std::size_t>(status), kTexts.size() - 1)];
}

// A time too far off for the calendar is shown as its number.
std::string local_time_text(EpochSeconds time, const UtcOffset& utc_offset) {
  const std::time_t seconds = time + (utc_offset ? utc_offset(time) : 0);
  std::tm fields{};
  if (gmtime_r(&seconds, &fields) == nullptr) return std::to_string(seconds);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%a %b %e %H:%M:%S %Y", &fields)};
}

std::string_view score_label_text(ScoreLabel label) {
  constexpr auto kLabels =
      std::to_array<std::string_view>({"pcmk__primitive_assign", "pcmk__group_assign",
                                       "pcmk__clone_assign", "pcmk__bundle_assign"});
  return kLabels[static_cast<std::size_t>(label)];
}

std::string_view state_text(const ResourceStatus& primitive, StatusKind kind) {
  constexpr auto kUnderWay = std::to_array<NameValue>({{"start", "Starting"},
                                                       {"stop", "Stopping"},
                                                       {"promote", "Promoting"},
                                                       {"demote", "Demoting"},
                                                       {"migrate_to", "Migrating"},
                                                       {"migrate_from", "Migrating"}});
  if (kind == StatusKind::kCurrent) {
    for (const auto& [operation, word] : kUnderWay) {
      if (equals_ignoring_case(primitive.pending_operation, operation)) return word;
    }
  }
  return role_name(primitive.role);
}

bool is_monitoring(const ResourceStatus& primitive, StatusKind kind) {
  return kind == StatusKind::kCurrent &&
         equals_ignoring_case(primitive.pending_operation, "monitor");
}

std::string fence_target_text(const Decision& fencing) {
  if (!fencing.launcher) return std::string(fencing.node);
  return concat({fencing.node, " (resource: ", *fencing.launcher, ")"});
}

std::vector<DecisionDetail> details_of(const Decision& decision) {
  const bool shows_roles =
      decision.role >= Role::kUnpromoted || decision.next_role == Role::kPromoted;
  const DecisionDetail role{"role", role_name(decision.role)};
  const DecisionDetail next_role{"next-role", role_name(decision.next_role), true};
  const std::string_view from = decision.from.value_or("");
  const std::string_view to = decision.to.value_or("");

  if (!decision.from) {
    if (shows_roles) return {role, next_role, {"dest", to}};
    return {{"node", to}};
  }
  if (!decision.to) {
    if (shows_roles) return {role, {"node", from}};
    return {{"node", from}};
  }
  if (decision.role != decision.next_role) {
    if (from == to) return {role, next_role, {"source", from}};
    return {role, {"source", from}, next_role, {"dest", to}};
  }
  std::vector<DecisionDetail> details = {{"source", from}};
  if (from != to) details.push_back({"dest", to, true});
  if (shows_roles) details.insert(from == to ? details.begin() : details.end(), role);
  return details;
}

}  // namespace forebeat::simulate
