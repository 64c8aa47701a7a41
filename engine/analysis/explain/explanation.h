#pragma once

// Why a resource is where it is, as plain values.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/role.h"
#include "engine/base/score.h"

namespace forebeat::analysis {

inline constexpr std::size_t kMostReasons = 400;
inline constexpr int kDeepestReason = 100;

// One link in a chain of causes. A list of them is a tree in depth-first order.
struct Reason {
  int depth = 0;
  std::string_view code;  // A constant, such as "location".
  std::string message;    // Never holds the value of a parameter.
  std::string resource;
  std::vector<std::string> nodes;
  std::string xml_id;  // Of the element to change.
  int line = 0;
};

struct ExplainedStep {
  std::string_view code;
  std::string label;
  std::string xml_id;
  int line = 0;
  Score amount = 0;  // What was added, or for an overwrite the new score.
  bool overwrites = false;
  Score total = 0;
};

struct ExplainedScore {
  std::string node;
  Score score = 0;
  bool chosen = false;
  std::string_view unavailable;  // "offline", "in standby"; empty if it is available.
  std::vector<ExplainedStep> steps;
};

struct ExplainedRank {
  Score rank = 0;
  bool chosen = false;
  std::vector<ExplainedStep> steps;
};

// What a transition does to a primitive.
enum class Fate : std::uint8_t {
  kStays,
  kStaysStopped,
  kStarts,
  kStops,
  kMoves,
  kRestarts,
  kReloads,
  kPromoted,
  kDemoted,
  kBlocked,
};

struct ExplainedPlacement {
  std::string resource;  // With ":N" inside a clone.
  Fate fate = Fate::kStays;
  std::string node;
  Role role = Role::kUnknown;
  std::vector<ExplainedScore> scores;
  std::string_view tie_break;  // Empty if the scores decided.
  std::optional<ExplainedRank> promotion;
  std::string headline;
};

struct Explanation {
  std::string headline;
  std::string summary;  // The headline and its first causes, as a sentence.
  std::vector<Reason> reasons;
  bool truncated = false;
  std::vector<ExplainedPlacement> placements;
};

}  // namespace forebeat::analysis
