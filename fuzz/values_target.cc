#include <cstdlib>

#include "engine/base/date_time.h"
#include "engine/base/refusal.h"
#include "engine/base/score.h"
#include "engine/base/values.h"
#include "engine/cib/pattern.h"
#include "fuzz/targets.h"

namespace forebeat {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

// The integers in the text become the fields.
Duration duration_from(std::string_view text) {
  Duration duration;
  for (int* field : {&duration.years, &duration.months, &duration.weeks, &duration.days,
                     &duration.hours, &duration.minutes, &duration.seconds}) {
    *field = static_cast<int>(take_integer(text).value_or(0));
  }
  return duration;
}

bool fuzz_date(std::string_view text, std::string_view amounts) {
  const std::optional<DateTime> time = parse_date_time(text, {1'800'000'000, -3600});
  if (!time) return false;
  const DateTime later = add_duration(*time, duration_from(amounts));
  require(compare_times(*time, later) == -compare_times(later, *time));
  const CalendarFields fields = calendar_fields(later);
  require(fields.week >= 1 && fields.week <= 53 && fields.weekday >= 1 && fields.weekday <= 7);
  if (const std::optional<DateTime> again = parse_date_time(utc_text(time->epoch), {})) {
    require(again->epoch == time->epoch || time->epoch < 0);
  }
  return true;
}

int sign(int number) { return static_cast<int>(number > 0) - static_cast<int>(number < 0); }

}  // namespace

// The first line is the value; the rest is what it is added to, compared with or matched against.
bool fuzz_values(std::string_view bytes) {
  const std::string_view value = bytes.substr(0, bytes.find('\n'));
  const std::string_view other = bytes.substr(value.size());
  require(sign(compare_versions(value, other)) == -sign(compare_versions(other, value)));
  require(sign(compare_naturally(value, other)) == -sign(compare_naturally(other, value)));
  if (const std::optional<Score> score = parse_score(value)) {
    require(parse_score(score_text(*score)) == score);
  }
  const std::optional<IntervalMs> interval = parse_interval(value);
  if (interval) require(!interval_text(*interval).empty());
  bool matches = false;
  refusal_of([&] {
    const auto pattern = Pattern::compile(value, {});
    matches = pattern && pattern->search(other);
  });
  return fuzz_date(value, other) || interval || matches;
}

}  // namespace forebeat
