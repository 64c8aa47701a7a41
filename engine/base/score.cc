#include "engine/base/score.h"

#include "engine/base/text.h"
#include "engine/base/values.h"

namespace forebeat {

std::optional<Score> parse_score(std::string_view text, const HealthScores& colours) {
  if (const std::optional<std::int64_t> number = take_integer(text)) {
    return static_cast<Score>(std::clamp<std::int64_t>(*number, -kInfinity, kInfinity));
  }
  if (text == "INFINITY" || text == "+INFINITY") return kInfinity;
  if (text == "-INFINITY") return -kInfinity;
  if (equals_ignoring_case(text, "red")) return colours.red;
  if (equals_ignoring_case(text, "yellow")) return colours.yellow;
  if (equals_ignoring_case(text, "green")) return colours.green;
  return std::nullopt;
}

std::string score_text(Score score) {
  if (score >= kInfinity) return "INFINITY";
  if (score <= -kInfinity) return "-INFINITY";
  return std::to_string(score);
}

}  // namespace forebeat
