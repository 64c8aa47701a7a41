#include "engine/analysis/plan/handovers.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <string_view>

#include "engine/base/words.h"

namespace forebeat::analysis {
namespace {

// By resource: how many operations in a row its own had to wait for.
using Turns = std::map<std::string_view, std::size_t>;

struct Traffic {
  Turns stops;
  Turns starts;
};

std::map<std::string_view, Traffic> traffic_by_node(const world::Round& round) {
  const TransitionGraph& graph = round.outcome.graph;
  std::map<std::string_view, Traffic> by_node;
  std::vector<std::size_t> ends(graph.actions.size());
  for (const world::TriedAction& tried : round.tried) {
    const GraphAction& action = graph.actions[tried.index];
    std::size_t turn = 0;
    for (const ActionIndex trigger : action.triggers) turn = std::max(turn, ends[trigger]);
    ends[tried.index] = action.kind == GraphAction::Kind::kPseudo ? turn : turn + 1;
    if (action.kind != GraphAction::Kind::kResource || action.resource == nullptr ||
        action.resource->agent.standard == "stonith") {
      continue;
    }
    if (action.task == Task::kStop)
      by_node[*action.node].stops[action.resource->configured_id] = turn;
    if (action.task == Task::kStart)
      by_node[*action.node].starts[action.resource->configured_id] = turn;
  }
  return by_node;
}

// Without those that are restarted in place.
Turns without(Turns turns, const Turns& others) {
  std::erase_if(turns, [&](const auto& each) { return others.contains(each.first); });
  return turns;
}

std::string clause(const Turns& turns, std::string_view verb) {
  std::vector<std::string> names;
  for (const auto& [name, turn] : turns) names.emplace_back(name);
  return concat({list_text(names, 3), " ", verb, names.size() == 1 ? "s" : ""});
}

bool all_come_before(const Turns& first, const Turns& then) {
  constexpr auto kTurn = &Turns::value_type::second;
  return std::ranges::max_element(first, {}, kTurn)->second <
         std::ranges::min_element(then, {}, kTurn)->second;
}

}  // namespace

std::vector<std::string> handovers_in(const world::Round& round) {
  std::vector<std::string> handovers;
  for (const auto& [node, traffic] : traffic_by_node(round)) {
    const Turns leaving = without(traffic.stops, traffic.starts);
    const Turns arriving = without(traffic.starts, traffic.stops);
    if (leaving.empty() || arriving.empty()) continue;
    const std::string stops = clause(leaving, "stop");
    const std::string starts = clause(arriving, "start");
    const std::string order =
        all_come_before(arriving, leaving)
            ? concat({starts, " before ", stops})
            : concat({stops, all_come_before(leaving, arriving) ? " before " : " while ", starts});
    handovers.push_back(concat({"on ", node, ", ", order}));
  }
  return handovers;
}

}  // namespace forebeat::analysis
