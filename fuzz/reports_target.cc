#include <cstdlib>

#include "engine/analysis/history/history.h"
#include "engine/archive/choice.h"
#include "engine/base/refusal.h"
#include "fuzz/targets.h"

namespace forebeat {

bool fuzz_reports(std::string_view bytes) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 20;
  const ReadLimits read{.bytes = kMostBytes};
  const WorkLimits work{.steps = 10'000'000, .instances = 1000};
  return !refusal_of([&] {
    reports::Report report({.unpacked_bytes = 16 * kMostBytes, .files = 100, .read = read});
    report.add_bytes("report", "", bytes);
    reports::choose_cib(report);
    const history::Timeline timeline = history::tell(report, {.read = read, .work = work});
    for (const history::Incident& incident : timeline.incidents) {
      if (incident.from > incident.to || incident.cause.description.empty()) std::abort();
    }
  });
}

}  // namespace forebeat
