#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace forebeat {

// A preference, between -kInfinity ("never") and kInfinity ("must").
using Score = int;
inline constexpr Score kInfinity = 1'000'000;

// What the words red, yellow and green are worth. They are accepted wherever a score is.
struct HealthScores {
  Score red = 0;
  Score yellow = 0;
  Score green = 0;
};

// Saturating addition in which -INFINITY beats INFINITY. It is not associative.
constexpr Score add_scores(Score a, Score b) {
  if (a <= -kInfinity || b <= -kInfinity) return -kInfinity;
  if (a >= kInfinity || b >= kInfinity) return kInfinity;
  return std::clamp(a + b, -kInfinity, kInfinity);
}

std::optional<Score> parse_score(std::string_view text, const HealthScores& colours = {});

// "INFINITY", "-INFINITY" or a decimal number.
std::string score_text(Score score);

}  // namespace forebeat
