#pragma once

#include <cstdint>
#include <string>

#include "engine/base/date_time.h"
#include "engine/cib/document.h"

namespace forebeat::simulate {

// The time by which rules and expiry are judged, and where it came from.
struct EffectiveTime {
  enum class Origin : std::uint8_t { kWallClock, kExecutionDate, kRequested };

  DateTime now;
  Origin origin = Origin::kWallClock;
  std::string requested;
  bool unreadable = false;  // The requested time is not a date, so `now` is the wall clock.
};

// The requested time, or else the CIB's execution-date, or else the wall clock.
EffectiveTime effective_time(const Document& cib, MaybeText requested, const DateTime& wall_clock);

}  // namespace forebeat::simulate
