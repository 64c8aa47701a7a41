#include "engine/base/words.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "engine/base/refusal.h"
#include "engine/base/suggestion.h"
#include "engine/base/text.h"

namespace forebeat {
namespace {

constexpr EpochSeconds kMinute = 60;
constexpr EpochSeconds kHour = 60 * kMinute;
constexpr EpochSeconds kDay = 24 * kHour;
constexpr EpochSeconds kLongest = 3660 * kDay;

constexpr auto kUnits = std::to_array<std::pair<std::string_view, EpochSeconds>>({
    {"", 1},
    {"s", 1},
    {"sec", 1},
    {"m", kMinute},
    {"min", kMinute},
    {"h", kHour},
    {"hr", kHour},
    {"d", kDay},
    {"w", 7 * kDay},
});

}  // namespace

std::vector<std::string_view> split_text(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  std::size_t start = text.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const std::size_t end = text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

TextParts split_once(std::string_view text, char separator) {
  const std::size_t place = text.find(separator);
  if (place == std::string_view::npos) return {text, std::nullopt};
  return {text.substr(0, place), text.substr(place + 1)};
}

std::string list_text(std::span<const std::string> items, std::size_t most) {
  const std::size_t shown = items.size() <= most ? items.size() : most - 1;
  std::string text;
  for (std::size_t index = 0; index < shown; ++index) {
    if (index > 0) text += index + 1 == items.size() ? " and " : ", ";
    text += items[index];
  }
  if (shown < items.size())
    text += concat({" and ", std::to_string(items.size() - shown), " more"});
  return text;
}

std::string few_names(std::span<const std::string> names) { return list_text(names, kFewNames); }

std::string clause_about(std::span<const std::string> names, std::string_view one,
                         std::string_view several) {
  return concat({few_names(names), " ", names.size() == 1 ? one : several});
}

std::string count_text(std::size_t count, std::string_view noun) {
  return concat({std::to_string(count), " ", noun, count == 1 ? "" : "s"});
}

void refuse_unknown(std::string_view what, std::string_view name,
                    std::span<const std::string_view> known, int line) {
  refuse_input(
      concat({"unknown-", what}), {.line = line},
      concat({"there is no ", what, " '", abridged(name), "'", did_you_mean(name, known)}));
}

std::optional<EpochSeconds> parse_duration_text(std::string_view text) {
  EpochSeconds total = 0;
  do {
    std::uint32_t amount = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), amount);
    text.remove_prefix(end - text.data());
    std::string unit = lower_case(text.substr(0, text.find_first_of("0123456789")));
    text.remove_prefix(unit.size());
    std::erase(unit, ' ');
    const auto* known =
        std::ranges::find(kUnits, unit, [](const auto& pair) { return pair.first; });
    // "1h30" and "1 30" could mean several things.
    const bool lacks_unit = unit.empty() && (total > 0 || !text.empty());
    if (error != std::errc() || known == kUnits.end() || lacks_unit) return std::nullopt;
    total += amount * known->second;
    if (total > kLongest) return std::nullopt;
  } while (!text.empty());
  return total;
}

}  // namespace forebeat
