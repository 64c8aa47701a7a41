#include "engine/base/values.h"

#include <algorithm>
#include <charconv>
#include <climits>

namespace forebeat {
namespace {

constexpr std::int64_t kSecondsPerDay = 86'400;

struct LeadingInteger {
  std::int64_t value = 0;
  bool out_of_range = false;
  std::string_view rest;
};

std::string_view skip_spaces(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

std::optional<LeadingInteger> leading_integer(std::string_view text) {
  text = skip_spaces(text);
  if (text.size() > 1 && text[0] == '+' && is_digit(text[1])) text.remove_prefix(1);
  LeadingInteger number;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number.value);
  if (error == std::errc::invalid_argument) return std::nullopt;
  number.out_of_range = error == std::errc::result_out_of_range;
  if (number.out_of_range) number.value = text.front() == '-' ? INT64_MIN : INT64_MAX;
  number.rest = text.substr(end - text.data());
  return number;
}

// Nearly every number in a history is a few digits and nothing else, which needs none of that care.
// Returns how many digits it read, or 0 if the number is of another sort.
std::size_t read_few_digits(std::string_view text, std::int64_t& value) {
  constexpr std::size_t kTooMany = 18;
  std::size_t count = 0;
  for (value = 0; count < text.size() && is_digit(text[count]); ++count) {
    if (count == kTooMany) return 0;
    value = (value * 10) + (text[count] - '0');
  }
  return count;
}

std::int64_t saturating_product(std::int64_t number, std::int64_t factor) {
  if (number > INT64_MAX / factor) return INT64_MAX;
  if (number < INT64_MIN / factor) return INT64_MIN;
  return number * factor;
}

bool fits_int(std::int64_t number) { return number >= INT_MIN && number <= INT_MAX; }

// The amounts of an ISO 8601 duration.
class IsoAmounts {
 public:
  bool add(std::int64_t amount, char letter, bool in_time) {
    if (!fits_int(amount)) return false;
    switch (letter) {
      case 'Y':
        years_ = amount;
        return true;
      case 'M':
        if (in_time) return fits_int(seconds_ += amount * 60);
        months_ = amount;
        return true;
      case 'W':
        return fits_int(days_ += amount * 7);
      case 'D':
        return fits_int(days_ += amount);
      case 'H':
        return fits_int(seconds_ += amount * 3600);
      case 'S':
        return fits_int(seconds_ += amount);
      default:
        return false;
    }
  }

  bool empty() const { return years_ == 0 && months_ == 0 && days_ == 0 && seconds_ == 0; }

  // Pacemaker counts days and years from 1, as in a date, and so loses one of each: P1D is 0.
  std::int64_t total_seconds() const {
    const std::int64_t days = (std::max<std::int64_t>(years_ - 1, 0) * 365) +
                              (std::max<std::int64_t>(months_, 0) * 30) +
                              std::max<std::int64_t>(days_ - 1, 0);
    return (days * kSecondsPerDay) + seconds_;
  }

