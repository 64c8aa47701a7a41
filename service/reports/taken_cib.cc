#include "service/reports/taken_cib.h"

#include "engine/archive/choice.h"
#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "engine/world/clock.h"
#include "engine/world/quorum/corosync_conf.h"

namespace forebeat::service {
namespace {

Diagnostic warning(std::string message) {
  return {.severity = Severity::kWarning, .code = "damaged-file", .message = std::move(message)};
}

}  // namespace

TakenCib take_cib(const reports::Report& report, const InputChoice& choice,
                  const Executor& executor) {
  const absl::TimeZone zone =
      choice.time_zone.empty() ? absl::UTCTimeZone() : world::parse_time_zone(choice.time_zone);
  const reports::Choice chosen = reports::choose_cib(
      report, {choice.input, world::parse_instant(choice.input, zone)}, executor);
  TakenCib taken{.name = chosen.cib->name, .bytes = std::string(chosen.cib->bytes())};
  taken.notes.push_back({.severity = Severity::kNote,
                         .code = "report-input",
                         .message = concat({"using ", taken.name, " (", chosen.why, ")"})});
  for (const std::string& doubt : chosen.doubts) taken.notes.push_back(warning(doubt));
  if (chosen.corosync == nullptr || !choice.wants_corosync) return taken;

  const std::string& name = chosen.corosync->name;
  if (const auto flaw = refusal_of([&] { world::read_corosync_conf(chosen.corosync->bytes()); })) {
    taken.notes.push_back(warning(concat({name, " is not used: ", flaw->what()})));
    return taken;
  }
  taken.corosync = chosen.corosync->bytes();
  taken.notes.front().message += concat({", with ", name});
  return taken;
}

void refuse_input_without_report() {
  refuse_input("not-a-report", {},
               "--input picks a file of a report archive or folder, but this is a single CIB");
}

}  // namespace forebeat::service
