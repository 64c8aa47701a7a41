#pragma once

#include <optional>
#include <string_view>

#include "engine/base/values.h"

namespace forebeat {

// An instant, with the UTC offset in which its calendar fields are read.
struct DateTime {
  EpochSeconds epoch = 0;
  int utc_offset_seconds = 0;
};

// Reads the ISO 8601 forms that Pacemaker does. `wall_clock` supplies the date of a bare time of
// day, and the offset of a time that names none.
std::optional<DateTime> parse_date_time(std::string_view text, const DateTime& wall_clock);

}  // namespace forebeat