 private:
  std::int64_t years_ = 0;
  std::int64_t months_ = 0;
  std::int64_t days_ = 0;
  std::int64_t seconds_ = 0;
};

// `text` is what follows the P.
std::optional<IntervalMs> parse_iso_interval(std::string_view text) {
  IsoAmounts amounts;
  bool in_time = false;
  while (!text.empty() && !is_space(text.front()) && text.front() != '/') {
    if (text.front() == 'T') {
      in_time = true;
    } else {
      const std::optional<std::int64_t> amount = take_integer(text);
      if (!amount || text.empty() || !amounts.add(*amount, text.front(), in_time)) {
        return std::nullopt;
      }
    }
    text.remove_prefix(1);
  }
  if (amounts.empty() || amounts.total_seconds() < 0) return std::nullopt;
  return std::min<std::int64_t>(amounts.total_seconds(), UINT32_MAX / 1000) * 1000;
}

// Takes a number and the dot after it. From a stray character on, everything counts as zeros.
std::int64_t take_version_piece(std::string_view& text) {
  const std::int64_t piece = take_integer(text).value_or(0);
  text = text.starts_with('.') ? text.substr(1) : std::string_view();
  return piece;
}

}  // namespace

std::optional<std::int64_t> parse_integer(MaybeText text) {
  if (!text) return std::nullopt;
  if (std::int64_t value = 0; read_few_digits(*text, value) > 0) return value;
  const std::optional<LeadingInteger> number = leading_integer(*text);
  if (!number || number->out_of_range) return std::nullopt;
  return number->value;
}

std::optional<std::int64_t> take_integer(std::string_view& text) {
  std::int64_t value = 0;
  if (const std::size_t digits = read_few_digits(text, value)) {
    text.remove_prefix(digits);
    return value;
  }
  const std::optional<LeadingInteger> number = leading_integer(text);
  if (!number) return std::nullopt;
  text = number->rest;
  return number->value;
}

int parse_bounded_integer(MaybeText text, int minimum) {
  std::string_view rest = text.value_or("");
  const std::int64_t number = take_integer(rest).value_or(minimum);
  return static_cast<int>(std::clamp<std::int64_t>(number, minimum, INT_MAX));
}

std::optional<bool> parse_boolean(MaybeText text) {
  if (!text) return std::nullopt;
  for (const std::string_view word : {"true", "1", "on", "yes", "y"}) {
    if (equals_ignoring_case(text, word)) return true;
  }
  for (const std::string_view word : {"false", "0", "off", "no", "n"}) {
    if (equals_ignoring_case(text, word)) return false;
  }
  return std::nullopt;
}

std::optional<std::int64_t> parse_time_span(MaybeText text) {
  std::string_view rest = text.value_or("");
  const std::optional<std::int64_t> number = take_integer(rest);
  if (!number) return std::nullopt;
  rest.remove_prefix(std::min(rest.find_first_not_of("0123456789."), rest.size()));
  const std::string unit = lower_case(skip_spaces(rest).substr(0, 2));
  if (unit.empty() || unit[0] == 's') return saturating_product(*number, 1000);
  if (unit == "ms") return number;
  if (unit == "us") return *number / 1000;
  if (unit[0] == 'm') return saturating_product(*number, 60'000);
  if (unit[0] == 'h') return saturating_product(*number, 3'600'000);
  return std::nullopt;
}

std::optional<IntervalMs> parse_interval(MaybeText text) {
  if (!text) return 0;
  if (text->starts_with('P')) return parse_iso_interval(text->substr(1));
  const std::optional<std::int64_t> span = parse_time_span(text);
  if (!span || *span < 0) return std::nullopt;
  return std::min<std::int64_t>(*span, UINT32_MAX);
}

std::int64_t to_seconds(IntervalMs interval) {
  if (interval == 0) return 0;
  return std::max<std::int64_t>((std::int64_t{interval} + 500) / 1000, 1);
}

std::string interval_text(IntervalMs interval) {
  if (interval == 0) return "0s";
  std::string text;
  const auto take_unit = [&](IntervalMs unit, std::string_view suffix) {
    if (interval >= unit) text.append(std::to_string(interval / unit)).append(suffix);
    interval %= unit;
  };
  take_unit(86'400'000, "d");
  take_unit(3'600'000, "h");
  take_unit(60'000, "m");
  if (interval > 1000 && interval % 1000 != 0) {
    take_unit(1000, ".");
    return text.append(std::to_string(1000 + interval), 1).append("s");
  }
  take_unit(1000, "s");
  take_unit(1, "ms");
  return text;
}

int compare_versions(std::string_view a, std::string_view b) {
  if (a.empty() != b.empty()) return a.empty() ? -1 : 1;
  while (!a.empty() || !b.empty()) {
    const std::int64_t a_piece = take_version_piece(a);
    const std::int64_t b_piece = take_version_piece(b);
    if (a_piece != b_piece) return a_piece < b_piece ? -1 : 1;
  }
  return 0;
}

}  // namespace forebeat
