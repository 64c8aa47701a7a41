#include "engine/world/agents/model.h"

#include <algorithm>
#include <array>

namespace forebeat::world::agents {

std::string_view name_of(Moment moment) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"start", "stop", "promote", "demote", "probe", "killed",
                                       "lost", "rest", "repaired", "always"});
  return kNames.at(static_cast<std::size_t>(moment));
}

bool AgentPattern::matches(const Agent& agent) const {
  return (type.empty() || agent.type == type) && (provider.empty() || agent.provider == provider) &&
         (standard.empty() || equals_ignoring_case(agent.standard, standard));
}

bool Model::acts_at(Moment moment) const {
  return std::ranges::any_of(rules, [&](const Rule& rule) { return rule.moments.has(moment); });
}

}  // namespace forebeat::world::agents
