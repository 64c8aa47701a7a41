#include "engine/analysis/explain/failures.h"

#include "engine/analysis/explain/names.h"
#include "engine/analysis/explain/settings.h"
#include "engine/cib/secrets.h"

namespace forebeat::analysis {
namespace {

// Empty if the agent ran to its end, so that its exit code says what went wrong.
std::string_view status_meaning(int status) {
  constexpr int kTimedOut = 2;
  // clang-format off
  switch (status) {
    case kTimedOut:                 return "timed out";
    case op_status::kNotInstalled:  return "its agent is not installed";
    case op_status::kNotConnected:  return "the node's executor could not be reached";
    case op_status::kNoFenceDevice: return "no fence device";
    case op_status::kNoSecrets:     return "its CIB secrets are missing there";
    default:                        return "";
  }
  // clang-format on
}

std::string_view exit_code_meaning(int code) {
  // clang-format off
  switch (code) {
    case rc::kOk:                     return "not in the role expected";
    case rc::kInvalidParameter:       return "a parameter is wrong for that node";
    case rc::kUnimplemented:          return "not implemented by its agent";
    case rc::kInsufficientPrivileges: return "insufficient privileges";
    case rc::kNotInstalled:           return "not installed";
    case rc::kNotConfigured:          return "not configured correctly";
    case rc::kNotRunning:             return "not running";
    case rc::kPromoted:               return "promoted when it should not be";
    case rc::kFailedPromoted:         return "failed while promoted";
    default:                          return "generic error";
  }
  // clang-format on
}

}  // namespace

std::string meaning_of(const HistoryEntry& failure) {
  const std::string_view unfinished = status_meaning(failure.status.value_or(op_status::kDone));
  if (!unfinished.empty()) return std::string(unfinished);
  const int code = failure.exit_code.value_or(1);
  return concat({exit_code_meaning(code), " (exit code ", std::to_string(code), ")"});
}

std::string shown_exit_reason(const WorkingSet& cluster, const Resource& resource,
                              const Element& entry) {
  constexpr std::size_t kLongestReason = 300;
  const std::string_view reason = entry.attribute("exit-reason").value_or("");
  if (reason.empty() || reason.starts_with("Simulated ")) return "";
  // An agent may quote its own command line.
  if (spells_out_secret(reason) || quotes_secret(cluster, resource, reason)) {
    return std::string(kMask);
  }
  return cut_to(kLongestReason, std::string(reason));
}

}  // namespace forebeat::analysis
