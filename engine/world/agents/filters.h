#pragma once

// What a model can do with text: compare it, and pass it through the filters of a ${...}.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/world/agents/model.h"

namespace forebeat::world::agents {

// A whole decimal number, or INFINITY with or without a sign.
std::optional<std::int64_t> number_in(std::string_view text);

// As agents read a boolean parameter: true, yes, on or 1.
bool is_yes(std::string_view text);

// `true` and `false` match as booleans, numbers as numbers, and other text whatever its case.
bool matches(std::string_view value, std::string_view wanted);

std::string apply_filter(Filter::Kind filter, std::string_view text, std::string_view argument);

}  // namespace forebeat::world::agents
