#include "engine/execution/firing.h"

#include <numeric>
#include <queue>
#include <span>
#include <utility>
#include <vector>

namespace forebeat::execution {
namespace {

// The actions that wait for each action.
class Waiters {
 public:
  explicit Waiters(const TransitionGraph& graph)
      : starts_(graph.actions.size() + graph.missing.size() + 1) {
    for (const GraphAction& action : graph.actions) {
      for (const ActionIndex trigger : action.triggers) ++starts_[trigger];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    waiters_.resize(starts_.back());
    for (ActionIndex waiter = 0; waiter < graph.actions.size(); ++waiter) {
      for (const ActionIndex trigger : graph.actions[waiter].triggers) {
        waiters_[--starts_[trigger]] = waiter;
      }
    }
  }

  std::span<const ActionIndex> of(ActionIndex action) const {
    return std::span(waiters_).subspan(starts_[action], starts_[action + 1] - starts_[action]);
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<ActionIndex> waiters_;
};

bool has_top_priority(const GraphAction& action) { return action.priority == kInfinity; }

}  // namespace

// crm_simulate goes through the graph again and again. An action that becomes ready behind the
// one that just fired has to wait for the next pass.
TransitionEnd fire_actions(const TransitionGraph& graph,
                           const std::function<ActionResult(ActionIndex)>& perform) {
  using PassAndAction = std::pair<std::uint32_t, ActionIndex>;
  std::priority_queue<PassAndAction, std::vector<PassAndAction>, std::greater<>> ready;
  std::vector<std::size_t> unmet(graph.actions.size());
  for (ActionIndex index = 0; index < unmet.size(); ++index) {
    unmet[index] = graph.actions[index].triggers.size();
    if (unmet[index] == 0) ready.emplace(0, index);
  }

  const Waiters waiters(graph);
  std::size_t fired = 0;
  bool aborted = false;
  while (!ready.empty()) {
    const auto [pass, index] = ready.top();
    ready.pop();
    const GraphAction& action = graph.actions[index];
    if (aborted && action.kind != GraphAction::Kind::kPseudo && !has_top_priority(action)) continue;
    const ActionResult result = perform(index);
    ++fired;
    aborted = aborted || result != ActionResult::kDone;
    if (result == ActionResult::kNotRun) continue;
    for (const ActionIndex waiter : waiters.of(index)) {
      if (result == ActionResult::kFailed && !has_top_priority(graph.actions[waiter])) continue;
      if (--unmet[waiter] == 0) ready.emplace(waiter > index ? pass : pass + 1, waiter);
    }
  }
  if (aborted) return TransitionEnd::kAborted;
  return fired == graph.actions.size() ? TransitionEnd::kComplete : TransitionEnd::kStuck;
}

}  // namespace forebeat::execution
