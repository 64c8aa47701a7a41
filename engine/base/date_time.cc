#include "engine/base/date_time.h"

#include <algorithm>
#include <array>
#include <climits>

#include "absl/time/civil_time.h"

namespace forebeat {
namespace {

constexpr int kSecondsPerDay = 86'400;
constexpr absl::CivilSecond kEpoch(1970, 1, 1, 0, 0, 0);
// Far beyond any date that can be written, and far from overflow.
constexpr EpochSeconds kFarthestTime = EpochSeconds{1} << 60;

absl::CivilSecond local_time(const DateTime& time) {
  return kEpoch + (std::clamp(time.epoch, -kFarthestTime, kFarthestTime) + time.utc_offset_seconds);
}

DateTime make_time(absl::CivilDay day, std::int64_t seconds, int offset) {
  return {(absl::CivilSecond(day) - kEpoch) + seconds - offset, offset};
}

int iso_weekday(absl::CivilDay day) { return static_cast<int>(absl::GetWeekday(day)) + 1; }

// A week belongs to the year of its Thursday.
absl::CivilDay thursday_of(absl::CivilDay day) { return day + (4 - iso_weekday(day)); }

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

void skip_spaces(std::string_view& text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
}

// As scanf does, it skips spaces and counts a sign in the width: "10 +02" is 10, +0 and 2.
std::optional<std::int64_t> take_number(std::string_view& text,
                                        std::size_t width = std::string_view::npos) {
  skip_spaces(text);
  std::string_view rest = text.substr(0, width);
  const std::size_t size = rest.size();
  const std::optional<std::int64_t> number = take_integer(rest);
  text.remove_prefix(size - rest.size());
  if (!number) return std::nullopt;
  return std::clamp<std::int64_t>(*number, -1, std::int64_t{INT_MAX} + 1);
}

std::optional<absl::CivilDay> calendar_date(std::int64_t year, std::int64_t month,
                                            std::int64_t day) {
  const absl::CivilDay date(year, month, day);
  if (date.year() != year || date.month() != month || date.day() != day) return std::nullopt;
  return date;
}

std::optional<absl::CivilDay> ordinal_date(std::int64_t year, std::int64_t day) {
  const absl::CivilDay date(year, 1, day);
  if (date.year() != year) return std::nullopt;
  return date;
}

// `text` is what follows the W.
std::optional<absl::CivilDay> parse_week_date(std::int64_t year, std::string_view text) {
  const std::int64_t week = take_number(text).value_or(0);
  const std::int64_t weekday = take(text, "-") ? take_number(text).value_or(0) : 0;
  const absl::CivilDay thursday = thursday_of(absl::CivilDay(year, 1, 4)) + ((week - 1) * 7);
  if (thursday.year() != year || weekday < 1 || weekday > 7) return std::nullopt;
  return thursday + (weekday - 4);
}

std::optional<absl::CivilDay> parse_compact_date(std::string_view text) {
  const std::int64_t year = take_number(text, 4).value_or(0);
  const std::int64_t month = take_number(text, 2).value_or(0);
  return calendar_date(year, month, take_number(text, 2).value_or(0));
}

std::optional<absl::CivilDay> parse_date(std::string_view text) {
  std::string_view rest = text;
  const std::int64_t year = take_number(rest).value_or(0);
  if (year < 1) return std::nullopt;
  if (!take(rest, "-")) return parse_compact_date(text);
  if (year > INT_MAX) return std::nullopt;
  if (take(rest, "W")) return parse_week_date(year, rest);
  const std::int64_t second = take_number(rest).value_or(0);
  const std::optional<std::int64_t> third = take(rest, "-") ? take_number(rest) : std::nullopt;
  return third ? calendar_date(year, second, *third) : ordinal_date(year, second);
}

// H:M:S, H:M or up to three pairs of digits, as seconds.
std::optional<int> parse_clock(std::string_view text) {
  skip_spaces(text);
  if (text.empty()) return 0;
  std::string_view after_hours = text;
  if (!take_number(after_hours)) return std::nullopt;
  const bool has_colons = take(after_hours, ":") && take_number(after_hours);
  std::array<std::int64_t, 3> parts{};
  for (std::int64_t& part : parts) {
    const std::optional<std::int64_t> number =
        take_number(text, has_colons ? std::string_view::npos : 2);
    part = number.value_or(0);
    if (part < 0) return std::nullopt;
    if (!number || (has_colons && !take(text, ":"))) break;
  }
  const auto [hours, minutes, seconds] = parts;
  const std::int64_t total = (hours * 3600) + (minutes * 60) + seconds;
  if (minutes > 59 || seconds > 59 || total > kSecondsPerDay) return std::nullopt;
  return static_cast<int>(total);
}

// Pacemaker 3.0.1 sees an offset only after a space, so the one in 10:00+02:00 is ignored.
std::optional<int> parse_offset(std::string_view time, int local_offset) {
  if (time.find('Z') != std::string_view::npos) return 0;
  const std::size_t space = time.find(' ');
  if (space == std::string_view::npos) return local_offset;
  std::string_view text = time.substr(space);
  skip_spaces(text);
  const bool negative = take(text, "-");
  if (!negative && !take(text, "+") && (text.empty() || !is_digit(text.front()))) return 0;
  const std::optional<int> offset = parse_clock(text);
  if (!offset) return std::nullopt;
  return negative ? -*offset : *offset;
}

std::optional<DateTime> parse_time_on(absl::CivilDay day, std::string_view text, int local_offset) {
  if (text.empty()) return make_time(day, 0, 0);
  const std::optional<int> seconds = parse_clock(text);
  const std::optional<int> offset = parse_offset(text, local_offset);
  if (!seconds || !offset) return std::nullopt;
  return make_time(day, *seconds, *offset);
}

// Years keep the day's number within the year; months keep the day of the month if they can.
absl::CivilDay add_days(absl::CivilDay day, const Duration& duration) {
  day = absl::CivilDay(day.year() + duration.years, 1, absl::GetYearDay(day));
  const absl::CivilMonth month = absl::CivilMonth(day) + duration.months;
  day = std::min(absl::CivilDay(month) + (day.day() - 1), absl::CivilDay(month + 1) - 1);
  return day + ((std::int64_t{duration.weeks} * 7) + duration.days);
}

// Whether the time, once converted to UTC, reads 24:00:00.
bool ends_utc_day(const DateTime& time) {
  if (time.utc_offset_seconds == 0) return time.ends_day;
  return time.utc_offset_seconds < 0 && time.epoch % kSecondsPerDay == 0;
}

}  // namespace

std::optional<DateTime> parse_date_time(std::string_view text, const DateTime& wall_clock) {
  const int local_offset = wall_clock.utc_offset_seconds;
  if (take(text, "T") || (text.size() > 2 && text[2] == ':')) {
    return parse_time_on(absl::CivilDay(local_time(wall_clock)), text, local_offset);
  }
  const std::size_t separator = std::min(text.find_first_of("T "), text.size());
  if (equals_ignoring_case(text.substr(0, text.find_first_of("/ ")), "epoch")) return DateTime{};
  const std::optional<absl::CivilDay> day = parse_date(text);
  if (!day) return std::nullopt;
  if (text.find_first_not_of("0123456789-W") != separator) return make_time(*day, 0, 0);
  return parse_time_on(*day, text.substr(separator + 1), local_offset);
}

DateTime add_duration(const DateTime& start, const Duration& duration) {
  const absl::CivilSecond local = local_time(start);
  const absl::CivilDay day(local);
  std::int64_t seconds = local - absl::CivilSecond(day);
  bool ends_day = false;
  for (const std::int64_t step :
       {std::int64_t{duration.hours} * 3600, std::int64_t{duration.minutes} * 60,
        std::int64_t{duration.seconds}}) {
    seconds += step;
    if (step != 0) ends_day = step > 0 && seconds % kSecondsPerDay == 0;
  }
  DateTime end = make_time(add_days(day, duration), seconds, start.utc_offset_seconds);
  end.ends_day = ends_day;
  return end;
}

int compare_times(const DateTime& a, const DateTime& b) {
  if (a.epoch != b.epoch) return a.epoch < b.epoch ? -1 : 1;
  return static_cast<int>(ends_utc_day(b)) - static_cast<int>(ends_utc_day(a));
}

CalendarFields calendar_fields(const DateTime& time) {
  const absl::CivilSecond local = local_time(time);
  const absl::CivilDay day(local);
  const absl::CivilDay thursday = thursday_of(day);
  return {.year = local.year(),
          .month = local.month(),
          .day = local.day(),
          .hour = local.hour(),
          .minute = local.minute(),
          .second = local.second(),
          .day_of_year = absl::GetYearDay(day),
          .week_year = thursday.year(),
          .week = ((absl::GetYearDay(thursday) - 1) / 7) + 1,
          .weekday = iso_weekday(day)};
}

std::string utc_text(EpochSeconds time) {
  std::string text = absl::FormatCivilTime(local_time({time}));
  std::replace(text.begin(), text.end(), 'T', ' ');
  return text + 'Z';
}

}  // namespace forebeat
