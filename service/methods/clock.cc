#include "service/methods/clock.h"

#include "engine/base/refusal.h"
#include "engine/simulate/effective_time.h"
#include "engine/world/clock.h"

namespace forebeat::service {

std::optional<EpochSeconds> read_instant(std::string_view what, std::string_view text,
                                         const absl::TimeZone& zone) {
  if (text.empty()) return std::nullopt;
  if (const std::optional<EpochSeconds> time = world::parse_instant(text, zone)) return time;
  refuse_input("invalid-time", {},
               concat({what, " '", text, "' is not ISO 8601, as in 2030-01-31T22:00:00Z"}));
}

ClusterClock::ClusterClock(std::string_view effective_time, std::string_view time_zone) {
  if (!time_zone.empty()) zone = world::parse_time_zone(time_zone);
  time = read_instant("the effective time", effective_time, zone.value_or(absl::UTCTimeZone()));
}

Environment ClusterClock::environment(const CallContext& context, const Document& cib) const {
  const EpochSeconds usual =
      simulate::effective_time(cib, std::nullopt, context.wall_clock).now.epoch;
  const DateTime now = world::in_zone(time.value_or(usual), zone.value_or(absl::UTCTimeZone()));
  return {.now = now, .wall_clock = now, .limits = context.limits.work};
}

}  // namespace forebeat::service
