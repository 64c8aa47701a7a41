// The order in which findings are given.

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <tuple>

#include "engine/analysis/validate/checks.h"

namespace forebeat::analysis {
namespace {

// From what can destroy data, through what is down now or will be after one failure, to what only
// disturbs. A code that is not listed takes the place of the empty one.
constexpr auto kByHarm = std::to_array<std::string_view>({
    "fencing-disabled",
    "no-fence-device",
    "watchdog-timeout-without-sbd",
    "shared-fence-target",
    "startup-fencing-disabled",
    "quorum-ignored",
    "watchdog-without-quorum",
    "two-node-misapplied",
    "starts-before-fencing",
    "stop-failure-ignored",
    "multiply-active",
    "unclean-node-not-fenced",
    "no-quorum",
    "all-resources-stopped",
    "order-cycle",
    "impossible-role",
    "agent-needs-setting",
    "storage-not-tied",
    "timeout-exceeded",
    "unfenceable-node",
    "quorum-needs-node",
    "unfencing-fails",
    "fence-race",
    "no-promotable-standby",
    "leftover-agent-constraint",
    "maintenance-left-on",
    "unmanaged-resource",
    "unset-attribute",
    "barred-by-fail-count",
    "leftover-ban",
    "order-without-colocation",
    "no-monitor",
    "no-monitor-for-role",
    "failures-not-recovered",
    "timeout-too-short",
    "recovery-delayed",
    "shutdown-cut-short",
    "",
    "colocation-without-order",
    "clone-not-interleaved",
    "leftover-move",
    "deprecated-value",
    "masked-parameter",
});

std::ptrdiff_t place_of(std::string_view code) {
  const auto* found = std::ranges::find(kByHarm, code);
  return (found != kByHarm.end() ? found : std::ranges::find(kByHarm, "")) - kByHarm.begin();
}

}  // namespace

void rank(std::vector<Finding>& findings) {
  std::map<std::string, std::pair<std::ptrdiff_t, int>, std::less<>> groups;
  for (const Finding& finding : findings) {
    auto& group =
        groups.try_emplace(finding.code, place_of(finding.code), finding.line).first->second;
    group.second = std::min(group.second, finding.line);
  }
  std::ranges::stable_sort(findings, [&](const Finding& a, const Finding& b) {
    return std::tie(b.severity, groups.find(a.code)->second, a.code, a.line) <
           std::tie(a.severity, groups.find(b.code)->second, b.code, b.line);
  });
}

}  // namespace forebeat::analysis
