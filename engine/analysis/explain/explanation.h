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
// In bytes. With its full stop, the first line of an answer has at most 200 characters.
inline constexpr std::size_t kLongestSummary = 199;

// How much a cause says by itself, in rising order. What has happened to a cluster outweighs how it
// was designed: of a ban on one node and another node being offline, the latter is the news.
enum class Weight : std::uint8_t {
  kLink,       // It only leads to other causes, or spells one out.
  kRoutine,    // It holds in every cluster.
  kDetail,     // A preference, or background.
  kDesign,     // A ban that was configured.
  kCondition,  // A rule, a score or a capacity.
  kNodeDown,
  kFault,  // A failure, or something that was switched off or left out.
  kHalt,   // The whole cluster is held up.
};

// One link in a chain of causes. A list of them is a tree in depth-first order.
struct Reason {
  int depth = 0;
  std::string_view code;  // A constant, such as "location".
  std::string message;    // Never holds the value of a parameter.
  std::string resource;
  std::vector<std::string> nodes;
  std::string xml_id;  // Of the element to change.
  int line = 0;
  Weight weight = Weight::kDetail;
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
  std::string summary;  // The headline and the causes that matter most, as a sentence.
  std::vector<Reason> reasons;
  bool truncated = false;
  std::vector<ExplainedPlacement> placements;
};

}  // namespace forebeat::analysis
