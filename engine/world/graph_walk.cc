#include "engine/world/graph_walk.h"

#include <algorithm>
#include <optional>

namespace forebeat::world {
namespace {

// Only agents and fence devices are waited for.
IntervalMs timeout_of(const TransitionGraph& graph, const GraphAction& action) {
  if (action.kind == GraphAction::Kind::kCluster && action.operation == "stonith") {
    return parse_interval(graph.fencing_timeout).value_or(0);
  }
  const bool calls_agent = action.kind == GraphAction::Kind::kResource &&
                           action.operation != "cancel" && action.operation != "delete";
  return calls_agent ? action.timeout() : 0;
}

struct Progress {
  std::size_t awaited = 0;
  std::vector<ActionIndex> successors;
  std::uint64_t latest_end = 0;  // Until it is tried, its latest start.
  std::optional<ActionIndex> slowest_trigger;
};

std::vector<PathAction> path_to(const TransitionGraph& graph, const std::vector<Progress>& progress,
                                std::optional<ActionIndex> last) {
  std::vector<PathAction> path;
  for (; last; last = progress[*last].slowest_trigger) {
    const GraphAction& action = graph.actions[*last];
    path.push_back({.action_id = action.id,
                    .key = std::string(action.operation == "stonith" ? "stonith" : action.key),
                    .node = std::string(action.node.value_or("")),
                    .timeout = timeout_of(graph, action)});
  }
  std::ranges::reverse(path);
  return path;
}

}  // namespace

GraphWalk walk_graph(const TransitionGraph& graph,
                     const std::function<bool(const GraphAction&)>& perform) {
  std::vector<Progress> progress(graph.actions.size());
  std::vector<ActionIndex> ready;
  for (ActionIndex index = 0; index < progress.size(); ++index) {
    const std::vector<ActionIndex>& triggers = graph.actions[index].triggers;
    progress[index].awaited = triggers.size();
    if (triggers.empty()) ready.push_back(index);
    for (const ActionIndex trigger : triggers) {
      if (trigger < progress.size()) progress[trigger].successors.push_back(index);
    }
  }

  bool failed = false;
  std::optional<ActionIndex> last;
  for (std::size_t place = 0; place < ready.size(); ++place) {
    const ActionIndex index = ready[place];
    Progress& current = progress[index];
    current.latest_end += timeout_of(graph, graph.actions[index]);
    if (current.latest_end > (last ? progress[*last].latest_end : 0)) last = index;
    if (!perform(graph.actions[index])) {
      failed = true;
      continue;
    }
    for (const ActionIndex successor : current.successors) {
      Progress& next = progress[successor];
      if (!next.slowest_trigger || current.latest_end > next.latest_end) {
        next.latest_end = current.latest_end;
        next.slowest_trigger = index;
      }
      if (--next.awaited == 0) ready.push_back(successor);
    }
  }

  GraphWalk walk{.critical_path = path_to(graph, progress, last)};
  for (ActionIndex index = 0; index < progress.size() && !failed; ++index) {
    walk.stalled |=
        progress[index].awaited > 0 && graph.actions[index].kind != GraphAction::Kind::kPseudo;
  }
  return walk;
}

}  // namespace forebeat::world
