#include "engine/world/outcomes.h"

#include <string>

#include "engine/base/refusal.h"

namespace forebeat::world {

void for_each_outcome(const Situation& start,
                      const std::function<std::vector<FenceRace>(const Situation&)>& play) {
  // Each entry fixes the winners of the first races, and leaves the later ones to their likeliest.
  std::vector<std::vector<RaceWinner>> outcomes(1);
  for (std::size_t next = 0; next < outcomes.size(); ++next) {
    std::vector<RaceWinner> winners = outcomes[next];
    Situation decided = start;
    decided.race_winners = winners;
    const std::vector<FenceRace> races = play(decided);
    while (winners.size() < races.size()) {
      const FenceRace& race = races[winners.size()];
      for (const RaceWinner other : race.possible) {
        if (other != race.winner) outcomes.emplace_back(winners).push_back(other);
      }
      winners.push_back(race.winner);
    }
    if (outcomes.size() > kMostOutcomes) {
      refuse_over_limit("too-many-outcomes", {},
                        concat({"the fence races of the scenario have more than the limit of ",
                                std::to_string(kMostOutcomes), " outcomes; split it"}));
    }
  }
}

}  // namespace forebeat::world
