#include <array>
#include <climits>
#include <string>
#include <utility>

#include "engine/base/rules.h"
#include "engine/cib/conditions.h"

namespace forebeat {
namespace {

struct Range {
  std::int64_t low = INT64_MIN;
  std::int64_t high = INT64_MAX;
};

// N, N-M, N- or -M.
std::optional<Range> parse_range(std::string_view text) {
  Range range;
  if (text.empty() || text == "-") return std::nullopt;
  if (!text.starts_with('-')) {
    const std::optional<std::int64_t> low = take_integer(text);
    if (!low) return std::nullopt;
    if (text.empty()) return Range{*low, *low};
    if (!text.starts_with('-')) return std::nullopt;
    range.low = *low;
  }
  text.remove_prefix(1);
  if (const std::optional<std::int64_t> high = take_integer(text)) range.high = *high;
  if (!text.empty()) return std::nullopt;
  return range;
}

// From 0, the new moon, to 7.
int phase_of_moon(const CalendarFields& date) {
  const std::int64_t golden_number = (date.year % 19) + 1;
  std::int64_t epact = ((11 * golden_number) + 18) % 30;
  if (epact == 24 || (epact == 25 && golden_number > 11)) ++epact;
  return static_cast<int>(((((date.day_of_year + epact) * 6) + 11) % 177) / 22 % 8);
}

std::optional<Duration> parse_duration(const Element& element, bool lenient) {
  Duration duration;
  const std::array<std::pair<std::string_view, int*>, 7> fields = {
      {{"years", &duration.years},
       {"months", &duration.months},
       {"weeks", &duration.weeks},
       {"days", &duration.days},
       {"hours", &duration.hours},
       {"minutes", &duration.minutes},
       {"seconds", &duration.seconds}}};
  for (const auto& [name, field] : fields) {
    const std::optional<std::int64_t> amount = parse_integer(element.attribute(name).value_or("0"));
    if (amount && *amount >= INT_MIN && *amount <= INT_MAX) {
      *field = static_cast<int>(*amount);
    } else if (!lenient) {
      return std::nullopt;
    }
  }
  return duration;
}

class DateExpression {
 public:
  DateExpression(const Element& element, const DateTime& now, const DateTime& wall_clock,
                 const Release& release, Diagnostics& diagnostics)
      : element_(element),
        now_(now),
        wall_clock_(wall_clock),
        release_(release),
        diagnostics_(diagnostics) {}

  DateVerdict evaluate() const {
    const std::string_view operation = element_.attribute("operation").value_or("in_range");
    if (equals_ignoring_case(operation, "in_range")) return in_range();
    if (equals_ignoring_case(operation, "gt")) return after_start();
    if (equals_ignoring_case(operation, "lt")) return before_end();
    if (equals_ignoring_case(operation, "date_spec")) return matches_specification();
    return fault("its operation is unknown");
  }

 private:
  bool lenient() const { return release_.has(Rule::kLenientRules); }

  DateVerdict fault(std::string_view cause) const {
    return {reject_condition(element_, cause, diagnostics_)};
  }

  std::optional<DateTime> bound(std::string_view name) const {
    const MaybeText text = element_.attribute(name);
    return text ? parse_configured_date(*text, wall_clock_, release_) : std::nullopt;
  }

  DateVerdict in_range() const {
    const std::optional<DateTime> start = bound("start");
    std::optional<DateTime> end = bound("end");
    if (!start && element_.attribute("start") && !lenient())
      return fault("its start is not a valid date");
    if (!end && element_.attribute("end") && !lenient())
      return fault("its end is not a valid date");
    if (!start && !end) return fault("it has neither start nor end");
    if (const Element* length = element_.child("duration"); length != nullptr && start && !end) {
      const std::optional<Duration> duration = parse_duration(*length, lenient());
      if (!duration) return fault("its duration is invalid");
      end = add_duration(*start, *duration);
    }
    if (start && compare_times(now_, *start) < 0) return {false, start->epoch};
    if (!end) return {true};
    if (compare_times(now_, *end) > 0) return {false};
    return {true, end->epoch + 1};
  }

  DateVerdict after_start() const {
    const std::optional<DateTime> start = bound("start");
    if (!start) return fault("its start is not a valid date");
    if (compare_times(now_, *start) > 0) return {true};
    return {false, start->epoch + 1};
  }

  DateVerdict before_end() const {
    const std::optional<DateTime> end = bound("end");
    if (!end) return fault("its end is not a valid date");
    if (compare_times(now_, *end) < 0) return {true, end->epoch};
    return {false};
  }

  DateVerdict matches_specification() const {
    const Element* const specification = element_.child("date_spec");
    if (specification == nullptr) return fault("it has no date_spec");
    const CalendarFields now = calendar_fields(now_);
    const std::array<std::pair<std::string_view, std::int64_t>, 11> fields = {
        {{"years", now.year},
         {"months", now.month},
         {"monthdays", now.day},
         {"hours", now.hour},
         {"minutes", now.minute},
         {"seconds", now.second},
         {"yeardays", now.day_of_year},
         {"weekyears", now.week_year},
         {"weeks", now.week},
         {"weekdays", now.weekday},
         {"moon", phase_of_moon(now)}}};
    bool passes = true;
    for (const auto& [name, value] : fields) {
      if (name == "moon" && !release_.has(Rule::kMoon)) continue;
      const MaybeText text = specification->attribute(name);
      const std::optional<Range> range = text ? parse_range(*text) : Range{};
      if (!range && lenient()) continue;
      if (!range) return fault(concat({"its ", name, " is not a number or a range"}));
      passes = passes && value >= range->low && value <= range->high;
    }
    return {passes};
  }

  const Element& element_;
  const DateTime& now_;
  const DateTime& wall_clock_;
  const Release& release_;
  Diagnostics& diagnostics_;
};

}  // namespace

std::optional<DateTime> parse_configured_date(std::string_view text, const DateTime& wall_clock,
                                              const Release& release) {
  if (!release.has(Rule::kStricterParsing)) return parse_date_time(text, wall_clock);
  if (!text.empty() && text.find_first_of("T ") == text.size() - 1) return std::nullopt;
  // 3.0.1 sees an offset only after a space.
  const std::size_t sign = text.find_first_of("+-", text.find_first_of("T: "));
  std::string spaced(text);
  if (sign != std::string_view::npos && is_digit(text[sign - 1])) spaced.insert(sign, " ");
  return parse_date_time(spaced, wall_clock);
}

DateVerdict evaluate_date_expression(const Element& expression, const DateTime& now,
                                     const DateTime& wall_clock, const Release& release,
                                     Diagnostics& diagnostics) {
  return DateExpression(expression, now, wall_clock, release, diagnostics).evaluate();
}

}  // namespace forebeat
