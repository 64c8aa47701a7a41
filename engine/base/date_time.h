#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/values.h"

namespace forebeat {

// An instant, with the UTC offset in which its calendar fields are read.
struct DateTime {
  EpochSeconds epoch = 0;
  int utc_offset_seconds = 0;
  // A midnight that arithmetic left as 24:00:00 of the day before.
  bool ends_day = false;
};

struct Duration {
  int years = 0;
  int months = 0;
  int weeks = 0;
  int days = 0;
  int hours = 0;
  int minutes = 0;
  int seconds = 0;
};

struct CalendarFields {
  std::int64_t year = 0;
  int month = 0;
  int day = 0;
  int hour = 0;
  int minute = 0;
  int second = 0;
  int day_of_year = 0;
  std::int64_t week_year = 0;  // This and the next two count as in ISO 8601: Monday is 1.
  int week = 0;
  int weekday = 0;
};

// Reads the ISO 8601 forms that Pacemaker does. `wall_clock` supplies the date of a bare time of
// day, and the offset of a time that names none.
std::optional<DateTime> parse_date_time(std::string_view text, const DateTime& wall_clock);

DateTime add_duration(const DateTime& start, const Duration& duration);

// Returns <0, 0 or >0. As in Pacemaker, 24:00:00 comes just before 00:00:00 of the next day.
int compare_times(const DateTime& a, const DateTime& b);

// In the time's own offset.
CalendarFields calendar_fields(const DateTime& time);

// "2030-01-31 10:00:00Z".
std::string utc_text(EpochSeconds time);

}  // namespace forebeat
