#include "engine/world/agents/filters.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include "engine/base/score.h"
#include "engine/base/text.h"
#include "engine/base/words.h"

namespace forebeat::world::agents {
namespace {

std::vector<std::string_view> words_of(std::string_view text) {
  return split_text(text, " \t\r\n,;");
}

std::string word_at(std::string_view text, std::string_view place) {
  const std::vector<std::string_view> words = words_of(text);
  const std::int64_t number = number_in(place).value_or(0);
  if (number < 1 || number > std::ssize(words)) return {};
  return std::string(words[static_cast<std::size_t>(number - 1)]);
}

std::string place_of(std::string_view text, std::string_view word) {
  const std::vector<std::string_view> words = words_of(text);
  const auto found = std::ranges::find_if(
      words, [&](std::string_view each) { return equals_ignoring_case(each, word); });
  return found == words.end() ? "" : std::to_string(found - words.begin() + 1);
}

std::string look_up(std::string_view text, std::string_view key) {
  for (const std::string_view word : words_of(text)) {
    const auto [name, value] = split_once(word, ':');
    if (value && equals_ignoring_case(name, key)) return std::string(*value);
  }
  return {};
}

// Missing if either is no number, or the result does not fit.
std::string calculate(Filter::Kind filter, std::string_view left, std::string_view right) {
  const std::optional<std::int64_t> a = number_in(left);
  const std::optional<std::int64_t> b = number_in(right);
  if (!a || !b) return {};
  std::int64_t result = 0;
  const bool overflows = filter == Filter::Kind::kPlus ? __builtin_add_overflow(*a, *b, &result)
                                                       : __builtin_mul_overflow(*a, *b, &result);
  return overflows ? "" : std::to_string(result);
}

}  // namespace

std::optional<std::int64_t> number_in(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (equals_ignoring_case(text, "INFINITY")) return kInfinity;
  if (equals_ignoring_case(text, "-INFINITY")) return -kInfinity;
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

bool is_yes(std::string_view text) {
  return text == "1" || equals_ignoring_case(text, "true") || equals_ignoring_case(text, "yes") ||
         equals_ignoring_case(text, "on");
}

bool matches(std::string_view value, std::string_view wanted) {
  if (wanted == "true") return is_yes(value);
  if (wanted == "false") return !is_yes(value);
  if (equals_ignoring_case(value, wanted)) return true;
  const std::optional<std::int64_t> number = number_in(wanted);
  return number && number == number_in(value);
}

std::string apply_filter(Filter::Kind filter, std::string_view text, std::string_view argument) {
  switch (filter) {
    case Filter::Kind::kLower:
      return lower_case(text);
    case Filter::Kind::kCount:
      return std::to_string(words_of(text).size());
    case Filter::Kind::kWord:
      return word_at(text, argument);
    case Filter::Kind::kBefore:
      return std::string(text.substr(0, text.find(argument)));
    case Filter::Kind::kAfter: {
      const std::size_t place = text.find(argument);
      return place == std::string_view::npos ? ""
                                             : std::string(text.substr(place + argument.size()));
    }
    case Filter::Kind::kIndex:
      return place_of(text, argument);
    case Filter::Kind::kLookup:
      return look_up(text, argument);
    case Filter::Kind::kPlus:
    case Filter::Kind::kTimes:
      return calculate(filter, text, argument);
  }
  return {};
}

}  // namespace forebeat::world::agents
