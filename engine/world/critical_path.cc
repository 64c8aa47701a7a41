#include "engine/world/critical_path.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace forebeat::world {
namespace {

// Besides fence devices, only agents are waited for.
IntervalMs timeout_of(const GraphAction& action) {
  const bool calls_agent = action.kind == GraphAction::Kind::kResource &&
                           action.task != Task::kCancel && action.task != Task::kDelete;
  if (!calls_agent) return 0;
  // No service waits for a monitor that is put off.
  const IntervalMs delay =
      action.interval == 0 ? parse_bounded_integer(action.meta("start-delay"), 0) : 0;
  return action.timeout() +
         std::min(delay, std::numeric_limits<IntervalMs>::max() - action.timeout());
}

struct Timing {
  IntervalMs timeout = 0;
  std::uint64_t latest_end = 0;
  std::optional<ActionIndex> slowest_trigger;
};

}  // namespace

std::vector<PathAction> longest_chain(const TransitionGraph& graph,
                                      std::span<const TriedAction> tried) {
  std::vector<Timing> timings(graph.actions.size());
  std::optional<ActionIndex> last;
  for (const auto& [index, longest] : tried) {
    Timing& timing = timings[index];
    for (const ActionIndex trigger : graph.actions[index].triggers) {
      if (timing.slowest_trigger && timings[trigger].latest_end <= timing.latest_end) continue;
      timing.latest_end = timings[trigger].latest_end;
      timing.slowest_trigger = trigger;
    }
    timing.timeout = longest.value_or(timeout_of(graph.actions[index]));
    timing.latest_end += timing.timeout;
    if (timing.latest_end > (last ? timings[*last].latest_end : 0)) last = index;
  }

  std::vector<PathAction> path;
  for (; last; last = timings[*last].slowest_trigger) {
    const GraphAction& action = graph.actions[*last];
    path.push_back({.action_id = action.id,
                    .key = std::string(action.task == Task::kStonith ? "stonith" : action.key),
                    .node = std::string(action.node.value_or("")),
                    .timeout = timings[*last].timeout});
  }
  std::ranges::reverse(path);
  return path;
}

}  // namespace forebeat::world
