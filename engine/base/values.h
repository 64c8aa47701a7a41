#pragma once

// Pacemaker's readings of configured text. Absent or invalid text gives nullopt.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/text.h"

namespace forebeat {

using EpochSeconds = std::int64_t;
using IntervalMs = std::uint32_t;

// A leading decimal integer; whatever follows it is ignored.
std::optional<std::int64_t> parse_integer(MaybeText text);

// Removes a leading decimal integer, and the white space before it, from `text`. One beyond 64 bits
// gives the nearest that fits.
std::optional<std::int64_t> take_integer(std::string_view& text);

// Clamped to [minimum, INT_MAX]. Absent or invalid text gives the minimum.
int parse_bounded_integer(MaybeText text, int minimum);

std::optional<bool> parse_boolean(MaybeText text);
inline bool is_true(MaybeText text) { return parse_boolean(text).value_or(false); }
inline bool is_false(MaybeText text) { return !parse_boolean(text).value_or(true); }

// A number with an optional unit, as in a timeout, in milliseconds. It may be negative.
std::optional<std::int64_t> parse_time_span(MaybeText text);

// A time span or an ISO 8601 duration. Absent text is a valid 0.
std::optional<IntervalMs> parse_interval(MaybeText text);

// Rounds to nearest, but never to 0 from above it.
std::int64_t to_seconds(IntervalMs interval);

// "0s", "1m30s", "1.500s", "250ms".
std::string interval_text(IntervalMs interval);

// Compares dotted versions. Returns <0, 0 or >0.
int compare_versions(std::string_view a, std::string_view b);

}  // namespace forebeat
