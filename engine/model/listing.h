#pragma once

// The lines that crm_simulate prints while it schedules, in the order in which they arise. They
// are snapshots: an attempt that is rolled back leaves its lines.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "engine/base/score.h"
#include "engine/base/text.h"

namespace forebeat {

// Which kind of resource was being assigned when a table was listed.
enum class ScoreLabel : std::uint8_t { kPrimitive, kGroup, kClone, kBundle };

struct ScoreLine {
  ScoreLabel label = ScoreLabel::kPrimitive;
  std::string_view resource;
  std::string_view node;
  Score score = 0;
};

struct PromotionLine {
  std::string_view resource;
  MaybeText node;
  Score score = 0;
};

struct UtilizationLine {
  enum class Kind : std::uint8_t { kOriginal, kAssigned, kRemaining };

  Kind kind = Kind::kOriginal;
  std::string_view node;
  std::string_view resource;  // Only for kAssigned.
  std::vector<std::pair<std::string_view, std::string>> amounts;
};

// A remark about digests. These are kept whether or not scores are listed.
struct NoticeLine {
  std::string text;
  bool suggests_digest = false;  // The revised status leaves these out.
};

using ListingLine = std::variant<ScoreLine, PromotionLine, UtilizationLine, NoticeLine>;

}  // namespace forebeat
