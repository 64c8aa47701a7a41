#pragma once

// Lists, counts and durations as people write them.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/values.h"

namespace forebeat {

// The pieces between any of the separators. None is empty.
std::vector<std::string_view> split_text(std::string_view text, std::string_view separators);

struct TextParts {
  std::string_view head;
  MaybeText tail;  // Absent if the separator is.
};

// What comes before and after the first separator.
TextParts split_once(std::string_view text, char separator);

// "a", "a and b", "a, b and c", or past `most` items "a, b and 7 more".
std::string list_text(std::span<const std::string> items, std::size_t most = 5);

inline constexpr std::size_t kFewNames = 4;

// "a, b, c and 7 more": as many names as a first line has room for.
std::string few_names(std::span<const std::string> names);

// "a is fenced", "a and b are fenced": `one` and `several` are what follows the names.
std::string clause_about(std::span<const std::string> names, std::string_view one,
                         std::string_view several);

// "1 node", "2 nodes".
std::string count_text(std::size_t count, std::string_view noun);

// Throws a Refusal that suggests the nearest name. `what` is "node", "resource" or the like.
[[noreturn]] void refuse_unknown(std::string_view what, std::string_view name,
                                 std::span<const std::string_view> known, int line = 0);

// "90", "90s", "15min", "1h30m" or "2d", in seconds, up to ten years.
std::optional<EpochSeconds> parse_duration_text(std::string_view text);

}  // namespace forebeat
