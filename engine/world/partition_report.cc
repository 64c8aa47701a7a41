#include "engine/world/partition_report.h"

#include <algorithm>

#include "engine/base/words.h"

namespace forebeat::world {

std::string outcome_text(const FenceRace& race) {
  if (race.winner == RaceWinner::kNeither) {
    if (race.rest.size() + race.cut_off.size() > 2) return "both sides fence each other";
    const auto [one, other] = std::minmax(race.rest.front(), race.cut_off.front());
    return concat({one, " and ", other, " fence each other"});
  }
  const std::vector<std::string>& winners =
      race.winner == RaceWinner::kRest ? race.rest : race.cut_off;
  return concat({list_text(winners), winners.size() == 1 ? " shoots first" : " shoot first"});
}

std::string outcome_text(const std::vector<FenceRace>& races) {
  std::string text;
  for (const FenceRace& race : races)
    text += concat({text.empty() ? "" : " and then ", outcome_text(race)});
  return text;
}

std::string describe(const DoubleActivity& activity) {
  std::string_view verb = activity.promoted ? " is promoted" : " runs";
  if (!activity.overlooked_on.empty()) {
    return concat({activity.resource, verb, " on ", list_text(activity.nodes),
                   ", since the cluster takes it to have ",
                   activity.promoted ? "stepped down" : "stopped", " on ", activity.overlooked_on});
  }
  if (!activity.lasting) verb = activity.promoted ? " may briefly be promoted" : " may briefly run";
  return concat({activity.resource, verb, " on both sides, on ", list_text(activity.nodes)});
}

}  // namespace forebeat::world
