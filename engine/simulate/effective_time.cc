#include "engine/simulate/effective_time.h"

namespace forebeat::simulate {

EffectiveTime effective_time(const Document& cib, MaybeText requested, const DateTime& wall_clock) {
  if (requested) {
    const std::optional<DateTime> time = parse_date_time(*requested, wall_clock);
    return {time.value_or(wall_clock), EffectiveTime::Origin::kRequested, std::string(*requested),
            !time};
  }
  const EpochSeconds date = parse_integer(cib.root().attribute("execution-date")).value_or(0);
  if (date == 0) return {wall_clock};
  return {DateTime{date}, EffectiveTime::Origin::kExecutionDate};
}

}  // namespace forebeat::simulate
