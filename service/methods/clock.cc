#include "service/methods/clock.h"

#include "engine/base/refusal.h"
#include "engine/simulate/effective_time.h"
#include "engine/world/clock.h"

namespace forebeat::service {

ClusterClock::ClusterClock(std::string_view effective_time, std::string_view time_zone) {
  if (!time_zone.empty()) zone = world::parse_time_zone(time_zone);
  if (effective_time.empty()) return;
  time = world::parse_instant(effective_time, zone.value_or(absl::UTCTimeZone()));
  if (time) return;
  refuse_input("invalid-time", {},
               concat({"the effective time '", effective_time,
                       "' is not ISO 8601, as in 2030-01-31T22:00:00Z"}));
}

Environment ClusterClock::environment(const CallContext& context, const Document& cib) const {
  const EpochSeconds usual =
      simulate::effective_time(cib, std::nullopt, context.wall_clock).now.epoch;
  const DateTime now = world::in_zone(time.value_or(usual), zone.value_or(absl::UTCTimeZone()));
  return {.now = now, .wall_clock = now, .limits = context.limits.work};
}

}  // namespace forebeat::service
