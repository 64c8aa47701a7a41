#include "engine/analysis/check/wording.h"

#include <algorithm>
#include <limits>

#include "engine/base/values.h"
#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

using Kind = Expectation::Kind;

std::string where(const Expectation& expectation) {
  std::string text;
  for (const Mention& node : expectation.nodes) {
    text += concat({text.empty() ? " on " : " or ", node.text});
  }
  return text;
}

std::string count_wanted(const Expectation& expectation) {
  const bool promoted = expectation.kind == Kind::kPromoted;
  const Target& target = expectation.targets.front();
  const std::string subject = promoted ? target.resource.text : target_text(target);
  if (!expectation.count && !expectation.at_least) {
    return concat({subject, promoted ? " is promoted" : " runs", where(expectation)});
  }
  const std::size_t number = expectation.count ? *expectation.count : *expectation.at_least;
  return concat({subject, expectation.count ? " has " : " has at least ",
                 count_text(number, promoted ? "promoted instance" : "running instance"),
                 where(expectation)});
}

std::string targets_text(const Expectation& expectation) {
  std::vector<std::string> names;
  names.reserve(expectation.targets.size());
  for (const Target& target : expectation.targets) names.push_back(target_text(target));
  return list_text(names, names.size());
}

}  // namespace

std::string target_text(const Target& target) {
  if (target.role == Role::kUnknown) return target.resource.text;
  return concat({lower_case(role_name(target.role)), " ", target.resource.text});
}

std::string duration_text(std::uint64_t milliseconds) {
  constexpr std::uint64_t kLongest = std::numeric_limits<IntervalMs>::max();
  return interval_text(static_cast<IntervalMs>(std::min(milliseconds, kLongest)));
}

std::string expectation_text(const Expectation& expectation) {
  switch (expectation.kind) {
    case Kind::kRunning:
    case Kind::kPromoted:
      return count_wanted(expectation);
    case Kind::kStopped:
      return concat({targets_text(expectation), " is stopped", where(expectation)});
    case Kind::kTogether:
      return concat({targets_text(expectation), " run together"});
    case Kind::kApart:
      return concat({targets_text(expectation), " share no node"});
    case Kind::kUntouched:
      return concat({targets_text(expectation), " is untouched"});
    case Kind::kNothingFenced:
      return "nothing is fenced";
    case Kind::kNoActions:
      return "the cluster does nothing";
    case Kind::kSettles:
      return "the cluster settles";
    case Kind::kTimeoutsUnder:
      return concat(
          {"the critical path's timeouts total less than ", duration_text(expectation.limit_ms)});
    case Kind::kFenced:
      return concat({expectation.nodes.front().text, " is fenced"});
    case Kind::kBlocked:
      return concat({targets_text(expectation), " is blocked"});
    case Kind::kNothingLost:
      return "no service is lost";
    case Kind::kNeverActiveTwice:
      if (expectation.targets.empty()) return "nothing is ever active twice";
      return concat({targets_text(expectation), " is never active twice"});
    case Kind::kNoOutage:
      if (expectation.targets.empty()) return "no service is down after any step";
      return concat({targets_text(expectation), " is not down after any step"});
    case Kind::kNoValidationErrors:
      break;
  }
  return "the configuration has no errors";
}

}  // namespace forebeat::analysis
