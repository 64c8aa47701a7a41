#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace forebeat {

// Text that may be absent. An empty value is a value.
using MaybeText = std::optional<std::string_view>;

// Case means ASCII case throughout. Absent text equals nothing.
bool equals_ignoring_case(MaybeText a, std::string_view b);
std::string lower_case(std::string_view text);

// Orders node names: case is ignored and runs of digits count as numbers. Returns <0, 0 or >0.
int compare_naturally(std::string_view a, std::string_view b);

std::string concat(std::initializer_list<std::string_view> pieces);

// The candidate that `typed` is most likely a slip for, if any is close enough.
MaybeText nearest_name(std::string_view typed, std::span<const std::string_view> candidates);

}  // namespace forebeat
